//! What the assistant needs from a language model.

use std::{error::Error, fmt};

use futures_util::future::LocalBoxFuture;
use serde_json::Value;

/// A language model that can call tools. [`ChatCompletions`](crate::ChatCompletions) is one.
///
/// ```
/// use yew_webmcp_assistant::model::{FunctionCall, Model, ModelError, Request};
///
/// struct Tally;
///
/// impl Model for Tally {
///     async fn respond(
///         &self,
///         request: Request,
///         write: &dyn Fn(&str),
///     ) -> Result<Vec<FunctionCall>, ModelError> {
///         write(&format!("This page has {} tools.", request.functions.len()));
///         Ok(Vec::new())
///     }
/// }
/// ```
pub trait Model: 'static {
    /// Answers once: gives its text to `write` as it arrives, and returns the calls to make.
    /// Stopping drops the future.
    fn respond(
        &self,
        request: Request,
        write: &dyn Fn(&str),
    ) -> impl Future<Output = Result<Vec<FunctionCall>, ModelError>>;
}

type Calls = Result<Vec<FunctionCall>, ModelError>;

/// [`Model`] as a trait object.
pub(crate) trait AnyModel {
    fn ask<'a>(&'a self, request: Request, write: &'a dyn Fn(&str)) -> LocalBoxFuture<'a, Calls>;
}

impl<M: Model> AnyModel for M {
    fn ask<'a>(&'a self, request: Request, write: &'a dyn Fn(&str)) -> LocalBoxFuture<'a, Calls> {
        Box::pin(self.respond(request, write))
    }
}

/// All that a model is given for one step.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Request {
    /// The system prompt.
    pub instructions: String,
    /// The conversation, which starts with the person.
    pub turns: Vec<Turn>,
    /// The tools that the page offers now.
    pub functions: Vec<Function>,
}

/// One party's part of the conversation.
#[derive(Clone, Debug, PartialEq)]
pub enum Turn {
    /// What the person wrote.
    Person(String),
    /// One answer of the model.
    Model {
        /// Its text, which may be empty if it has calls.
        text: String,
        /// Each of its calls, with the reply.
        calls: Vec<(FunctionCall, String)>,
    },
}

/// A tool, with a name and a schema that model APIs accept.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Function {
    /// Unique within the request.
    pub name: String,
    /// What it does.
    pub description: String,
    /// The JSON Schema of an object.
    pub parameters: Value,
}

/// A call that a model asks for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FunctionCall {
    /// Pairs the call with its reply. The assistant makes one up if this is empty.
    pub id: String,
    /// The [`Function`]'s name.
    pub name: String,
    /// JSON text. A model may return anything here; in a [`Turn`] it is always an object.
    pub arguments: String,
}

/// Why a model gave no whole answer. It displays as a sentence for the person.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ModelError {
    /// The request did not get through.
    Unreachable,
    /// The server answered with an error status.
    Refused {
        /// The HTTP status.
        status: u16,
        /// What the server said, if anything.
        message: Option<String>,
    },
    /// The server answered 429.
    RateLimited {
        /// The seconds to wait, from `Retry-After`.
        retry_after: Option<u32>,
        /// What the server said, if anything.
        message: Option<String>,
    },
    /// The connection ended before the answer did.
    Cut,
    /// The response was not in the expected format.
    Malformed,
    /// The answer had neither text nor calls.
    Empty,
    /// The answer reached the model's limit on length, or ours.
    TooLong,
    /// The provider withheld the answer.
    Filtered,
    /// Another failure, in words for the person.
    Other(String),
}

impl fmt::Display for ModelError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unreachable => f.write_str("The server could not be reached."),
            Self::Refused { status: status @ 500.., .. } => {
                write!(f, "The server could not answer ({status}).")
            }
            Self::Refused { status, .. } => write!(f, "The server refused the request ({status})."),
            Self::RateLimited { retry_after: Some(seconds @ 2..), .. } => {
                write!(f, "Too many requests. Try again in {seconds} seconds.")
            }
            Self::RateLimited { .. } => f.write_str("Too many requests. Try again in a moment."),
            Self::Cut => f.write_str("The connection was cut before the answer ended."),
            Self::Malformed => f.write_str("The server's response could not be read."),
            Self::Empty => f.write_str("The model gave an empty answer."),
            Self::TooLong => f.write_str("The answer reached its length limit, and was cut off."),
            Self::Filtered => f.write_str("The model's provider withheld the answer."),
            Self::Other(message) => f.write_str(message),
        }?;
        match self {
            Self::Refused { message: Some(message), .. }
            | Self::RateLimited { message: Some(message), .. } => write!(f, " {message}"),
            _ => Ok(()),
        }
    }
}

impl Error for ModelError {}
