"""A program that was written against the first release's output."""

import order
import pets
import span

text = '{"id":1,"note":null,"price":2.5,"pay":{"by":"card","last4":"1234"},"other":[1]}'
paid = order.decode(text)
assert isinstance(paid.pay, order.OrderPayCard) and paid.note is None
assert order.decode('{"id":1}', defaults=True).box == order.Box(walls=4)
print(order.encode(order.Order(id=2**60, size=order.OrderSize.SMALL, extras=paid.extras)))
print(*(f"{e.keyword} {e.id}" for e in order.validate(order.Order(id=1, note="x"))))

cat = pets.PetCodec.decode('{"kind":"Cat","id":"not a uuid","lives":9}')
assert isinstance(cat, pets.Cat) and cat.lives is pets.CatLives.ALL
assert cat.birthday is pets.UNSET
print(pets.PetCodec.encode(pets.Dog(kind="Dog", id="d", tricks=[pets.DogTrick(name="sit")])))
assert type(pets.AnimalCodec.decode('{"kind":"Cat","id":"c"}')) is pets.Animal
assert type(pets.AnyAnimalCodec.decode('{"kind":"Cat","id":"c"}')) is pets.Cat
try:
    pets.CatCodec.from_value({"kind": "Cat"})
except pets.ValidationError as error:
    print(error.errors[0].keyword)

result = span.decide(span.decode_input('{"low":0,"high":5,"limit":1}'))
print(result.case, span.encode_output(result.output))
try:
    span.decide(span.Span(low=0, high=1))
except span.EvaluationError as error:
    print(error.code)
