// Timing, and a record of what reaches the browser.

/** Each tool's `execute`, so that it can be timed without the browser's round trip. */
export const callbacks = new Map();
const answers = [];
const context = document.modelContext;
const register = context.registerTool.bind(context);
context.registerTool = (tool, options) => {
  callbacks.set(tool.name, tool.execute);
  answers.push(register(tool, options));
  return answers.at(-1);
};

export const nextTask = () => scheduler.postTask(() => {});
let prefix = 0;

/** Mounts `count` tools with fresh names, and waits for the browser to accept them all. */
export async function mount(contestant, count, expected = count) {
  prefix++;
  const names = Array.from({ length: count }, (_, i) => `t${prefix}_${i}`);
  const app = await contestant(names);
  while (answers.length < expected) await nextTask();
  await Promise.all(answers.splice(0));
  return { ...app, names };
}

export async function unmount(...apps) {
  for (const app of apps) await app.unmount();
  await context.getTools();
  callbacks.clear();
}

/** The median microseconds of each job. Jobs take turns in a shuffled order, after a warm-up. */
export async function race(jobs, rounds, batch = 1) {
  const times = jobs.map(() => []);
  for (let round = -Math.ceil(rounds / 4); round < rounds; round++) {
    const order = jobs.map((_, index) => [Math.random(), index]).sort(([a], [b]) => a - b);
    for (const [, index] of order) {
      const start = performance.now();
      for (let i = 0; i < batch; i++) await jobs[index]();
      if (round >= 0) times[index].push(((performance.now() - start) * 1000) / batch);
    }
    await nextTask();
  }
  return times.map(samples => samples.sort((a, b) => a - b)[samples.length >> 1]);
}

/** What the browser does with a callback: call it, and turn the result into text. */
export async function direct(name, input) {
  const result = await callbacks.get(name)(input, { signal: new AbortController().signal });
  return typeof result == "string" ? result : JSON.stringify(result);
}

export const duration = micros => (micros >= 1000 ? `${(micros / 1000).toFixed(1)} ms` : `${micros.toPrecision(3)} µs`);
export const ratio = (a, b) => `${(a / b).toFixed(2)}x`;

export function table(header, rows) {
  const line = cells => `| ${cells.join(" | ")} |`;
  return ["", line(header), `|---|${"--:|".repeat(header.length - 1)}`, ...rows.map(line)].join("\n");
}

export const growth = (label, [small, large]) => [label, duration(small), duration(large), `${(large / small).toFixed(1)}x`];

export function check(condition, problem) {
  if (!condition) throw new Error(problem);
}
