// Every member that webmcp-types declares is named in the host module, or left out for a reason.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import test from "node:test";
import { isInterfaceDeclaration } from "typescript/ast";
import { API } from "typescript/sync";

const crate = "../../crates/yew-webmcp-browser/src";
const sources = [...readdirSync(`${crate}/host`).map(file => `host/${file}`), "runtime/schemas.rs"];
const rust = sources.map(file => readFileSync(`${crate}/${file}`, "utf8")).join("\n");

// Listeners are added through EventTarget, which leaves the page's own `on…` handlers alone.
const unused = ["ontoolchange", "ontoolactivated", "ontoolcancel", "addEventListener", "removeEventListener"];

function members(node, found = []) {
  if (isInterfaceDeclaration(node)) found.push(...node.members.map(member => [node.name.text, member.name.text]));
  node.forEachChild(child => void members(child, found));
  return found;
}

test("the bindings name every member of webmcp-types", () => {
  const types = readFileSync("node_modules/webmcp-types/index.d.ts", "utf8");
  using compiler = new API();
  using parsed = compiler.createSourceFile("index.d.ts", types);
  const declared = members(parsed.sourceFile);
  const isBound = name => rust.includes(`"${name}"`) || rust.includes(`js_name = ${name})`);
  assert.ok(declared.length > 35);
  assert.deepEqual(declared.filter(([, name]) => !isBound(name) && !unused.includes(name)), []);
});
