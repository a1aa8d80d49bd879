//! A tool: its definition and its handler.

mod builder;
mod handler;
mod info;

use std::{any::TypeId, cell::RefCell, fmt, rc::Rc};

use implicit_clone::unsync::IString;
use serde::Serialize;
use serde_json::Value;
use yew_webmcp_schema::{InputSchema, SchemaError, ToolError};

pub use builder::ToolBuilder;
pub(crate) use handler::Handler;
pub use handler::{DerivedInput, DerivedOutput, GivenInput, NoOutput, ToolInput, ToolOutput};
pub use info::{Annotations, ToolInfo};

use crate::{Call, CallError, Outcome, RegistrationError};

/// Something that an agent can do on this page. It is cheap to clone, and to build on every render.
///
/// ```
/// # use yew_webmcp_browser::Tool;
/// #[derive(serde::Deserialize, schemars::JsonSchema)]
/// struct Greet {
///     /// Who to greet.
///     name: String,
/// }
///
/// let tool = Tool::new("greet", "Greets a person.")
///     .read_only()
///     .execute(async |input: Greet, _call| Ok(format!("Hello, {}!", input.name)));
/// ```
#[derive(Clone)]
#[must_use = "a tool does nothing until it is registered"]
pub struct Tool {
    pub(crate) parts: Rc<Parts<dyn Handler>>,
    pub(crate) enabled: bool,
}

/// One allocation holds everything, since a tool is built on every render.
pub(crate) struct Parts<H: ?Sized> {
    pub definition: Definition,
    pub conduct: Conduct,
    pub handler: H,
}

/// What agents can see. A change to it registers the tool again.
#[derive(Clone, PartialEq)]
pub(crate) struct Definition {
    pub name: IString,
    pub description: IString,
    pub title: Option<IString>,
    pub annotations: Annotations,
    pub exposed_to: Vec<IString>,
    pub input: InputSource,
    pub output: Option<ByType<Value>>,
}

/// How calls are run.
#[derive(Clone, Default)]
pub(crate) struct Conduct {
    /// Whether calls may overlap, if not just when the tool is read-only.
    pub overlap: Option<bool>,
    pub cancel_on_unmount: bool,
    pub on_error: Option<Rc<dyn Fn(CallError)>>,
}

type Compiled = Result<Rc<InputSchema>, SchemaError>;

#[derive(Clone)]
pub enum InputSource {
    Derived(ByType<Result<InputSchema, SchemaError>>),
    Given(Rc<Value>),
    Compiled(Compiled),
}

impl PartialEq for InputSource {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Derived(a), Self::Derived(b)) => a == b,
            (Self::Given(a), Self::Given(b)) => a == b,
            (Self::Compiled(Ok(a)), Self::Compiled(Ok(b))) => Rc::ptr_eq(a, b),
            (Self::Compiled(Err(a)), Self::Compiled(Err(b))) => a == b,
            _ => false,
        }
    }
}

/// Something that is made from a Rust type, only when needed, and compares by that type.
pub struct ByType<T> {
    id: TypeId,
    make: fn() -> T,
}

impl<T> Clone for ByType<T> {
    fn clone(&self) -> Self {
        Self { id: self.id, make: self.make }
    }
}

impl<T> PartialEq for ByType<T> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl InputSource {
    fn compile(&self) -> Compiled {
        thread_local!(static DERIVED: RefCell<Vec<(TypeId, Compiled)>> = const { RefCell::new(Vec::new()) });
        match self {
            Self::Given(schema) => InputSchema::given(schema).map(Rc::new),
            Self::Compiled(schema) => schema.clone(),
            Self::Derived(source) => {
                let known = |all: &Vec<(TypeId, Compiled)>| {
                    all.iter().find(|(id, _)| *id == source.id).map(|(_, schema)| schema.clone())
                };
                DERIVED.with_borrow(known).unwrap_or_else(|| {
                    let schema = (source.make)().map(Rc::new);
                    DERIVED.with_borrow_mut(|all| all.push((source.id, schema.clone())));
                    schema
                })
            }
        }
    }
}

impl Definition {
    /// Finds the faults that need no browser, and compiles the input schema.
    pub fn check(&self) -> Result<Rc<InputSchema>, RegistrationError> {
        let legal = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.');
        if !(1..=128).contains(&self.name.len()) || !self.name.bytes().all(legal) {
            return Err(RegistrationError::InvalidName);
        }
        if self.description.is_empty() {
            return Err(RegistrationError::EmptyDescription);
        }
        self.input.compile().map_err(RegistrationError::Schema)
    }

    pub fn output_schema(&self) -> Option<Value> {
        self.output.as_ref().map(|source| (source.make)())
    }
}

impl Tool {
    /// Starts a tool. The description says what it does and when to use it.
    #[expect(clippy::new_ret_no_self, reason = "`execute` completes the tool")]
    pub fn new(name: impl Into<IString>, description: impl Into<IString>) -> ToolBuilder {
        ToolBuilder::new(name.into(), description.into())
    }

    /// Offers the tool only while `enabled` is true.
    pub fn enabled(mut self, enabled: bool) -> Self {
        self.enabled = enabled;
        self
    }

    /// The tool's name.
    pub fn name(&self) -> &str {
        &self.parts.definition.name
    }

    /// What an agent would see, or why the tool cannot be registered.
    pub fn info(&self) -> Result<ToolInfo, RegistrationError> {
        let definition = &self.parts.definition;
        Ok(ToolInfo::of(definition, Some(&*definition.check()?)))
    }

    /// Runs the handler directly, after the same checks and repairs as an agent's call. This needs
    /// no browser, and so waits for no queue and no render.
    pub async fn call(&self, arguments: impl Serialize) -> Outcome {
        let schema = self
            .parts
            .definition
            .check()
            .map_err(|error| CallError::Unavailable(error.to_string()))?;
        if !self.enabled {
            return Err(CallError::Gone);
        }
        let running =
            self.start(&schema, &arguments_json(&arguments)?, &mut Vec::new(), Call::new());
        running?.await.map_err(CallError::Tool)
    }

    /// Whether calls take turns.
    pub(crate) fn is_exclusive(&self) -> bool {
        !self.parts.conduct.overlap.unwrap_or(self.parts.definition.annotations.read_only)
    }
}

/// The JSON text of typed arguments. `()` is the empty object.
pub(crate) fn arguments_json(arguments: &impl Serialize) -> Result<String, CallError> {
    match serde_json::to_string(arguments) {
        Ok(json) if json == "null" => Ok("{}".into()),
        Ok(json) => Ok(json),
        Err(error) => Err(CallError::InvalidArguments(ToolError::from(error))),
    }
}

/// Tools are equal when they are clones, as Yew's callbacks are, so they can be props.
impl PartialEq for Tool {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.parts, &other.parts) && self.enabled == other.enabled
    }
}

impl fmt::Debug for Tool {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Tool")
            .field("name", &self.name())
            .field("enabled", &self.enabled)
            .finish_non_exhaustive()
    }
}
