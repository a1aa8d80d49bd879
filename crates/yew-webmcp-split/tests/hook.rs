//! The hook where it cannot or must not split. The end-to-end tests run what it does split.

use std::{fs, path::Path, process::Command};

/// Whether the hook succeeded, and what it said.
fn run(profile: &str, page: &str) -> (bool, String) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{profile}-{}", page.len()));
    let (html, staging) = (folder.join("index.html"), folder.join("staging"));
    fs::create_dir_all(&staging).unwrap();
    fs::write(&html, page).unwrap();
    fs::write(staging.join("index.html"), "whole").unwrap();
    let mut hook = Command::new(env!("CARGO_BIN_EXE_yew-webmcp-split"));
    hook.env("TRUNK_HTML_FILE", html)
        .env("TRUNK_SOURCE_DIR", &folder)
        .env("TRUNK_STAGING_DIR", &staging);
    let output =
        hook.envs((!profile.is_empty()).then_some(("TRUNK_PROFILE", profile))).output().unwrap();
    assert_eq!(fs::read_dir(&staging).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(staging.join("index.html")).unwrap(), "whole");
    (output.status.success(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_debug_build_is_left_alone() {
    assert_eq!(run("debug", ""), (true, String::new()));
}

#[test]
fn a_failure_is_explained_and_leaves_the_build_whole() {
    for (page, cause) in [
        ("<link data-trunk rel=rust href=nowhere>", "nowhere"),
        ("<link data-trunk rel=rust data-bindgen-target=no-modules>", "`web` target"),
    ] {
        let (succeeded, said) = run("release", page);
        assert!(succeeded && said.contains("stays in one piece") && said.contains(cause), "{said}");
    }
}

#[test]
fn run_by_hand_it_says_how_to_use_it() {
    let (succeeded, said) = run("", "");
    assert!(!succeeded && said.contains("[[hooks]]"), "{said}");
}
