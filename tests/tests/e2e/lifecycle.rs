use std::future::pending;

use anyhow::Result;
use axum::routing::get;
use e2e::{Tab, app, serve};
use serde_json::{Value, json};
use tokio::sync::{mpsc, oneshot};

#[tokio::test(flavor = "multi_thread")]
async fn a_hidden_tab_returns_with_everything_current() -> Result<()> {
    let tab = Tab::open(&serve(app("fixture")).await?, "next").await?;
    tab.command("Target.createTarget", json!({"url": "about:blank"})).await?;
    let throttled = "while (!document.hidden) await new Promise(done => setTimeout(done, 10));
        const tenTimers = async () => { for (let i = 0; i < 10; i++) await new Promise(done => setTimeout(done, 20)) };
        for (let began = 0; !began || Date.now() - began < 2000; ) { began = Date.now(); await tenTimers() }";
    tab.js(throttled).await?;

    let one_by_one = "const seen = [];
        for (let i = 0; i < 3; i++) seen.push([await call('next'), location.pathname, text('#count'), (await names())[0]]);
        return seen";
    let expected = (1..=3).map(|n| {
        json!([n, format!("/count/{n}"), format!("{n} {}", n * 2), format!("at_{}", n * 2)])
    });
    assert_eq!(tab.js(one_by_one).await?, expected.collect::<Value>());
    let at_once = "const next = await tool('next');
        return [await Promise.all(Array.from({length: 20}, () => run(next))), text('#count'), document.hidden]";
    assert_eq!(tab.js(at_once).await?, json!([(4..=23).collect::<Value>(), "23 46", true]));
    tab.close().await
}

#[tokio::test(flavor = "multi_thread")]
async fn cancelling_one_of_two_calls_aborts_its_request() -> Result<()> {
    // Each request hands over a receiver that closes when the browser hangs up.
    let (arrivals, mut requests) = mpsc::unbounded_channel();
    let never = async move || {
        let (_open, closed) = oneshot::channel::<()>();
        arrivals.send(closed).unwrap();
        pending::<()>().await
    };
    let tab = Tab::open(&serve(app("fixture").route("/never", get(never))).await?, "fetch").await?;
    // Otherwise the second request would wait for the first one's cache entry.
    tab.command("Network.enable", json!({})).await?;
    tab.command("Network.setCacheDisabled", json!({"cacheDisabled": true})).await?;
    tab.js("window.first = new AbortController(); call('fetch', {}, first).catch(() => {})")
        .await?;
    let first = requests.recv().await.unwrap();
    tab.js("call('fetch')").await?;
    let mut second = requests.recv().await.unwrap();
    tab.js("first.abort()").await?;
    assert!(tokio::time::timeout(std::time::Duration::from_secs(30), first).await?.is_err());
    tab.until("text('#running') == '1'").await?;
    assert_eq!(second.try_recv(), Err(oneshot::error::TryRecvError::Empty));
    tab.close().await
}

/// The sizes of wasm memory and of the JavaScript heap after a thousand more cycles.
async fn cycle(tab: &Tab) -> Result<(u64, u64)> {
    tab.js("const toggle = document.querySelector('button');
        for (let i = 0; i < 1000; i++) {
            toggle.click();
            await until(() => text('#transient') == 'Registered 0');
            const transient = await tool('transient'), cancel = new AbortController();
            await run(transient, {code: 'a'});
            run(transient, {ask: 'true'}, cancel).catch(() => {});
            await until(() => document.querySelector('dialog'));
            cancel.abort();
            await until(() => text('#transient') == 'Registered 0');
            toggle.click();
            await until(() => !text('#transient'));
        }
        registered.length = 0")
        .await?;
    tab.command("HeapProfiler.collectGarbage", json!({})).await?;
    let heap =
        tab.command("Runtime.getHeapUsage", json!({})).await?["usedSize"].as_f64().unwrap() as u64;
    Ok((tab.js("return memory.buffer.byteLength").await?.as_u64().unwrap(), heap))
}

#[tokio::test(flavor = "multi_thread")]
async fn ten_thousand_cycles_leave_memory_flat() -> Result<()> {
    let tab = Tab::open(&serve(app("fixture")).await?, "next").await?;
    let mut sizes = Vec::new();
    for _ in 0..11 {
        sizes.push(cycle(&tab).await?);
    }
    let ((wasm, heap), (final_wasm, final_heap)) = (sizes[0], sizes[10]);
    println!("wasm memory and JavaScript heap: {sizes:?}");
    assert_eq!(final_wasm, wasm, "{sizes:?}");
    // One leaked object a cycle would be several times this.
    assert!(final_heap < heap + 150_000, "{sizes:?}");
    tab.close().await
}
