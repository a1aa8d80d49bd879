//! A view of this page's own tools and calls, for inspectors, tests and logging.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use implicit_clone::unsync::IString;
use yew_webmcp_schema::Repair;

use crate::{Outcome, ToolInfo, ToolStatus, registry};

/// Something that happened to this page's tools.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// The tools or their statuses may have changed.
    ToolsChanged,
    /// A call has arrived, from any caller.
    CallArrived {
        /// Pairs this with its `CallEnded`.
        id: CallId,
        /// The tool's name.
        tool: IString,
        /// The JSON that was sent.
        arguments: IString,
    },
    /// A call has ended, and the page has rendered.
    CallEnded {
        /// Pairs this with its `CallArrived`.
        id: CallId,
        /// The tool's name.
        tool: IString,
        /// The first hundred repairs made to its arguments.
        repairs: Vec<Repair>,
        /// How it ended.
        outcome: Outcome,
    },
}

/// Tells one call from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CallId(u32);

/// A tool that this page has declared, whether or not agents can see it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DeclaredTool {
    /// Its definition.
    pub info: ToolInfo,
    /// Its status. Here `Disabled` and `Failed` also show without WebMCP, so `Unsupported` means
    /// that the tool works, but only for callers inside the page.
    pub status: ToolStatus,
}

type Callback = Rc<dyn Fn(&Event)>;

thread_local! {
    static OBSERVERS: RefCell<Vec<Callback>> = const { RefCell::new(Vec::new()) };
    static NEXT_CALL: Cell<u32> = const { Cell::new(0) };
}

/// Every tool that this page has declared, by name.
pub fn declared_tools() -> Vec<DeclaredTool> {
    let declared = |claim: Rc<registry::Claim>| {
        let definition = &claim.tool()?.parts.definition.clone();
        let schema = claim.schema.borrow().clone().or_else(|| definition.check().ok());
        Some(DeclaredTool {
            info: ToolInfo::of(definition, schema.as_deref()),
            status: claim.status.borrow().clone(),
        })
    };
    registry::claims().into_iter().filter_map(declared).collect()
}

/// Calls `callback` for each event, until the result is dropped.
pub fn observe(callback: impl Fn(&Event) + 'static) -> Observer {
    let callback: Callback = Rc::new(callback);
    OBSERVERS.with_borrow_mut(|observers| observers.push(callback.clone()));
    registry::look_for_host();
    Observer(callback)
}

/// Keeps a callback of [`observe`] subscribed.
#[must_use = "dropping this ends the subscription"]
pub struct Observer(Callback);

impl Drop for Observer {
    fn drop(&mut self) {
        OBSERVERS
            .with_borrow_mut(|observers| observers.retain(|other| !Rc::ptr_eq(other, &self.0)));
    }
}

pub(crate) fn is_observed() -> bool {
    OBSERVERS.with_borrow(|observers| !observers.is_empty())
}

pub(crate) fn emit(event: &dyn Fn() -> Event) {
    if is_observed() {
        let event = event();
        for observer in OBSERVERS.with_borrow(Vec::clone) {
            observer(&event);
        }
    }
}

impl CallId {
    pub(crate) fn next() -> Self {
        Self(NEXT_CALL.replace(NEXT_CALL.get().wrapping_add(1)))
    }
}
