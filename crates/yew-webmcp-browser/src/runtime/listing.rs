//! Brings changed tools to the registry, and the registry's effects to the host.

use std::rc::Rc;

use gloo_timers::callback::Timeout;
use web_sys::AbortController;
use yew_webmcp_schema::{InputSchema, SchemaError};

use super::{
    activity::follow_activity,
    clock::until,
    events::Event,
    page::page,
    schemas::{check, descriptor},
    slot::{Slot, Target},
};
use crate::{
    host::{Host, entry_overhead},
    platform::{guarded, spawn, warn},
    registry::{Effect, Ticket},
    tool::{Descriptor, RegistrationError, Tool, ToolStatus},
    used,
};

/// How long a host may go without answering any registration before calls stop waiting for it.
const ANSWER_DEADLINE_MS: f64 = 2_000.0;
/// How often a name that another script holds is asked for, on a host that reports no changes.
const RETRY_MS: u32 = 1_000;

/// Takes in all that hooks and guards have changed. Call it only between renders.
pub(super) fn sync() {
    let page = page();
    if !page.is_scheduled.take() {
        return;
    }
    adopt_host();
    page.registry.borrow_mut().set_cap(page.cap.get());
    for slot in page.dirty.take() {
        declare(&slot);
    }
    page.slots.borrow_mut().retain(|slot| slot.tool.borrow().is_some());
    page.refuse_waiting(&|job| job.target.current().err());
    page.wake_sleepers();
    flush();
    page.emit(&|| Event::ToolsChanged);
}

fn adopt_host() {
    let (page, found) = (page(), page().found.borrow().clone());
    if page
        .host()
        .map_or(found.is_none(), |host| found.as_ref().is_some_and(|found| host.is(found)))
    {
        return;
    }
    let host = found.map(Host::new).zip(AbortController::new().ok());
    let listening = page.host.replace(host.clone()).map(|(_, listening)| listening);
    listening.iter().for_each(abort);
    page.registrations.take().iter().for_each(|(_, controller)| abort(controller));
    page.registry.borrow_mut().set_host(host.as_ref().map(|(host, _)| !host.has_events));
    if let Some((host, listening)) = host {
        host.on_list_changed(&listening, list_changed);
        if used::OBSERVERS.is_marked() {
            follow_activity();
        }
    }
    for slot in page.slots.borrow().clone() {
        let status = slot.status.borrow().clone();
        if matches!(status, ToolStatus::Disabled | ToolStatus::Failed(_)) {
            set_status(&slot, status);
        }
    }
}

fn abort(controller: &AbortController) {
    // Without a reason, the browser would build an exception and its stack trace.
    controller.abort_with_reason(&wasm_bindgen::JsValue::NULL);
}

fn list_changed() {
    retry_blocked();
    page().emit(&|| Event::ToolsChanged);
}

fn retry_blocked() {
    let page = page();
    // Each of our own registrations fires an event, and its answer leads to a flush anyway.
    if page.registry.borrow_mut().list_changed() && !page.awaits_answers.get() {
        flush();
    }
}

fn declare(slot: &Rc<Slot>) {
    let (page, target) = (page(), Target::new(slot));
    slot.is_dirty.set(false);
    if !slot.is_declared.replace(true) {
        page.slots.borrow_mut().push(slot.clone());
    }
    let checked = target.current().ok().map(|tool| {
        compiled(slot, &tool).map(|schema| Rc::new(descriptor(tool.definition(), &schema)))
    });
    if let Some((tenure, name)) = slot.claimed.take()
        && (tenure != target.tenure || !matches!(checked, Some(Ok(_))))
    {
        page.registry.borrow_mut().release(&Target { slot: slot.clone(), tenure }, &name);
    }
    match checked {
        Some(Ok(descriptor)) => {
            slot.claimed.set(Some((target.tenure, descriptor.name.clone())));
            page.registry.borrow_mut().claim(target, descriptor);
        }
        Some(Err(reason)) => set_status(slot, ToolStatus::Failed(reason)),
        None => set_status(slot, ToolStatus::Disabled),
    }
}

/// The schema of `tool`, which is the one that `slot` holds.
pub(crate) fn compiled(slot: &Slot, tool: &Tool) -> Result<Rc<InputSchema>, RegistrationError> {
    if let Some(schema) = &*slot.schema.borrow() {
        return Ok(schema.clone());
    }
    // Deriving runs the app's own code, such as its defaults.
    let mut checked = Err(RegistrationError::Schema(SchemaError::Keyword { path: "#".into() }));
    guarded(&mut || checked = check(tool.definition(), &page().schemas));
    slot.schema.replace(checked.clone().ok());
    checked
}

fn set_status(slot: &Slot, status: ToolStatus) {
    let page = page();
    if let (ToolStatus::Failed(reason), Some(tool)) = (&status, slot.tool())
        && *slot.status.borrow() != status
    {
        warn(&format!("the tool \"{}\" is not registered, because {reason}", tool.name()));
    }
    let has_host = page.host.borrow().is_some();
    page.notices.set(page.notices.get().wrapping_add(slot.set_status(status, has_host).into()));
}

/// Carries out what the registry has decided.
pub(super) fn flush() {
    let page = page();
    let effects = page.registry.borrow_mut().flush(&entry_overhead);
    let mut follows_abort = false;
    for effect in effects {
        let replaces = std::mem::replace(&mut follows_abort, matches!(effect, Effect::Abort(_)));
        match effect {
            Effect::Register(ticket, descriptor) => register(ticket, descriptor, replaces),
            Effect::Abort(ticket) => take_controller(ticket).iter().for_each(abort),
            Effect::Status(target, status) if !target.slot.is_dirty.get() => {
                set_status(&target.slot, status)
            }
            Effect::Status(..) => {}
        }
    }
    if page.registry.borrow().awaited() > 0 && !page.awaits_answers.replace(true) {
        spawn(Box::pin(await_answers()));
    }
    if page.host().is_some_and(|host| !host.has_events) && page.registry.borrow().has_blocked() {
        page.next_retry.borrow_mut().get_or_insert_with(|| {
            Timeout::new(RETRY_MS, move || {
                page.next_retry.take();
                retry_blocked();
            })
        });
    }
}

fn register(ticket: Ticket, descriptor: Rc<Descriptor>, replaces: bool) {
    let page = page();
    let (Some(host), Some(execute), Ok(controller)) =
        (page.host(), page.execute.get(), AbortController::new())
    else {
        return;
    };
    let answer = host.register(&descriptor, &execute.0, &controller, replaces);
    page.registrations.borrow_mut().push((ticket, controller));
    spawn(Box::pin(async move {
        let answer = answer.await;
        if answer.is_err() {
            take_controller(ticket);
        }
        page.registry.borrow_mut().answer(&descriptor.name, ticket, answer);
        if !page.awaits_answers.get() {
            flush();
            page.emit(&|| Event::ToolsChanged);
        } else if page.registry.borrow().awaited() == 0 {
            page.wake_sleepers();
        }
    }));
}

fn take_controller(ticket: Ticket) -> Option<AbortController> {
    let mut registrations = page().registrations.borrow_mut();
    let index = registrations.iter().position(|(other, _)| *other == ticket)?;
    Some(registrations.remove(index).1)
}

/// Shows the statuses once all answers are in. Each comes in a task of its own, and would otherwise
/// cause a render of its own.
async fn await_answers() {
    let page = page();
    let awaited = || page.registry.borrow().awaited();
    while let before @ 1.. = awaited() {
        if !until(ANSWER_DEADLINE_MS, &|| awaited() == 0).await && awaited() >= before {
            warn("the browser does not answer `registerTool`, so calls no longer wait for it");
            page.registry.borrow_mut().stop_awaiting();
        }
    }
    page.awaits_answers.set(false);
    flush();
    page.wake_sleepers();
    page.emit(&|| Event::ToolsChanged);
}
