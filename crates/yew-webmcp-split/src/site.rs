//! The files that Trunk has staged, and putting the split ones in their place.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use base64::prelude::*;
use sha2::{Digest, Sha256, Sha384, Sha512};

use crate::modules::{Modules, SECOND_INTEGRITY, SECOND_NAME};

pub struct Site {
    pub wasm: Vec<u8>,
    pub script: String,
    /// Where those two are.
    folder: PathBuf,
    app: String,
    /// The app's name, and Trunk's hash unless that is turned off.
    stem: String,
    page: PathBuf,
    html: String,
}

impl Site {
    pub fn read(staging: &Path, app: &str) -> Result<Self> {
        let files = files_in(staging)?;
        let stem_of = |file: &PathBuf| {
            let stem = file.file_name()?.to_str()?.strip_suffix("_bg.wasm")?;
            let is_hash = |hash: &str| hash.bytes().all(|byte| byte.is_ascii_hexdigit());
            let rest = stem.strip_prefix(app)?;
            (rest.is_empty() || rest.strip_prefix('-').is_some_and(is_hash)).then_some(())?;
            Some((file.parent()?.to_owned(), stem.to_owned()))
        };
        let (folder, stem) =
            files.iter().find_map(stem_of).context("Trunk has staged no wasm file for the app")?;
        let is_page = |file: &&PathBuf| {
            file.parent() == Some(staging) && file.extension().is_some_and(|kind| kind != "js")
        };
        let pages = files
            .iter()
            .filter(is_page)
            .filter_map(|file| Some((file, fs::read_to_string(file).ok()?)));
        let pages: Vec<_> =
            pages.filter(|(_, html)| html.contains(&format!("{stem}_bg.wasm"))).collect();
        let [(page, html)] = &pages[..] else {
            bail!("{} staged pages load the app, in place of one", pages.len())
        };
        Ok(Self {
            wasm: fs::read(folder.join(format!("{stem}_bg.wasm")))?,
            script: fs::read_to_string(folder.join(format!("{stem}.js")))?,
            folder,
            app: app.into(),
            stem,
            page: page.to_path_buf(),
            html: html.clone(),
        })
    }

    pub fn replace(&self, modules: &Modules) -> Result<()> {
        let second = format!("{}-{}_runtime.wasm", self.app, short_hash(&[&modules.second]));
        let script = modules
            .script
            .replace(SECOND_NAME, &second)
            .replace(SECOND_INTEGRITY, &integrity(&modules.second)[1]);
        let stem = match self.stem == self.app {
            true => self.app.clone(),
            false => format!("{}-{}", self.app, short_hash(&[&modules.first, script.as_bytes()])),
        };

        let mut html = self.html.replace(&self.stem, &stem);
        for (old, new) in
            [(&self.wasm[..], &modules.first[..]), (self.script.as_bytes(), script.as_bytes())]
        {
            for (old, new) in integrity(old).iter().zip(integrity(new)) {
                html = html.replace(old, &new);
            }
        }
        // An initializer is told the size, for its progress bar.
        html = html.replace(
            &format!("_bg.wasm', {},", self.wasm.len()),
            &format!("_bg.wasm', {},", modules.first.len()),
        );

        // All is written before anything that Trunk staged is touched.
        let files = [
            (self.folder.join(second), &modules.second[..]),
            (self.folder.join(format!("{stem}_bg.wasm")), &modules.first),
            (self.folder.join(format!("{stem}.js")), script.as_bytes()),
            (self.page.clone(), html.as_bytes()),
        ];
        let draft = |file: &Path| file.with_added_extension("draft");
        let written = files.iter().try_for_each(|(file, bytes)| fs::write(draft(file), bytes));
        if written.is_err() {
            files.iter().for_each(|(file, _)| drop(fs::remove_file(draft(file))));
        }
        written?;
        files.iter().try_for_each(|(file, _)| fs::rename(draft(file), file))?;
        for suffix in ["_bg.wasm", ".js"].into_iter().filter(|_| stem != self.stem) {
            // A file that nothing refers to does no harm if it stays.
            let _ = fs::remove_file(self.folder.join(format!("{}{suffix}", self.stem)));
        }
        Ok(())
    }
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        match entry?.path() {
            path if path.is_dir() => files.extend(files_in(&path)?),
            path => files.push(path),
        }
    }
    Ok(files)
}

fn short_hash(files: &[&[u8]]) -> String {
    Sha256::digest(files.concat())[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// By each algorithm that Trunk offers.
fn integrity(file: &[u8]) -> [String; 3] {
    [
        (256, Sha256::digest(file).to_vec()),
        (384, Sha384::digest(file).to_vec()),
        (512, Sha512::digest(file).to_vec()),
    ]
    .map(|(bits, digest)| format!("sha{bits}-{}", BASE64_STANDARD.encode(digest)))
}
