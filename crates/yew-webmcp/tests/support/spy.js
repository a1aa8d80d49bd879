if (!window.seen) {
  addEventListener("unhandledrejection", event => seen.rejections.push(String(event.reason)));
  console.warn = text => seen.warnings.push(text);
}
window.seen = { registered: [], listings: 0, warnings: [], rejections: [] };
const context = document.modelContext;
if (context && !context.spied && !Object.isFrozen(context)) {
  const { registerTool, getTools } = context;
  context.spied = true;
  context.registerTool = (tool, options) => (seen.registered.push(tool.name), registerTool.call(context, tool, options));
  context.getTools = options => (seen.listings++, getTools.call(context, options));
}
