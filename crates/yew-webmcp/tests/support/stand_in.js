// Hosts that cannot be run here. `old` follows measurements of Chrome 150; otherwise it is shaped by
// webmcp-types 0.2.1, which describes Chrome 160.
const tools = new Map();
const context = Object.assign(new EventTarget(), {
  waits: [],
  registerTool(tool, { signal, exposedTo = [] }) {
    signal.addEventListener("abort", () => {
      // Chrome 150 goes by the name, even when this registration was refused.
      tools.get(tool.name)?.onGone?.();
      tools.delete(tool.name);
    });
    if (exposedTo.some(origin => !origin.startsWith("https:"))) throw new DOMException("Only secure origins", "SecurityError");
    if (tools.has(tool.name)) throw new DOMException("Duplicate tool name", "InvalidStateError");
    tools.set(tool.name, { ...tool });
    return old ? undefined : Promise.resolve();
  },
  async getTools() {
    return [...tools.values()].map(tool =>
      old
        ? { name: tool.name, description: tool.description, inputSchema: JSON.stringify(tool.inputSchema), window }
        : { ...tool, annotations: null, outputSchema: tool.outputSchema ?? null, source: window },
    );
  },
  executeTool: ({ name }, input, { signal }) =>
    new Promise((resolve, reject) => {
      if (old && typeof input != "string") throw new DOMException("Failed to parse input arguments", "UnknownError");
      const tool = tools.get(name);
      if (old) tool.onGone = () => reject(new DOMException("The operation failed", "UnknownError"));
      const deliver = value => resolve(old && typeof value == "string" ? value : JSON.stringify(value));
      (old ? tool.execute(JSON.parse(input)) : tool.execute(input, { signal })).then(deliver, reject);
    }),
  execute: (name, ...parameters) => tools.get(name).execute(...parameters),
});
if (!old) {
  context.waitForToolsUntil = promise => {
    const index = context.waits.push("pending") - 1;
    promise.then(() => (context.waits[index] = [...tools.keys()].join()));
  };
}
Object.defineProperty(document, "modelContext", { value: context, configurable: true });
