//! Comparing a page's tools with a stored file, and updating that file.

use std::{env, fs, path::Path, process::Command};

use yew_webmcp::devtools::ToolFile;

/// Starts the line in which a test in the browser, which can write no file, hands over the text.
const MARK: &str = "yew-webmcp tool file: ";
const UPDATE_TEST: &str = "update_tool_file";
const SHOWN_LINES: usize = 20;

/// Defines a wasm-bindgen-test that compares the tools which `visit` collects with a stored file.
///
/// `visit` is an `async fn() -> ToolFile`, and the path starts at the crate's `Cargo.toml`. Both
/// must also compile natively, where this command writes the file:
///
/// ```sh
/// cargo test update_tool_file -- --ignored
/// ```
///
/// ```no_run
/// # use yew::prelude::*;
/// # #[component] fn App() -> Html { Html::default() }
/// use yew_webmcp_testing::{Page, ToolFile, tool_file_test};
///
/// tool_file_test!(visit, "tests/tools.json");
///
/// async fn visit() -> ToolFile {
///     let (page, mut tools) = (Page::mount(html!(<App />)).await, ToolFile::new());
///     tools.add_page();
///     page.click("a[href='/cart']").await;
///     tools.add_page();
///     tools
/// }
/// # fn main() {}
/// ```
#[macro_export]
macro_rules! tool_file_test {
    ($visit:ident, $path:literal $(,)?) => {
        #[cfg(test)]
        mod $visit {
            #[cfg(target_arch = "wasm32")]
            ::wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);

            #[cfg(target_arch = "wasm32")]
            #[::wasm_bindgen_test::wasm_bindgen_test]
            async fn matches_the_tool_file() {
                let stored = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $path));
                let tools = super::$visit().await;
                match option_env!("YEW_WEBMCP_UPDATE") {
                    Some(_) => {
                        ::wasm_bindgen_test::console_log!("{}", $crate::stored::hand_over(&tools))
                    }
                    None => $crate::stored::compare(&tools.to_string(), stored, $path),
                }
            }

            #[cfg(not(target_arch = "wasm32"))]
            #[test]
            #[ignore = "it rewrites the file, and needs a browser"]
            fn update_tool_file() {
                let _ = super::$visit;
                let is_integration = option_env!("CARGO_TARGET_TMPDIR").is_some();
                $crate::stored::update(
                    env!("CARGO_MANIFEST_DIR"),
                    $path,
                    module_path!(),
                    is_integration,
                );
            }
        }
    };
}

/// The line from which [`update`] takes the text.
pub fn hand_over(tools: &ToolFile) -> String {
    format!("{MARK}{}", serde_json::Value::from(tools.to_string()))
}

/// Panics with the first difference, if there is one.
#[track_caller]
pub fn compare(found: &str, stored: &str, path: &str) {
    // By lines, since git may have changed their endings.
    let (found, stored): (Vec<_>, Vec<_>) = (found.lines().collect(), stored.lines().collect());
    if found == stored {
        return;
    }
    let start = found.iter().zip(&stored).take_while(|(a, b)| a == b).count();
    let ends = found[start..].iter().rev().zip(stored[start..].iter().rev());
    let end = ends.take_while(|(a, b)| a == b).count();
    let side = |sign, lines: &[&str]| {
        let differing = lines[start..lines.len() - end].iter().take(SHOWN_LINES);
        differing.map(|line| format!("{sign}{line}\n")).collect::<String>()
    };
    panic!(
        "the page's tools differ from {path}, from line {}:\n{}{}If that is meant, run `cargo test {UPDATE_TEST} -- --ignored`.",
        start + 1,
        side('-', &stored),
        side('+', &found),
    );
}

/// Runs the browser's half of the test in `module`, and stores what that collects.
pub fn update(folder: &str, path: &str, module: &str, is_integration: bool) {
    let file = Path::new(folder).join(path);
    // A run of all ignored tests, as in CI, must not approve a change.
    let is_asked = env::args().any(|argument| argument.contains(UPDATE_TEST));
    if is_asked && !file.exists() {
        fs::write(&file, "").unwrap_or_else(|error| panic!("{path} cannot be created: {error}"));
    }
    let (target, module) = module.split_once("::").unwrap_or_default();
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.current_dir(folder).args(["test", "--target", "wasm32-unknown-unknown"]);
    // A file's name may have hyphens where its crate's has underscores.
    match is_integration {
        true => cargo.args(["--test", &target.replace('_', "[_-]")]),
        false => cargo.arg("--lib"),
    };
    let test = format!("{module}::matches_the_tool_file");
    cargo.args(["--", "--nocapture", "--exact", &test]).env("YEW_WEBMCP_UPDATE", "1");
    let output = cargo.output().unwrap_or_else(|error| panic!("cargo did not start: {error}"));
    let printed = [output.stdout, output.stderr].concat();
    let printed = String::from_utf8_lossy(&printed);
    let handed = printed
        .lines()
        .find_map(|line| serde_json::from_str::<String>(line.split_once(MARK)?.1).ok());
    let Some(text) = handed.filter(|_| output.status.success()) else {
        panic!("the test in the browser collected no tools:\n{printed}")
    };
    match is_asked {
        true => fs::write(&file, text)
            .unwrap_or_else(|error| panic!("{path} cannot be written: {error}")),
        false => compare(&text, &fs::read_to_string(&file).unwrap_or_default(), path),
    }
}

#[cfg(test)]
mod tests {
    use super::compare;

    #[test]
    fn line_endings_make_no_difference() {
        compare("{\n}\n", "{\r\n}", "tools.json");
    }

    #[test]
    #[should_panic(expected = "tools.json, from line 2:\n-b\n+B\n+b2\nIf that is meant")]
    fn a_difference_is_shown_with_the_cure() {
        compare("a\nB\nb2\nc\n", "a\nb\nc\n", "tools.json");
    }

    #[test]
    #[should_panic(expected = "from line 2:\n+a\nIf")]
    fn a_repeated_line_is_a_difference() {
        compare("a\na\n", "a\n", "tools.json");
    }
}
