// A program that was written against the first release's output.
import * as order from "./order/index.js";
import * as pets from "./pets/index.js";
import * as span from "./span/index.js";

declare const console: { log(...parts: unknown[]): void };

function assert(holds: boolean): void {
  if (!holds) throw new Error("the program's assumption is wrong");
}

const text = '{"id":1,"note":null,"price":2.5,"pay":{"by":"card","last4":"1234"},"other":[1]}';
const paid: order.Order = order.decode(text, { maxBytes: 1000 });
const card: order.OrderPayCard | undefined = paid.pay?.by === "card" ? paid.pay : undefined;
assert(card?.last4 === "1234" && paid.note === null);
assert(order.decode('{"id":1}', { defaults: true }).box?.walls === 4);
console.log(order.encode({ id: 2n ** 60n, size: order.OrderSizeValues[0], other: paid["other"] }));
const [broken]: readonly order.Violation[] = order.validate({ id: 1n, note: "x" });
console.log(broken?.keyword, broken?.id);

const pet: pets.Pet = pets.PetCodec.decode('{"kind":"Cat","id":"not a uuid","lives":9}');
const cat: pets.Cat | undefined = pets.CatCodec.is(pet) ? pet : undefined;
assert(cat?.lives === 9 && cat.born === undefined);
const trick: pets.DogTrick = { name: "sit" };
console.log(pets.PetCodec.encode({ kind: "Dog", id: "d", tricks: [trick] }));
const animal: pets.Animal = pets.AnimalCodec.decode('{"kind":"Cat","id":"c"}');
assert(pets.AnimalCodec.decode(pets.AnimalCodec.encode(animal)).id === "c" && pets.CatCodec.is(animal));
try {
  pets.CatCodec.fromValue({ kind: "Cat" });
} catch (error) {
  if (error instanceof pets.ValidationError) console.log(error.errors[0]?.keyword);
}

const result: span.DecisionResult = span.decide(span.decodeInput('{"low":0,"high":5,"limit":1}'));
console.log(result.case, span.encodeOutput(result.output));
try {
  span.decide({ low: 0, high: 1 });
} catch (error) {
  if (error instanceof span.EvaluationError) console.log(error.code);
}
