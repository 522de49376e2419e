// Uses decimals and bytes from two packages that each have a runtime. It prints "ok" if all is as documented.
import * as bank from "./bank/index.js";
import * as clash from "./clash/index.js";
import * as shop from "./shop/index.js";

declare const console: { log(text: string): void };
declare function structuredClone<T>(value: T): T;

const { Decimal, DecimalText } = shop;

function expect(got: unknown, want: string): void {
  if (String(got) !== want) throw new Error(`got ${String(got)}, want ${want}`);
}

function thrown(action: () => unknown): string {
  try {
    return `nothing, but gave ${String(action())}`;
  } catch (error) {
    if (error instanceof shop.ValidationError) return error.errors.map((e) => `${e.path}:${e.keyword}`).join();
    return (error as Error).name;
  }
}

// Arithmetic is exact, and keeps the scale.
const price = new Decimal("19.90");
expect([price.add(new Decimal("0.1")), price.subtract(20n), price.multiply(3n), price.negate().abs()], "20.00,-0.10,59.70,19.90");
expect([new Decimal(150n, -2), new Decimal(3), new Decimal(1n, 101), new Decimal("-0.0").negate()], "1.50,3,1e101,0.0");
expect(new Decimal("1e3").multiply(new Decimal("1e3")).multiply(new Decimal("0.5")), "500000");
expect([price.equals(new DecimalText("1.99e1")), price.compare(20n), price.toNumber(), `${price}`], "true,-1,19.9,19.90");
expect(["", "1.", ".5", " 1", "0x10", "NaN"].map((text) => thrown(() => new Decimal(text))), Array(6).fill("SyntaxError").join());
expect([0.1, 2 ** 53, "1e25001"].map((value) => thrown(() => new Decimal(value))), "TypeError,TypeError,RangeError");

// What would give a wrong value throws.
const loose = price as unknown as number;
const misuses = [() => loose + loose, () => price < new Decimal(3), () => loose * 2, () => Number(price), () => Object.assign(price, { exponent: 0 })];
expect(misuses.map(thrown), Array(5).fill("TypeError").join());
expect(thrown(() => structuredClone({ price })), "DataCloneError");
expect(thrown(() => shop.encode({ price: { ...price } as shop.Decimal })), "/price/valueOf:type");
const long = "12345678901234567.89";
expect(JSON.stringify([price, new DecimalText("+07.50")]), '[19.9,"+07.50"]');
expect(thrown(() => JSON.stringify(new Decimal(long))), "rawJSON" in JSON ? `nothing, but gave ${long}` : "TypeError");

// The class says whether a decimal is written as a number or as a string.
const fee = new DecimalText("+07.50");
expect(shop.encode({ price: new Decimal(fee), fee: fee.add(price) }), '{"price":7.50,"fee":"27.40"}');
// @ts-expect-error A Decimal would be written as a number.
expect(shop.validate({ fee: price })[0]?.keyword, "type");
// @ts-expect-error A DecimalText would be written as a string.
expect(shop.validate({ price: fee })[0]?.keyword, "type");

// Two packages' decimals are one type.
const paid: shop.Shop = bank.decode(`{"price":${long}0,"fee":"1.0","note":[0.10000000000000000001]}`);
expect([paid.price instanceof Decimal, paid.fee instanceof Decimal, shop.ShopCodec.is(paid)], "true,false,true");
expect(shop.encode(paid), `{"price":${long}0,"fee":"1.0","note":[0.10000000000000000001]}`);
expect([{ price: 1.5 }, { fee: "1.5" }, { blob: "QQ==" }].map((value) => shop.ShopCodec.is(value)), "false,false,false");

// Defaults keep their scale, and of a repeated member the last one counts.
expect(shop.encode(shop.decode("{}", { defaults: true })), '{"tip":0.00,"rates":[1.50,1E+3]}');
expect(shop.encode(shop.decode('{"price":1.50,"price":2,"rates":[-0,0.0000001,1e-2]}')), '{"price":2,"rates":[-0,0.0000001,1e-2]}');
expect(shop.PriceCodec.decode("1.50"), "1.50");
expect(["{1.50:1}", "[1.50.1]", "[01.50]", "[1.50 2]", "[-]"].map((text) => thrown(() => shop.decode(text))), Array(5).fill(":syntax").join());

// A parsed number past 2^53 may have been rounded, so only text, a bigint or a Decimal is trusted.
expect(thrown(() => shop.ShopCodec.fromValue({ id: 2 ** 53, price: 1e20, note: 1e20 })), "/id:range,/price:range");
expect(shop.encode(shop.ShopCodec.fromValue({ id: 2n ** 53n, price: 0.1, tip: price })), '{"id":9007199254740992,"price":0.1,"tip":19.90}');
const plain = shop.ShopCodec.toValue(shop.decode('{"price":1e20,"tip":1.50,"blob":"QQ=="}'));
expect(shop.encode(shop.ShopCodec.fromValue(plain)), '{"price":1e20,"tip":1.5,"blob":"QQ=="}');

// A JsonValue keeps every number, and can still be narrowed to an object in the usual way.
function describe(value: shop.JsonValue | undefined): string {
  return value instanceof Decimal ? `Decimal ${value}` : `${typeof value} ${String(value)}`;
}
function memberOf(value: shop.JsonValue, key: string): shop.JsonValue | undefined {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? value[key] : undefined;
}
const note = shop.decode(`{"note":{"a":1.50,"b":9007199254740993,"c":${long}}}`).note ?? null;
expect(["a", "b", "c"].map((key) => describe(memberOf(note, key))), `number 1.5,bigint 9007199254740993,Decimal ${long}`);
expect(shop.encode({ note: [price.toJsonValue(), new Decimal(long).toJsonValue()] }), `{"note":[19.9,${long}]}`);

// Bytes, of a length that takes several runs to write.
const blob = Uint8Array.from({ length: 7000 }, (_, i) => [0xfb, 0xff, 0x00][i % 3] ?? 0);
const text = `{"blob":"${"+/8A".repeat(2333)}+w=="}`;
expect([shop.encode({ blob }) === text, String(shop.decode(text).blob) === String(blob)], "true,true");
expect([JSON.stringify(shop.decode(text)) === text, shop.ShopCodec.is({ blob })], "true,true");

// A contract's own types keep their names.
const own: clash.Decimal = { value: new clash.Decimal_("1.0"), raw: { bytes: Uint8Array.of(65) } };
expect(clash.DecimalCodec.encode(own), '{"value":1.0,"raw":{"bytes":"QQ=="}}');
console.log("ok");
