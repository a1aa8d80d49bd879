//! Who may use the API. The app's own check only spares agents a round trip.

use axum::{
    Extension, Json,
    extract::Request,
    http::{StatusCode, header::HOST},
    middleware::Next,
    response::Response,
};
use axum_extra::extract::cookie::{Cookie, CookieJar, SameSite};
use rusqlite::Connection;
use uuid::Uuid;

use super::{State, error::Failure};
use crate::types::{Credentials, PASSWORD, Session};

const COOKIE: &str = "tracker_session";

#[derive(Clone)]
pub struct SignedIn {
    token: String,
    handle: String,
}

pub async fn require_session(
    server: State,
    cookies: CookieJar,
    mut request: Request,
    next: Next,
) -> Result<Response, Failure> {
    let token = cookies.get(COOKIE).map_or_default(Cookie::value).to_owned();
    let Some(handle) = server.sessions.lock().await.get(&token).cloned() else {
        return Err(Failure(StatusCode::UNAUTHORIZED, "Sign in first.".into()));
    };
    request.extensions_mut().insert(SignedIn { token, handle });
    Ok(next.run(request).await)
}

/// The password is public, so no other site may reach the model by pointing its name at this machine.
pub async fn require_loopback(request: Request, next: Next) -> Result<Response, Failure> {
    let host = request.headers().get(HOST).and_then(|host| host.to_str().ok());
    match host.and_then(|host| host.split(':').next()) {
        Some("127.0.0.1" | "localhost") => Ok(next.run(request).await),
        _ => Err(Failure(StatusCode::FORBIDDEN, "Open the tracker at 127.0.0.1.".into())),
    }
}

pub async fn sign_in(
    server: State,
    cookies: CookieJar,
    Json(Credentials { handle, password }): Json<Credentials>,
) -> Result<(CookieJar, Json<Session>), Failure> {
    let team = team(&*server.database.lock().await)?;
    if !team.contains(&handle) || password != PASSWORD {
        return Err(Failure(
            StatusCode::UNAUTHORIZED,
            "The handle or the password is wrong.".into(),
        ));
    }
    let token = Uuid::new_v4().to_string();
    server.sessions.lock().await.insert(token.clone(), handle.clone());
    let cookie = Cookie::build((COOKIE, token)).http_only(true).same_site(SameSite::Strict);
    Ok((cookies.add(cookie), Json(Session { handle, team })))
}

pub async fn session(
    server: State,
    Extension(user): Extension<SignedIn>,
) -> Result<Json<Session>, Failure> {
    Ok(Json(Session { handle: user.handle, team: team(&*server.database.lock().await)? }))
}

pub async fn sign_out(server: State, Extension(user): Extension<SignedIn>) -> Json<()> {
    server.sessions.lock().await.remove(&user.token);
    Json(())
}

pub fn team(database: &Connection) -> rusqlite::Result<Vec<String>> {
    database
        .prepare("SELECT handle FROM people ORDER BY rowid")?
        .query_map((), |row| row.get(0))?
        .collect()
}
