//! Assembles an answer from a response's bytes, wherever they are cut.
//!
//! Chunks are read as plain JSON. async-openai's types for them demand fields, such as `created` and
//! a call's `index`, that compatible servers leave out.

use std::num::NonZeroUsize;

use serde_json::Value;
use sse_core::{SseDecoder, SseEvent};

use crate::{
    model::{FunctionCall, ModelError},
    text,
};

/// These end a response that never would.
const MAX_BYTES: NonZeroUsize = NonZeroUsize::new(16 << 20).unwrap();
const MAX_CALLS: usize = 128;

pub struct Answer<'a> {
    write: &'a dyn Fn(&str),
    events: SseDecoder,
    /// The body so far, until an event shows that it is a stream. Some servers send one document.
    document: Option<Vec<u8>>,
    /// Each call, after the `index` that the server gave it.
    calls: Vec<(Option<u64>, FunctionCall)>,
    bytes: usize,
    has_finish_reason: bool,
    is_done: bool,
}

impl<'a> Answer<'a> {
    pub fn new(write: &'a dyn Fn(&str)) -> Self {
        Self {
            write,
            events: SseDecoder::with_limit(MAX_BYTES),
            document: Some(Vec::new()),
            calls: Vec::new(),
            bytes: 0,
            has_finish_reason: false,
            is_done: false,
        }
    }

    /// Whether the server has said that nothing follows.
    pub fn is_done(&self) -> bool {
        self.is_done
    }

    pub fn read(&mut self, mut bytes: &[u8]) -> Result<(), ModelError> {
        if let Some(document) = self.document.as_mut().filter(|it| it.len() < MAX_BYTES.get()) {
            document.extend(bytes);
        }
        while !self.is_done
            && let Some(event) = self.events.next(&mut bytes)
        {
            let SseEvent::Message(event) = event.map_err(|_| ModelError::TooLong)? else {
                continue;
            };
            self.document = None;
            match (&*event.event, event.data.trim()) {
                (_, "[DONE]") => self.is_done = true,
                ("error", data) => {
                    return Err(failure(&data.parse().unwrap_or_else(|_| data.into())));
                }
                (_, "") | ("ping", _) => {}
                (_, data) => self.read_chunk(&data.parse().map_err(|_| ModelError::Malformed)?)?,
            }
        }
        Ok(())
    }

    /// The calls, if the answer is whole.
    pub fn end(mut self) -> Result<Vec<FunctionCall>, ModelError> {
        // The last event may lack its blank line. If it lacks more, it was cut.
        match self.read(b"\n\n") {
            Err(ModelError::Malformed) => {}
            other => other?,
        }
        if let Some(document) = self.document.take() {
            self.read_document(&document)?;
        }
        if !self.is_done && !self.has_finish_reason {
            return Err(ModelError::Cut);
        }
        Ok(self.calls.into_iter().map(|(_, call)| call).collect())
    }

    fn read_document(&mut self, body: &[u8]) -> Result<(), ModelError> {
        let whole: Value = serde_json::from_slice(body).map_err(|error| {
            // A stream may open with comments.
            if error.is_eof() || body.starts_with(b":") {
                ModelError::Cut
            } else {
                ModelError::Malformed
            }
        })?;
        self.read_chunk(&whole)?;
        self.is_done = whole["choices"][0]["message"].is_object();
        self.is_done.ok_or(ModelError::Malformed)
    }

    fn read_chunk(&mut self, chunk: &Value) -> Result<(), ModelError> {
        if !chunk["error"].is_null() {
            return Err(failure(chunk));
        }
        // A chunk that only reports usage has no choices.
        if !chunk.is_object() || !chunk["choices"].is_array() && !chunk["choices"].is_null() {
            return Err(ModelError::Malformed);
        }
        let choice = &chunk["choices"][0];
        let delta = choice.get("delta").unwrap_or(&choice["message"]);
        for piece in [&delta["content"], &delta["refusal"]] {
            match piece {
                Value::Array(parts) => {
                    parts.iter().try_for_each(|it| self.read_text(&it["text"]))?
                }
                piece => self.read_text(piece)?,
            }
        }
        match &delta["tool_calls"] {
            Value::Array(pieces) => pieces.iter().try_for_each(|piece| self.read_call(piece))?,
            Value::Null => {}
            _ => return Err(ModelError::Malformed),
        }
        match string(&choice["finish_reason"])? {
            "" => {}
            "length" => return Err(ModelError::TooLong),
            "content_filter" => return Err(ModelError::Filtered),
            "error" => return Err(failure(choice)),
            _ => self.has_finish_reason = true,
        }
        Ok(())
    }

    fn read_text(&mut self, piece: &Value) -> Result<(), ModelError> {
        let text = string(piece)?;
        self.count(text.len())?;
        if !text.is_empty() {
            (self.write)(text);
        }
        Ok(())
    }

    fn read_call(&mut self, piece: &Value) -> Result<(), ModelError> {
        let (index, id) = (piece["index"].as_u64(), string(&piece["id"])?);
        let name = string(&piece["function"]["name"])?;
        let arguments = match &piece["function"]["arguments"] {
            object @ Value::Object(_) => object.to_string(),
            text => string(text)?.into(),
        };
        self.count(id.len() + name.len() + arguments.len())?;

        // Some servers give every call the index 0, or none. Then a new id starts a new call, or
        // without ids a new name does.
        let continues = |(known, call): &(Option<u64>, FunctionCall)| {
            (index.is_none() || *known == index)
                && (id.is_empty() || call.id.is_empty() || call.id == id)
        };
        let is_next = |call: &FunctionCall| {
            id.is_empty()
                && !name.is_empty()
                && call.arguments.ends_with('}')
                && (index.is_none() || arguments.starts_with('{'))
        };
        let known =
            self.calls.iter().rposition(continues).filter(|&it| !is_next(&self.calls[it].1));
        let place = known.unwrap_or(self.calls.len());
        if place == MAX_CALLS {
            return Err(ModelError::TooLong);
        } else if known.is_none() {
            self.calls.push((index, FunctionCall::default()));
        }
        let call = &mut self.calls[place].1;
        if call.id.is_empty() {
            call.id = id.into();
        }
        // A name comes in pieces, or whole with each piece of the arguments.
        if call.name != name {
            call.name.push_str(name);
        }
        call.arguments.push_str(&arguments);
        Ok(())
    }

    fn count(&mut self, bytes: usize) -> Result<(), ModelError> {
        self.bytes += bytes;
        if self.bytes > MAX_BYTES.get() { Err(ModelError::TooLong) } else { Ok(()) }
    }
}

fn string(value: &Value) -> Result<&str, ModelError> {
    value.as_str().or(value.is_null().then_some("")).ok_or(ModelError::Malformed)
}

fn failure(json: &Value) -> ModelError {
    ModelError::Other(match error_message(json) {
        Some(message) => format!("The model failed. {message}"),
        None => "The model failed.".into(),
    })
}

/// The sentence in a server's error, in any of the usual places.
pub fn error_message(json: &Value) -> Option<String> {
    let json = json.get(0).unwrap_or(json);
    let places =
        [&json["error"]["message"], &json["error"], &json["message"], &json["detail"], json];
    places.into_iter().find_map(Value::as_str).map(|message| text::shorten(message, 400))
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use serde_json::json;

    use super::*;

    type Read = (String, Result<Vec<FunctionCall>, ModelError>);

    fn read<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> Read {
        let text = RefCell::new(String::new());
        let write = |piece: &str| text.borrow_mut().push_str(piece);
        let mut answer = Answer::new(&write);
        let calls =
            pieces.into_iter().try_for_each(|it| answer.read(it)).and_then(|()| answer.end());
        (text.take(), calls)
    }

    fn event(delta: Value) -> String {
        format!("data: {}\r\n\r\n", json!({"choices": [{"delta": delta}]}))
    }

    fn piece(index: Value, id: &str, name: &str, arguments: &str) -> String {
        let function = json!({"name": name, "arguments": arguments});
        event(json!({"tool_calls": [{"index": index, "id": id, "function": function}]}))
    }

    fn call(id: &str, name: &str, arguments: &str) -> FunctionCall {
        FunctionCall { id: id.into(), name: name.into(), arguments: arguments.into() }
    }

    fn unfinished() -> String {
        [
            ": keep-alive\n\n".into(),
            event(json!({"role": "assistant", "content": "Grüße 🍵"})),
            piece(json!(0), "a", "fir", ""),
            piece(json!(1), "b", "second", "{\"é\""),
            piece(json!(0), "", "st", "{}"),
            piece(json!(1), "b", "second", ":1}"),
            "data: {\"choices\":[],\"usage\":{}}\n\n".into(),
        ]
        .concat()
    }

    #[test]
    fn a_stream_reads_the_same_wherever_it_is_split() {
        let calls = vec![call("a", "first", "{}"), call("b", "second", "{\"é\":1}")];
        let expected = ("Grüße 🍵".to_owned(), Ok(calls));
        let finish = r#"data: {"choices":[{"finish_reason":"unheard_of"}]}"#;
        for end in ["data: [DONE]\n\ndata: ignored\n\n", "data:[DONE]", finish] {
            let stream = format!("\u{feff}{}{end}", unfinished()).into_bytes();
            assert_eq!(read(stream.chunks(1)), expected);
            for place in 0..stream.len() {
                assert_eq!(read([&stream[..place], &stream[place..]]), expected);
            }
        }
    }

    #[test]
    fn a_stream_that_ends_early_gives_no_calls() {
        let stream = unfinished().into_bytes();
        for place in 0..=stream.len() {
            assert_eq!(read([&stream[..place]]).1, Err(ModelError::Cut), "at {place}");
        }
    }

    #[test]
    fn calls_are_told_apart_without_their_indexes_or_ids() {
        for index in [json!(0), json!(null)] {
            for (first, second) in [("a", "b"), ("", "")] {
                let stream = [
                    piece(index.clone(), first, "add", "{"),
                    piece(index.clone(), "", "", "}"),
                    piece(index.clone(), second, "add", "{}"),
                    "data: [DONE]\n\n".into(),
                ];
                let calls = vec![call(first, "add", "{}"), call(second, "add", "{}")];
                assert_eq!(read(stream.iter().map(String::as_bytes)).1, Ok(calls));
            }
        }
    }

    #[test]
    fn a_whole_document_is_an_answer_too() {
        let calls = json!([{"id": "a", "function": {"name": "add", "arguments": {"n": 1}}}]);
        let body = json!({"choices": [{"message": {"content": "Hi", "tool_calls": calls}}]});
        let expected = ("Hi".into(), Ok(vec![call("a", "add", r#"{"n":1}"#)]));
        assert_eq!(read(format!("{body:#}").as_bytes().chunks(3)), expected);
    }

    #[test]
    fn each_fault_has_its_error() {
        let finish =
            |reason| format!("data: {}\n\n", json!({"choices": [{"finish_reason": reason}]}));
        let failed = || ModelError::Other("The model failed. Overloaded".into());
        for (body, error) in [
            ("<!doctype html>".into(), ModelError::Malformed),
            ("{}".into(), ModelError::Malformed),
            ("data: {oops\n\n".into(), ModelError::Malformed),
            ("data: 7\n\n".into(), ModelError::Malformed),
            (event(json!({"content": 7})), ModelError::Malformed),
            (event(json!({"tool_calls": "add"})), ModelError::Malformed),
            (finish("length"), ModelError::TooLong),
            (finish("content_filter"), ModelError::Filtered),
            (
                (0..200).map(|index| piece(json!(index), "", "add", "")).collect(),
                ModelError::TooLong,
            ),
            ("data: {\"error\":{\"message\":\"Overloaded\"}}\n\n".into(), failed()),
            ("event: error\ndata: Overloaded\n\n".into(), failed()),
            ("{\"error\":\"Overloaded\"}".into(), failed()),
        ] {
            assert_eq!(read([body.as_bytes()]).1, Err(error), "{body}");
        }
    }
}
