// Serves a built app on loopback and starts the browser that `cargo xtask` has found.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import puppeteer from "puppeteer-core";
import sirv from "sirv";

export async function serve(folder, headers = {}) {
  const setHeaders = response => response.setHeaders(new Map(Object.entries(headers)));
  const server = createServer(sirv(folder, { single: true, dev: true, setHeaders })).listen(0, "127.0.0.1").unref();
  await once(server, "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

export function launch() {
  const { binary, args } = JSON.parse(readFileSync(process.env.WASM_BINDGEN_TEST_WEBDRIVER_JSON))["goog:chromeOptions"];
  return puppeteer.launch({ executablePath: binary, args, protocolTimeout: 900_000 });
}
