// Makes a Standard Schema or an ajv function answer as a port.
//
//   node adapter.mjs MARK FILE NAME [FOLDER_OF_COMPILED_FILES]

import * as modules from "node:module";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const [mark, file, name, compiled] = process.argv.splice(2);
const write = process.stdout.write.bind(process.stdout);
process.stdout.write = process.stderr.write.bind(process.stderr);

/** A function from a parsed document to `{ value }`, or to `{ message }` if it is refused. */
function checker(model) {
  if (model?.["~standard"]) {
    return async (input) => {
      const { value, issues } = await model["~standard"].validate(input);
      const place = (issue) => Array.from(issue.path ?? [], (step) => step?.key ?? step).join("/");
      if (!issues) return { value };
      return { message: Array.from(issues, (i) => `/${place(i)}: ${i.message}`).join("; ") };
    };
  }
  if (typeof model !== "function") {
    throw new Error(`${name} is neither a Standard Schema nor a function`);
  }
  return async (input) => {
    const result = await model(input);
    if (result !== false) return { value: result === true ? input : result };
    const errors = (model.errors ?? []).map((e) => `${e.instancePath || "/"}: ${e.message}`);
    return { message: errors.join("; ") };
  };
}

async function load() {
  if (compiled) modules.register("./loader.mjs", import.meta.url, { data: compiled });
  const exported = await import(pathToFileURL(file).href);
  const model = exported[name] ?? exported.default?.[name];
  if (model === undefined) {
    throw new Error(`it exports no ${name}, only: ${Object.keys(exported).join(", ")}`);
  }
  return checker(model);
}

/** As JSON.stringify, but a bigint is written in digits. Each stands as a marked string meanwhile. */
function stringify(value) {
  const marked = JSON.stringify(value, (_, inner) => (typeof inner === "bigint" ? `\ud800bigint ${inner}` : inner));
  return marked?.replace(/"\\ud800bigint (-?\d+)"/g, "$1");
}

async function answer(check, request) {
  let result;
  try {
    const decoder = new TextDecoder("utf-8", { fatal: true });
    result = await check(JSON.parse(request.text ?? decoder.decode(Buffer.from(request.base64, "base64"))));
  } catch (error) {
    result = { message: String(error) };
  }
  if ("message" in result) return { valid: false, ...result };
  try {
    return { valid: true, text: stringify(result.value) };
  } catch (error) {
    return { valid: true, text: "", message: String(error) };
  }
}

const check = await load().catch((error) => {
  console.error(String(error));
  process.exit(1);
});
for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  const reply =
    request.op === "hello"
      ? { protocol: 1, name, reports: ["text", "entries"] }
      : await answer(check, request);
  write(`\n${mark}${JSON.stringify({ id: request.id, ...reply })}\n`);
}
write("", () => process.exit(0)); // The model may have left a timer running.
