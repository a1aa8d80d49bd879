// ChatGPT's shim as others have reported it, since it cannot be run here. With `bare`, it has only
// `registerTool`. `shim` is its agent, which looks at the list before and after each step.
const tools = new Map();
const describe = ({ name, title, description, inputSchema, annotations }) =>
  ({ name, title, description, inputSchema: JSON.stringify(inputSchema), annotations, origin });
const list = () => [...tools.values()].map(describe);
const run = async (name, input) => {
  if (!tools.has(name)) throw {};
  const requestUserInteraction = () => { throw new Error("Not supported"); };
  return JSON.stringify((await tools.get(name).execute(input, { requestUserInteraction })) ?? null);
};
const context = {
  async registerTool(tool, { signal } = {}) {
    window.seen?.registered.push(tool.name);
    if (tools.has(tool.name)) throw {};
    tools.set(tool.name, tool);
    signal?.addEventListener("abort", () => tools.delete(tool.name));
  },
};
if (!bare) {
  context.getTools = async () => (window.seen && seen.listings++, list());
  context.executeTool = ({ name }, input) => run(name, input);
}
Object.defineProperty(document, "modelContext", { value: Object.freeze(context), configurable: true });

let previous;
window.shim = {
  changes: 0,
  list() {
    const listing = JSON.stringify(list());
    if (listing != (previous ?? listing)) this.changes++;
    previous = listing;
    const bytes = new TextEncoder().encode(JSON.stringify(list().map(tool => ({ ...tool, pageUrl: location.href })))).length;
    if (this.changes > 10 || tools.size > 100 || bytes > 65536) throw new Error("WebMCP is off for this page");
    return list();
  },
  async call(name, input) {
    this.list();
    const text = await run(name, input);
    this.list();
    return text;
  },
};
