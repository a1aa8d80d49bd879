//! A list of tools that changes with a component's data.

use std::{
    cell::RefCell,
    collections::{HashMap, VecDeque},
    fmt,
    rc::Rc,
};

use yew::{html::ImplicitClone, prelude::*};
use yew_webmcp_browser::{Registration, Tool, ToolState, announce};

use crate::{
    barrier::renders_done,
    commit::{Commit, use_committer},
    handle::{Interest, Snapshot, UseToolHandle},
};

/// Keeps a changing list of tools registered. Tools are matched by name from one render to the
/// next, so only those that were added, removed or changed touch the browser.
///
/// Call it at the root for the whole app, or in a page for one route. On a server it does nothing.
///
/// ```
/// use yew::prelude::*;
/// use yew_webmcp::{Tool, use_webmcp_tools};
///
/// #[component]
/// fn Lights() -> Html {
///     let lit = use_state(|| "hall");
///     let switch = |room: &'static str| {
///         let lit = lit.setter();
///         Tool::new(format!("light_{room}"), format!("Lights the {room}."))
///             .execute(async move |(), _call| Ok(lit.set(room)))
///     };
///     let tools = use_webmcp_tools(["hall", "kitchen"].map(switch).to_vec());
///     html!(for (name, tool) in tools.iter() { <p>{ format!("{name}: {:?}", tool.status()) }</p> })
/// }
/// ```
#[hook]
pub fn use_webmcp_tools(tools: Vec<Tool>) -> UseToolsHandle {
    let scope = use_committer(|component| Scope {
        interest: Interest::new(component.clone()),
        committed: RefCell::default(),
    });
    // The list may be empty.
    use_effect_with((), |()| announce(renders_done));
    let list = scope.match_up(&tools);
    let states = list.states.clone();
    scope.offer((list, tools));
    UseToolsHandle { states, snapshot: scope.interest.snapshot() }
}

/// The state of each tool given to [`use_webmcp_tools`].
#[derive(Clone)]
pub struct UseToolsHandle {
    states: Rc<States>,
    snapshot: Snapshot,
}

impl UseToolsHandle {
    /// The first tool with this name.
    pub fn get(&self, name: &str) -> Option<UseToolHandle> {
        self.states
            .first_by_name
            .get(name)
            .map(|&index| self.handle(&self.states.in_order[index].1))
    }

    /// Each tool with its name, in the order given.
    pub fn iter(&self) -> impl Iterator<Item = (&str, UseToolHandle)> {
        self.states.in_order.iter().map(|(name, state)| (&**name, self.handle(state)))
    }

    fn handle(&self, state: &ToolState) -> UseToolHandle {
        UseToolHandle { state: state.clone(), snapshot: self.snapshot.clone() }
    }
}

impl PartialEq for UseToolsHandle {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.states, &other.states) && self.snapshot == other.snapshot
    }
}

impl ImplicitClone for UseToolsHandle {}

impl fmt::Debug for UseToolsHandle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

struct Scope {
    interest: Rc<Interest>,
    committed: RefCell<Rc<List>>,
}

#[derive(Default)]
struct List {
    registrations: Vec<Rc<Registration>>,
    /// Apart from the registrations, which handles must not keep alive.
    states: Rc<States>,
}

#[derive(Default)]
struct States {
    in_order: Vec<(Rc<str>, ToolState)>,
    first_by_name: HashMap<Rc<str>, usize>,
}

impl Commit for Scope {
    type Value = (Rc<List>, Vec<Tool>);

    fn commit(&self, (list, tools): Self::Value) {
        for (registration, tool) in list.registrations.iter().zip(tools) {
            registration.set(tool);
        }
        self.committed.replace(list);
    }
}

impl Scope {
    /// A registration for each tool: the one that had its name, or a new one.
    fn match_up(&self, tools: &[Tool]) -> Rc<List> {
        let old = self.committed.borrow();
        let old_names = || old.states.in_order.iter().map(|(name, _)| &**name);
        if old_names().eq(tools.iter().map(Tool::name)) {
            return old.clone();
        }
        let mut spare = HashMap::<_, VecDeque<_>>::new();
        for (name, registration) in old_names().zip(&old.registrations) {
            spare.entry(name).or_default().push_back(registration.clone());
        }
        let (mut registrations, mut states) = (Vec::new(), States::default());
        for (index, tool) in tools.iter().enumerate() {
            let reused = spare.get_mut(tool.name()).and_then(VecDeque::pop_front);
            let registration = reused.unwrap_or_else(|| Rc::new(self.interest.registration()));
            let name = Rc::<str>::from(tool.name());
            states.first_by_name.entry(name.clone()).or_insert(index);
            states.in_order.push((name, registration.state()));
            registrations.push(registration);
        }
        Rc::new(List { registrations, states: Rc::new(states) })
    }
}
