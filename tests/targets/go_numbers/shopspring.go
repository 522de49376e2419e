// Converts each amount to shopspring/decimal and back, and prints what both make of it.
package main

import (
	"fmt"

	"github.com/shopspring/decimal"

	"port/contracts/ledger"
)

func main() {
	for _, text := range []string{"19.99", "1.50", "-12345678901234567890.123456789", "1E+3", "+007.5"} {
		model, err := ledger.Decode([]byte(`{"quote":"` + text + `"}`))
		if err != nil {
			panic(err)
		}
		theirs := decimal.RequireFromString(model.Quote.String())
		// Their String drops the zeros at the end.
		back, err := ledger.ParseDecimal(theirs.StringFixed(max(-theirs.Exponent(), 0)))
		fmt.Println(back, back.Equal(*model.Quote), err)
	}
}
