// A response never carries a writeOnly member, and no error shows a value.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";
import { PaymentCodec, PaymentPageResponseCodec, PaymentResponseCodec } from "./out/freight/index.js";
import { Decimal, VaultCodec, VaultResponseCodec } from "./out/vault/index.js";

const card = '"type":"card","token":"tok_a","last4":"4242"';
const paymentWith = (method) =>
  `{"id":9007199254740993,"status":"pending","amount":{"amount":"12.50","currency":"USD"},"fee":0.30,"method":{${method}},"created_at":"2026-03-01T10:00:00.123456+01:00"}`;

function frozen(value) {
  if (Array.isArray(value) || value?.constructor === Object) Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

test("a payment is answered without its card code, and is left as it is", () => {
  const payment = frozen(PaymentCodec.decode(paymentWith(`${card},"cvc":"987"`)));
  assert.equal(PaymentResponseCodec.encode(payment), paymentWith(card));
  assert.equal(PaymentPageResponseCodec.encode({ next_cursor: null, data: [payment] }), `{"next_cursor":null,"data":[${paymentWith(card)}]}`);
  const copies = [PaymentResponseCodec.toValue(payment), PaymentResponseCodec.fromValue(payment), PaymentResponseCodec["~standard"].validate(payment).value];
  for (const copy of copies) assert.deepEqual(copy.method, JSON.parse(`{${card}}`));
  assert.equal(PaymentCodec.encode(payment), paymentWith(`${card},"cvc":"987"`));
});

test("a member is withheld wherever its type stands", () => {
  class Row {
    key = 1;
    lock = { pin: "1" };
  }
  const locks = JSON.parse('{"__proto__":{"pin":"2"},"b":{}}');
  const vault = frozen({ locks, pair: ["a", { pin: "3" }, { user: "u", code: "4" }], inner: new Row(), lock: null, other: { key: 5 } });
  assert.equal(VaultResponseCodec.encode(vault), '{"locks":{"__proto__":{},"b":{}},"pair":["a",{},{"user":"u"}],"inner":{"lock":{}},"lock":null,"other":{"key":5}}');
});

test("a union with no tag withholds by the branch that the value takes", () => {
  const proofs = frozen([{ user: "u", code: "secret", fee: new Decimal("1.50"), shop: undefined }, { shop: "s", code: "SALE" }]);
  assert.equal(VaultResponseCodec.encode({ proofs }), '{"proofs":[{"user":"u","fee":1.50},{"shop":"s","code":"SALE"}]}');
});

test("a model that is not valid keeps no secret either", () => {
  assert.equal(VaultResponseCodec.encode({ proofs: [{ user: "", code: "secret" }] }), '{"proofs":[{"user":""}]}');
  assert.equal(PaymentResponseCodec.encode({ method: { type: "crad", cvc: "987" } }), '{"method":{"type":"crad"}}');
  assert.throws(() => VaultResponseCodec.encode({ proofs: [{ user: NaN, code: "secret" }] }), { message: /^\/proofs\/0\/user: / });
  const ring = {};
  ring.inner = ring;
  assert.throws(() => VaultResponseCodec.encode(ring), { message: /holds itself/ });
});

test("a withheld member is still checked", () => {
  assert.deepEqual(VaultResponseCodec["~standard"].validate({ key: "1" }).issues, [{ message: "must be an integer", path: ["key"] }]);
});

test("no hook keeps JSON.stringify from writing a request's object", () => {
  const request = VaultCodec.decode('{"key":7}');
  assert.deepEqual([VaultResponseCodec.is(request), JSON.stringify(request)], [true, '{"key":7}']);
});

test("no error quotes a value", () => {
  const texts = ['{"lock":{"pin":x98765}}', "x98765", '{"lock":{"pin":"98765" 1}}', '{"key":98765e999}', '{"key":"98765"}', '{"slot":"98765","slots":{}}'];
  const calls = [...texts.map((text) => () => VaultCodec.decode(text)), () => new Decimal("98765x"), () => new Decimal(98765.5)];
  for (const call of calls) assert.throws(call, (error) => !inspect([error.message, error.errors], { depth: null }).includes("98765"));
  assert.throws(() => VaultCodec.decode('{"key":1 2}'), { message: /is not JSON at position 9/ });
});
