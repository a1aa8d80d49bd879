//! What customers wrote.

use std::collections::HashMap;

use gloo_net::{Error, http::Request};
use gloo_timers::future::TimeoutFuture;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use web_sys::AbortSignal;

use crate::catalogue::Product;

/// Stands in for a slow server, so that there is time to cancel.
const LATENCY_MS: u32 = 600;

#[derive(Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Review {
    /// How many stars.
    #[schemars(range(min = 1, max = 5))]
    pub rating: u8,
    /// What the person thinks of the product.
    #[schemars(length(min = 10, max = 300))]
    pub text: String,
}

pub async fn fetch(product: &Product, signal: Option<&AbortSignal>) -> Result<Vec<Review>, Error> {
    TimeoutFuture::new(LATENCY_MS).await;
    let response = Request::get("/reviews.json").abort_signal(signal).send().await?;
    let mut by_product: HashMap<String, Vec<Review>> = response.json().await?;
    Ok(by_product.remove(product.id).unwrap_or_default())
}
