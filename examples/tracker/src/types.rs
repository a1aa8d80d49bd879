//! What the app and its server send each other. The same types are the tools' inputs.

use rust_decimal::Decimal;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::rust::double_option;

/// Every account's password. A real server would keep a hash for each.
pub const PASSWORD: &str = "tracker";

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Credentials {
    /// The account's name, such as support-1.
    pub handle: String,
    pub password: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Session {
    pub handle: String,
    /// Whom tickets can be assigned to.
    pub team: Vec<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Ticket {
    pub id: u32,
    pub title: String,
    pub status: Status,
    pub assignee: Option<String>,
    pub cost: Option<Decimal>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Open,
    Waiting,
    Closed,
}

impl Status {
    pub const ALL: [Self; 3] = [Self::Open, Self::Waiting, Self::Closed];

    pub fn name(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Waiting => "waiting",
            Self::Closed => "closed",
        }
    }
}

#[derive(Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Patch {
    /// A new title.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 120))]
    pub title: Option<String>,
    /// A new status.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<Status>,
    /// Who works on it, or null for nobody.
    #[serde(
        default,
        skip_serializing_if = "Option::is_none",
        deserialize_with = "double_option::deserialize"
    )]
    pub assignee: Option<Option<String>>,
    /// The cost in dollars, or null to clear it.
    #[serde(
        default,
        skip_serializing_if = "Option::is_none",
        deserialize_with = "double_option::deserialize"
    )]
    #[schemars(range(min = 0, max = 10_000))]
    pub cost: Option<Option<Decimal>>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Search {
    /// Text that the title contains.
    #[schemars(length(max = 120))]
    pub query: Option<String>,
    /// Only tickets with this status.
    pub status: Option<Status>,
    /// Only this person's tickets.
    pub assignee: Option<String>,
    /// Which page of the results. The first is 1.
    #[schemars(range(min = 1))]
    pub page: Option<u32>,
}

/// Some of the tickets, and how to get the rest.
#[derive(Serialize, Deserialize)]
pub struct Page {
    pub total: u32,
    pub next_page: Option<u32>,
    pub tickets: Vec<Ticket>,
}
