/** Finds the features that a script uses. */

import { parse } from "acorn";
import { full } from "acorn-walk";
import { entry, lacks, namesUnder } from "./support.js";

const pathsUnder = (path) => namesUnder(path).map((name) => `${path}.${name}`);
const lastName = (path) => path.split(".").at(-1);

// The game has things of its own with these names.
const OWN_NAMES = ["Navigation", "bytes", "delay", "drop", "variant"];

// A member's owner is not known from the text. So its name counts only if no old owner has one.
const MEMBERS = new Map();
for (const owner of [...pathsUnder("api"), ...pathsUnder("javascript.builtins")]) {
  if (lacks(owner)) continue;
  for (const path of pathsUnder(owner)) {
    if (!MEMBERS.has(lastName(path)) || !lacks(path)) MEMBERS.set(lastName(path), path);
  }
}

/** Calls `use(path, line)` for each, with its path in the compatibility data. */
export function readScript(source, use) {
  // Newer syntax fails to parse. The oldest iOS has all of this edition but static blocks.
  const program = parse(source, { ecmaVersion: 2022, sourceType: "module", locations: true });
  full(program, (node) => {
    for (const path of featuresOf(node)) {
      if (path && !OWN_NAMES.includes(lastName(path))) use(path, node.loc.start.line);
    }
  });
}

function featuresOf(node) {
  switch (node.type) {
    case "StaticBlock":
      return ["javascript.classes.static.initialization_blocks"];
    case "Literal":
      return /\(\?<[=!]/.test(node.regex?.pattern)
        ? ["javascript.regular_expressions.lookbehind_assertion"]
        : [];
    case "NewExpression":
      return [globalPath(node.callee.name)];
    case "CallExpression":
      return [`api.${node.callee.name}`, `api.Window.${node.callee.name}`];
    case "MemberExpression":
      return node.computed ? [] : [memberPath(node.object.name, node.property.name)];
    case "VariableDeclarator":
      return (node.id.properties ?? []).map(({ key }) => memberPath(node.init?.name, key?.name));
    default:
      return [];
  }
}

const globalPath = (name) => [`javascript.builtins.${name}`, `api.${name}`].find(entry);

function memberPath(object, name) {
  const owner = globalPath(object);
  if (owner && lacks(owner)) return owner;
  const exact = owner ? [`${owner}.${name}_static`, `${owner}.${name}`] : [];
  if (object === "navigator") exact.push(`api.Navigator.${name}`);
  return exact.find(entry) ?? MEMBERS.get(name);
}
