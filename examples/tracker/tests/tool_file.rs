//! Every tool of the tracker, as `tools.json` keeps them for review and for evals.

use serde_json::json;
use tracker::app::App;
use yew::prelude::*;
use yew_webmcp_testing::{Page, ToolFile, tool_file_test};

/// Stands in for the server, as far as this visit needs it.
const SERVER: &str = "
    const ticket = {id: 1, title: 'The kettle leaks', status: 'open', assignee: null, cost: null};
    const answers = {
      '/api/sign-in': {handle: 'support-1', team: ['support-1', 'support-2']},
      '/api/tickets': {total: 1, next_page: null, tickets: [ticket]},
      '/api/tickets/1': ticket,
    };
    window.fetch = async request => {
      const answer = answers[new URL(request.url).pathname];
      return Response.json(answer ?? {}, {status: answer ? 200 : 401});
    }";

tool_file_test!(visit, "tests/tools.json");

async fn visit() -> ToolFile {
    js_sys::eval(SERVER).unwrap();
    let (page, mut tools) = (Page::mount(html!(<App />)).await, ToolFile::new());
    let mut collect = async |landmark| {
        page.until(|| page.query(landmark).is_some()).await;
        page.assert_lint_free();
        page.assert_list_lint_free();
        tools.add_page();
    };
    collect("#sign-in").await;

    // A draft brings the tool that tells what became of it.
    page.call("sign_in", json!({"handle": "support-1"})).await.unwrap();
    page.fill("[name=password]", "tracker").await;
    page.click("#sign-in button").await;
    collect("a[href='/tickets/1']").await;

    page.call("open_page", json!({"page": "ticket", "id": 1})).await.unwrap();
    collect("#edit").await;
    tools
}
