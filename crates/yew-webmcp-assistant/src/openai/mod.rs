//! OpenAI's chat completions, streamed.

mod answer;
mod fetch;
mod request;

use serde_json::Value;
use yew::AttrValue;

use self::{answer::Answer, fetch::Response};
use crate::{
    model::{FunctionCall, Model, ModelError, Request},
    text,
};

const MAX_ERROR_BYTES: usize = 16 << 10;

/// A model behind an endpoint that speaks OpenAI's chat completions.
///
/// The endpoint is your own server, which checks the visitor's cookies and adds the provider's key.
#[derive(Clone, Debug, PartialEq)]
pub struct ChatCompletions {
    endpoint: AttrValue,
    model: AttrValue,
}

impl ChatCompletions {
    /// Posts to the URL `endpoint`, and asks for `model`.
    pub fn new(endpoint: impl Into<AttrValue>, model: impl Into<AttrValue>) -> Self {
        Self { endpoint: endpoint.into(), model: model.into() }
    }
}

impl Model for ChatCompletions {
    async fn respond(
        &self,
        request: Request,
        write: &dyn Fn(&str),
    ) -> Result<Vec<FunctionCall>, ModelError> {
        let body = request::body(&self.model, request)?;
        let response =
            fetch::post(&self.endpoint, &body).await.map_err(|_| ModelError::Unreachable)?;
        if !(200..300).contains(&response.status()) {
            return Err(refusal(&response).await);
        }
        let mut answer = Answer::new(write);
        while !answer.is_done()
            && let Some(bytes) = response.read().await
        {
            answer.read(&bytes)?;
        }
        answer.end()
    }
}

async fn refusal(response: &Response) -> ModelError {
    let mut body = Vec::new();
    while body.len() < MAX_ERROR_BYTES
        && let Some(bytes) = response.read().await
    {
        body.extend(bytes);
    }
    let body = String::from_utf8_lossy(&body);
    let is_plain = response.header("content-type").is_some_and(|it| it.starts_with("text/plain"));
    let message = match serde_json::from_str::<Value>(&body) {
        Ok(json) => answer::error_message(&json),
        // Anything else is a proxy's HTML page, which says no more than its status.
        Err(_) => (is_plain && !body.trim().is_empty()).then(|| text::shorten(body.trim(), 400)),
    };
    match response.status() {
        429 => {
            let retry_after = response.header("retry-after").and_then(|it| it.parse().ok());
            ModelError::RateLimited { retry_after, message }
        }
        status => ModelError::Refused { status, message },
    }
}
