// What each optional part of a call costs, on an input and on one ten times its size.
import { limit_listed_tools, shape } from "../target/site/speed.js";
import { contestants, yew } from "./contestants.js";
import { check, direct, duration, growth, mount, nextTask, race, ratio, table, unmount } from "./measure.js";

const inputs = () => [100, 1000].map(count => JSON.parse(shape("valid rows", count)));
const header = first => [first, "Small", "Ten times", "Growth"];

async function timeEchoes(...calls) {
  for (const call of calls) check((await call(inputs()[0])).includes("Product 99"), "it does not echo");
  const times = await race(calls.flatMap(call => inputs().map(input => () => call(input))), 60, 5);
  return calls.map((_, index) => times.slice(2 * index, 2 * index + 2));
}

async function choices(count) {
  const app = await mount(yew("choices"), count, 1);
  const call = async () => check((await direct("assign", { assignee: app.names.at(-1) })) == app.names.at(-1), "choices");
  const times = await race([call, app.rerender], 60, 5);
  await unmount(app);
  return times;
}

/** From sending a message until an answer of `count` chunks is on the page. */
async function stream(count) {
  const event = (delta, finish_reason) => `data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`;
  const encode = text => new TextEncoder().encode(text);
  const [word, end] = [encode(event({ content: "word " })), encode(`${event({ content: "END" }, "stop")}data: [DONE]\n\n`)];
  window.fetch = async () => {
    let sent = 0;
    const pull = body => (sent++ < count ? body.enqueue(word.slice()) : (body.enqueue(end.slice()), body.close()));
    return new Response(new ReadableStream({ pull }), { headers: { "content-type": "text/event-stream" } });
  };
  const app = await mount(yew("assistant"), 0);
  const part = name => document.querySelector(`.webmcp-assistant-${name}`);
  const converse = async () => {
    part("input").value = "Hello";
    part("input").dispatchEvent(new InputEvent("input", { bubbles: true }));
    await nextTask();
    part("form").requestSubmit();
    while (part("stop") || !part("model")?.textContent.endsWith("END")) await nextTask();
    part("clear").click();
    while (part("model")) await nextTask();
  };
  const [time] = await race([converse], 8);
  await unmount(app);
  return time;
}

export async function features() {
  const app = await mount(yew("ours"), 10);
  const echo = input => direct(app.names[0], input);
  const [plain] = await timeEchoes(echo);
  const policies = await mount(yew("interceptors"), 0);
  const [intercepted] = await timeEchoes(echo);
  await unmount(app, policies);
  const [few, many] = [await choices(1000), await choices(10_000)];
  return table(header("Own share"), [
    growth("A plain call, 100 rows", plain),
    growth("Through three interceptors, 100 rows", intercepted),
    growth("A call with 1,000 choices", [few[0], many[0]]),
    growth("A render with 1,000 choices", [few[1], many[1]]),
    growth("The assistant, a stream of 1,000 chunks", [await stream(1000), await stream(10_000)]),
  ]);
}

export async function catalogue() {
  limit_listed_tools(3);
  const [name] = (await mount(yew("ours"), 10, 3)).names;
  const [listed, through] = await timeEchoes(input => direct(name, input), input => direct("call_tool", { name, arguments: input }));
  return table(header("In a fixed catalogue"), [growth("A listed tool, 100 rows", listed), growth("Through `call_tool`, 100 rows", through)]);
}

export async function polyfill() {
  const labels = ["hand-written JS", "yew-webmcp", "webmcp-rs"];
  const names = [];
  for (const label of labels) names.push((await mount(contestants[label], 10)).names[0]);
  const listed = await document.modelContext.getTools();
  const tools = names.map(name => listed.find(tool => tool.name == name));
  const times = await timeEchoes(...tools.map(tool => input => document.modelContext.executeTool(tool, input)));
  return table(
    ["Round trip on the W3C's polyfill", "100 rows", "1,000 rows"],
    labels.map((label, index) => [label, ...times[index].map((time, size) => `${ratio(time, times[0][size])} (${duration(time)})`)]),
  );
}
