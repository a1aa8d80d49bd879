// Runs the benchmarks named on the command line, or all, in one Chromium.
import { readFileSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { build } from "esbuild";
import { launch, serve } from "../../tests/interop/browser.js";

const define = { "process.env.NODE_ENV": '"production"' };
await build({ entryPoints: ["js/page.js"], bundle: true, format: "esm", outdir: "target/site", define });
writeFileSync("target/site/index.html", '<!doctype html><head></head><body hidden><script type="module" src="page.js"></script>');

// Isolation gives the page a clock with 5 µs steps.
const isolated = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
const origin = await serve("target/site", isolated);
const polyfill = readFileSync("../tests/interop/node_modules/@w3c/webmcp-polyfill/dist/polyfill.js", "utf8");
const polyfilled = await serve("target/site", isolated, `delete Document.prototype.modelContext; ${polyfill}`);
await using browser = await launch();
console.log(`${await browser.version()}, on ${cpus().length} cores of ${cpus()[0].model}`);
const [page] = await browser.pages();
page.on("pageerror", console.error);
await page.goto(origin);
await page.waitForFunction("window.benchmarks");
const chosen = process.argv.slice(2);
for (const name of await page.evaluate("Object.keys(benchmarks)")) {
  if (chosen.length && !chosen.includes(name)) continue;
  // A fixed catalogue lasts as long as its page.
  await page.goto(name == "polyfill" ? polyfilled : origin);
  await page.waitForFunction("window.benchmarks");
  console.log(await page.evaluate(name => benchmarks[name](), name));
}
