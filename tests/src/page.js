// Runs before each page's own scripts.
window.problems = [];
addEventListener("error", event => problems.push(event.message));
addEventListener("unhandledrejection", event => problems.push(String(event.reason)));
addEventListener("securitypolicyviolation", event => problems.push(event.violatedDirective));

window.registered = [];
if (document.modelContext) {
  const register = document.modelContext.registerTool.bind(document.modelContext);
  document.modelContext.registerTool = (tool, options) => (registered.push(tool.name), register(tool, options));
}

window.text = selector => document.querySelector(selector)?.textContent;
window.names = async () => (await document.modelContext.getTools()).map(tool => tool.name);
window.tool = async name => (await document.modelContext.getTools()).find(tool => tool.name == name);
window.run = (tool, input, options) => document.modelContext.executeTool(tool, input, options).then(JSON.parse);
window.call = async (name, input, options) => run(await tool(name), input, options);
window.inspector = selector => document.querySelector("webmcp-inspector")?.shadowRoot?.querySelector(selector);

window.until = async condition => {
  const deadline = Date.now() + 30_000;
  while (!(await condition())) {
    if (Date.now() > deadline) throw new Error(`gave up waiting for ${condition} in: ${document.body?.innerText}`);
    await scheduler.postTask(() => {}, { priority: "background" });
  }
};
