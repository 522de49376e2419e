// A codec's `jsonSchema`, for each target, as ajv reads it.
import assert from "node:assert/strict";
import { test } from "node:test";
import Draft07 from "ajv";
import Draft2020 from "ajv/dist/2020.js";
import { PaymentRequestCodec, PaymentResponseCodec } from "./out/freight/index.js";
import { LinkedCodec, OrderCodec, PairCodec, RateCodec, SealedCodec, TreeCodec } from "./out/order/index.js";
import { VaultResponseCodec } from "./out/vault/index.js";

const schemaOf = (codec, target, side = "input") => codec["~standard"].jsonSchema[side]({ target });
const line = { sku: "s", count: 1 };
const VERDICTS = [
  [OrderCodec, [{ id: "a", pay: { kind: "cash" }, lines: [line] }], [{}, { id: "a", ratio: 1 }, { id: "a", pay: { kind: "card" } }, { id: "a", lines: [{ ...line, z: 1 }] }]],
  [TreeCodec, [{ kids: [{ kids: [] }] }], [{ kids: [{ kids: 1 }] }, { line }, { line: {} }]],
  [PairCodec, [["a"], ["a", line]], [[1], ["a", {}], ["a", line, 1]]],
  [LinkedCodec, [{ a: 1, b: 1 }, { b: 1, c: 1, d: 1 }], [{ a: 1 }, { a: 1, b: 1, c: 1 }]],
  [RateCodec, [{ value: null, const: { $ref: "data" } }], [{ value: 0 }, { const: {} }]],
];

for (const [target, Ajv] of [["draft-2020-12", Draft2020], ["draft-07", Draft07]]) {
  test(`${target} gives the schema's verdicts`, () => {
    for (const [codec, valid, invalid] of VERDICTS) {
      // A keyword of another draft is unknown to ajv, and so an error.
      const ajv = new Ajv({ strictTypes: false, strictTuples: false, validateFormats: false, keywords: ["x-invariants"] });
      const passes = ajv.compile(schemaOf(codec, target));
      assert.deepEqual([...valid, ...invalid].filter((value) => passes(value)), valid);
    }
  });
}

test("draft-07 has nothing beside a reference", () => {
  const { properties } = schemaOf(TreeCodec, "draft-07");
  assert.deepEqual([properties.kids.items, properties.line], [{ $ref: "#" }, { allOf: [{ $ref: "#/definitions/Line" }], maxProperties: 1 }]);
});

test("openapi-3.0 has its own words, and no references", () => {
  assert.deepEqual(schemaOf(RateCodec, "openapi-3.0").properties, {
    value: { type: "number", nullable: true, minimum: 0, exclusiveMinimum: true, example: 1.5 },
    either: { anyOf: [{ type: "array", items: {} }, { type: "string" }] },
    pay: { type: "object", required: ["kind"], properties: { kind: { enum: ["cash"] } } },
    const: { enum: [{ $ref: "data" }] },
  });
});

test("a target that is unknown, or would lose a constraint, throws", () => {
  assert.throws(() => schemaOf(OrderCodec, "draft-04"), /draft-04 is not supported/);
  assert.throws(() => schemaOf(SealedCodec, "draft-07"), /cannot express unevaluatedProperties/);
  assert.throws(() => schemaOf(PairCodec, "openapi-3.0"), /cannot express/);
  assert.throws(() => schemaOf(TreeCodec, "openapi-3.0"), /holds itself/);
});

test("a schema has its type at the top, only the definitions that it uses, and is the caller's own", () => {
  const schema = schemaOf(TreeCodec, "draft-2020-12");
  assert.deepEqual([schema.$schema, schema.type, Object.keys(schema.$defs)], ["https://json-schema.org/draft/2020-12/schema", "object", ["Line"]]);
  schema.$defs.Line.required.pop();
  assert.deepEqual(schemaOf(TreeCodec, "draft-2020-12").$defs.Line.required, ["sku", "count"]);
});

test("only a response's output lacks the writeOnly members", () => {
  for (const target of ["draft-2020-12", "draft-07", "openapi-3.0"]) {
    const has = ([codec, side]) => JSON.stringify(schemaOf(codec, target, side)).includes('"cvc"');
    assert.deepEqual([[PaymentRequestCodec, "output"], [PaymentResponseCodec, "input"], [PaymentResponseCodec, "output"]].map(has), [true, true, false]);
  }
  assert.doesNotMatch(JSON.stringify(schemaOf(VaultResponseCodec, "draft-2020-12", "output")), /"(pin|key|writeOnly)"/);
});
