//! All of a tool but its handler.

use std::{any::TypeId, rc::Rc};

use implicit_clone::{ImplicitClone, unsync::IString};
use serde_json::Value;
use yew_webmcp_schema::{CallError, InputType, OutputType, Refinement};

use crate::late;

/// A tool's hints to agents.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Annotations {
    /// It changes nothing.
    pub read_only: bool,
    /// Its effect is costly or cannot be undone.
    pub consequential: bool,
    /// Its results hold text by third parties.
    pub untrusted_content: bool,
    /// It is meant for developers.
    pub debugging: bool,
}

impl ImplicitClone for Annotations {}

/// What agents can see. A change to it registers the tool again.
#[derive(Clone, Default, PartialEq)]
pub struct Definition {
    pub name: IString,
    pub description: IString,
    pub title: Option<IString>,
    pub annotations: Annotations,
    pub exposed_to: Vec<IString>,
    pub refinements: Vec<Rc<dyn Refinement>>,
    pub input: InputSource,
    pub output: Option<ByType<OutputType>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum InputSource {
    #[default]
    AnyObject,
    Derived(ByType<InputType>),
    /// From a type that the handler does not read.
    Described(InputType),
    Given(Rc<Value>),
}

/// Something that is made from a Rust type, only when needed, and compares by that type.
#[derive(Clone, Copy, Debug)]
pub struct ByType<T>(pub(super) TypeId, pub(super) fn() -> T);

impl<T> ByType<T> {
    pub fn make(&self) -> T {
        late::uses_shims();
        self.1()
    }
}

impl<T> PartialEq for ByType<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

/// How calls are run.
#[derive(Clone, Default)]
pub(crate) struct Conduct {
    /// Unless the read-only hint decides.
    pub overlap: Option<Overlap>,
    pub cancel_on_unmount: bool,
    pub on_error: Option<Rc<dyn Fn(CallError)>>,
}

/// Which calls may run beside a call of this tool.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Overlap {
    /// Any.
    Free,
    /// It takes turns with all calls that change things, and never overlaps its own tool's.
    Never,
    /// It takes turns, and while it is out of turn its own tool's calls may start too.
    OutOfTurn,
}

/// A definition as the host gets it.
#[derive(Debug, PartialEq)]
pub(crate) struct Descriptor {
    pub name: IString,
    /// All members but `execute`. As text, they cross to JavaScript in one step.
    pub json: String,
    pub annotations: Annotations,
    pub exposed_to: Vec<IString>,
}
