//! The assistant's endpoint, which keeps the provider's key out of the page.

use std::env;

use axum::{
    Json,
    body::{Body, to_bytes},
    http::{
        Request, StatusCode, Uri,
        header::{AUTHORIZATION, CONTENT_TYPE, RETRY_AFTER},
    },
    response::{IntoResponse, Response},
};
use hyper_rustls::{HttpsConnector, HttpsConnectorBuilder};
use hyper_util::{
    client::legacy::{Client, connect::HttpConnector},
    rt::TokioExecutor,
};
use serde_json::{Map, Value};

use super::{State, error::Failure};

const NOT_SET: &str = "No model is set. Start the tracker with ASSISTANT_BASE_URL and \
    ASSISTANT_MODEL in its environment, and ASSISTANT_API_KEY if the provider needs one.";

/// A server of OpenAI's chat completions.
pub struct Provider {
    client: Client<HttpsConnector<HttpConnector>, Body>,
    url: Uri,
    model: String,
    key: Option<String>,
}

impl Provider {
    /// The provider at `base_url`, which usually ends in `/v1`.
    pub fn new(base_url: &str, model: String, key: Option<String>) -> anyhow::Result<Self> {
        #[expect(deprecated, reason = "ring is far quicker to build than its successor")]
        let connector =
            HttpsConnectorBuilder::new().with_webpki_roots().https_or_http().enable_http1().build();
        let url = format!("{}/chat/completions", base_url.trim_end_matches('/')).parse()?;
        Ok(Self { client: Client::builder(TokioExecutor::new()).build(connector), url, model, key })
    }

    /// The provider that the environment names, if it names one.
    pub fn from_env() -> anyhow::Result<Option<Self>> {
        let setting = |name| env::var(name).ok().filter(|value| !value.is_empty());
        let named = setting("ASSISTANT_BASE_URL").zip(setting("ASSISTANT_MODEL"));
        named.map(|(url, model)| Self::new(&url, model, setting("ASSISTANT_API_KEY"))).transpose()
    }
}

pub async fn forward(
    server: State,
    Json(mut body): Json<Map<String, Value>>,
) -> Result<Response, Failure> {
    let Some(provider) = &server.provider else {
        return Err(Failure(StatusCode::SERVICE_UNAVAILABLE, NOT_SET.into()));
    };
    // The page gets no say in what a request costs.
    body.retain(|field, _| matches!(field.as_str(), "messages" | "tools" | "stream"));
    body.insert("model".into(), provider.model.as_str().into());
    let mut request = Request::post(&provider.url).header(CONTENT_TYPE, "application/json");
    if let Some(key) = &provider.key {
        request = request.header(AUTHORIZATION, format!("Bearer {key}"));
    }

    let request = request.body(serde_json::to_string(&body)?.into())?;
    let response = provider.client.request(request).await.map_err(|error| {
        eprintln!("{error:?}");
        Failure(
            StatusCode::BAD_GATEWAY,
            "The provider at ASSISTANT_BASE_URL cannot be reached.".into(),
        )
    })?;
    let status = response.status();
    if status.is_success() {
        let stream = Body::new(response.into_body());
        return Ok(([(CONTENT_TYPE, "text/event-stream")], stream).into_response());
    }
    if status == StatusCode::TOO_MANY_REQUESTS {
        let wait = response.headers().get(RETRY_AFTER).map(|wait| [(RETRY_AFTER, wait.clone())]);
        return Ok((status, wait, ()).into_response());
    }
    // A provider's error may quote the key.
    let error = to_bytes(Body::new(response.into_body()), 1 << 16).await.unwrap_or_default();
    eprintln!("The provider answered {status}: {}", String::from_utf8_lossy(&error));
    let message = format!("The provider answered {status}. The tracker's log has the rest.");
    Err(Failure(StatusCode::BAD_GATEWAY, message))
}
