//! Turns on `cfg(webmcp_split)` in the build that `yew-webmcp-split` makes. A feature would not do:
//! it has to be named by the app, and a build with it runs only once it has been split.

fn main() {
    println!("cargo::rustc-check-cfg=cfg(webmcp_split)");
    println!("cargo::rerun-if-env-changed=YEW_WEBMCP_SPLIT");
    let is_wasm = std::env::var("TARGET").is_ok_and(|target| target == "wasm32-unknown-unknown");
    if is_wasm && std::env::var_os("YEW_WEBMCP_SPLIT").is_some() {
        println!("cargo::rustc-cfg=webmcp_split");
    }
}
