// A program that was written against the first release's output.
package main

import (
	"encoding/json"
	"errors"
	"fmt"

	"port/order"
	"port/pets"
	"port/span"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func assert(holds bool) {
	if !holds {
		panic("the program's assumption is wrong")
	}
}

func main() {
	text := `{"id":1,"note":null,"price":2.5,"pay":{"by":"card","last4":"1234"},"other":[1]}`
	paid := must(order.Decode([]byte(text), order.WithMaxBytes(1000)))
	var card *order.OrderPayCard = paid.Pay.Card
	assert(card.Last4 == "1234" && paid.Note.Present && paid.Note.Value == nil)
	assert(*must(order.Decode([]byte(`{"id":1}`), order.WithDefaults())).Box.Walls == 4)
	small := order.Order{ID: 1 << 60, Size: order.Ptr(order.OrderSizeSmall), Extras: paid.Extras}
	fmt.Println(string(must(order.Encode(small))))
	var broken *order.ValidationError
	assert(errors.As(order.Validate(order.Order{Note: order.Some(order.Ptr("x"))}), &broken))
	fmt.Println(broken.Errors[0].Keyword, broken.Errors[0].ID)

	var pet pets.Pet
	assert(json.Unmarshal([]byte(`{"kind":"Cat","id":"not a uuid","lives":9}`), &pet) == nil)
	var cat *pets.Cat = pet.Cat
	assert(*cat.Lives == pets.CatLivesAll && !cat.Birthday.Present)
	dog := &pets.Dog{Kind: "Dog", ID: "d", Tricks: []pets.DogTrick{{Name: pets.Ptr("sit")}}}
	fmt.Println(string(must(json.Marshal(pets.Pet{Dog: dog}))))
	var animal pets.Animal = must(pets.AnimalCodec.Decode([]byte(`{"kind":"Cat","id":"c"}`)))
	assert(must(pets.AnimalCodec.Decode(must(json.Marshal(animal)))).ID == "c")
	var refusal *pets.ValidationError
	_, err := pets.CatCodec.FromValue(map[string]pets.JSONValue{"kind": "Cat"})
	assert(errors.As(err, &refusal))
	fmt.Println(refusal.Errors[0].Keyword)

	result := must(span.Decide(must(span.DecodeInput([]byte(`{"low":0,"high":5,"limit":1}`)))))
	fmt.Println(result.Case, string(must(span.EncodeOutput(result.Output))))
	var failure *span.EvaluationError
	_, err = span.Decide(span.Span{Low: 0, High: 1})
	assert(errors.As(err, &failure))
	fmt.Println(failure.Code)
}
