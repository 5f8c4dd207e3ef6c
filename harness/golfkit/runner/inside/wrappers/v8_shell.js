// Gives Node.js the globals of V8's own shell. As the main module, it then runs the entry.
"use strict";
const fs = require("fs");
const vm = require("vm");

const { stdout, exit } = process;
const [path, ...words] = process.argv.slice(2);
const write = (...values) => void stdout.write(values.map(String).join(" "));
const print = (...values) => write(`${values.map(String).join(" ")}\n`);
let lines;

function readline() {
  lines ??= (fs.readFileSync(0, "utf8").match(/[^\n]*\n|[^\n]+/g) ?? []).reverse();
  return lines.pop()?.replace(/\n$/, "");
}

stdout._handle?.setBlocking?.(true); // Or an error would lose what a full pipe has not taken.
console.log = print; // Node's would lay out an array, and fill in a %s.
Object.assign(globalThis, { print, write, readline, quit: exit, arguments: [] });
if (require.main === module) {
  globalThis.arguments = words;
  vm.runInThisContext(fs.readFileSync(path, "utf8"), { filename: path });
}
