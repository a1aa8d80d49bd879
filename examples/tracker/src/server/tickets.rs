//! Reading and changing tickets.

use std::time::Duration;

use axum::{
    Json,
    extract::{Path, Query},
    http::StatusCode,
};
use rusqlite::{Connection, OptionalExtension};
use rust_decimal::Decimal;

use super::{State, auth::team, error::Failure};
use crate::types::{Page, Patch, Search, Status, Ticket};

const SELECT: &str = "SELECT json_object('id', id, 'title', title, 'status', status, \
    'assignee', assignee, 'cost', cost) FROM tickets";
const MATCHING: &str = "WHERE instr(lower(title), lower(ifnull(?1, ''))) \
    AND (?2 IS NULL OR status = ?2) AND (?3 IS NULL OR assignee = ?3)";

pub async fn search(server: State, Query(search): Query<Search>) -> Result<Json<Page>, Failure> {
    find(&*server.database.lock().await, search, 10).map(Json)
}

pub async fn export(server: State, Query(search): Query<Search>) -> Result<Json<Page>, Failure> {
    // Stands in for a slow report, so that there is a job to watch and to stop.
    tokio::time::sleep(Duration::from_millis(250)).await;
    find(&*server.database.lock().await, search, 250).map(Json)
}

pub async fn get(server: State, Path(id): Path<u32>) -> Result<Json<Ticket>, Failure> {
    read(&*server.database.lock().await, id).map(Json)
}

pub async fn patch(
    server: State,
    Path(id): Path<u32>,
    Json(patch): Json<Patch>,
) -> Result<Json<Ticket>, Failure> {
    let database = server.database.lock().await;
    let old = read(&database, id)?;
    let title = patch.title.as_deref().unwrap_or(&old.title).trim();
    let status = patch.status.unwrap_or(old.status);
    let (assignee, cost) = (patch.assignee.unwrap_or(old.assignee), patch.cost.unwrap_or(old.cost));

    let is_cost =
        |cost: Decimal| (Decimal::ZERO..=10_000.into()).contains(&cost) && cost == cost.round_dp(2);
    let team = team(&database)?;
    require((1..=120).contains(&title.chars().count()), "A title has 1 to 120 characters.")?;
    require(
        assignee.as_ref().is_none_or(|it| team.contains(it)),
        "The assignee is not in the team.",
    )?;
    require(cost.is_none_or(is_cost), "A cost is from 0 to 10000, in whole cents.")?;
    database.execute(
        "UPDATE tickets SET title = ?2, status = ?3, assignee = ?4, cost = ?5 WHERE id = ?1",
        (id, title, status.name(), assignee, cost.map(|cost| format!("{cost:.2}"))),
    )?;
    read(&database, id).map(Json)
}

fn require(holds: bool, rule: &str) -> Result<(), Failure> {
    let refusal =
        || Failure(StatusCode::UNPROCESSABLE_ENTITY, format!("{rule} Nothing was saved."));
    holds.ok_or_else(refusal)
}

fn read(database: &Connection, id: u32) -> Result<Ticket, Failure> {
    let row = database.query_row(&format!("{SELECT} WHERE id = ?1"), [id], |row| row.get(0));
    let missing = || Failure(StatusCode::NOT_FOUND, format!("There is no ticket {id}."));
    Ok(serde_json::from_value(row.optional()?.ok_or_else(missing)?)?)
}

fn find(database: &Connection, search: Search, size: i64) -> Result<Page, Failure> {
    let filter = (search.query, search.status.map(Status::name), search.assignee);
    let count = format!("SELECT count(*) FROM tickets {MATCHING}");
    let total: u32 = database.query_row(&count, filter.clone(), |row| row.get(0))?;

    let page = search.page.unwrap_or(1).max(1);
    let end = i64::from(page) * size;
    let mut rows = database
        .prepare(&format!("{SELECT} {MATCHING} ORDER BY id LIMIT {size} OFFSET {}", end - size))?;
    let rows = rows.query_map(filter, |row| row.get::<_, serde_json::Value>(0))?;
    let tickets = serde_json::from_value(rows.collect::<Result<_, _>>()?)?;
    Ok(Page { total, next_page: (end < total.into()).then(|| page + 1), tickets })
}
