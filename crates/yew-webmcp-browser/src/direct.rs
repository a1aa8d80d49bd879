//! Using a tool without registering it.

use serde::Serialize;
use yew_webmcp_schema::{CallError, Outcome};

use crate::{
    client::arguments_json,
    runtime::{check, info, page},
    tool::{Call, RegistrationError, Tool, ToolInfo},
};

impl Tool {
    /// What an agent would see, or why the tool cannot be registered.
    pub fn info(&self) -> Result<ToolInfo, RegistrationError> {
        let schema = check(self.definition(), &page().schemas)?;
        Ok(info(self.definition(), Some(&schema)))
    }

    /// Runs the handler directly, after the same checks and repairs as an agent's call. This needs
    /// no browser, and so waits for no queue, no interceptor and no render.
    pub async fn call(&self, arguments: impl Serialize) -> Outcome {
        let (call, arguments) = (Call::new(), arguments_json(&arguments)?);
        let (tool, shared) = (self.clone(), call.clone());
        let work = Box::pin(async move { tool.run(&shared, &arguments).await });
        let outcome = call.supervise(work, &|| false).await;
        call.finish(&outcome);
        outcome
    }

    /// The same as a step of another handler: the two are cancelled together and commit together.
    #[doc(hidden)]
    pub async fn call_within(&self, call: &Call, arguments: impl Serialize) -> Outcome {
        self.run(call, &arguments_json(&arguments)?).await
    }

    async fn run(&self, call: &Call, arguments: &str) -> Outcome {
        let schema = check(self.definition(), &page().schemas)
            .map_err(|error| CallError::Unavailable(error.to_string()))?;
        if !self.is_enabled() {
            return Err(self.absence());
        }
        self.start(&mut |read| schema.check(arguments, &mut Vec::new(), read), call.clone())?.await
    }
}
