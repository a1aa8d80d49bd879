//! What an app can change about the assistant.

use yew::{AttrValue, Callback};
use yew_webmcp::{Client, ToolInfo};

/// The assistant's tools, approvals and limits. Each step uses those of the newest render.
///
/// ```
/// use yew_webmcp_assistant::Options;
///
/// let options = Options::new()
///     .instructions("This is a tea shop. Prices are in dollars.")
///     .filter(|tool| !tool.name.starts_with("admin_"))
///     .ask_before(|tool| tool.annotations.consequential && tool.name != "checkout");
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Options {
    pub(crate) instructions: AttrValue,
    pub(crate) client: Client,
    filter: Option<Callback<ToolInfo, bool>>,
    ask_before: Option<Callback<ToolInfo, bool>>,
    pub(crate) max_steps: usize,
    pub(crate) max_result_bytes: usize,
    pub(crate) max_history_bytes: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            instructions: AttrValue::default(),
            client: Client::new(),
            filter: None,
            ask_before: None,
            max_steps: 20,
            max_result_bytes: 16_000,
            max_history_bytes: 100_000,
        }
    }
}

impl Options {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds to the system prompt.
    pub fn instructions(self, text: impl Into<AttrValue>) -> Self {
        Self { instructions: text.into(), ..self }
    }

    /// Lists and calls tools through `client`, to reach frames of other origins.
    pub fn client(self, client: Client) -> Self {
        Self { client, ..self }
    }

    /// Lets the model see and call only the tools that pass. It never gets `debugging` ones.
    pub fn filter(self, keep: impl Fn(&ToolInfo) -> bool + 'static) -> Self {
        Self { filter: Some(Callback::from(move |tool| keep(&tool))), ..self }
    }

    /// Which tools need the person's approval, in place of the `consequential` ones.
    pub fn ask_before(self, ask: impl Fn(&ToolInfo) -> bool + 'static) -> Self {
        Self { ask_before: Some(Callback::from(move |tool| ask(&tool))), ..self }
    }

    /// How many times the model is asked for one message: 20 by default, and at least once.
    pub fn max_steps(self, steps: usize) -> Self {
        Self { max_steps: steps.max(1), ..self }
    }

    /// How much of one result the model gets: 16,000 bytes by default.
    pub fn max_result_bytes(self, bytes: usize) -> Self {
        Self { max_result_bytes: bytes, ..self }
    }

    /// How much of the conversation the model gets: 100,000 bytes by default.
    pub fn max_history_bytes(self, bytes: usize) -> Self {
        Self { max_history_bytes: bytes, ..self }
    }

    pub(crate) fn offers(&self, tool: &ToolInfo) -> bool {
        !tool.annotations.debugging
            && self.filter.as_ref().is_none_or(|keep| keep.emit(tool.clone()))
    }

    pub(crate) fn needs_approval(&self, tool: &ToolInfo) -> bool {
        match &self.ask_before {
            Some(ask) => ask.emit(tool.clone()),
            None => tool.annotations.consequential,
        }
    }
}
