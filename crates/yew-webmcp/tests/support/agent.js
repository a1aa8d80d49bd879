const host = document.modelContext;
const listed = async () => (window.shim?.list() ?? (await host.getTools())).map(tool => tool.name).sort();
const agent = async (name, input = {}) => {
  if (window.shim) return shim.call(name, input);
  const tool = (await host.getTools()).find(tool => tool.name == name);
  return host.executeTool(tool, input).catch(error => {
    if (!error.message.startsWith("Failed to parse input")) throw error;
    return host.executeTool(tool, JSON.stringify(input));
  });
};
