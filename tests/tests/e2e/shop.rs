use anyhow::Result;
use axum::{Router, http::StatusCode, routing::get};
use e2e::{DevTools, Tab, app, serve, shop_is_split};
use serde_json::json;
use thirtyfour::{By, Key};

/// One of the shop's tools, `dump_state`, is only in debug builds.
fn debug_tools() -> usize {
    usize::from(!shop_is_split())
}

async fn shop() -> Result<Tab> {
    let tab = Tab::open(&serve(app("shop")).await?, "subscribe").await?;
    tab.until(&format!("(await names()).length == {}", 7 + debug_tools())).await?;
    Ok(tab)
}

#[tokio::test(flavor = "multi_thread")]
async fn an_agent_in_the_page_searches_and_fills_the_cart() -> Result<()> {
    let tab = shop().await?;
    assert_eq!(
        tab.js("return (await names()).filter(name => name != 'dump_state')").await?,
        json!([
            "add_to_cart",
            "get_cart",
            "open_page",
            "remove_from_cart",
            "search_products",
            "set_quantity",
            "subscribe"
        ])
    );
    assert_eq!(tab.text("#support").await?, "WebMCP is on: agents can use this shop.");
    assert_eq!(
        tab.call("search_products", json!({"query": ""})).await?["products"]
            .as_array()
            .map(Vec::len),
        Some(8)
    );
    assert_eq!(
        tab.call("add_to_cart", json!({"product_id": "mugg"})).await?["similar_ids"][0],
        "mug"
    );
    assert_eq!(
        tab.call("add_to_cart", json!({"product_id": "mug", "quantity": 99})).await?["issues"][0]["path"],
        "/quantity"
    );
    assert_eq!(tab.call("get_cart", json!([])).await?["issues"][0]["path"], "");
    assert_eq!(tab.text("#cart-count").await?, "0");

    let fifty = "const add = await tool('add_to_cart');
        await Promise.all(Array.from({length: 50}, () => run(add, {product_id: 'mug'})));
        return [text('#cart-count'), text('#activity')]";
    assert_eq!(tab.js(fifty).await?, json!(["50", "An agent used add_to_cart."]));
    let cart = tab.call("remove_from_cart", json!({"productId": "mug", "quantity": "10"})).await?;
    assert_eq!(
        cart,
        json!({"lines": [{"product_id": "mug", "quantity": 40, "subtotal": "$640.00"}], "total": "$640.00"})
    );
    tab.close().await
}

#[tokio::test(flavor = "multi_thread")]
async fn an_agent_outside_the_page_orders_with_the_persons_approval() -> Result<()> {
    let tab = shop().await?;
    let mut agent = DevTools::attach(&tab).await?;
    assert_eq!(
        agent.call("add_to_cart", json!({"product_id": "teapot"})).await?["total"],
        "$38.00"
    );
    assert_eq!(tab.text("#cart-count").await?, "1");
    assert_eq!(agent.tool("checkout").unwrap()["annotations"]["consequential"], true);
    assert_eq!(
        agent.tool("dump_state").map(|tool| tool["annotations"]["debugging"].clone()),
        (!shop_is_split()).then_some(json!(true))
    );
    assert_eq!(agent.call("open_page", json!({"page": "cart"})).await?["cart"]["total"], "$38.00");

    let declined = agent.invoke("checkout", json!({})).await?;
    tab.until("document.querySelector('dialog[open]')").await?;
    tab.press(Key::Escape).await?;
    assert!(agent.response(&declined).await?["output"]["error"].is_string());

    let cancelled = agent.invoke("checkout", json!({})).await?;
    tab.until("document.querySelector('dialog[open]')").await?;
    agent.cancel(&cancelled).await?;
    assert_eq!(agent.response(&cancelled).await?["status"], "Canceled");
    tab.until("!document.querySelector('dialog')").await?;

    let approved = agent.invoke("checkout", json!({})).await?;
    tab.click(".webmcp-confirm-approve").await?;
    assert_eq!(
        agent.response(&approved).await?["output"],
        json!({"order_number": 1, "total": "$38.00", "items": [
            {"product_id": "teapot", "name": "Stoneware teapot", "quantity": 1, "subtotal": "$38.00"}
        ]})
    );
    assert_eq!(agent.tool("checkout"), None);
    assert_eq!(
        tab.js("return [text('#cart-count'), document.querySelectorAll('#orders li').length]")
            .await?,
        json!(["0", 1])
    );
    tab.close().await
}

#[tokio::test(flavor = "multi_thread")]
async fn a_product_page_has_tools_of_its_own() -> Result<()> {
    let tab = shop().await?;
    let visit = "await call('open_page', {page: 'product', product_id: 'sencha'});
        return [text('h1'), (await tool('get_reviews')).annotations.untrustedContentHint]";
    assert_eq!(tab.js(visit).await?, json!(["Spring sencha", true]));
    let reviews = tab.call("get_reviews", json!({})).await?;
    assert_eq!(
        (&reviews["product_id"], &reviews["reviews"][1]["rating"]),
        (&json!("sencha"), &json!(4))
    );
    tab.until("text('#reviews').includes('<b>markup</b>')").await?;

    let with_link =
        tab.call("write_review", json!({"rating": 4, "text": "See https://example.com"})).await?;
    assert_eq!(
        with_link["issues"],
        json!([{"path": "/text", "message": "Links are not allowed."}])
    );
    let draft =
        tab.call("write_review", json!({"rating": "3", "text": "A little too grassy."})).await?;
    assert_eq!(draft["draft"], "waiting");
    tab.until("document.querySelector('.drafted [value=\"3\"]:checked')").await?;
    tab.click("#review [value='2']").await?;
    tab.click("#review button").await?;
    let posted =
        "return [text('blockquote:last-of-type'), document.querySelector('textarea').value]";
    assert_eq!(tab.js(posted).await?, json!(["★★A little too grassy.", ""]));

    tab.call("open_page", json!({"page": "catalogue"})).await?;
    assert_eq!(
        tab.call("get_draft_outcomes", json!({})).await?["write_review"],
        json!({"draft": "submitted", "changed_by_person": {"rating": 2}, "result": "Posted the review of Spring sencha."})
    );
    assert_eq!(
        tab.js("return (await names()).filter(name => name.includes('review'))").await?,
        json!([])
    );
    tab.close().await
}

#[tokio::test(flavor = "multi_thread")]
async fn the_line_in_index_html_holds_agents_until_the_tools_are_there() -> Result<()> {
    let tab = shop().await?;
    // A stand-in for the one method that this Chromium lacks.
    let stand_in = "window.waits = [];
        document.modelContext.waitForToolsUntil = ready => waits.push([registered.length, ready.then(() => registered.length)])";
    tab.reload_with(stand_in).await?;
    assert_eq!(
        tab.js("return [waits[0][0], await waits[0][1]]").await?,
        json!([0, 6 + debug_tools()])
    );
    tab.close().await
}

#[tokio::test(flavor = "multi_thread")]
async fn a_declarative_form_answers_agents_and_people() -> Result<()> {
    let tab = shop().await?;
    assert_eq!(
        tab.call("subscribe", json!({"email": "a..b@example.com"})).await?["issues"][0]["path"],
        "/email"
    );
    let subscribe =
        "return [await call('subscribe', {email: 'a@example.com'}), text('#newsletter p')]";
    assert_eq!(tab.js(subscribe).await?, json!([{"ok": true}, "Subscribed a@example.com."]));
    tab.js("document.querySelector('[name=email]').select(); document.querySelector('[name=email]').focus()").await?;
    tab.press("b..c@example.com\n").await?;
    tab.until("text('#newsletter p') == 'Enter an email address, such as name@example.com.'")
        .await?;
    tab.js("document.querySelector('[name=email]').select()").await?;
    tab.press("b@example.com").await?;
    tab.until("text('#newsletter p') == ''").await?;
    tab.press(Key::Enter).await?;
    tab.until("text('#newsletter p') == 'Subscribed b@example.com.'").await?;
    tab.close().await
}

#[tokio::test(flavor = "multi_thread")]
async fn without_webmcp_a_person_shops_and_tries_the_tools_by_keyboard() -> Result<()> {
    let tab = Tab::launch(&serve(app("shop")).await?, false).await?;
    tab.click("[aria-label='Add Shortbread to the cart']").await?;
    assert!(
        tab.text("#support").await?.to_string().contains("chrome://flags/#enable-webmcp-testing")
    );

    tab.js("inspector('.opener').focus()").await?;
    tab.press(Key::Enter).await?;
    tab.until("inspector('[name=product_id]')").await?;
    // Past the header's four buttons, the filter and the tools, to the first parameter.
    let listed =
        tab.js("return inspector('nav ul').children.length").await?.as_u64().unwrap() as usize;
    tab.press("\t".repeat(4 + 1 + listed + 1) + "honey\n").await?;
    tab.until("inspector('.result')?.textContent.includes('$15.50')").await?;
    tab.press(Key::Escape).await?;
    tab.until("!inspector('.panel') && inspector('.opener:focus')").await?;

    tab.click(".cart-link").await?;
    tab.click("#checkout").await?;
    tab.until("document.querySelector('dialog[open]')").await?;
    tab.press("\t\n").await?;
    tab.until("text('#orders').includes('$15.50') && !('modelContext' in document)").await?;
    tab.close().await
}

#[tokio::test(flavor = "multi_thread")]
async fn the_inspector_and_the_page_keep_their_styles_apart() -> Result<()> {
    let tab = shop().await?;
    let styles = "const look = element => {
            const style = getComputedStyle(element);
            return JSON.stringify([element.getBoundingClientRect(), style.color, style.font, style.letterSpacing]);
        };
        const page = () => look(document.querySelector('.products button')), before = page();
        inspector('.opener').click();
        await until(() => inspector('.run'));
        const pageKept = page() == before, own = look(inspector('.run'));
        document.head.insertAdjacentHTML('beforeend', `<style>
            * { color: red !important; font: 40px serif !important; letter-spacing: 9px; --accent: red }
            button, webmcp-inspector { display: none !important }
        </style>`);
        return [pageKept, look(inspector('.run')) == own]";
    tab.js("document.documentElement.style.scrollbarWidth = 'none'").await?;
    assert_eq!(tab.js(styles).await?, json!([true, true]));
    tab.close().await
}

/// The shop without WebMCP, in a phone's window.
async fn on_a_phone(site: Router, path: &str) -> Result<Tab> {
    let tab = Tab::launch(&(serve(site).await? + path), false).await?;
    let phone = json!({"width": 360, "height": 640, "deviceScaleFactor": 1, "mobile": false});
    tab.command("Emulation.setDeviceMetricsOverride", phone).await?;
    tab.until("text('h1')").await?;
    Ok(tab)
}

async fn post_review(tab: &Tab, text: &str) -> Result<()> {
    tab.click("#review [value='4']").await?;
    tab.click("textarea").await?;
    tab.press(text).await?;
    tab.click("#review button").await
}

#[tokio::test(flavor = "multi_thread")]
async fn the_cart_orders_and_reviews_survive_a_reload_and_junk_in_storage_is_dropped() -> Result<()>
{
    let tab = on_a_phone(app("shop"), "/products/mug").await?;
    post_review(&tab, "Keeps its heat.").await?;
    for selector in [".product button", ".cart-link", "#checkout", ".webmcp-confirm-approve"] {
        tab.click(selector).await?;
    }
    tab.driver.back().await?;
    tab.click(".product button").await?;
    tab.driver.refresh().await?;
    tab.until("text('#reviews')?.includes('Keeps its heat.') && text('#cart-count') == '1'")
        .await?;
    tab.click(".cart-link").await?;
    tab.until("text('#orders')?.includes('1 × Everyday mug')").await?;

    let retired = r#"{"cart":[["gone",1],["mug",2],["honey",0]]}"#;
    for (saved, count) in [("{", "0"), (r#"{"cart":7}"#, "0"), (retired, "2")] {
        tab.js(&format!("localStorage.setItem('steep-and-pour', {saved:?})")).await?;
        tab.driver.refresh().await?;
        tab.until(&format!("text('#cart-count') == '{count}'")).await?;
    }
    tab.close().await
}

#[tokio::test(flavor = "multi_thread")]
async fn a_new_page_starts_at_its_top_and_back_restores_the_last() -> Result<()> {
    let tab = on_a_phone(app("shop"), "/").await?;
    tab.click("[type=search]").await?;
    tab.press("e").await?;
    tab.click(".toolbar button:last-child").await?;
    let view = "return [document.querySelector('[type=search]').value, text('[aria-pressed=true]'), text('.products')]";
    let searched = tab.js(view).await?;
    let scrolled = tab.js("document.querySelector('.products li:last-child a').scrollIntoView({block: 'center'}); return scrollY").await?;
    tab.click(".products li:last-child a").await?;
    assert_eq!(
        tab.js("return [scrollY, document.activeElement.localName]").await?,
        json!([0, "main"])
    );
    tab.click("#review [value='4']").await?;
    tab.click("textarea").await?;
    tab.press("Half a").await?;
    tab.click(".cart-link").await?;
    tab.driver.back().await?;
    tab.until("document.querySelector('textarea')?.value == 'Half a' && document.querySelector('[value=\"4\"]').checked").await?;
    tab.driver.back().await?;
    tab.until(&format!("text('.toolbar') && scrollY == {scrolled} && scrollY > 0")).await?;
    assert_eq!(tab.js(view).await?, searched);
    tab.click(".brand").await?;
    tab.until("document.querySelector('[type=search]').value == '' && text('[aria-pressed=true]') == 'Featured'").await?;
    tab.close().await
}

#[tokio::test(flavor = "multi_thread")]
async fn adding_shows_on_a_phone_and_a_double_click_removes_one_product() -> Result<()> {
    let tab = on_a_phone(app("shop"), "/").await?;
    for name in ["Shortbread", "Chamomile", "Sand timer"] {
        let button = format!("[aria-label='Add {name} to the cart']");
        tab.js(&format!("document.querySelector({button:?}).scrollIntoView({{block: 'center'}})"))
            .await?;
        tab.click(&button).await?;
    }
    let in_view = "return ['#cart-count', '#cart-notice'].map(selector => {
        const {top, bottom} = document.querySelector(selector).getBoundingClientRect();
        return scrollY > 0 && top >= 0 && bottom <= innerHeight && text(selector);
    })";
    assert_eq!(tab.js(in_view).await?, json!(["3", "1 × Sand timer in your cart."]));
    tab.click(".cart-link").await?;
    let fewer = tab.driver.find(By::Css("#lines button")).await?;
    tab.driver.action_chain().double_click_element(&fewer).perform().await?;
    tab.until("text('#cart-notice') == ''").await?;
    assert_eq!(tab.text("#cart-count").await?, "2");
    tab.js("document.querySelector('#lines button').focus()").await?;
    tab.press(Key::Enter).await?;
    tab.until("text('#cart-count') == '1' && document.activeElement.localName == 'main'").await?;
    tab.click("#checkout").await?;
    tab.click(".webmcp-confirm-approve").await?;
    tab.until("text('#order-notice') && document.activeElement.localName == 'main'").await?;
    tab.close().await
}

#[tokio::test(flavor = "multi_thread")]
async fn a_persons_review_shows_whatever_becomes_of_the_fetch() -> Result<()> {
    let failing = get(async || (StatusCode::INTERNAL_SERVER_ERROR, "{}"));
    for route in [failing, get(std::future::pending::<()>)] {
        let tab = on_a_phone(app("shop").route("/reviews.json", route), "/products/mug").await?;
        let place = "return document.querySelector('#review').offsetTop";
        let while_loading = tab.js(place).await?;
        post_review(&tab, &" ".repeat(12)).await?;
        tab.until("text('#text-error').includes('spaces alone')").await?;
        post_review(&tab, &"W".repeat(80)).await?;
        tab.until("text('blockquote')?.endsWith('WWW') && !text('#text-error')").await?;
        tab.until("text('#reviews .error')?.includes('could not be loaded')").await?;
        assert_eq!(tab.js(place).await?, while_loading);
        assert_eq!(
            tab.js("return document.documentElement.scrollWidth <= innerWidth").await?,
            true
        );
        tab.close().await?;
    }
    Ok(())
}
