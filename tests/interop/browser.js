// Serves a built app on loopback and starts the browser that `cargo xtask` has found.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import puppeteer from "puppeteer-core";
import sirv from "sirv";

// `script` runs in the page before the app, as a host's would.
export async function serve(folder, headers = {}, script = "") {
  const setHeaders = response => response.setHeaders(new Map(Object.entries(headers)));
  const files = sirv(folder, { single: true, dev: true, setHeaders });
  const server = createServer((request, response) => {
    const send = (type, body) => (setHeaders(response), response).setHeader("content-type", `text/${type}; charset=utf-8`).end(body);
    if (!script || !["/", "/host.js"].includes(request.url)) return files(request, response);
    if (request.url == "/host.js") return send("javascript", script);
    send("html", readFileSync(`${folder}/index.html`, "utf8").replace("<head>", '<head><script src="/host.js"></script>'));
  });
  server.listen(0, "127.0.0.1").unref();
  await once(server, "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

export function launch({ webmcp = true } = {}) {
  const { binary, args } = JSON.parse(readFileSync(process.env.WASM_BINDGEN_TEST_WEBDRIVER_JSON))["goog:chromeOptions"];
  const chosen = args.filter(argument => webmcp || !argument.endsWith("WebMCP"));
  return puppeteer.launch({ executablePath: binary, args: chosen, protocolTimeout: 900_000 });
}
