// An agent shops from search to order on each host, and the person approves with a real click.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import puppeteer from "puppeteer-core";
import { launch, serve } from "./browser.js";

const support = name => readFileSync(`../../crates/yew-webmcp/tests/support/${name}.js`, "utf8");
const installed = path => readFileSync(`node_modules/${path}`, "utf8");
const w3c = installed("@w3c/webmcp-polyfill/dist/polyfill.js");
const plain = () => launch({ webmcp: false });
const firefox = () => puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX });

for (const [name, start, script] of [
  ["Chromium", launch, ""],
  ["a stand-in for ChatGPT's shim", plain, `{ const bare = true; ${support("shim")} }`],
  ["the W3C's polyfill in Chromium", plain, w3c],
  ["the W3C's polyfill in Firefox", firefox, w3c],
  ["@mcp-b/global", plain, installed("@mcp-b/global/dist/index.iife.js")],
]) {
  test(`the shop sells on ${name}`, async () => {
    await using browser = await start();
    const page = await browser.newPage();
    const problems = [];
    page.on("pageerror", error => problems.push(error.message));
    await page.goto(await serve("../../target/apps/shop", {}, script));
    const run = body => page.evaluate(`(async () => { ${support("agent")} ${body} })()`);
    const call = async (tool, input = {}) => JSON.parse(await run(`return agent("${tool}", ${JSON.stringify(input)})`));
    await run(`while (!(await listed()).includes("add_to_cart")) await new Promise(done => setTimeout(done))`);

    // Enough pages and orders to spend ChatGPT's ten changes twice over.
    const { products } = await call("search_products", { query: "" });
    for (const [index, { id }] of products.slice(0, 6).entries()) {
      assert.equal((await call("open_page", { page: "product", product_id: id })).isError, undefined);
      const isFixed = (await run("return listed()")).includes("call_tool");
      const reviews = await (isFixed ? call("call_tool", { name: "get_reviews" }) : call("get_reviews"));
      assert.ok(Array.isArray(reviews.reviews), JSON.stringify(reviews));
      assert.equal((await call("add_to_cart", { product_id: id, quantity: 11 })).isError, true);
      assert.equal((await call("add_to_cart", { product_id: id, quantity: 2 })).lines[0].quantity, 2);
      assert.equal(await page.$eval("#cart-count", count => count.textContent), "2");

      await run(`window.receipt = agent("checkout"); receipt.then(() => (window.receipt.isIn = true))`);
      // The dialog takes no click that comes before the person could have read it.
      await page.waitForSelector("dialog[open]");
      while (!(await run("return receipt.isIn"))) await page.click(".webmcp-confirm-approve", { delay: 50 }).catch(() => {});
      assert.equal(JSON.parse(await run("return receipt")).order_number, index + 1);
      assert.deepEqual((await call("get_cart")).lines, []);
    }
    assert.equal((await run("return listed()")).includes("call_tool"), name.includes("ChatGPT"));
    assert.deepEqual(problems, []);
  });
}
