//! Writes a request's body.

use async_openai::types::chat::{
    self as wire, ChatCompletionMessageToolCall, ChatCompletionMessageToolCalls,
    ChatCompletionRequestAssistantMessage, ChatCompletionRequestMessage,
    ChatCompletionRequestToolMessage, ChatCompletionTool, ChatCompletionTools,
    CreateChatCompletionRequest, FunctionObject,
};

use crate::model::{Function, FunctionCall, ModelError, Request, Turn};

pub fn body(model: &str, request: Request) -> Result<String, ModelError> {
    let mut messages = vec![ChatCompletionRequestMessage::System(request.instructions.into())];
    for turn in request.turns {
        match turn {
            Turn::Person(text) => messages.push(ChatCompletionRequestMessage::User(text.into())),
            Turn::Model { text, calls } => {
                let answer = ChatCompletionRequestAssistantMessage {
                    content: (!text.trim().is_empty()).then(|| text.into()),
                    tool_calls: some(calls.iter().map(|(call, _)| tool_call(call)).collect()),
                    ..Default::default()
                };
                messages.push(answer.into());
                messages.extend(calls.into_iter().map(|(call, reply)| {
                    ChatCompletionRequestToolMessage {
                        content: reply.into(),
                        tool_call_id: call.id,
                    }
                    .into()
                }));
            }
        }
    }
    let body = CreateChatCompletionRequest {
        model: model.into(),
        messages,
        tools: some(request.functions.into_iter().map(tool).collect()),
        stream: Some(true),
        ..Default::default()
    };
    serde_json::to_string(&body).map_err(|error| ModelError::Other(error.to_string()))
}

/// APIs refuse an empty list.
fn some<T>(list: Vec<T>) -> Option<Vec<T>> {
    (!list.is_empty()).then_some(list)
}

fn tool(Function { name, description, parameters }: Function) -> ChatCompletionTools {
    let (description, parameters) = (Some(description), Some(parameters));
    let function = FunctionObject { name, description, parameters, strict: None };
    ChatCompletionTools::Function(ChatCompletionTool { function })
}

fn tool_call(call: &FunctionCall) -> ChatCompletionMessageToolCalls {
    let FunctionCall { id, name, arguments } = call.clone();
    let function = wire::FunctionCall { name, arguments };
    ChatCompletionMessageToolCalls::Function(ChatCompletionMessageToolCall { id, function })
}
