// Uses a generated package as its vendor would. It prints "ok" if all is as documented.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"sync"

	"port/order"
)

func expect(got any, want string) {
	if text := fmt.Sprint(got); text != want {
		panic(fmt.Sprintf("got %s, want %s", text, want))
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func fault(_ any, err error) order.Violation {
	var refusal *order.ValidationError
	if !errors.As(err, &refusal) || len(refusal.Errors) != 1 {
		panic(fmt.Sprint("want one violation, got ", err))
	}
	return refusal.Errors[0]
}

func main() {
	buffer := []byte(`{"id": 9007199254740993, "other": ["text"]}`)
	plain := must(order.Decode(buffer))
	clear(buffer)
	expect([]any{plain.ID, plain.Extras, plain.Note.Present}, "[9007199254740993 map[other:[text]] false]")

	filled := must(order.Decode([]byte(`{"id": 1}`), order.WithDefaults()))
	expect([]any{*filled.Note.Value, filled.Size, *filled.Box.Walls}, "[none <nil> 4]")

	card := &order.OrderPay{Card: &order.OrderPayCard{Last4: "1234"}}
	paid := order.Order{ID: 1, Price: order.Ptr(math.Pow(2, 53)), Note: order.Some[*string](nil), Pay: card}
	text := `{"id":1,"price":9.007199254740992e+15,"note":null,"pay":{"by":"card","last4":"1234"}}`
	expect(string(must(order.Encode(paid))), text)
	expect(string(must(json.Marshal(paid))), text)
	expect(order.Validate(paid), "<nil>")
	expect(fault(nil, order.Validate(order.Order{Note: order.Some(order.Ptr("x"))})).ID, "priced")
	card.Card.Last4 = "1"
	expect(fault(nil, order.Validate(paid)).Message, "breaks the option for its tag; /last4 must have at least 4 characters")

	expect(fault(order.Encode(order.Order{Price: order.Ptr(math.NaN())})).Keyword, "syntax")
	expect(fault(order.Encode(order.Order{Pay: &order.OrderPay{}})).Keyword, "type")
	expect(fault(order.Decode([]byte(`{"id": 1}`), order.WithMaxBytes(8))).Keyword, "limit")
	_, cut := order.Decode([]byte(`{"id": "a", "price": -1}`), order.WithMaxErrors(1))
	expect(cut, "/id: must be an integer [type] (truncated)")
	expect(fault(order.BoxCodec.FromValue(map[string]string{"walls": "4"})).Path, "/walls")
	expect(must(order.BoxCodec.ToValue(must(order.BoxCodec.FromValue(map[string]any{"walls": json.Number("3.0")})))), "map[walls:3]")
	var holder struct{ Box order.Box }
	expect(fault(nil, json.Unmarshal([]byte(`{"Box": {"lid": 1}}`), &holder)).Keyword, "additionalProperties")

	var group sync.WaitGroup
	for worker := 0; worker < 8; worker++ {
		group.Add(1)
		go func() {
			defer group.Done()
			own := fmt.Sprintf(`{"id":%d,"worker":"\"%d"}`, worker, worker)
			for round := 0; round < 200; round++ {
				expect(string(must(order.Encode(must(order.Decode([]byte(own)))))), own)
				expect(fault(order.Decode([]byte(`{}`))).Keyword, "required")
			}
		}()
	}
	group.Wait()
	fmt.Println("ok")
}
