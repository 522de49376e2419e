// A codec as a Standard Schema, by itself and in react-hook-form.
import assert from "node:assert/strict";
import { test } from "node:test";
import { standardSchemaResolver } from "@hookform/resolvers/standard-schema";
import { standardSchemaResolver as olderResolver } from "older-resolvers/standard-schema";
import { createElement } from "react";
import { renderToString } from "react-dom/server";
import { useForm } from "react-hook-form";
import { DecimalText, PaymentRequestCodec } from "./out/freight/index.js";
import { OrderCodec } from "./out/order/index.js";

const issues = (value) => OrderCodec["~standard"].validate(value).issues?.map(({ path, message }) => `${path.join(".")}: ${message}`).sort();

/** Submits a form that has these values, and gives what was sent, or else its errors. */
async function submit(codec, defaultValues, resolver = standardSchemaResolver) {
  let form, outcome;
  const Form = () => {
    form = useForm({ defaultValues, resolver: resolver(codec) });
    return createElement("form", null, ...Object.keys(defaultValues).map((name) => createElement("input", form.register(name))));
  };
  renderToString(createElement(Form));
  await form.handleSubmit((sent) => (outcome = { sent }), (errors) => (outcome = { errors }))();
  return outcome;
}

test("a member that is missing or not allowed has its own issue", () => {
  assert.deepEqual(issues({ ratio: 1, lines: [{ "a/b": 1, z: 1 }], labels: { long: "" } }), [
    "id: is required",
    "labels.long: is not allowed; a name must have at most 3 characters",
    "lines.0.a/b: is not allowed",
    "lines.0.count: is required",
    "lines.0.sku: is required",
    "lines.0.z: is not allowed",
    "price: is required",
  ]);
});

test("an item's step is a number, and a key of digits is not", () => {
  const found = OrderCodec["~standard"].validate({ id: "a", labels: { 0: 1 }, sizes: ["1"] }).issues;
  assert.deepEqual(found.map(({ path }) => path), [["labels", "0"], ["sizes", 0]]);
});

test("a union gives its causes", () => {
  assert.deepEqual(issues({ id: "a", pay: { kind: "card", n: "1" } }), ["pay.last4: is required", "pay.n: must be an integer"]);
  assert.deepEqual(issues({ id: "a", pay: { kind: "gold" } }), ['pay.kind: must be "card" or "cash"']);
  assert.deepEqual(issues({ id: "a", pay: { last4: "" } }), ["pay.kind: is required"]);
});

test("what JSON cannot hold hides no other error, and causes none", () => {
  const value = { price: NaN, qty: 0, at: new Date(NaN), any: [new Map(), undefined], sizes: [NaN, NaN], labels: { a: "\ud800" }, pay: { kind: "card", n: Infinity } };
  assert.deepEqual(issues(value), [
    "any.0: must be a JSON value, not Map",
    "any.1: must be a JSON value, not Undefined",
    "at: must be a valid date",
    "id: is required",
    "labels.a: holds half a surrogate pair",
    "pay.last4: is required",
    "pay.n: must be a finite number",
    "price: must be a finite number",
    "qty: must be at least 1",
    "sizes.0: must be a finite number",
    "sizes.1: must be a finite number",
  ]);
  assert.deepEqual(issues({ id: "a", pay: { kind: "card", last4: "", n: NaN } }), ["pay.n: must be a finite number"]);
  assert.deepEqual(issues(undefined), [": must be a JSON value, not Undefined"]);
  assert.deepEqual(OrderCodec.validate({ price: NaN }).map(({ keyword }) => keyword), ["required", "syntax"]);
});

test("an undefined member is absent", () => {
  assert.deepEqual(issues({ id: undefined, price: undefined }), ["id: is required"]);
  assert.deepEqual(OrderCodec["~standard"].validate({ id: "a", lines: [{ sku: "s", count: 1, z: undefined }] }), { value: { id: "a", lines: [{ sku: "s", count: 1 }] } });
});

test("issues do not stop at the codec's hundred errors, and say if they stop at all", () => {
  assert.equal(issues({ id: "a", lines: Array(300).fill({}) }).length, 600);
  const many = issues({ id: "a", any: { ["k".repeat(100_000)]: Array(10_000).fill(NaN) } });
  assert.deepEqual([many.length, many[0]], [11, ": has more errors than are listed"]);
});

for (const resolver of [standardSchemaResolver, olderResolver]) {
  const age = resolver === olderResolver ? "an older" : "the present";

  test(`with ${age} resolver, a form shows each error at its field`, async () => {
    assert.equal((await submit(OrderCodec, { price: 1 }, resolver)).errors.id.message, "is required");
    const { errors } = await submit(OrderCodec, { id: "a", price: NaN, qty: 0, lines: [{ sku: "s" }], pay: { kind: "card" } }, resolver);
    const shown = [errors.price, errors.qty, errors.lines[0].count, errors.pay.last4].map(({ message }) => message);
    assert.deepEqual(shown, ["must be a finite number", "must be at least 1", "is required", "is required"]);
  });

  test(`with ${age} resolver, a valid form sends the model`, async () => {
    const method = { type: "card", token: "tok_a", last4: "4242", cvc: "987" };
    for (const amount of ["12.50", new DecimalText("12.50")]) {
      const { sent } = await submit(PaymentRequestCodec, { amount: { amount, currency: "USD" }, method, description: undefined }, resolver);
      assert.ok(PaymentRequestCodec.is(sent));
      assert.equal(PaymentRequestCodec.encode(sent), `{"amount":{"amount":"12.50","currency":"USD"},"method":${JSON.stringify(method)}}`);
    }
  });
}

test("an invariant of the whole form stops it", async () => {
  assert.equal((await submit(OrderCodec, { id: "a", qty: 1 })).errors.root.message, "sold in pairs");
});

test("an older resolver drops an issue that has no field, and sends an empty object", async () => {
  assert.deepEqual(await submit(OrderCodec, { id: "a", qty: 1 }, olderResolver), { sent: {} });
});
