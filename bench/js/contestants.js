// Every contestant offers the same echo tool under each of `names`, ten to a component.
import { useWebMCP as useVueUse } from "@vueuse/core";
import { createElement } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { useWebMCP as useWebmcpTool } from "use-webmcp-tool";
import { useWebMCP as useMcpB } from "usewebmcp";
import { createApp } from "vue";
import { z } from "zod";
import { App, renders } from "../target/site/speed.js";

const rows = z.strictObject({
  rows: z.array(z.strictObject({ id: z.uint32(), name: z.string().max(40), price: z.number().min(0), in_stock: z.boolean() })),
});
const inputSchema = z.toJSONSchema(rows);
const echo = name => ({ name, description: "Echoes.", inputSchema, execute: async input => input });
const element = () => document.body.appendChild(document.createElement("div"));

export const yew = kind => async names => {
  const [root, before] = [element(), renders()];
  const app = await App.mount(root, kind, names);
  return { rerender: () => app.rerender(), unmount: () => app.unmount().then(() => root.remove()), renders: () => renders() - before };
};

const react = useTool => async names => {
  let round = 0;
  let rendered = 0;
  const Group = ({ start, round }) => {
    for (let i = start; i < start + 10; i++) useTool(names[i]);
    rendered++;
    return createElement("p", null, round);
  };
  const root = createRoot(element());
  const group = (_, i) => createElement(Group, { key: i, start: i * 10, round });
  const rerender = () => flushSync(() => root.render((round++, Array.from({ length: names.length / 10 }, group))));
  rerender();
  return { rerender, unmount: () => root.unmount(), renders: () => rendered };
};

const vue = async names => {
  const app = createApp({ setup: () => (names.forEach(name => useVueUse(echo(name))), () => null) });
  app.mount(element());
  return { unmount: () => app.unmount() };
};

const handWritten = async names => {
  const controllers = names.map(name => {
    const controller = new AbortController();
    document.modelContext.registerTool(echo(name), controller);
    return controller;
  });
  return { unmount: () => controllers.forEach(controller => controller.abort()) };
};

export const bareReact = react(() => {});

export const contestants = {
  "hand-written JS": handWritten,
  "yew-webmcp": yew("ours"),
  "webmcp-rs": yew("peer"),
  "use-webmcp-tool": react(name => useWebmcpTool(echo(name))),
  "use-webmcp-tool, zod": react(name => useWebmcpTool({ ...echo(name), execute: async input => rows.parse(input) })),
  usewebmcp: react(name => useMcpB(echo(name))),
  VueUse: vue,
};
