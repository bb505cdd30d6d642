// Has @sabaki/sgf read the trees that `go test ./game/record -run ReadAsItWasWritten -trees FILE` wrote.
// Run it with FILE as its argument, in a folder in which that package is installed.

import assert from "node:assert";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const sgf = createRequire(`${process.cwd()}/`)("@sabaki/sgf");

/** @typedef {{data: Record<string, string[]>, children: Node[]}} Node */

/**
 * @param {Node} node
 * @param {number} number
 * @param {number} size
 * @returns {string[]} each node as its number, its move and its marks
 */
function outline(node, number, size) {
  const name = (/** @type {string} */ value) => (value ? value[0] + (size - sgf.parseVertex(value)[1]) : "--");
  const move = number ? node.data["WB"[number % 2]][0] : "";
  const own = [`${number}.${name(move)}`, ...(node.data.TR ?? []).map(name)].join("^");
  return [own, ...node.children.flatMap((child) => outline(child, number + 1, size))];
}

const rows = readFileSync(process.argv[2], "utf8").trimEnd().split("\n");
for (const row of rows) {
  const [quoted, want] = row.split("\t");
  const [root, ...others] = sgf.parse(JSON.parse(quoted));
  assert.deepStrictEqual([outline(root, 0, Number(root.data.SZ[0])).join(" "), others], [want, []]);
}
console.log(rows.length, "trees agree");
