//! Panics, large numbers and random schedules, in Chromium.
#![cfg(target_arch = "wasm32")]

mod support;

use std::{cell::Cell, rc::Rc};

use serde_json::{Value, json};
use support::*;
use wasm_bindgen_test::wasm_bindgen_test;
use yew::prelude::*;
use yew_webmcp::{CallError, Client, Tool};

#[wasm_bindgen_test]
async fn ten_thousand_panics_leave_the_app_usable() {
    let panicking = |name: &'static str| {
        Tool::new(name, "Panics.").execute(async move |(), _| {
            if name == "after" {
                js("").await;
            }
            assert!(name.is_empty(), "deliberate");
            Ok(())
        })
    };
    let tools = [
        (panicking("before"), "before"),
        (panicking("after"), "after"),
        (answering("fine", 1), "fine"),
    ];
    let page = mount(html!(for (tool, id) in tools { <Offers {tool} {id} /> })).await;
    ignore_deliberate_panics();
    let mut outcomes = Vec::new();
    for _ in 0..20 {
        outcomes.extend(parallel(&page, &[[("before", ()), ("after", ())]; 250].concat()).await);
    }
    assert_eq!(outcomes, vec![Err(CallError::Panicked); 10_000]);
    assert_eq!(page.call("fine", ()).await.unwrap().to_value(), 1);
    assert_eq!([page.text("#after .running"), page.text("#fine .outcome")], ["0", "Ok(Number(1))"]);
}

#[wasm_bindgen_test]
async fn a_thousand_tools_and_a_thousand_parallel_calls() {
    let names: Vec<_> = (0..1_000).map(|i| format!("t{i}")).collect();
    let page = mount(html!(for (i, name) in names.iter().enumerate() { <Offers tool={answering(name.clone(), i)} /> })).await;
    let calls: Vec<_> = names.iter().map(|name| (name.as_str(), ())).collect();
    let replies: Value = parallel(&page, &calls)
        .await
        .into_iter()
        .map(|outcome| outcome.unwrap().to_value())
        .collect();
    assert_eq!(replies, (0..1_000).collect::<Value>());

    let count = Rc::new(Cell::new(0));
    let tool = Tool::new("count", "Counts.").execute(async move |(), _| {
        let read = count.get();
        js("").await;
        Ok(count.replace(read + 1))
    });
    page.render(html!(<Offers {tool} />)).await;
    let replies: Value = parallel(&page, &[("count", ()); 1_000])
        .await
        .into_iter()
        .map(|outcome| outcome.unwrap().to_value())
        .collect();
    assert_eq!(replies, (0..1_000).collect::<Value>());
}

#[derive(Clone, Copy, Default)]
struct Slot {
    mounted: bool,
    enabled: bool,
    name: usize,
}

const NAMES: [&str; 3] = ["x", "y", "z"];

fn view(slots: &[Slot]) -> Html {
    let tool = |id: usize, slot: &Slot| {
        let tool = Tool::new(NAMES[slot.name], "Answers.")
            .read_only()
            .input_schema(json!({"type": "object"}));
        tool.enabled(slot.enabled).execute(async move |input: Value, _| {
            if input["hang"] == true {
                Gate::new().pass().await;
            }
            Ok(id)
        })
    };
    html! {
        for (id, slot) in slots.iter().enumerate().filter(|(_, slot)| slot.mounted) {
            <Offers key={id} id={format!("s{id}")} tool={tool(id, slot)} />
        }
    }
}

#[wasm_bindgen_test]
async fn a_random_schedule_agrees_with_a_model_of_who_owns_each_name() {
    let mut rng = fastrand::Rng::with_seed(4);
    let page = mount(Html::default()).await;
    let mut slots = [Slot { enabled: true, ..Slot::default() }; 6];
    // The model: the slots that want a name, oldest claim first.
    let mut claims = Vec::<usize>::new();
    let mut hanging = Vec::new();
    for _ in 0..400 {
        let id = rng.usize(..slots.len());
        let slot = &mut slots[id];
        match rng.u8(..4) {
            0 => slot.mounted ^= true,
            1 => slot.enabled ^= true,
            2 => slot.name = (slot.name + rng.usize(1..3)) % 3,
            _ => *slot = Slot { mounted: true, enabled: true, name: (slot.name + 1) % 3 },
        }
        claims.retain(|&other| other != id);
        claims.extend((slot.mounted && slot.enabled).then_some(id));
        page.render(view(&slots)).await;

        let owner = |name: usize| claims.iter().copied().find(|&id| slots[id].name == name);
        let owned: Vec<_> = (0..3).filter(|&name| owner(name).is_some()).collect();
        assert_eq!(
            page.tool_names().await,
            owned.iter().map(|&name| NAMES[name]).collect::<Vec<_>>()
        );
        for (id, slot) in slots.iter().enumerate().filter(|(_, slot)| slot.mounted) {
            let status = match (slot.enabled, owner(slot.name) == Some(id)) {
                (false, _) => "Disabled",
                (true, true) => "Registered",
                (true, false) => "Failed(DuplicateName)",
            };
            assert_eq!(page.text(&format!("#s{id} .status")), status);
        }
        for name in owned {
            assert_eq!(page.call(NAMES[name], ()).await.unwrap().to_value(), owner(name).unwrap());
            if rng.u8(..4) == 0 {
                hanging
                    .push(Client::new().call(&page.tool(NAMES[name]).await, json!({"hang": true})));
            }
        }
        hanging.retain(|_| rng.u8(..3) > 0);
    }
    drop(hanging);
    page.until(|| {
        js_now("return [...document.querySelectorAll('.running')].every(p => p.textContent == 0)")
            == true
    })
    .await;
    assert_eq!(js_now("return seen.rejections"), json!([]));
}

/// Here, since nothing in this suite suspends.
#[wasm_bindgen_test]
async fn a_component_that_never_reads_its_handle_never_renders_for_it() {
    #[component]
    fn Quiet(props: &OffersProps) -> Html {
        yew_webmcp::use_webmcp_tool(props.tool.clone());
        props.statuses.note("render");
        Html::default()
    }
    let renders = Trace::default();
    let page = mount(html!(<Quiet tool={answering("a", 1)} statuses={renders.clone()} />)).await;
    page.call("a", ()).await.unwrap();
    assert_eq!(renders.take(), ["render"]);
}

#[wasm_bindgen_test]
async fn a_panic_in_any_callback_harms_no_call_and_a_handlers_is_rolled_back() {
    let (page, trace) = (mount(Html::default()).await, Trace::default());
    ignore_deliberate_panics();
    let undone = trace.clone();
    let fragile = Tool::new("fragile", "Panics.").on_error(|_| panic!("deliberate"));
    let guard = yew_webmcp::register_tool(fragile.execute(async move |commits: Commits, call| {
        let undone = undone.clone();
        call.on_cancel(move || undone.note("undone"));
        call.on_cancel(|| panic!("deliberate"));
        js("").await;
        if commits.commits {
            call.commit();
        }
        assert!(std::hint::black_box(false), "deliberate");
        Ok(())
    }));
    guard.on_change(Callback::from(|()| panic!("deliberate")));
    let _watchers = (
        yew_webmcp::devtools::observe(|_| panic!("deliberate")),
        Client::new().watch_tools(|_| panic!("deliberate")),
        Client::new().watch_activity(|_| panic!("deliberate")),
    );
    page.render(html!(<Offers tool={answering("fine", 1)} />)).await;
    for (commits, rollbacks) in [(false, 1), (true, 0)] {
        assert_eq!(
            page.call("fragile", json!({"commits": commits})).await,
            Err(CallError::Panicked)
        );
        assert_eq!(trace.take().len(), rollbacks);
        assert_eq!(page.call("fine", ()).await.unwrap().to_value(), 1);
    }
    let policy = yew_webmcp::register_interceptor(async |_, _| panic!("deliberate"));
    assert_eq!(page.call("fine", ()).await, Err(CallError::Panicked));
    drop(policy);
    assert_eq!(page.call("fine", ()).await.unwrap().to_value(), 1);
}

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Commits {
    commits: bool,
}

#[wasm_bindgen_test]
async fn a_list_whose_statuses_are_read_registers_in_a_few_renders() {
    #[component]
    fn List(props: &OffersProps) -> Html {
        let tools = yew_webmcp::use_webmcp_tools(
            (0..200).map(|i| answering(format!("t{i}"), ())).collect(),
        );
        props.statuses.note(
            tools
                .iter()
                .filter(|(_, tool)| tool.status() == yew_webmcp::ToolStatus::Registered)
                .count(),
        );
        Html::default()
    }
    let renders = Trace::default();
    let _page =
        mount(html!(<List tool={answering("unused", ())} statuses={renders.clone()} />)).await;
    assert_eq!(renders.take(), ["0", "0", "200"]);
}

#[wasm_bindgen_test]
async fn a_large_result_is_warned_of_once() {
    let page = mount(html!(<Offers tool={answering("rows", vec!["row"; 5_000])} />)).await;
    parallel(&page, &[("rows", ()); 2]).await;
    assert_eq!(
        js_now("return seen.warnings.map(text => text.includes('30001 bytes'))"),
        json!([true])
    );
}

#[wasm_bindgen_test]
async fn a_page_that_never_finishes_loading_says_so() {
    #[component]
    fn Opener() -> Html {
        let loading = use_state(|| false);
        let setter = loading.setter();
        yew_webmcp::use_webmcp_tool(Tool::new("open", "Opens.").execute(async move |(), _| {
            setter.set(true);
            Ok([1])
        }));
        html!(if *loading { <yew_webmcp::WaitForTools /> })
    }
    let page = mount(html!(<Opener />)).await;
    let outcomes = parallel(&page, &[("open", ()); 20]).await;
    assert_eq!(outcomes[0], Err(CallError::Loading(yew_webmcp::Reply::new(&[1]).ok())));
    assert_eq!(outcomes[1..], vec![Err(CallError::Loading(None)); 19]);
}
