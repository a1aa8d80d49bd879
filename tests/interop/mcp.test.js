// The official MCP client uses the demo through chrome-devtools-mcp, as a coding agent would.
import assert from "node:assert/strict";
import test from "node:test";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { launch, serve } from "./browser.js";

test("an MCP client lists the tools, searches, corrects a refused call and fills the cart", async t => {
  await using browser = await launch();
  const client = new Client({ name: "interop", version: "0" });
  t.after(() => client.close());
  const [page] = await browser.pages();
  await page.goto(await serve("../../target/apps/shop"));
  await page.waitForFunction(async () => (await document.modelContext.getTools()).length > 5);

  await client.connect(
    new StdioClientTransport({
      command: "node_modules/.bin/chrome-devtools-mcp",
      args: [
        `--browserUrl=http://${new URL(browser.wsEndpoint()).host}`,
        "--categoryExperimentalWebmcp",
        "--no-usage-statistics",
        "--no-performance-crux",
      ],
      env: { CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: "1" },
      stderr: "ignore",
    }),
  );
  const ask = async (name, input) => (await client.callTool({ name, arguments: input })).content[0].text;
  const pageId = Number((await ask("list_pages", {})).match(/^(\d+):/m)[1]);
  const call = async (toolName, input) => {
    const text = await ask("execute_webmcp_tool", { pageId, toolName, input: JSON.stringify(input) });
    const { status, output } = JSON.parse(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1));
    assert.equal(status, "Completed");
    return output;
  };

  const listed = await ask("list_webmcp_tools", { pageId });
  for (const name of ["search_products", "add_to_cart", "get_cart"]) assert.match(listed, new RegExp(name));
  assert.doesNotMatch(listed, /checkout/);

  const [{ id }] = (await call("search_products", { query: "teapot" })).products;
  const [issue] = (await call("add_to_cart", { product_id: id, quantity: 12 })).issues;
  assert.equal(issue.path, "/quantity");
  const most = Number(issue.message.match(/up to (\d+)/)[1]);
  const cart = await call("add_to_cart", { product_id: id, quantity: most });
  assert.deepEqual(cart.lines, [{ product_id: "teapot", quantity: 10, subtotal: "$380.00" }]);
  assert.equal(await page.$eval("#cart-count", count => count.textContent), "10");
  assert.match(await ask("list_webmcp_tools", { pageId }), /checkout/);
});
