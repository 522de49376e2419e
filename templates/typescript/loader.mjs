// Node's module hooks, which give each TypeScript file the code that tsc made of it. A module keeps
// its own address, so its imports resolve in its own project.

import { existsSync, readFileSync } from "node:fs";
import { join, parse, relative } from "node:path";
import { fileURLToPath } from "node:url";

let compiled;

export function initialize(folder) {
  compiled = folder;
}

/** Tries the spellings that a bundler allows, and Node does not. */
export async function resolve(specifier, context, next) {
  const source = specifier.replace(/\.([cm]?)js$/, ".$1ts");
  const endings = ["", ".ts", ".tsx", ".js", "/index.ts", "/index.js"];
  let first;
  for (const attempt of [...endings.map((ending) => specifier + ending), source]) {
    try {
      return await next(attempt, context);
    } catch (error) {
      first ??= error;
    }
  }
  throw first;
}

export async function load(url, context, next) {
  const path = url.startsWith("file:") ? fileURLToPath(url) : "";
  const module = (source) => ({ format: "module", source, shortCircuit: true });
  if (path.endsWith(".json") && context.importAttributes?.type !== "json") {
    return module(`export default JSON.parse(${JSON.stringify(readFileSync(path, "utf8").trim())})`);
  }
  const output = join(compiled, relative(parse(path).root, path).replace(/\.(m?)tsx?$/, ".$1js"));
  const isCompiled = /\.m?tsx?$/.test(path) && existsSync(output);
  return isCompiled ? module(readFileSync(output, "utf8")) : next(url, context);
}
