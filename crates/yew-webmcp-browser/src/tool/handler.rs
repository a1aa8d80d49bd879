//! A complete tool, and the only generic code on a call's way: reading input and writing output.

use std::{fmt, marker::PhantomData, rc::Rc};

use implicit_clone::{ImplicitClone, unsync::IString};
use serde::{Serialize, de::DeserializeOwned};
use yew_webmcp_schema::{CallError, Outcome, Read, Reply, ToolError};

use super::{
    call::Call,
    definition::{Conduct, Definition, Overlap},
};
use crate::{late, platform::LocalFuture};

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
    /// One allocation holds everything, since a tool is built on every render.
    parts: Rc<dyn Handler>,
    pub(crate) switch: Switch,
}

/// Whether the app offers a tool now.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Switch {
    pub off: bool,
    pub reason: Option<IString>,
}

/// Checks the arguments, and has them read.
pub(crate) type Check<'a> = &'a mut dyn FnMut(Read) -> Result<(), ToolError>;

trait Handler {
    fn settings(&self) -> &(Definition, Conduct);

    fn start(self: Rc<Self>, check: Check, call: Call) -> Result<LocalFuture<Outcome>, ToolError>;
}

struct Typed<F, I, O> {
    settings: (Definition, Conduct),
    handler: F,
    types: PhantomData<fn(I) -> O>,
}

impl<F, I, O> Handler for Typed<F, I, O>
where
    F: AsyncFn(I, Call) -> Result<O, ToolError> + 'static,
    I: DeserializeOwned + 'static,
    O: Serialize + 'static,
{
    fn settings(&self) -> &(Definition, Conduct) {
        &self.settings
    }

    fn start(self: Rc<Self>, check: Check, call: Call) -> Result<LocalFuture<Outcome>, ToolError> {
        late::shim(move || {
            let mut input = None;
            check(&mut |reader| I::deserialize(reader).map(|value| input = Some(value)))?;
            Ok(Box::pin(async move {
                let output = (self.handler)(input.ok_or(CallError::Panicked)?, call).await;
                output.and_then(|output| Reply::new(&output)).map_err(CallError::from_handler)
            }) as LocalFuture<Outcome>)
        })
    }
}

impl Tool {
    pub(super) fn assemble<I, O, F>(
        settings: (Definition, Conduct),
        switch: Switch,
        handler: F,
    ) -> Self
    where
        F: AsyncFn(I, Call) -> Result<O, ToolError> + 'static,
        I: DeserializeOwned + 'static,
        O: Serialize + 'static,
    {
        Self { parts: Rc::new(Typed { settings, handler, types: PhantomData }), switch }
    }

    /// Offers the tool only while `enabled` is true.
    pub fn enabled(mut self, enabled: bool) -> Self {
        self.switch.off = !enabled;
        self
    }

    /// Withholds the tool while there is a reason, which refusals and the inspector then show.
    pub fn disabled_because(mut self, reason: Option<impl Into<IString>>) -> Self {
        self.switch.reason = reason.map(Into::into);
        self
    }

    /// The tool's name.
    pub fn name(&self) -> &str {
        &self.definition().name
    }

    pub(crate) fn definition(&self) -> &Definition {
        &self.parts.settings().0
    }

    pub(crate) fn conduct(&self) -> &Conduct {
        &self.parts.settings().1
    }

    pub(crate) fn is_enabled(&self) -> bool {
        !self.switch.off && self.switch.reason.is_none()
    }

    /// The refusal of a call that cannot reach this tool.
    pub(crate) fn absence(&self) -> CallError {
        let reason = self.switch.reason.as_ref();
        reason.map_or(CallError::Gone, |reason| CallError::Disabled(reason.as_str().into()))
    }

    pub(crate) fn overlap(&self) -> Overlap {
        let by_hint =
            if self.definition().annotations.read_only { Overlap::Free } else { Overlap::Never };
        self.conduct().overlap.unwrap_or(by_hint)
    }

    /// Reads the input. The handler runs when the result is first polled.
    pub(crate) fn start(
        &self,
        check: Check,
        call: Call,
    ) -> Result<LocalFuture<Outcome>, CallError> {
        late::uses_shims();
        self.parts.clone().start(check, call).map_err(CallError::InvalidArguments)
    }
}

/// Tools are equal when they are clones, as Yew's callbacks are, so they can be props.
impl PartialEq for Tool {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.parts, &other.parts) && self.switch == other.switch
    }
}

impl ImplicitClone for Tool {}

impl fmt::Debug for Tool {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Tool")
            .field("name", &self.name())
            .field("enabled", &self.is_enabled())
            .finish_non_exhaustive()
    }
}
