//! The compiler's messages are documentation too. Only our own lines are compared, since the rest
//! changes with each release of Rust.

use std::process::Command;

#[test]
fn a_forgotten_derive_names_the_type_and_the_fix() {
    let check = ["check", "--features=mistakes", "--example=forgotten_derives", "--color=never"];
    let output = Command::new(env!("CARGO")).args(check).output().unwrap();
    let messages = String::from_utf8(output.stderr).unwrap();
    for expected in [
        "error[E0277]: `Order` cannot be a tool's input",
        "add `#[derive(serde::Deserialize, schemars::JsonSchema)]` to `Order`",
        "error[E0277]: `Receipt` cannot be a tool's output",
        "add `#[derive(serde::Serialize)]` to `Receipt`",
    ] {
        assert!(messages.contains(expected), "{messages}");
    }
}
