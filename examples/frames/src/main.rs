//! An assistant in one origin calls the tools of a frame in another.
//!
//! `localhost` and `127.0.0.1` are two origins, so one server plays both:
//! `trunk serve examples/frames/index.html`.

mod assistant;
mod timer;

use yew_webmcp::Tool;

fn location() -> web_sys::Location {
    web_sys::window().expect("this runs in a browser").location()
}

fn other_origin() -> String {
    let host = if location().hostname().is_ok_and(|host| host == "localhost") {
        "127.0.0.1"
    } else {
        "localhost"
    };
    format!("http://{host}:{}", location().port().unwrap_or_default())
}

/// Both documents offer this name, and each keeps its own tool.
fn whereabouts(answer: &'static str) -> Tool {
    Tool::new("whereabouts", "Tells which document answers.")
        .read_only()
        .exposed_to([other_origin()])
        .derive_output_schema()
        .execute(async move |(), _call| Ok(answer))
}

fn main() {
    if location().hash().is_ok_and(|hash| hash == "#timer") {
        yew::Renderer::<timer::Timer>::new().render();
    } else {
        yew::Renderer::<assistant::Assistant>::new().render();
    }
}
