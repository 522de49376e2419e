// Times generated TypeScript and its peers on plan.json. It prints the results as JSON.
import { readFileSync } from "node:fs";
import Ajv from "ajv";
import Ajv4 from "ajv-draft-04";
import Ajv2020 from "ajv/dist/2020.js";

const [ROUNDS, ROUND_SECONDS, MAX_SECONDS] = [80, 0.002, 3];
const read = (path) => JSON.parse(readFileSync(path, "utf8"));
const accepts = (decode) => (text) => {
  try {
    decode(text);
    return true;
  } catch {
    return false;
  }
};

function ajv(schema) {
  const Draft = schema.$schema.includes("04") ? Ajv4 : schema.$schema.includes("2020") ? Ajv2020 : Ajv;
  const validate = new Draft({ strict: false, validateFormats: false, logger: false }).compile(schema);
  return (text) => {
    const value = JSON.parse(text);
    if (!validate(value)) throw new Error(validate.errors[0].message);
    return value;
  };
}

function race(entrants) {
  const once = ([action, inputs], repeats) => {
    const start = performance.now();
    for (let i = 0; i < repeats; i++) for (const input of inputs) globalThis.sink = action(input);
    return (performance.now() - start) / 1000 / repeats;
  };
  const best = Object.fromEntries(Object.entries(entrants).map(([name, entrant]) => [name, once(entrant, 1)]));
  const rounds = Math.max(5, Math.min(ROUNDS, MAX_SECONDS / Object.values(best).reduce((a, b) => a + b)));
  for (let round = 0; round < rounds; round++) {
    for (const [name, entrant] of Object.entries(entrants)) {
      best[name] = Math.min(best[name], once(entrant, Math.ceil(ROUND_SECONDS / best[name])));
    }
  }
  return best;
}

/** What the results keep alive: V8 has no count of what was allocated on the way. */
function retained(action, inputs) {
  const batch = Array(Math.ceil(1e6 / inputs.join("").length)).fill(inputs).flat();
  globalThis.sink = undefined;
  gc();
  const before = process.memoryUsage().heapUsed;
  globalThis.sink = batch.map((input) => action(input));
  gc();
  return (process.memoryUsage().heapUsed - before) / batch.length;
}

const plan = read("plan.json");
const results = {};
for (const { name, schema, valid, invalid, spoiled } of plan.workloads) {
  const ours = await import(`./${name.split("/")[0]}/index.js`);
  if ([...invalid, ...spoiled].some(accepts(ours.decode))) throw new Error(`${name}: a wrong verdict`);
  const entrants = {};
  const memory = {};
  if (valid.length > 0) {
    entrants.decode = [ours.decode, valid];
    entrants.encode = [ours.encode, valid.map((text) => ours.decode(text))];
    entrants["JSON.parse"] = [JSON.parse, valid];
    memory.memory = retained(ours.decode, valid);
  }
  if (spoiled.length > 0) entrants.refuse = [accepts(ours.decode), spoiled];
  if (plan.peers) {
    entrants["JSON.stringify"] = [JSON.stringify, valid.map((text) => JSON.parse(text))];
    memory["memory JSON.parse"] = retained(JSON.parse, valid);
    const decode = accepts(ajv)(read(schema)) && ajv(read(schema));
    if (decode && valid.every(accepts(decode)) && !invalid.some(accepts(decode))) {
      entrants.ajv = [decode, valid];
      if (spoiled.length > 0 && !spoiled.some(accepts(decode))) entrants["refuse ajv"] = [accepts(decode), spoiled];
    }
  }
  results[name] = { ...race(entrants), ...memory };
}
console.log(JSON.stringify(results));
