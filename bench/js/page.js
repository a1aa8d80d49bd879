// The benchmarks. Each returns a Markdown table.
import init, { list_and_call, shape, shapes } from "../target/site/speed.js";
import { catalogue, features, polyfill } from "./features.js";
import { bareReact, contestants, yew } from "./contestants.js";
import { check, direct, duration, growth, mount, nextTask, race, ratio, table, unmount } from "./measure.js";

const context = document.modelContext;
const labels = Object.keys(contestants);
const input = (name, count) => JSON.parse(shape(name, count));

async function mountEach(contestants, count) {
  const apps = [];
  for (const contestant of contestants) apps.push(await mount(contestant, count));
  return apps;
}

async function calls() {
  const apps = await mountEach(Object.values(contestants), 10);
  const names = apps.map(app => app.names[0]);
  const listed = await context.getTools();
  const tools = names.map(name => listed.find(tool => tool.name == name));
  const [one, hundred, many] = [1, 100, 10_000].map(count => input("valid rows", count));
  for (const tool of tools) check((await context.executeTool(tool, hundred)).includes("Product 99"), `${tool.name} does not echo`);

  const own = (rows, rounds, batch) => race(names.map(name => () => direct(name, rows)), rounds, batch);
  const shares = [await own(one, 60, 100), await own(hundred, 60, 20), await own(many, 30, 1)];
  const trip = await race(tools.map(tool => () => context.executeTool(tool, one)), 4000);
  await unmount(...apps);
  const cell = (times, base, i) => `${ratio(times[i], times[base])} (${duration(times[i])})`;
  return table(
    ["Call", "Round trip, 1 row", "Own share, 1 row", "Own share, 100 rows", "Own share, 10,000 rows"],
    labels.map((label, i) => [label, cell(trip, 0, i), ...shares.map(times => cell(times, 1, i))]),
  );
}

async function renders() {
  const count = 1000;
  const entries = [
    ["yew-webmcp", contestants["yew-webmcp"], 0],
    ["yew-webmcp, as one list", yew("list"), 0],
    ["webmcp-rs", contestants["webmcp-rs"], 0],
    ["use-webmcp-tool", contestants["use-webmcp-tool"], 1],
    ["usewebmcp", contestants.usewebmcp, 1],
  ];
  const extra = [];
  for (const [, contestant] of entries) {
    const app = await mount(contestant, 10);
    await direct(app.names[0], input("valid rows", 1));
    await context.getTools();
    extra.push(app.renders() - 1);
    await unmount(app);
  }
  const bare = [await mount(yew("bare"), count, 0), await mount(bareReact, count, 0)];
  const apps = await mountEach(entries.map(([, contestant]) => contestant), count);
  const times = await race([...bare, ...apps].map(app => app.rerender), 300);
  await unmount(...bare, ...apps);
  // One list is one component, so it has no hundred bare components to subtract.
  const added = entries.map(([label, , base], i) => (times[i + 2] - (label.endsWith("list") ? 0 : times[base])) / count);
  return table(
    ["Re-render", "Added by each unchanged tool", "Extra renders for a mount and a call"],
    entries.map(([label], i) => [label, `${ratio(added[i], Math.min(...added.slice(3)))} (${duration(added[i])})`, extra[i]]),
  );
}

async function mounting() {
  const bare = async names => {
    const apps = [await yew("bare")(names), await contestants["hand-written JS"](names)];
    return { unmount: () => Promise.all(apps.map(app => app.unmount())) };
  };
  const entries = [["bare Yew and `registerTool`", bare], ...Object.entries(contestants).slice(1).filter(([label]) => !label.includes("zod"))];
  const cycles = (count, rounds) => race(entries.map(([, contestant]) => async () => unmount(await mount(contestant, count))), rounds);
  const columns = [await cycles(200, 60), await cycles(2000, 12)];
  return table(
    ["Mount and unmount", "200 tools", "2,000 tools"],
    entries.map(([label], i) => [label, ...columns.map(times => `${ratio(times[i], times[0])} (${duration(times[i])})`)]),
  );
}

async function inputs() {
  const app = await mount(yew("shapes"), 1);
  const rows = [];
  for (const name of shapes()) {
    const sizes = [10_000, 100_000].map(count => input(name, count));
    for (const size of sizes) check((await direct("shapes", size)).includes('"ok"') != name.startsWith("refused"), name);
    rows.push(growth(name, await race(sizes.map(size => () => direct("shapes", size)), 5)));
  }
  await unmount(app);
  return table(["Own share of a call", "10,000 parts", "100,000 parts", "Growth"], rows);
}

async function openInspector(count) {
  const root = document.querySelector("webmcp-inspector").shadowRoot;
  root.querySelector(".opener").click();
  while (root.querySelector(".tab")?.textContent != `Tools (${count})`) await nextTask();
  root.querySelector(".close").click();
  while (root.querySelector(".tab")) await nextTask();
}

async function interfaces() {
  const withList = job => async count => {
    const apps = [await mount(yew("list"), count), await mount(yew("inspector"), 0)];
    const [time] = await race([() => job(count)], 12);
    await unmount(...apps);
    return time;
  };
  const form = async count => {
    const app = await mount(yew("survey"), count, 1);
    const answers = Object.fromEntries(app.names.map((name, i) => [name, i]));
    const [time] = await race([async () => check((await direct("survey", { answers })) == count, "the form")], 12);
    await unmount(app);
    return time;
  };
  const rows = [];
  for (const [label, measure] of [
    ["`use_webmcp_tools`: mount and unmount", async count => (await race([async () => unmount(await mount(yew("list"), count))], 12))[0]],
    ["Client: list, then call one", withList(async () => check(await list_and_call(), "the client"))],
    ["`getTools` alone, for comparison", withList(() => context.getTools())],
    ["Inspector: open and close", withList(openInspector)],
    ["Form: fill each field and submit", form],
  ]) {
    rows.push(growth(label, [await measure(100), await measure(1000)]));
  }
  return table(["Interface", "100 tools or fields", "1,000", "Growth"], rows);
}

await init({ module_or_path: "speed_bg.wasm" });
window.benchmarks = { calls, renders, mounting, inputs, interfaces, features, catalogue, polyfill };
