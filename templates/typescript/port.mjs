// Serves the compiled packages in out/ over the port protocol.
import { readFileSync } from "node:fs";
import { exchange } from "./port-http.mjs";

const listing = JSON.parse(readFileSync(new URL("contracts.json", import.meta.url), "utf8"));
const unsupported = new Map(Object.entries(listing.unsupported));
const contracts = new Map(Object.entries(listing.contracts));
const withHttp = new Set(JSON.parse(readFileSync(new URL("http.json", import.meta.url), "utf8")));
const reports = ["text", "errors", "decision", "entries", ...(withHttp.size > 0 ? ["http"] : [])];
const loaded = new Map();

/** The members of a reply, as JSON text: a decision's output may hold numbers that JSON.parse would round. */
const members = (reply) => JSON.stringify(reply).slice(1, -1);

async function answer(request) {
  const { op, contract, entry, text, base64 } = request;
  if (op === "hello") return members({ protocol: 1, name: "typescript", reports });
  if (!["roundtrip", "decide", "send", "receive"].includes(op)) return members({ unsupported: `unknown op ${op}` });
  if (!contracts.has(contract)) return members({ unsupported: unsupported.get(contract) ?? `unknown contract ${contract}` });
  if (op === "send" || op === "receive") {
    if (!withHttp.has(contract)) return members({ unsupported: `${contract} was generated without http` });
    return members(exchange(request, await import(`./out/${contract}/wire.js`)));
  }
  if (typeof (base64 ?? text) !== "string") return members({ unsupported: "the request has no text or base64" });
  if (!loaded.has(contract)) loaded.set(contract, await import(`./out/${contract}/index.js`));
  const api = loaded.get(contract);
  const types = contracts.get(contract);
  if (entry !== undefined && (op === "decide" || !Object.hasOwn(types, entry))) {
    return members({ unsupported: `no op ${op} for the entry ${entry} of ${contract}` });
  }
  const codec = entry === undefined ? api : api[`${types[entry]}Codec`];
  if (!codec.decode) return members({ unsupported: `${contract} has no root, so a request needs an entry` });
  if (op === "decide" && !api.decide) return members({ unsupported: `${contract} has no decision` });
  const document = base64 === undefined ? text : Buffer.from(base64, "base64");
  let model;
  try {
    model = op === "roundtrip" ? codec.decode(document) : api.decodeInput(document);
  } catch (error) {
    if (error instanceof api.ValidationError) return members({ valid: false, errors: error.errors, truncated: error.truncated || undefined });
    throw error;
  }
  if (op === "roundtrip") return members({ valid: true, text: codec.encode(model) });
  try {
    const result = api.decide(model);
    return `"valid":true,"decision":{"case":${JSON.stringify(result.case)},"output":${api.encodeOutput(result.output)}}`;
  } catch (error) {
    if (error instanceof api.EvaluationError) return members({ valid: true, decision: { error: error.code } });
    throw error;
  }
}

async function serve(line) {
  if (!line.trim()) return;
  let request;
  try {
    request = JSON.parse(line);
  } catch {
    request = null;
  }
  const reply = request ? await answer(request) : members({ unsupported: "the request is not a JSON object" });
  process.stdout.write(`{"id":${JSON.stringify(request?.id ?? null)},${reply}}\n`);
}

// Not readline, which also ends a line at U+2028 in some versions.
let partial = "";
for await (const chunk of process.stdin.setEncoding("utf8")) {
  const lines = chunk.split("\n");
  lines[0] = partial + lines[0];
  partial = lines.pop();
  for (const line of lines) await serve(line);
}
await serve(partial);
