//! The server, for components and tools alike. What it sends goes into the store.

use gloo_net::http::{Request, RequestBuilder};
use serde::de::DeserializeOwned;
use serde_json::Value;
use yew::prelude::*;
use yew_webmcp::{TellAgent, ToolError};
use yewdux::prelude::*;

use super::store::State;
use crate::types::{Credentials, Page, Patch, Search, Ticket};

#[derive(Clone)]
pub struct Api(Dispatch<State>);

#[hook]
pub fn use_api() -> Api {
    Api(use_dispatch())
}

impl Api {
    pub async fn resume_session(self) {
        let session = self.get("/api/session").await.ok();
        self.0.set(State { session, ..State::default() });
    }

    pub async fn sign_in(&self, credentials: &Credentials) -> Result<(), ToolError> {
        let session = Some(self.send(Request::post("/api/sign-in").json(credentials)?).await?);
        self.0.set(State { session, ..State::default() });
        Ok(())
    }

    pub async fn sign_out(&self) -> Result<(), ToolError> {
        self.send::<()>(Request::delete("/api/session").build()?).await?;
        self.0.set(State::default());
        Ok(())
    }

    pub async fn search(&self, search: &Search) -> Result<Page, ToolError> {
        self.get(&format!("/api/tickets?{}", serde_urlencoded::to_string(search)?)).await
    }

    pub async fn export(&self, page: u32) -> Result<Page, ToolError> {
        self.get(&format!("/api/export?page={page}")).await
    }

    pub async fn ticket(&self, id: u32) -> Result<Ticket, ToolError> {
        self.get(&format!("/api/tickets/{id}")).await.inspect(|it| self.keep(it))
    }

    pub async fn patch(&self, id: u32, patch: &Patch) -> Result<Ticket, ToolError> {
        let request = Request::patch(&format!("/api/tickets/{id}")).json(patch)?;
        self.send(request).await.inspect(|it| self.keep(it))
    }

    fn keep(&self, ticket: &Ticket) {
        self.0.reduce_mut(|state| state.tickets.insert(ticket.id, ticket.clone()));
    }

    async fn get<T: DeserializeOwned>(&self, url: &str) -> Result<T, ToolError> {
        self.send(RequestBuilder::new(url).build()?).await
    }

    async fn send<T: DeserializeOwned>(&self, request: Request) -> Result<T, ToolError> {
        let lost = "No answer came from the server. A change may or may not have been saved.";
        let response = request.send().await.tell_agent(lost)?;
        if response.ok() {
            return response.json().await.tell_agent(lost);
        }
        if response.status() == 401 {
            self.0.set(State::default());
        }
        let body: Value = response.json().await.unwrap_or_default();
        Err(ToolError::new(body["error"]["message"].as_str().unwrap_or("The server refused.")))
    }
}
