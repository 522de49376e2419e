// A program that was written against the output of commit 53f5d32.
package main

import (
	"errors"
	"fmt"

	"port/money"
	"port/tabs"
)

func main() {
	tab, _ := tabs.TabCodec.Decode([]byte(`{"total":{"cents":5},"state":"open","table":7}`))
	tab.Total, tab.State = money.Money{Cents: tab.Total.Cents}, tabs.TabStateOpen
	text, _ := tabs.TabCodec.Encode(tab)
	fmt.Println(string(text))
	var refusal *money.ValidationError
	if _, err := money.Decode([]byte(`{"cents":-1}`)); errors.As(err, &refusal) {
		fmt.Println(refusal.Errors[0].Path, refusal.Errors[0].Keyword)
	}
}
