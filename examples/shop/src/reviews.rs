//! What customers wrote.

use std::{collections::HashMap, pin::pin};

use futures_util::future::{Either, select};
use gloo_net::http::Request;
use gloo_timers::future::TimeoutFuture;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use web_sys::AbortSignal;
use yew_webmcp::Issue;

use crate::catalogue::Product;

/// Stands in for a slow server, so that there is time to cancel.
const LATENCY_MS: u32 = 600;
const PATIENCE_MS: u32 = 5_000;
const SHORTEST: usize = 10;

#[derive(Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Review {
    /// How many stars.
    #[schemars(range(min = 1, max = 5))]
    pub rating: u8,
    /// What the person thinks of the product.
    #[schemars(length(min = SHORTEST, max = 300))]
    pub text: String,
}

/// A review that is still being written, as its controls show it.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Unposted {
    pub rating: String,
    pub text: String,
}

impl Review {
    pub fn issues(&self) -> Vec<Issue> {
        let visible: usize =
            self.text.split_whitespace().map(|word| word.chars().count() + 1).sum();
        let rules = [
            (visible <= SHORTEST, "Write a few words: spaces alone do not count."),
            (self.text.contains("://"), "Links are not allowed."),
        ];
        rules
            .iter()
            .filter(|(is_broken, _)| *is_broken)
            .map(|(_, message)| Issue::new("/text", *message))
            .collect()
    }
}

/// Gives nothing if the server fails or takes too long.
pub async fn fetch(product: &Product, signal: Option<&AbortSignal>) -> Option<Vec<Review>> {
    let request = async {
        TimeoutFuture::new(LATENCY_MS).await;
        let response = Request::get("/reviews.json").abort_signal(signal).send().await.ok()?;
        let mut all: HashMap<String, Vec<Review>> =
            response.json().await.ok().filter(|_| response.ok())?;
        Some(all.remove(product.id).unwrap_or_default())
    };
    match select(pin!(request), TimeoutFuture::new(PATIENCE_MS)).await {
        Either::Left((reviews, _)) => reviews,
        Either::Right(_) => None,
    }
}
