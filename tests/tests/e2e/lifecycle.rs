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

/// Sizes in bytes.
#[derive(Debug)]
struct Memory {
    wasm: u64,
    /// The part of wasm memory that is in use.
    allocated: u64,
    javascript: u64,
}

/// Mounts a tool, calls it, cancels a call at its question and unmounts it, `times` over.
async fn cycle(tab: &Tab, times: u32) -> Result<Memory> {
    let cycles = format!(
        "const toggle = document.querySelector('button');
        for (let i = 0; i < {times}; i++) {{
            toggle.click();
            await until(() => text('#transient') == 'Registered 0');
            const transient = await tool('transient'), cancel = new AbortController();
            await run(transient, {{code: 'a'}});
            run(transient, {{ask: 'true'}}, cancel).catch(() => {{}});
            await until(() => document.querySelector('dialog'));
            cancel.abort();
            await until(() => text('#transient') == 'Registered 0');
            toggle.click();
            await until(() => !text('#transient'));
        }}
        registered.length = 0;
        return [memory.buffer.byteLength, allocated()]"
    );
    let (wasm, allocated) = serde_json::from_value(tab.js(&cycles).await?)?;
    tab.command("HeapProfiler.collectGarbage", json!({})).await?;
    let heap = tab.command("Runtime.getHeapUsage", json!({})).await?;
    Ok(Memory { wasm, allocated, javascript: heap["usedSize"].as_f64().unwrap() as u64 })
}

#[tokio::test(flavor = "multi_thread")]
async fn ten_thousand_cycles_leave_memory_flat() -> Result<()> {
    let tab = Tab::open(&serve(app("fixture")).await?, "next").await?;
    let first = cycle(&tab, 2).await?;
    let mut sizes = Vec::new();
    for _ in 0..11 {
        let size = cycle(&tab, 1_000).await?;
        assert_eq!(size.wasm, first.wasm, "{first:?}, then {size:?}");
        // The clock's next tick may be pending. Nothing that a cycle made may outlive it.
        assert!(size.allocated < first.allocated + 1_000, "{first:?}, then {size:?}");
        sizes.push(size);
    }
    println!("{first:?}, then {sizes:?}");
    // The first thousand fill the engine's caches. One leaked object a cycle would be several
    // times this.
    assert!(sizes[10].javascript < sizes[0].javascript + 150_000, "{sizes:?}");
    tab.close().await
}
