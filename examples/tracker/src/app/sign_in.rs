//! Signing in and out. Agents never see the password.

use yew::{platform::spawn_local, prelude::*};
use yew_webmcp::{Form, Tool, use_webmcp_form};

use super::api::use_api;
use crate::types::{Credentials, PASSWORD};

#[component]
pub fn SignIn() -> Html {
    let api = use_api();
    let tool = Tool::new("sign_in", "Fills in the handle, for the person to add their password.");
    let form = use_webmcp_form(
        Form::new(tool.title("Sign in"))
            .private(["password"])
            .draft()
            .submit(async move |credentials: Credentials, _call| api.sign_in(&credentials).await),
    );
    html! {
        <main>
            <form ref={form.node_ref()} id="sign-in" class="card">
                <h1>{ "Sign in" }</h1>
                <p class="quiet">{ format!("Try support-1, with the password “{PASSWORD}”.") }</p>
                <label>{ "Handle" }<input name="handle" required=true autocomplete="username" autocapitalize="off" /></label>
                <label>{ "Password" }<input name="password" type="password" required=true autocomplete="current-password" /></label>
                <button class="primary">{ "Sign in" }</button>
                <p class="error" role="alert">{ form.form_error() }</p>
            </form>
        </main>
    }
}

#[component]
pub fn SignOut() -> Html {
    let (api, has_failed) = (use_api(), use_state(|| false));
    let failed = has_failed.setter();
    let onclick = move |_| {
        let (api, failed) = (api.clone(), failed.clone());
        spawn_local(async move { failed.set(api.sign_out().await.is_err()) });
    };
    html! {
        <>
            if *has_failed { <small class="error" role="alert">{ "You are still signed in." }</small> }
            <button id="sign-out" {onclick}>{ "Sign out" }</button>
        </>
    }
}
