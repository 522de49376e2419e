// Converts each literal in literals.json to decimal.js and back by text, and prints what it finds.
import { readFileSync } from "node:fs";
import Big from "decimal.js";
import { Decimal, decode, encode } from "./shop/index.js";

const found = JSON.parse(readFileSync("literals.json", "utf8")).map((literal) => {
  const theirs = new Big(decode(`{"price":${literal}}`).price.toString());
  return encode({ price: new Decimal(theirs.toString()) });
});
let unconverted;
try {
  unconverted = encode({ price: new Big(1) });
} catch (refusal) {
  unconverted = refusal.errors[0].keyword;
}
console.log(JSON.stringify({ found, unconverted, isOurs: new Big(1) instanceof Decimal }));
