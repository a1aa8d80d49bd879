//! The files that Trunk has staged, and putting the split ones in their place.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use base64::prelude::*;
use memchr::memmem;
use sha2::{Digest, Sha256, Sha384, Sha512};

use crate::modules::{Modules, SECOND_INTEGRITY, SECOND_NAME};

const WASM: &str = "_bg.wasm";
const SCRIPT: &str = ".js";

pub struct Site {
    pub wasm: Staged,
    pub script: Staged,
    /// Where those two are.
    folder: PathBuf,
    app: String,
    page: PathBuf,
    html: String,
}

/// One of the app's two files. Each has a hash of its own in its name, unless hashes are turned off.
pub struct Staged {
    name: String,
    pub bytes: Vec<u8>,
}

impl Site {
    pub fn read(staging: &Path, app: &str) -> Result<Self> {
        let files = files_in(staging)?;
        let (folder, wasm) = staged(&files, app, WASM)
            .next()
            .context("Trunk has staged no wasm file for the app")?;
        // A script asset can have the app's name too. Only wasm-bindgen's names the wasm file.
        let is_bindings = |(_, script): &(_, Staged)| {
            memmem::find(&script.bytes, format!("{app}{WASM}").as_bytes()).is_some()
        };
        let (_, script) = staged(&files, app, SCRIPT)
            .filter(|(place, _)| *place == folder)
            .find(is_bindings)
            .context("Trunk has staged no script for the app")?;
        let is_page = |file: &&PathBuf| {
            file.parent() == Some(staging) && file.extension().is_some_and(|kind| kind != "js")
        };
        let pages = files
            .iter()
            .filter(is_page)
            .filter_map(|file| Some((file, fs::read_to_string(file).ok()?)));
        let pages: Vec<_> = pages.filter(|(_, html)| html.contains(&wasm.name)).collect();
        let [(page, html)] = &pages[..] else {
            bail!("{} staged pages load the app, in place of one", pages.len())
        };
        Ok(Self {
            wasm,
            script,
            folder: folder.into(),
            app: app.into(),
            page: page.to_path_buf(),
            html: html.clone(),
        })
    }

    pub fn replace(&self, modules: &Modules) -> Result<()> {
        let second = self.hashed_name(&modules.second, "_runtime.wasm");
        let script = modules
            .script
            .replace(SECOND_NAME, &second)
            .replace(SECOND_INTEGRITY, &integrity(&modules.second)[1]);

        let mut html = with_size(&self.html, &self.wasm.name, modules.first.len());
        let mut files = vec![(self.folder.join(second), &modules.second[..])];
        let mut outdated = Vec::new();
        for (old, new, ending) in
            [(&self.wasm, &modules.first[..], WASM), (&self.script, script.as_bytes(), SCRIPT)]
        {
            let name = match old.name.strip_circumfix(&self.app, ending) {
                Some("") => old.name.clone(),
                _ => self.hashed_name(new, ending),
            };
            html = html.replace(&old.name, &name);
            for (old, new) in integrity(&old.bytes).iter().zip(integrity(new)) {
                html = html.replace(old, &new);
            }
            outdated.extend((name != old.name).then(|| self.folder.join(&old.name)));
            files.push((self.folder.join(name), new));
        }
        files.push((self.page.clone(), html.as_bytes()));

        // All is written before anything that Trunk staged is touched.
        let draft = |file: &Path| file.with_added_extension("draft");
        let written = files.iter().try_for_each(|(file, bytes)| fs::write(draft(file), bytes));
        if written.is_err() {
            files.iter().for_each(|(file, _)| drop(fs::remove_file(draft(file))));
        }
        written?;
        files.iter().try_for_each(|(file, _)| fs::rename(draft(file), file))?;
        // A file that nothing refers to does no harm if it stays.
        outdated.iter().for_each(|file| drop(fs::remove_file(file)));
        Ok(())
    }

    fn hashed_name(&self, file: &[u8], ending: &str) -> String {
        let hash: String =
            Sha256::digest(file)[..8].iter().map(|byte| format!("{byte:02x}")).collect();
        format!("{}-{hash}{ending}", self.app)
    }
}

/// The files that are named as Trunk names the app's, each with its folder.
fn staged<'a>(
    files: &'a [PathBuf],
    app: &str,
    ending: &str,
) -> impl Iterator<Item = (&'a Path, Staged)> {
    files.iter().filter_map(move |file| {
        let name = file.file_name()?.to_str()?;
        let rest = name.strip_circumfix(app, ending)?;
        let is_hash = |hash: &str| hash.bytes().all(|byte| byte.is_ascii_hexdigit());
        (rest.is_empty() || rest.strip_prefix('-').is_some_and(is_hash)).then_some(())?;
        Some((file.parent()?, Staged { name: name.into(), bytes: fs::read(file).ok()? }))
    })
}

/// An initializer is told a size for its progress bar, in the argument after the file's name. Trunk's
/// is from before wasm-opt, and a minified page may have other quotes and no space.
fn with_size(html: &str, wasm: &str, size: usize) -> String {
    let resized = html.match_indices(wasm).find_map(|(start, _)| {
        let next = html[start + wasm.len()..].strip_prefix(['\'', '"', '`'])?.strip_prefix(',')?;
        let after = next.split_once(',').filter(|(old, _)| old.trim().parse::<f64>().is_ok())?.1;
        Some(format!("{}{size},{after}", &html[..html.len() - next.len()]))
    });
    resized.unwrap_or_else(|| html.into())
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

/// By each algorithm that Trunk offers.
fn integrity(file: &[u8]) -> [String; 3] {
    [
        (256, Sha256::digest(file).to_vec()),
        (384, Sha384::digest(file).to_vec()),
        (512, Sha512::digest(file).to_vec()),
    ]
    .map(|(bits, digest)| format!("sha{bits}-{}", BASE64_STANDARD.encode(digest)))
}

#[cfg(test)]
mod tests {
    use super::*;

    const BINDINGS: &str = "new URL('app_bg.wasm', import.meta.url)";

    /// Stages an app under these names beside a script asset, splits it, and gives the page's
    /// links as their names and contents.
    fn split(wasm: &str, script: &str) -> Result<Vec<(String, String)>> {
        let staging = tempfile::tempdir()?;
        let path = |name: &str| staging.path().join(name);
        let mut html = String::new();
        for (name, content) in [("app-0.js", "asset"), (wasm, "whole"), (script, BINDINGS)] {
            fs::write(path(name), content)?;
            html += &format!("{name} {}\n", integrity(content.as_bytes())[1]);
        }
        fs::write(path("index.html"), html)?;

        Site::read(staging.path(), "app")?.replace(&Modules {
            first: "first".into(),
            second: "second".into(),
            script: "loader".into(),
            first_has_runtime: false,
            first_has_shims: false,
        })?;

        assert_eq!(files_in(staging.path())?.len(), 5, "the page, its links and the second module");
        let html = fs::read_to_string(path("index.html"))?;
        let links = html.lines().filter_map(|line| line.split_once(' ')).map(|(name, hash)| {
            let content = fs::read_to_string(path(name))?;
            assert_eq!(hash, integrity(content.as_bytes())[1], "{name}");
            Ok((name.into(), content))
        });
        links.collect()
    }

    #[test]
    fn the_page_links_the_split_files_however_trunk_named_the_whole_ones() -> Result<()> {
        let hashed = ["app-a7937b64b8caa58f_bg.wasm", "app-d47712cceb4c7806.js"];
        let plain = ["app_bg.wasm", "app.js"];
        for ([wasm, script], expected) in [
            (["app-1a_bg.wasm", "app-2b.js"], hashed),
            (["app-1a_bg.wasm", "app-1a.js"], hashed),
            (plain, plain),
        ] {
            let links = [("app-0.js", "asset"), (expected[0], "first"), (expected[1], "loader")];
            assert_eq!(split(wasm, script)?, links.map(|(name, text)| (name.into(), text.into())));
        }
        Ok(())
    }

    #[test]
    fn an_initializer_is_told_the_first_modules_size() {
        for (before, after) in [
            ("href='/a.wasm' f(i, '/a.wasm', 900, g())", "href='/a.wasm' f(i, '/a.wasm',5, g())"),
            ("f(i,`/a.wasm`,9e5,g())", "f(i,`/a.wasm`,5,g())"),
            ("f('/a.wasm', x, 900)", "f('/a.wasm', x, 900)"),
        ] {
            assert_eq!(with_size(before, "a.wasm", 5), after);
        }
    }
}
