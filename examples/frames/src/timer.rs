//! The framed page: a struct component, which keeps its tools in guards.

use gloo_timers::future::TimeoutFuture;
use schemars::JsonSchema;
use serde::Deserialize;
use yew::prelude::*;
use yew_webmcp::{Tool, ToolGuard, register_tool};

use crate::{other_origin, whereabouts};

#[derive(Deserialize, JsonSchema)]
struct Steep {
    /// How long the tea needs.
    #[serde(default = "three_minutes")]
    #[schemars(range(max = 600))]
    seconds: u32,
}

fn three_minutes() -> u32 {
    180
}

pub struct Timer {
    state: &'static str,
    _tools: [ToolGuard; 3],
}

impl Component for Timer {
    type Message = &'static str;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let show = context.link().callback(|state| state);
        let reset = {
            let show = show.clone();
            // Not exposed, so the other origin never sees it.
            Tool::new("reset", "Clears the timer's display.").execute(async move |(), _call| {
                show.emit("idle");
                Ok(())
            })
        };
        let steep = Tool::new("steep", "Waits until the tea is ready.")
            .exposed_to([other_origin()])
            .execute(async move |input: Steep, call| {
                show.emit("steeping");
                let undo = show.clone();
                call.on_cancel(move || undo.emit("cancelled"));
                TimeoutFuture::new(input.seconds * 1_000).await;
                show.emit("ready");
                Ok(())
            });
        Self { state: "idle", _tools: [steep, reset, whereabouts("the frame")].map(register_tool) }
    }

    fn update(&mut self, _: &Context<Self>, state: Self::Message) -> bool {
        self.state = state;
        true
    }

    fn view(&self, _: &Context<Self>) -> Html {
        html!(<p>{ "The timer in the other origin is " }<strong id="state">{ self.state }</strong>{ "." }</p>)
    }
}
