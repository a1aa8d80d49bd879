// Runs the benchmarks named on the command line, or all, in one Chromium.
import { writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { build } from "esbuild";
import { launch, serve } from "../../tests/interop/browser.js";

const define = { "process.env.NODE_ENV": '"production"' };
await build({ entryPoints: ["js/page.js"], bundle: true, format: "esm", outdir: "target/site", define });
writeFileSync("target/site/index.html", '<!doctype html><body hidden><script type="module" src="page.js"></script>');

// Isolation gives the page a clock with 5 µs steps.
const origin = await serve("target/site", { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" });
const browser = await launch();
try {
  console.log(`${await browser.version()}, on ${cpus().length} cores of ${cpus()[0].model}`);
  const [page] = await browser.pages();
  page.on("pageerror", console.error);
  await page.goto(origin);
  await page.waitForFunction("window.benchmarks");
  const chosen = process.argv.slice(2);
  for (const name of await page.evaluate("Object.keys(benchmarks)")) {
    if (!chosen.length || chosen.includes(name)) console.log(await page.evaluate(name => benchmarks[name](), name));
  }
} finally {
  await browser.close();
}
