//! What `?` makes of an error: which text is for the agent, and which only for the developer.

use std::{
    any::type_name,
    borrow::Cow,
    fmt::{Debug, Display},
};

use crate::{CallError, Declined, ToolError};

const FAILED: &str = "The tool failed, and may have done part of its work.";

// `Debug` is the one trait that errors and `JsValue` share, and coherence allows no second impl
// for a foreign type. `Unpin` leaves out `ToolError` and `CallError`, which have their own.
impl<E: Debug + Unpin> From<E> for ToolError {
    fn from(error: E) -> Self {
        convert(&error, type_name::<E>())
    }
}

/// Nothing implements this.
trait Never {}

// An impl that never applies takes the place of the automatic one. Unlike with `PhantomPinned`,
// coherence can rely on that. `for<'a>` lets the false bound compile.
#[doc(hidden)]
impl Unpin for ToolError where for<'a> Declined: Never {}

/// Types are told by name, since `Any` would rule out a borrowed `&str`.
fn convert(error: &dyn Debug, name: &str) -> ToolError {
    let name = name.trim_start_matches('&');
    if name == type_name::<Declined>() {
        return ToolError::new(Declined);
    }
    // Formatting one calls JavaScript.
    let text = match cfg!(not(target_arch = "wasm32")) && name.ends_with("::JsValue") {
        true => "a JsValue".into(),
        false => format!("{error:?}"),
    };
    if [type_name::<str>(), type_name::<String>(), type_name::<Cow<str>>()].contains(&name) {
        return ToolError::new(unquote(&text));
    }
    ToolError::new(FAILED).caused_by(text)
}

/// The string that `Debug` wrote as `literal`.
fn unquote(literal: &str) -> String {
    let (mut text, mut rest) = (String::new(), literal.chars().skip(1));
    while let Some(character) = rest.next().filter(|&character| character != '"') {
        text.push(match (character == '\\').then(|| rest.next()).flatten() {
            None => character,
            Some('n') => '\n',
            Some('r') => '\r',
            Some('t') => '\t',
            Some('0') => '\0',
            Some('u') => {
                let digits = rest.by_ref().skip(1).map_while(|digit| digit.to_digit(16));
                char::from_u32(digits.fold(0, |code, digit| code << 4 | digit)).unwrap_or('?')
            }
            Some(other) => other,
        });
    }
    text
}

/// The tool that passes this on has run, so the other call's kind would be false of it.
impl From<CallError> for ToolError {
    fn from(error: CallError) -> Self {
        error.to_tool_error().of_kind("")
    }
}

/// Puts a sentence for the agent on an error, or on `None`.
///
/// ```
/// # use yew_webmcp_schema::TellAgent;
/// let error = "x".parse::<u32>().tell_agent("The seat must be a number.").unwrap_err();
/// assert_eq!(error.message(), "The seat must be a number.");
/// assert!(error.cause().is_some());
/// ```
pub trait TellAgent<T> {
    /// The agent reads `message`. What the error itself says becomes the [cause](ToolError::cause).
    fn tell_agent(self, message: impl Display) -> Result<T, ToolError>;
}

impl<T, E: Into<ToolError>> TellAgent<T> for Result<T, E> {
    fn tell_agent(self, message: impl Display) -> Result<T, ToolError> {
        self.map_err(|error| {
            let error = error.into();
            ToolError::new(message).caused_by(error.cause().unwrap_or(error.message()).into())
        })
    }
}

impl<T> TellAgent<T> for Option<T> {
    fn tell_agent(self, message: impl Display) -> Result<T, ToolError> {
        self.ok_or_else(|| ToolError::new(message))
    }
}
