// Calls a JavaScript entry's function on request after request.
"use strict";
const fs = require("fs");
const vm = require("vm");

const NAME = /[\p{ID_Start}$_][\p{ID_Continue}$]*/gu;
const STRING_OR_NUMBER = /"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g;
const BIG = "\0big";
const { parse, stringify } = JSON;
const { stdout } = process;

function main() {
  const [path, mode, name] = process.argv.splice(2);
  stdout._handle?.setBlocking?.(true); // Or what a full pipe has not taken would wait for ever.
  globalThis.require = require;
  const source = fs.readFileSync(path, "utf8");
  const found = load(source, path);
  const entry = name ? functionNamed(name) : found;
  if (!entry) {
    console.error(`the entry defines no function${name ? ` named ${name}` : ""}`);
    process.exit(1);
  }
  const call = caller(entry);
  stdout.write("\0golfkit-ready\n");
  for (const request of requests()) {
    const result = call(decode(request));
    const reply = mode === "truth" && result !== undefined ? Boolean(result) : result;
    stdout.write(`\0golfkit-return ${encode(reply)}\n`);
  }
}

// Runs the entry. Gives its last expression if that is a function, or the last it defines.
function load(source, filename) {
  const given = new Set(Object.getOwnPropertyNames(globalThis));
  const value = compile(source, filename).runInThisContext();
  // `let` and `const` leave no trace in globalThis, and `eval` leaves none in the source.
  const names = [...Object.keys(globalThis), ...(source.match(NAME) ?? [])];
  const defined = [...new Set(names)].filter((name) => !given.has(name)).map(functionNamed);
  const endOf = (each) => {
    const text = Function.prototype.toString.call(each);
    if (source.includes(text)) return source.lastIndexOf(text) + text.length;
    return text.includes("[native code]") ? -1 : 0;
  };
  const last = defined.filter(Boolean).sort((a, b) => endOf(a) - endOf(b)).at(-1);
  // A declaration has no value, so `value` may be that of an earlier statement.
  const endsInDeclaration = last && /^[\s;]*$/.test(source.slice(endOf(last)));
  return typeof value === "function" && !endsInDeclaration ? value : last;
}

function compile(source, filename) {
  try {
    return new vm.Script(source, { filename });
  } catch (error) {
    // An anonymous `function` is no statement, until it is given something to stand after.
    for (const { index } of source.matchAll(/\bfunction\b/g)) {
      try {
        return new vm.Script(`${source.slice(0, index)};0,${source.slice(index)}`, { filename });
      } catch {}
    }
    throw error;
  }
}

function functionNamed(name) {
  try {
    return vm.runInThisContext(`typeof ${name} === "function" ? ${name} : undefined`);
  } catch {
    return undefined; // A keyword.
  }
}

// Only a call can show that a function is curried, by giving another function.
function caller(entry) {
  let isCurried = false;
  return (values) => {
    if (!isCurried) {
      const result = entry(...values);
      isCurried = typeof result === "function" && values.length > 1;
      if (!isCurried) return result;
    }
    let result = entry;
    while (values.length && typeof result === "function") {
      result = result(...values.splice(0, result.length || 1));
    }
    return result;
  };
}

function* requests() {
  const chunk = Buffer.alloc(1 << 16);
  let parts = [];
  for (let size; (size = fs.readSync(3, chunk)); ) {
    let rest = chunk.subarray(0, size);
    for (let end; (end = rest.indexOf("\n")) >= 0; rest = rest.subarray(end + 1)) {
      yield Buffer.concat([...parts, rest.subarray(0, end)]).toString();
      parts = [];
    }
    parts.push(Buffer.from(rest));
  }
}

// A whole number that a Number would round arrives as a BigInt.
function decode(request) {
  if (!/\d{16}/.test(request)) return parse(request);
  const marked = request.replace(STRING_OR_NUMBER, (token) =>
    /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token))
      ? stringify({ [BIG]: token })
      : token,
  );
  return parse(marked, (key, value) => (value?.[BIG] ? BigInt(value[BIG]) : value));
}

function encode(value) {
  if (value === undefined || value === null) return "null";
  if (typeof value === "string" || value instanceof String) return stringify(value);
  if (typeof value === "function" || typeof value === "symbol") {
    throw new TypeError(`the result holds a ${typeof value}, which is not JSON`);
  }
  if (typeof value !== "object") return String(value);
  if (Symbol.iterator in value) return `[${Array.from(value, encode).join()}]`;
  const pairs = Object.entries(value).map(([key, item]) => `${stringify(key)}:${encode(item)}`);
  return `{${pairs.join()}}`;
}

main();
