//! Finds the tool that a host's call is for, and sees that the host gets its result.

use implicit_clone::unsync::IString;
use js_sys::Promise;
use wasm_bindgen_futures::JsFuture;
use yew_webmcp_schema::{CallError, Outcome};

use super::{
    events::Event,
    gateway::{Audience, list_tools, malformed_call},
    listing::flush,
    page::page,
    run::run,
    settle::complete,
    slot::Target,
};
use crate::{
    host::{Host, Incoming, respond},
    platform::{LocalFuture, spawn},
    registry::Route,
    tool::Call,
};

pub(super) fn receive(incoming: Incoming) -> Promise {
    let host = page().host();
    let outcome = route(&incoming, host.as_ref()).unwrap_or_else(|refusal| {
        page().emit(&|| Event::CallRefused {
            tool: incoming.name.clone().into(),
            arguments: incoming.arguments().into(),
            error: refusal.clone(),
        });
        Box::pin(async { Err(refusal) })
    });
    let response = respond(host.as_ref(), outcome);
    if let (None, Some(host)) = (&incoming.signal, host) {
        hold(incoming.name.into(), response.clone(), host);
    }
    response
}

fn route(incoming: &Incoming, host: Option<&Host>) -> Result<LocalFuture<Outcome>, CallError> {
    let registry = &page().registry;
    let start = |target: Target, incoming: &Incoming, host_reports| {
        let call = Call::following(incoming.signal.clone());
        note_arrival(&incoming.name, &call);
        run(target, incoming.arguments(), call, host_reports)
    };
    let route = registry.borrow().route(&incoming.name);
    let audience = || Audience::of(&incoming.name);
    match route {
        Route::Run(target) if target.current().is_ok() => {
            // The polyfills that pass no signal fire no events for calls either.
            let reports =
                |host: &Host| host.is_chromium || host.has_events && incoming.signal.is_some();
            Ok(start(target, incoming, host.is_some_and(reports)))
        }
        Route::Run(_) | Route::NotLive => Err(audience().not_live(&incoming.name)),
        Route::Changed(live) => Err(audience().changed(&live)),
        Route::ListTools => Ok(Box::pin(async {
            complete().await.map_err(|delay| delay(None))?;
            Ok(list_tools())
        })),
        Route::CallTool => {
            let inner = incoming.unwrapped().ok_or_else(malformed_call)?;
            let owner = registry.borrow().owner(&inner.name).map(|(target, _)| target.clone());
            let target = owner.filter(|target| target.current().is_ok());
            Ok(start(target.ok_or_else(|| audience().not_live(&inner.name))?, &inner, false))
        }
    }
}

fn note_arrival(name: &str, call: &Call) {
    let mut in_transit = page().in_transit.borrow_mut();
    if let Some(index) = in_transit.iter().position(|transit| transit.tool == name) {
        in_transit.remove(index).arrival.get_or_init(|| call.clone());
        page().wake_sleepers();
    }
}

/// Keeps a tool listed until an older host has delivered its result.
fn hold(name: IString, response: Promise, host: Host) {
    let page = page();
    page.registry.borrow_mut().hold(&name);
    spawn(Box::pin(async move {
        // The host subscribes to the response before this task does.
        let _ = JsFuture::from(response).await;
        page.deliveries.set(page.deliveries.get() + 1);
        host.delivered().await;
        page.deliveries.set(page.deliveries.get() - 1);
        page.wake_sleepers();
        if page.registry.borrow_mut().let_go(&name) {
            flush();
            page.emit(&|| Event::ToolsChanged);
        }
    }));
}
