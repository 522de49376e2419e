// What JSON.parse and JSON.stringify do to numbers and native values, and what the codec makes of it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Decimal, OrderCodec } from "./out/order/index.js";

/** What comes of some members by way of JSON.parse: their JSON, or the errors. */
function parsed(members) {
  try {
    return OrderCodec.encode(OrderCodec.fromValue(JSON.parse(`{${members},"id":""}`))).slice(1, -9);
  } catch (error) {
    return error.errors.map(({ path, keyword }) => `${path} ${keyword}`).join();
  }
}

test("an id that was rounded is refused, wherever it stands", () => {
  for (const id of ["9007199254740993", "10000000000000001", "1234567890123456789", "18446744073709549999"]) {
    for (const key of ["big", "total", "price", "qty", "any", "undeclared"]) assert.equal(parsed(`"${key}":${id}`), `/${key} range`);
    assert.equal(parsed(`"any":[{"a":-${id}}],"sizes":[${id}]`), "/any/0/a range,/sizes/0 range");
  }
  assert.equal(parsed('"big":9007199254740991,"any":9007199254740991'), '"big":9007199254740991,"any":9007199254740991');
  assert.equal(parsed('"ratio":1e18,"price":6.02e23'), '"ratio":1e+18,"price":6.02e+23');
});

test("a decimal keeps its cents, or is refused", () => {
  for (const whole of ["0", "19", "9999999999999", "70368744177663", "70368744177664", "900719925474099", "4503599627370497", "12345678901234567"]) {
    for (let cents = 1; cents < 100; cents += 2) {
      const total = `"total":${whole}.${String(cents).padStart(2, "0")}`;
      assert.equal(parsed(total), whole.length > 13 ? "/total range" : total);
    }
  }
  assert.equal(parsed('"total":0.1234567890123456789'), "/total range");
});

test("a model's own large double is valid, and comes back from toValue", () => {
  const order = OrderCodec.decode('{"id":"","price":1e18,"total":0.30000000000000004}');
  assert.deepEqual([OrderCodec.is(order), OrderCodec.validate(order)], [true, []]);
  assert.equal(OrderCodec.encode(OrderCodec.fromValue(OrderCodec.toValue(order))), '{"id":"","price":1e+18,"total":0.30000000000000004}');
});

test("nothing shows that JSON.parse rounded these", () => {
  assert.equal(parsed('"total":2.500000000000000000001'), '"total":2.5');
  assert.equal(parsed('"qty":2.000000000000000000001'), '"qty":2');
  assert.equal(parsed('"price":90071992547409.93'), '"price":90071992547409.94');
  assert.equal(parsed('"any":100000000000000000000000000001'), '"any":1e+29');
});

test("JSON.parse judges the syntax", () => {
  const text = '\ufeff{"id":"a"}';
  assert.deepEqual(OrderCodec.decode(text), { id: "a" });
  assert.throws(() => JSON.parse(text), SyntaxError);
});

test("JSON.stringify of a decoded value is right, or throws", () => {
  const text = '{"id":"a","at":"2026-03-01t10:00:00.123456789+01:00","blob":"+/8A","total":19.99}';
  const order = OrderCodec.decode(text);
  assert.equal(JSON.stringify({ orders: [order] }), `{"orders":[${text}]}`);
  order.at.setTime(0);
  order.blob[2] = 1;
  assert.equal(JSON.stringify([order.at, order.blob]), '["1970-01-01T00:00:00.000Z","+/8B"]');
  order.at.setTime(NaN);
  assert.throws(() => JSON.stringify(order), RangeError);
  assert.throws(() => OrderCodec.encode(order), { message: "/at: must be a valid date [type]" });
  assert.throws(() => JSON.stringify(OrderCodec.decode('{"id":"a","big":1}')), TypeError);
  const long = new Decimal("12345678901234567.89");
  if (JSON.rawJSON) assert.equal(JSON.stringify(long), "12345678901234567.89");
  else assert.throws(() => JSON.stringify(long), TypeError);
});

test("no hook reaches JSON.stringify of the values that a program makes", () => {
  const made = { id: "a", blob: Uint8Array.of(65) };
  assert.equal(JSON.stringify([made.blob, new Date(NaN), NaN]), '[{"0":65},null,null]');
  for (const right of [OrderCodec.toValue(made), OrderCodec.fromValue(made)]) assert.equal(JSON.stringify(right), '{"id":"a","blob":"QQ=="}');
});
