// Uses a generated package as its vendor would. It prints "ok" if all is as documented.
import * as order from "./order/index.js";

declare const console: { log(text: string): void };

function expect(got: unknown, want: string): void {
  if (String(got) !== want) throw new Error(`got ${String(got)}, want ${want}`);
}

function faults(action: () => unknown): string[] {
  try {
    action();
  } catch (error) {
    if (error instanceof order.ValidationError) return error.errors.map((e) => `${e.path}:${e.keyword}`);
  }
  return [];
}

const plain = order.decode('{"id": 9007199254740993, "other": [1]}');
expect([typeof plain.id, plain.id, plain["other"], "note" in plain], "bigint,9007199254740993,1,false");

const filled = order.decode('{"id": 1}', { defaults: true });
expect([filled.note, "size" in filled, filled.box?.walls], "none,false,4");

const paid: order.Order = { id: 1n, price: 2 ** 53, note: null, pay: { by: "card", last4: "1234" } };
expect(order.encode(paid), '{"id":1,"price":9.007199254740992e+15,"note":null,"pay":{"by":"card","last4":"1234"}}');
expect(order.validate(paid).length, "0");
const last4: string = paid.pay?.by === "card" ? paid.pay.last4 : "narrowing failed";
expect([last4, order.OrderSizeValues], "1234,small,large");
expect(order.validate({ id: 1n, note: "x" })[0]?.id, "priced");
expect(
  order.validate({ id: 1n, pay: { by: "card", last4: "1" } })[0]?.message,
  "breaks the option for its tag; /last4 must have at least 4 characters",
);

expect(faults(() => order.encode({ id: 1n, price: NaN })), "/price:syntax");
expect(faults(() => order.encode({ id: 1n, when: new Date() })), "/when:type");
expect(faults(() => order.decode('{"id": 1, "é": 1}', { maxBytes: 17 })), ":limit");
try {
  expect(order.decode('{"id": "a", "price": -1}', { maxErrors: 1 }), "a refusal");
} catch (error) {
  expect(error instanceof order.ValidationError && [error.truncated, error.message], "true,/id: must be an integer [type] (truncated)");
}
expect(faults(() => order.BoxCodec.fromValue({ walls: "4" })), "/walls:type");
expect([order.OrderCodec.is({ id: 1n }), order.OrderCodec.is({ id: 1 }), order.BoxCodec.is(null)], "true,false,false");
expect(order.BoxCodec["~standard"].validate({ walls: 0.5 }).issues?.[0]?.path, "walls");
console.log("ok");
