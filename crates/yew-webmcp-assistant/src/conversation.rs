//! What has been said and done, as plain data.

use std::{error::Error, fmt, rc::Rc};

use yew_webmcp::{ToolError, ToolInfo};

use crate::model::{FunctionCall, ModelError};

/// What the person wrote, or one answer of the model.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Message {
    /// Whose it is.
    pub author: Author,
    /// Plain text, which grows while the answer streams.
    pub text: String,
    /// The model's calls, in the order in which they run.
    pub calls: Vec<ToolCall>,
    /// Whether the answer is still arriving, or never ended.
    pub is_partial: bool,
}

/// Who wrote a [`Message`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Author {
    /// The person at the page.
    Person,
    /// The language model.
    Model,
}

/// One call that the model asked for.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ToolCall {
    /// The name and arguments as the model wrote them.
    pub function: FunctionCall,
    /// The tool that the name stands for, if there is one.
    pub tool: Option<ToolInfo>,
    /// How far the call is.
    pub state: CallState,
    /// What the model is told, once the call has ended.
    pub reply: Option<String>,
}

/// How far a [`ToolCall`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CallState {
    /// An earlier call has not ended.
    Waiting,
    /// The person is being asked.
    AwaitingApproval,
    /// The tool is at work.
    Running,
    /// The tool gave a result.
    Succeeded,
    /// The call was refused, or the tool gave an error.
    Failed,
    /// The person said no.
    Declined,
    /// The person stopped the assistant before the call ended.
    Stopped,
}

/// What the assistant is doing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Status {
    /// It waits for a message.
    #[default]
    Ready,
    /// It is asking the model, calling a tool or waiting for an approval.
    Working,
    /// The person stopped it.
    Stopped,
    /// It could not finish.
    Failed(Failure),
}

/// Why the assistant could not finish. It displays as a sentence for the person.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Failure {
    /// The model gave no whole answer.
    Model(ModelError),
    /// The model was still calling tools after this many steps.
    StepLimit(usize),
    /// The work on the last message alone is more than the history may hold.
    HistoryLimit,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Model(error) => error.fmt(f),
            Self::StepLimit(1) => f.write_str("The assistant paused at its limit of one step."),
            Self::StepLimit(steps) => {
                write!(f, "The assistant paused at its limit of {steps} steps.")
            }
            Self::HistoryLimit => f.write_str(
                "This task has outgrown the limit on what the model can read. Ask for the rest in a new message.",
            ),
        }
    }
}

impl Error for Failure {}

/// Messages are shared with the renders that show them, and copied when they change.
#[derive(Clone, Debug, Default)]
pub struct Conversation {
    pub messages: Vec<Rc<Message>>,
    pub status: Status,
    /// How many of the first messages the model no longer gets.
    pub forgotten: usize,
    made_up_ids: u32,
}

impl Conversation {
    pub fn say(&mut self, text: &str) {
        let (author, text) = (Author::Person, text.into());
        self.messages.push(Rc::new(Message { author, text, calls: Vec::new(), is_partial: false }));
    }

    pub fn begin_answer(&mut self) {
        let (author, text) = (Author::Model, String::new());
        self.messages.push(Rc::new(Message { author, text, calls: Vec::new(), is_partial: true }));
    }

    /// Adds to the answer, and gives its length.
    pub fn write(&mut self, text: &str) -> usize {
        self.last().map_or(0, |answer| {
            answer.text.push_str(text);
            answer.text.len()
        })
    }

    /// Calls enter only with a whole answer, so a retry can never repeat one.
    pub fn end_answer(&mut self, calls: Vec<(FunctionCall, Option<ToolInfo>)>) {
        let mut entered: Vec<ToolCall> = Vec::new();
        for (mut function, tool) in calls {
            while function.id.is_empty() || entered.iter().any(|it| it.function.id == function.id) {
                self.made_up_ids += 1;
                function.id = format!("call{:05}", self.made_up_ids);
            }
            entered.push(ToolCall { function, tool, state: CallState::Waiting, reply: None });
        }
        if let Some(answer) = self.last() {
            (answer.calls, answer.is_partial) = (entered, false);
        }
    }

    pub fn change_call(&mut self, index: usize, change: impl FnOnce(&mut ToolCall)) {
        if let Some(call) = self.last().and_then(|answer| answer.calls.get_mut(index)) {
            change(call);
        }
    }

    /// Ends the work, leaving no call without a reply and no answer without content.
    pub fn finish(&mut self, status: Status) {
        self.status = status;
        self.messages.pop_if(|last| last.calls.is_empty() && last.text.trim().is_empty());
        let calls = self.last().into_iter().flat_map(|answer| &mut answer.calls);
        for call in calls.filter(|call| call.reply.is_none()) {
            let reason = match call.state {
                CallState::Running => {
                    "The person stopped this call while it ran. It may have done part or all of its work."
                }
                _ => "The person stopped you before this call started, so nothing was done.",
            };
            (call.state, call.reply) = (CallState::Stopped, Some(ToolError::new(reason).to_json()));
        }
    }

    pub fn can_retry(&self) -> bool {
        matches!(
            self.status,
            Status::Stopped | Status::Failed(Failure::Model(_) | Failure::StepLimit(_))
        )
    }

    fn last(&mut self) -> Option<&mut Message> {
        self.messages.last_mut().map(Rc::make_mut)
    }
}
