//! Where an agent's call enters Rust, and its reply leaves.

use js_sys::{Function, JSON, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;
use web_sys::AbortSignal;
use yew_webmcp_schema::{CallError, InputSchema, Outcome, Reply};

use super::{
    bindings::{ExecuteOptions, copy_in, invoke},
    context::Host,
};
use crate::platform::{LocalFuture, get, global};

/// A call as the host makes it.
pub(crate) struct Incoming {
    pub name: String,
    input: JsValue,
    /// Hosts that pass none also lose the result of a tool that is unregistered during its call.
    pub signal: Option<AbortSignal>,
}

/// The `execute` that all tools share, with the tool's name as a first argument. It lives as long
/// as the page, so a host may call any tool at any time.
pub(crate) struct Execute(pub JsValue);

impl Execute {
    pub fn new(receive: fn(Incoming) -> Promise) -> Self {
        let execute = move |name, input, options: Option<ExecuteOptions>| {
            let signal = options.and_then(|options| options.signal().ok()?.dyn_into().ok());
            receive(Incoming { name, input, signal })
        };
        type Signature = dyn Fn(String, JsValue, Option<ExecuteOptions>) -> Promise;
        Self(Closure::<Signature>::new(execute).into_js_value())
    }
}

impl Incoming {
    /// The input as JSON text, which crosses into wasm many times faster than an object. What
    /// cannot be written out becomes text that the checks refuse.
    pub fn arguments(&self) -> String {
        let Some(json) = JSON::stringify(&self.input).ok().filter(|json| json.is_string()) else {
            return if self.input.is_undefined() { "{}".into() } else { String::new() };
        };
        // Wasm memory never shrinks, so take in only enough to be refused as too long.
        match json.length() as usize {
            length if length > InputSchema::MAX_BYTES => " ".repeat(InputSchema::MAX_BYTES + 1),
            length => copy_in(&json, length),
        }
    }

    /// The call that this one describes as `{name, arguments}`, if it holds that and no more.
    pub fn unwrapped(&self) -> Option<Self> {
        let name = get(&self.input, "name").as_string()?;
        let mut input = get(&self.input, "arguments");
        let keys = get(&invoke(&global("Object"), "keys", &[&self.input]).ok()?, "length");
        if keys != 1 + u8::from(!input.is_undefined()) {
            return None;
        }
        // Models often write an object that has no schema as JSON text.
        if input.is_null() || input == "" {
            input = JsValue::UNDEFINED;
        } else if input.is_string() {
            input = invoke(&global("JSON"), "parse", &[&input]).unwrap_or(input);
        }
        Some(Self { name, input, signal: self.signal.clone() })
    }
}

/// A thrown error's text never reaches an agent, so only cancellation rejects.
pub(crate) fn respond(host: Option<&Host>, outcome: LocalFuture<Outcome>) -> Promise {
    let passes_text = host.is_some_and(|host| host.passes_text);
    future_to_promise(async move {
        let reply = match outcome.await {
            Ok(reply) => reply,
            Err(CallError::Cancelled) => return Err(AbortSignal::abort().reason()),
            Err(error) => Reply::from_text(error.to_tool_error().to_json()),
        };
        Ok(if passes_text { reply.as_str().into() } else { to_value(reply.as_str()) })
    })
}

/// The value that any host turns back into `reply`, whether or not it serialises strings.
fn to_value(reply: &str) -> JsValue {
    let Ok(value) = JSON::parse(reply) else { return reply.into() };
    if value.is_string() {
        // As an object, text that could be read as JSON keeps its quotes everywhere.
        let object = global("Object").unchecked_into::<Function>();
        return object.call1(&JsValue::UNDEFINED, &value).unwrap_or(value);
    }
    with_exact_integers(reply).unwrap_or(value)
}

/// Parses `json` with each integer that a float would round kept as its digits, if it has any.
fn with_exact_integers(json: &str) -> Option<JsValue> {
    let integers = long_integers(json);
    integers.first()?;
    // They pass through the parser as strings, behind a mark that no other string has.
    let mut mark = String::from("#0");
    while json.contains(&mark) {
        mark = format!("#{}#", js_sys::Math::random().to_bits());
    }
    let (mut marked, mut copied) = (String::new(), 0);
    for (start, end) in integers {
        marked += &format!("{}\"{mark}{}\"", json.get(copied..start)?, json.get(start..end)?);
        copied = end;
    }
    marked += json.get(copied..)?;
    let revive = Closure::<dyn Fn(JsValue, JsValue) -> JsValue>::new(move |_, value: JsValue| {
        let text = value.as_string().unwrap_or_default();
        let Some(digits) = text.strip_prefix(&mark).map(JsValue::from) else { return value };
        // A browser without `rawJSON` can keep them exact only as text.
        invoke(&global("JSON"), "rawJSON", &[&digits]).unwrap_or(digits)
    });
    invoke(&global("JSON"), "parse", &[&marked.into(), revive.as_ref()]).ok()
}

/// Where `json` has an integer beyond 2^53.
fn long_integers(json: &str) -> Vec<(usize, usize)> {
    const LARGEST_EXACT: &[u8] = b"9007199254740992";
    let (bytes, mut at, mut in_string, mut found) = (json.as_bytes(), 0, false, Vec::new());
    while let Some(&byte) = bytes.get(at) {
        let start = at;
        at += 1;
        match byte {
            b'\\' => at += 1,
            b'"' => in_string = !in_string,
            b'-' | b'0'..=b'9' if !in_string => {
                while let Some(b'0'..=b'9' | b'.' | b'e' | b'E' | b'+' | b'-') = bytes.get(at) {
                    at += 1;
                }
                let digits = &bytes[start + usize::from(byte == b'-')..at];
                if (digits.len(), digits) > (LARGEST_EXACT.len(), LARGEST_EXACT)
                    && digits.iter().all(u8::is_ascii_digit)
                {
                    found.push((start, at));
                }
            }
            _ => {}
        }
    }
    found
}
