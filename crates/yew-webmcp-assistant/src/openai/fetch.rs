//! A POST whose response is read as it arrives.

use js_sys::Uint8Array;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    AbortController, Headers, ReadableStreamDefaultReader, ReadableStreamReadResult, RequestInit,
};

/// Dropping this, or the future that makes it, closes the connection.
pub struct Response {
    head: web_sys::Response,
    body: Option<ReadableStreamDefaultReader>,
    _connection: Connection,
}

struct Connection(AbortController);

impl Drop for Connection {
    fn drop(&mut self) {
        self.0.abort();
    }
}

pub async fn post(url: &str, json: &str) -> Result<Response, JsValue> {
    let (connection, headers) = (Connection(AbortController::new()?), Headers::new()?);
    headers.set("content-type", "application/json")?;
    headers.set("accept", "text/event-stream")?;
    let options = RequestInit::new();
    options.set_method("POST");
    options.set_headers(&headers);
    options.set_body(&json.into());
    options.set_signal(Some(&connection.0.signal()));

    let sent = web_sys::window().ok_or(JsValue::NULL)?.fetch_with_str_and_init(url, &options);
    let head: web_sys::Response = JsFuture::from(sent).await?.dyn_into()?;
    let body = head.body().map(|body| ReadableStreamDefaultReader::new(&body)).transpose()?;
    Ok(Response { head, body, _connection: connection })
}

impl Response {
    pub fn status(&self) -> u16 {
        self.head.status()
    }

    pub fn header(&self, name: &str) -> Option<String> {
        self.head.headers().get(name).ok()?
    }

    /// The next bytes, until the body ends or breaks. Only its content tells which it did.
    pub async fn read(&self) -> Option<Vec<u8>> {
        let result = JsFuture::from(self.body.as_ref()?.read()).await.ok()?;
        let bytes = result.unchecked_into::<ReadableStreamReadResult>().get_value();
        Some(bytes.dyn_into::<Uint8Array>().ok()?.to_vec())
    }
}
