//! A long job, which the person or an agent can start, watch and stop.

use std::{cell::RefCell, mem::DropGuard, rc::Rc};

use futures_util::future::{AbortHandle, abortable};
use gloo_file::{Blob, ObjectUrl};
use serde_json::json;
use yew::{platform::spawn_local, prelude::*};
use yew_webmcp::{Progress, Tool, ToolError, use_webmcp_tool};

use super::api::{Api, use_api};

#[derive(Clone)]
struct Job {
    api: Api,
    /// Stops the newest run. It counts as aborted once that has ended in any way.
    newest: Rc<RefCell<Option<AbortHandle>>>,
    result: UseStateSetter<Option<Result<ObjectUrl, ToolError>>>,
}

impl Job {
    fn is_running(&self) -> bool {
        self.newest.borrow().as_ref().is_some_and(|run| !run.is_aborted())
    }

    fn stop(&self) -> Result<(), ToolError> {
        let run = self.newest.take().filter(|run| !run.is_aborted());
        run.ok_or("No export is running.")?.abort();
        Ok(())
    }

    async fn run(&self, report: impl Fn(Progress)) -> Result<usize, ToolError> {
        if self.is_running() {
            return Err(ToolError::new("An export is already running."));
        }
        let (work, handle) = abortable(self.collect(report));
        self.newest.replace(Some(handle.clone()));
        // Also when a cancelled call drops this future.
        let _end = DropGuard::new(handle, |handle| handle.abort());
        self.result.set(None);
        let result = work.await.unwrap_or_else(|_| Err("The export was stopped.".into()));
        self.result.set(Some(result.clone().map(|(_, file)| file)));
        result.map(|(count, _)| count)
    }

    async fn collect(&self, report: impl Fn(Progress)) -> Result<(usize, ObjectUrl), ToolError> {
        let (mut tickets, mut next) = (Vec::new(), Some(1));
        report(Progress::new(0, 1));
        while let Some(number) = next {
            let page = self.api.export(number).await?;
            tickets.extend(page.tickets);
            next = page.next_page;
            report(Progress::new(tickets.len() as u64, page.total.into()));
        }
        Ok((tickets.len(), Blob::new(serde_json::to_string(&tickets)?.as_str()).into()))
    }
}

#[component]
pub fn Export() -> Html {
    let (result, own_progress) = (use_state(|| None), use_state(|| None));
    let job = Job { api: use_api(), newest: use_mut_ref(|| None), result: result.setter() };

    let (runner, stopper) = (job.clone(), job.clone());
    let export = use_webmcp_tool(
        Tool::new(
            "export_tickets",
            "Makes a file of all tickets for the person. It takes several seconds.",
        )
        .title("Export tickets")
        // Otherwise every change would wait for it, and so would the tool that stops it.
        .concurrent()
        .cancel_on_unmount()
        .execute(async move |(), call| {
            let count = runner.run(|progress| call.report(progress)).await?;
            Ok(json!({"exported": count, "next": "The person can press Download."}))
        }),
    );
    use_webmcp_tool(
        Tool::new("stop_export", "Stops the export that is running.")
            .title("Stop the export")
            .execute(async move |(), _call| stopper.stop()),
    );

    let progress = export.progress().or(*own_progress);
    let onclick = move |click: MouseEvent| {
        let (job, shown) = (job.clone(), own_progress.setter());
        match progress {
            // The second half of a double click would undo the first.
            _ if click.detail() > 1 => {}
            Some(_) => job.stop().unwrap_or_default(),
            None => spawn_local(async move {
                job.run(|progress| shown.set(Some(progress))).await.ok();
                shown.set(None);
            }),
        }
    };
    html! {
        <div id="export" class="row">
            <button {onclick}>{ if progress.is_some() { "Stop" } else { "Export all tickets" } }</button>
            if let Some(progress) = progress {
                <progress aria-label="Export" value={progress.fraction().to_string()} />
            }
            <span role="status">{ match &*result {
                Some(Ok(file)) => html!(<a href={file.to_string()} download="tickets.json">{ "Download" }</a>),
                Some(Err(error)) => html!({ error.message() }),
                None => Html::default(),
            } }</span>
        </div>
    }
}
