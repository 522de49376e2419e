// Uses decimals, bytes and long numbers as a program would, and prints what it finds.
package main

import (
	"encoding/json"
	"errors"
	"fmt"

	"port/contracts/ledger"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func outcome(value map[string]any) string {
	model, err := ledger.LedgerCodec.FromValue(value)
	var refusal *ledger.ValidationError
	if errors.As(err, &refusal) {
		return refusal.Errors[0].Keyword + " at " + refusal.Errors[0].Path
	}
	return string(must(ledger.Encode(must(model, err))))
}

func main() {
	text := `{"amount":19.99,"quote":"+1.650","seal":"","a":1e23,"b":100000000000000000000000,"c":1e-400}`
	model := must(ledger.Decode([]byte(text), ledger.WithDefaults()))
	fmt.Println(model.Amount.Add(*model.Quote), model.Fee, ledger.Decimal{}, model.Seal != nil)
	fmt.Printf("%T %T %T\n", model.Extras["a"], model.Extras["b"], model.Extras["c"])
	fmt.Println(must(ledger.LedgerCodec.ToValue(model)))

	price := must(ledger.ParseDecimal("0.10")).Mul(ledger.NewDecimal(3, 0))
	made := ledger.Ledger{Amount: &price, Quote: &price, Seal: []byte("hi"), Rate: &ledger.Decimal_{}}
	fmt.Println(string(must(json.Marshal(made))), price.Equal(ledger.NewDecimal(3, -1)))

	fmt.Println(outcome(map[string]any{"amount": price, "id": json.Number("9.007199254740993e15")}))
	fmt.Println(outcome(map[string]any{"amount": 19.99, "id": float64(1<<53 - 1), "weight": 1e22}))
	fmt.Println(outcome(map[string]any{"id": float64(1 << 53)}))
	fmt.Println(outcome(map[string]any{"a": 1e30, "amount": 1e22}))
}
