// Answers `roundtrip` through one bridge, in one place: node port.mjs BRIDGE PLACE.
// Where the bridge fails loudly on a value that it cannot carry, the reply is `unsupported`, with a name for why.
import { readFileSync } from "node:fs";

const [bridge, place] = process.argv.slice(2);
const { contracts } = JSON.parse(readFileSync(new URL("contracts.json", import.meta.url), "utf8"));

class Envelope {
  constructor(item) {
    this.trace = "t";
    this.item = item;
  }
}

const { before, after, wrap, unwrap } = {
  alone: { before: "", after: "", wrap: (x) => x, unwrap: (x) => x },
  nested: { before: '{"trace":"t","item":', after: "}", wrap: (x) => new Envelope(x), unwrap: (x) => x.item },
  mapped: { before: '{"a":', after: "}", wrap: (x) => ({ a: x }), unwrap: (x) => x.a },
}[place];

function stringified(value) {
  try {
    const text = JSON.stringify(wrap(value));
    return { valid: true, text: text.slice(before.length, text.length - after.length) };
  } catch (error) {
    if (error instanceof TypeError && /BigInt|would round/.test(error.message)) return { unsupported: "stringify throws" };
    throw error;
  }
}

/** The model or the refusal that a call gives. */
function outcome(read) {
  try {
    return { model: read() };
  } catch (error) {
    if (error.name !== "ValidationError") throw error;
    const isDoubt = error.errors.some(({ keyword, message }) => keyword === "range" && message.includes("may have been rounded"));
    return { refusal: isDoubt ? { unsupported: "may have been rounded" } : { valid: false, errors: error.errors, truncated: error.truncated || undefined } };
  }
}

const pointer = (steps) => steps.map((step) => `/${String(step).replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
const leaves = (error) => error.causes?.flatMap(leaves) ?? [error];

/** An error about an object's members belongs at one of them, and any other at its own path. */
function isShownBy(error, { path }) {
  if (/^(required|depend|propertyNames|(additional|unevaluated)Properties)/.test(error.keyword)) {
    return pointer(path.slice(0, -1)) === error.path && error.message.includes(JSON.stringify(String(path.at(-1)).slice(0, 20)).slice(0, -1));
  }
  return pointer(path) === error.path;
}

const bridges = {
  fromValue(codec, value) {
    const { model, refusal } = outcome(() => codec.fromValue(value));
    return refusal ?? { valid: true, text: codec.encode(model) };
  },
  // Issues have no keywords. So the reply has each error that the issues show in full, and each issue that shows none.
  standard(codec, value) {
    const result = codec["~standard"].validate(value);
    if (!result.issues) return { valid: true, text: codec.encode(result.value) };
    const { refusal } = outcome(() => codec.fromValue(value, { maxErrors: Infinity }));
    if (refusal.unsupported) return refusal;
    const shown = refusal.errors.filter((error) => leaves(error).every((leaf) => result.issues.some((issue) => isShownBy(leaf, issue))));
    const all = refusal.errors.flatMap(leaves);
    const stray = refusal.truncated ? [] : result.issues.filter((issue) => !all.some((leaf) => isShownBy(leaf, issue)));
    return { ...refusal, errors: [...shown, ...stray.map(({ path }) => ({ path: pointer(path), keyword: "stray" }))] };
  },
  is(codec, value, text) {
    const { model, refusal } = outcome(() => codec.decode(text));
    if (refusal) return codec.is(value) ? { valid: true, text } : refusal;
    return codec.is(model) ? { valid: true, text: codec.encode(model) } : { valid: false, errors: [] };
  },
  toValue(codec, _, text) {
    const { model, refusal } = outcome(() => codec.decode(text));
    if (refusal) return refusal;
    const plain = codec.toValue(model);
    const again = outcome(() => codec.fromValue(plain));
    if (again.refusal) return { valid: false, errors: [] };
    // A bigint or a long Decimal makes JSON.stringify throw, and then only the way back can be tested.
    const reply = stringified(plain);
    return reply.unsupported ? { valid: true, text: codec.encode(again.model) } : reply;
  },
  stringify(codec, _, text) {
    const { model, refusal } = outcome(() => codec.decode(text));
    return refusal ?? stringified(model);
  },
};

async function answer({ op, contract, entry, text }) {
  if (op === "hello") return { protocol: 1, name: bridge, reports: ["text", "errors", "entries"] };
  const api = await import(`./out/${contract}/index.js`);
  // A package does not say which codec is the root's, but its `decode` calls that one.
  const root = () => /return (\w+)\.decode/.exec(api.decode)[1];
  const codec = api[entry === undefined ? root() : `${contracts[contract][entry]}Codec`];
  let value;
  try {
    JSON.parse(text); // Bytes that are not UTF-8 come with no text, and fail here too.
    value = unwrap(JSON.parse(before + text + after));
  } catch {
    return { valid: false, errors: [{ path: "", keyword: "syntax" }] };
  }
  return bridges[bridge](codec, value, text);
}

// Not readline, which also ends a line at U+2028 in some versions.
let partial = "";
for await (const chunk of process.stdin.setEncoding("utf8")) {
  const lines = (partial + chunk).split("\n");
  partial = lines.pop();
  for (const request of lines.map((line) => JSON.parse(line))) {
    process.stdout.write(`${JSON.stringify({ id: request.id, ...(await answer(request)) })}\n`);
  }
}
