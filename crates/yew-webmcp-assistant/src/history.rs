//! The part of the conversation that the model gets.

use std::rc::Rc;

use crate::{
    conversation::{Author, Failure, Message, ToolCall},
    model::{FunctionCall, Turn},
    tools::{read_arguments, tool_name},
};

const LEFT_OUT: &str = "[This call has ended. Its reply is left out to fit the history's limit.]";

pub struct History {
    pub turns: Vec<Turn>,
    /// How many of the first messages did not fit.
    pub forgotten: usize,
}

/// The newest exchanges that fit in `limit` bytes, each from the person's message on.
pub fn fit(messages: &[Rc<Message>], limit: usize) -> Result<History, Failure> {
    let (mut exchanges, mut forgotten, mut bytes) = (Vec::new(), messages.len(), 0);
    while let Some(start) = messages[..forgotten].iter().rposition(|it| it.author == Author::Person)
    {
        let mut turns: Vec<_> = messages[start..forgotten].iter().map(|it| turn(it)).collect();
        match squeeze(&mut turns, limit - bytes, exchanges.is_empty()) {
            Some(size) => bytes += size,
            None if exchanges.is_empty() => return Err(Failure::HistoryLimit),
            None => break,
        }
        exchanges.push(turns);
        forgotten = start;
    }
    Ok(History { turns: exchanges.into_iter().rev().flatten().collect(), forgotten })
}

/// Leaves out replies, oldest first, until `turns` fit, and gives their size. The calls stay, or
/// the model would make them again. So do replies that it has yet to read.
fn squeeze(turns: &mut [Turn], room: usize, is_current: bool) -> Option<usize> {
    let mut bytes: usize = turns.iter().map(size).sum();
    let read = turns.len() - usize::from(is_current);
    for turn in &mut turns[..read] {
        let Turn::Model { calls, .. } = turn else { continue };
        for (_, reply) in calls {
            if bytes > room && reply.len() > LEFT_OUT.len() {
                bytes -= reply.len() - LEFT_OUT.len();
                *reply = LEFT_OUT.into();
            }
        }
    }
    (bytes <= room).then_some(bytes)
}

fn size(turn: &Turn) -> usize {
    match turn {
        Turn::Person(text) => text.len(),
        Turn::Model { text, calls } => calls.iter().fold(text.len(), |bytes, (call, reply)| {
            bytes + call.name.len() + call.arguments.len() + reply.len()
        }),
    }
}

fn turn(message: &Message) -> Turn {
    let text = message.text.clone();
    match message.author {
        Author::Person => Turn::Person(text),
        Author::Model => Turn::Model { text, calls: message.calls.iter().map(replay).collect() },
    }
}

/// Servers refuse a history that holds an illegal name or broken JSON, even their own model's.
fn replay(call: &ToolCall) -> (FunctionCall, String) {
    let FunctionCall { id, name, arguments } = &call.function;
    let arguments = match read_arguments(arguments) {
        Ok(_) if arguments.trim_start().starts_with('{') => arguments.clone(),
        Ok(object) => object.to_string(),
        Err(_) => "{}".into(),
    };
    let function = FunctionCall { id: id.clone(), name: tool_name(name), arguments };
    (function, call.reply.clone().unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::conversation::Conversation;

    /// An exchange with one call for each size of reply.
    fn exchange(conversation: &mut Conversation, text: &str, replies: &[usize]) {
        conversation.say(text);
        for &bytes in replies {
            conversation.begin_answer();
            let call = FunctionCall { name: "a.b".into(), arguments: "{".into(), id: "".into() };
            conversation.end_answer(vec![(call, None)]);
            conversation.change_call(0, |call| call.reply = Some("x".repeat(bytes)));
        }
    }

    fn replies(history: &History) -> Vec<usize> {
        let calls = history.turns.iter().flat_map(|turn| match turn {
            Turn::Model { calls, .. } => &calls[..],
            Turn::Person(_) => &[],
        });
        calls.map(|(_, reply)| reply.len()).collect()
    }

    #[test]
    fn old_replies_go_first_and_then_whole_exchanges() {
        let mut conversation = Conversation::default();
        exchange(&mut conversation, &"first".repeat(100), &[10]);
        exchange(&mut conversation, "second", &[500]);
        exchange(&mut conversation, "third", &[500, 500]);
        let fit = |limit| fit(&conversation.messages, limit);

        let all = fit(3_000).unwrap();
        assert_eq!((all.forgotten, replies(&all)), (0, vec![10, 500, 500, 500]));
        let most = fit(1_200).unwrap();
        assert_eq!((most.forgotten, replies(&most)), (2, vec![LEFT_OUT.len(), 500, 500]));
        assert_eq!(most.turns[0], Turn::Person("second".into()));
        let least = fit(600).unwrap();
        assert_eq!((least.forgotten, replies(&least)), (4, vec![LEFT_OUT.len(), 500]));
        assert_eq!(fit(500).err(), Some(Failure::HistoryLimit));
    }

    #[test]
    fn a_broken_call_is_replayed_as_a_legal_one() {
        let mut conversation = Conversation::default();
        exchange(&mut conversation, "go", &[1]);
        let call =
            FunctionCall { id: "call00001".into(), name: "a_b".into(), arguments: "{}".into() };
        assert_eq!(
            fit(&conversation.messages, 100).unwrap().turns[1],
            Turn::Model { text: String::new(), calls: vec![(call, "x".into())] }
        );
    }
}
