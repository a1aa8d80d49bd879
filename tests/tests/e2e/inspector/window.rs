use anyhow::Result;
use serde_json::json;
use thirtyfour::Key;

use super::developer::Developer;

const SIZES: [(u32, u32); 3] = [(1280, 800), (320, 568), (568, 320)];

async fn checking_out(webmcp: bool) -> Result<Developer> {
    let dev = Developer::on("shop", "/", webmcp).await?;
    dev.choose("add_to_cart").await?;
    dev.fill("[name=product_id]", "mug\n").await?;
    dev.reads(".result", "$16.00").await?;
    Ok(dev)
}

/// Runs `checkout`, and waits until both of its dialog's buttons can be clicked.
async fn ask_to_order(dev: &Developer) -> Result<()> {
    dev.run("checkout").await?;
    dev.until(
        "document.querySelector('dialog:modal') && [...document.querySelectorAll('dialog button')].every(inReach)
         && !document.querySelector('dialog').getAnimations({subtree: true}).length",
    )
    .await
}

const CANCEL: &str = "all('.cancel').find(inReach)";

#[tokio::test(flavor = "multi_thread")]
async fn a_checkout_can_be_cancelled_over_its_dialog_in_any_window() -> Result<()> {
    let dev = checking_out(true).await?;
    for (width, height) in SIZES {
        dev.resize(width, height).await?;
        ask_to_order(&dev).await?;
        dev.until("inspector('.folded')").await?;
        dev.picture(&format!("checkout-{width}")).await?;
        dev.hit_element(CANCEL).await?;
        dev.until("!document.querySelector('dialog') && !inspector('.folded')").await?;
        dev.reads(".result", "cancelled").await?;
    }
    dev.log_shows("ok,cancelled,cancelled,cancelled").await?;
    dev.leave().await
}

#[tokio::test(flavor = "multi_thread")]
async fn the_keyboard_reaches_cancel_and_escape_works_after_an_order() -> Result<()> {
    let dev = checking_out(false).await?;
    ask_to_order(&dev).await?;
    dev.until("inspector('.folded')").await?;
    // From the dialog's first button, past its second.
    dev.press("\t\t").await?;
    dev.until("inspector('.cancel:focus')").await?;
    dev.press(Key::Enter).await?;
    dev.until("!document.querySelector('dialog') && inspector('.panel:focus-within:not(.folded)')")
        .await?;

    ask_to_order(&dev).await?;
    dev.hit_page(".webmcp-confirm-approve").await?;
    dev.until("inspector('pre.result:not(.bad)') && inspector('.panel:focus-within')").await?;
    dev.press(Key::Escape).await?;
    dev.until("!inspector('.panel') && inspector('.opener:focus')").await?;
    dev.leave().await
}

#[tokio::test(flavor = "multi_thread")]
async fn it_works_over_any_modal_dialog_and_closes_none() -> Result<()> {
    let dev = Developer::on_fixture().await?;
    dev.js(
        "const markup = '<dialog closedby=any style=\"transform: scale(.8); overflow: hidden; inset: 0 auto auto 0\"><button>OK</button></dialog>';
         const make = inShadow => {
           const holder = document.body.insertBefore(document.createElement('div'), document.body.firstChild);
           const root = inShadow ? holder.attachShadow({mode: 'open'}) : holder;
           root.innerHTML = markup;
           root.firstChild.onclick = event => event.currentTarget.close();
           return root.firstChild;
         };
         window.dialogs = [false, false, true].map(make);
         // It is about to be inside a shadow root.
         const root = document.querySelector('webmcp-inspector').shadowRoot;
         window.all = selector => [...root.querySelectorAll(selector)];
         window.inspector = selector => root.querySelector(selector);",
    )
    .await?;
    let steps = [
        "dialogs[2].showModal()",
        "dialogs[0].showModal()",
        "dialogs[1].showModal()",
        "dialogs[1].parentNode.remove()",
        "dialogs[0].close()",
    ];
    for (done, step) in steps.into_iter().enumerate() {
        dev.js(step).await?;
        dev.fill("[name=n]", &format!("{done}\n")).await?;
        dev.reads(".result", &format!("\"n\": {done}")).await?;
    }
    dev.press(Key::Escape).await?;
    dev.until("!inspector('.panel') && dialogs[2].open").await?;
    dev.hit(".opener").await?;
    dev.js("dialogs[2].getRootNode().host.remove()").await?;
    dev.run("big").await?;
    dev.reads(".result", "123").await?;
    dev.leave().await
}

#[tokio::test(flavor = "multi_thread")]
async fn it_makes_way_for_the_form_that_a_call_waits_on() -> Result<()> {
    let dev = Developer::on_fixture().await?;
    for (width, height) in SIZES {
        dev.resize(width, height).await?;
        for tool in ["book", "ask"] {
            dev.choose(tool).await?;
            dev.fill("[name=guest]", &format!("Ada {width}\n")).await?;
            dev.until(&format!(
                "[...document.querySelectorAll('#{tool} *')].every(inReach) && {CANCEL}"
            ))
            .await?;
            dev.picture(&format!("{tool}-{width}")).await?;
            dev.hit_page(&format!("#{tool} button")).await?;
            dev.reads(".result", &format!("Ada {width}")).await?;
        }
    }
    // Also where the form already holds the values, and until the developer wants the panel back.
    dev.run("book").await?;
    dev.until("[...document.querySelectorAll('#book *')].every(inReach)").await?;
    dev.hit(".unfold").await?;
    dev.hit("article .cancel").await?;
    dev.hit(".fold").await?;
    dev.until("inReach(document.querySelector('#next')) && inspector('.panel:focus-within')")
        .await?;
    dev.leave().await
}

#[tokio::test(flavor = "multi_thread")]
async fn it_folds_straight_into_a_free_corner() -> Result<()> {
    let dev = Developer::on_fixture().await?;
    dev.choose("book").await?;
    // From its next opening, the panel takes no regular look at the page once it has folded.
    dev.js("const every = setInterval;
            window.setInterval = (look, ms) => every(() => inspector('.folded') || look(), ms)")
        .await?;
    dev.hit(".close").await?;
    dev.hit(".opener").await?;
    dev.until("inspector('.run')").await?;
    dev.fill("[name=guest]", "Ada\n").await?;
    dev.until("[...document.querySelectorAll('#book *')].every(inReach)").await?;
    assert_eq!(dev.js("return inspector('.folded').matches('.bottom.right')").await?, false);
    dev.leave().await
}

#[tokio::test(flavor = "multi_thread")]
async fn it_makes_way_for_a_draft_until_that_is_submitted() -> Result<()> {
    let dev = Developer::on_fixture().await?;
    for guest in ["Ada", "Bo"] {
        dev.choose("draft").await?;
        dev.fill("[name=guest]", &format!("{guest}\n")).await?;
        dev.hit_page("#draft button").await?;
        dev.until("inReach(inspector('.result'))").await?;
    }
    dev.leave().await
}

#[tokio::test(flavor = "multi_thread")]
async fn it_fits_small_windows() -> Result<()> {
    let dev = checking_out(true).await?;
    dev.js("for (let n = 0; n < 100; n++) await call('search_products', {query: n})").await?;
    for (width, height) in SIZES {
        dev.resize(width, height).await?;
        for (view, tab, pane) in [
            ("tools", ".tab", "article"),
            ("calls", ".tab + .tab", "ol"),
            ("limits", ".show-limits", ".limits"),
        ] {
            dev.hit(tab).await?;
            dev.picture(&format!("{view}-{width}")).await?;
            let fit = format!(
                "const panel = inspector('.panel').getBoundingClientRect(), pane = inspector('{pane}');
                 const isInside = button => inReach(button) && button.getBoundingClientRect().right <= panel.right;
                 return [panel.left >= 0 && panel.top >= 0 && all('header button, footer button').every(isInside), pane.clientHeight >= 190, pane.scrollWidth <= pane.clientWidth]"
            );
            assert_eq!(dev.js(&fit).await?, json!([true, true, true]), "{view} at {width}");
        }
    }
    dev.hit(".close").await?;
    dev.until("inspector('.opener:focus')").await?;
    dev.leave().await
}

#[tokio::test(flavor = "multi_thread")]
async fn it_stays_out_of_the_way_for_just_as_long_as_a_draft_waits() -> Result<()> {
    let dev = Developer::on("shop", "/products/mug", true).await?;
    dev.choose("write_review").await?;
    dev.hit("[type=checkbox]").await?;
    dev.fill("textarea", r#"{"rating": 5, "text": "A sturdy mug."}"#).await?;
    dev.hit(".run").await?;
    dev.until("inspector('.folded')").await?;
    // From here on, any unfolding is counted.
    dev.js("window.unfolds = 0; const panel = inspector('.panel');
         new MutationObserver(() => unfolds += !panel.matches('.folded')).observe(panel, {attributeFilter: ['class']})")
        .await?;
    dev.hit_page("textarea").await?;
    dev.js("document.querySelector('textarea').select()").await?;
    dev.press(Key::Backspace).await?;
    let post = "document.querySelector('textarea').form.querySelector('button:not([type=reset])')";
    dev.hit_element(post).await?;
    dev.until("document.body.innerText.includes('Fill in this field')").await?;
    dev.call("get_draft_outcomes", json!({})).await?;
    // The shop's notice outlasts the time for which the panel holds still after a press.
    let notice = "document.body.innerText.includes('An agent used')";
    dev.until(notice).await?;
    dev.until(&format!("!{notice}")).await?;
    assert_eq!(dev.js("return unfolds").await?, 0);

    dev.hit_page("textarea").await?;
    dev.press("A fine mug, too.").await?;
    dev.hit_element(post).await?;
    dev.until("inspector('.panel:not(.folded) .run:focus')").await?;
    dev.press(Key::Escape).await?;
    dev.until("!inspector('.panel')").await?;
    dev.leave().await
}

#[tokio::test(flavor = "multi_thread")]
async fn a_call_that_moves_the_focus_gives_it_back() -> Result<()> {
    let dev = checking_out(true).await?;
    dev.choose("subscribe").await?;
    dev.fill("[name=email]", "ann\n").await?;
    dev.reads(".result", "invalid_arguments").await?;
    dev.until("inspector('[name=email]:focus')").await?;
    dev.hit("[type=checkbox]").await?;
    dev.fill("textarea", r#"{"mail": "ann@example.com"}"#).await?;
    dev.hit(".run").await?;
    dev.until("/invalid_arguments.*no such parameter/s.test(texts('.result'))").await?;

    ask_to_order(&dev).await?;
    dev.until("inspector('.folded')").await?;
    dev.press(Key::Escape).await?;
    dev.until("inspector('.run:focus')").await?;

    // An agent's call leaves it with a person who is using the page.
    dev.hit_page("header a").await?;
    dev.call("get_cart", json!({})).await?;
    assert_eq!(dev.js("return !inspector(':focus')").await?, true);
    dev.leave().await
}
