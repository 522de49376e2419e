package use

import (
	"encoding/json"
	"fmt"
	"testing"

	"port/contracts/order"
	"port/contracts/vault"
)

const uuid = `"123E4567-e89b-12d3-a456-426614174000"`

type noted struct {
	Note Maybe[*string] `json:"note"`
}

func TestMaybeIsItsValue(t *testing.T) {
	keeps[noted](t, `{"note":"x"}`, `{"note":null}`)
	keeps[Maybe[any]](t, `null`, `[18446744073709551617,9007199254740993]`)
	keeps[Maybe[map[string]any]](t, `null`, `{"id":9007199254740993}`)
	keeps[Maybe[vault.Cards]](t, `null`, `[]`)
	refuses[Maybe[*order.Status]](t, "enum", `"junk"`)
	refuses[Maybe[string]](t, "type", `null`)
	same(t, json.Unmarshal([]byte(`{"note":{"Value":"x","Present":true}}`), new(noted)) != nil, true)
}

func TestAnAbsentMaybeIsNeverNull(t *testing.T) {
	_, err := json.Marshal(noted{})
	fails(t, err, "type")
	unmarked := Maybe[*string]{Value: order.Ptr("x")}
	_, err = json.Marshal(unmarked)
	fails(t, err, "type")
	same(t, unmarked.IsZero(), false)
}

func TestNativeTypesAreTheirText(t *testing.T) {
	keeps[order.DateTime](t, `"2026-03-01t10:00:00.120+05:30"`, `"1998-12-31T15:59:60.123-08:00"`)
	refuses[order.DateTime](t, "format", `"junk"`, `""`, `"2026-03-01T1:00:00.0Z"`, `"2026-03-01T10:00:00,5Z"`,
		`"2026-03-01T10:00:00+24:00"`, `"2026-03-01T10:00:00+01:60"`, `"2026-03-01T10:00:60Z"`, `"1998-12-31T23:59:605Z"`)
	keeps[order.Date](t, `"2024-02-29"`)
	refuses[order.Date](t, "format", `"junk"`, `"2026-02-29"`, `"2026-3-1"`)
	keeps[order.UUID](t, uuid)
	refuses[order.UUID](t, "format", `"junk"`, `""`, `"123e4567-e89b-12d3-a456-42661417400g"`)
	keeps[vault.Decimal](t, `1.50`, `"+007.5"`, `-0.00`, `12345678901234567890.10`)
	refuses[vault.Decimal](t, "format", `"junk"`, `"1e00001"`)
	refuses[vault.Decimal](t, "range", `1e400`)
	for _, refuse := range []func(*testing.T, string, ...string){
		refuses[order.DateTime], refuses[order.Date], refuses[order.UUID], refuses[vault.Decimal],
	} {
		refuse(t, "type", `null`, `true`, `{}`)
	}
	keeps[*order.DateTime](t, `null`)
}

func TestNamedTypesAreChecked(t *testing.T) {
	keeps[[]order.Qty](t, `[1]`)
	refuses[[]*order.Qty](t, "minimum", `[0]`)
	refuses[order.Qty](t, "type", `null`, `"1"`)
	refuses[vault.PriceSize](t, "enum", `"junk"`) // This one has no codec of its own.
	becomes[vault.AddWallet202Response](t, `[1.0]`, `[1]`)
	refuses[vault.AddWallet202Response](t, "maxItems", `[1,2]`)
	var plain []int64 = vault.AddWallet202Response{1}
	same(t, string(must(vault.AddWallet202ResponseCodec.Encode(plain))), `[1]`)
}

func TestNullIsKeptOrRefused(t *testing.T) {
	keeps[vault.Tags](t, `null`, `[]`)
	keeps[*vault.Note](t, `null`, `{}`)
	refuses[vault.Note](t, "type", `null`)
	refuses[vault.Cards](t, "type", `null`)
}

func TestKeysAreChecked(t *testing.T) {
	keeps[map[order.Status]int](t, `{"in-progress":1}`)
	refuses[map[order.Status]int](t, "enum", `{"junk":1}`)
	refuses[map[order.Sku]int](t, "pattern", `{"junk":1}`)
	refuses[map[vault.PriceSize]int](t, "enum", `{"junk":1}`)
	for _, each := range []struct {
		key     string
		keeps   func(*testing.T, ...string)
		refuses func(*testing.T, string, ...string)
	}{
		{uuid, keeps[map[order.UUID]int], refuses[map[order.UUID]int]},
		{`"2026-03-01"`, keeps[map[order.Date]int], refuses[map[order.Date]int]},
		{`"2026-03-01t10:00:00.50z"`, keeps[map[order.DateTime]int], refuses[map[order.DateTime]int]},
	} {
		each.keeps(t, "{"+each.key+":1}")
		each.refuses(t, "format", `{"junk":1}`)
	}
}

// encoding/json gives UnmarshalJSON the key "1" just as it gives the value "1", which is invalid.
func TestAnIntegerKeyWithChecksFailsLoudly(t *testing.T) {
	same(t, marshalled(map[order.Level]int{order.Level1: 1}), `{"1":1}`)
	refuses[map[order.Level]int](t, "type", `{"1":1}`, `{"3":1}`)
	keeps[map[vault.Serial]int](t, `{"9007199254740993":1}`)
}

func TestAParameterIsReadFromText(t *testing.T) {
	var qty order.Qty
	same(t, qty.UnmarshalText([]byte("5")), nil)
	fails(t, qty.UnmarshalText([]byte("0")), "minimum")
	same(t, qty, 5)
	var status order.Status
	same(t, status.UnmarshalText([]byte("open")), nil)
	fails(t, status.UnmarshalText([]byte("junk")), "enum")
	same(t, status, order.StatusOpen)
}

func TestADecimalFromAStringStaysOne(t *testing.T) {
	price := must(vault.PriceCodec.Decode([]byte(`{"text":"1.50","number":2.50}`)))
	text, number := *price.Text, *price.Number
	all := []vault.Decimal{text, number, number.Sub(text), text.Mul(number).Neg(), number.Add(number), text.Quoted(false)}
	same(t, marshalled(all), `["1.50",2.50,"1.00","-3.7500",5.00,1.50]`)
	same(t, marshalled(vault.Price{Text: &number, Number: &text}), `{"text":"2.50","number":1.50}`)
}

func TestFromValueFitsADecimalToItsField(t *testing.T) {
	plain, quoted := vault.NewDecimal(150, -2), must(vault.ParseDecimal("+02.50")).Quoted(true)
	value := map[string]any{"text": plain, "number": &quoted, "texts": []any{plain, nil, quoted}, "x": plain}
	want := `{"text":"1.50","number":2.50,"texts":["1.50",null,"+02.50"],"x":1.5}`
	same(t, marshalled(must(vault.PriceCodec.FromValue(value))), want)
	many := map[string][]vault.Decimal{"texts": make([]vault.Decimal, 5000)}
	same(t, len(must(vault.PriceCodec.FromValue(many)).Texts), 5000)
	_, err := vault.PriceCodec.FromValue(map[string]any{"text": plain, "texts": plain})
	same(t, fmt.Sprint(err), "/texts: must be an array [type]")
	_, err = vault.PriceCodec.FromValue(map[string]any{"text": 1.5})
	fails(t, err, "type")
}

func TestToValueKeepsAScale(t *testing.T) {
	for _, text := range []string{`{"number":1.50}`, `{"number":1E+3}`, `{"number":19.99}`, `{"number":-0}`} {
		same(t, marshalled(must(vault.PriceCodec.ToValue(must(vault.PriceCodec.Decode([]byte(text)))))), text)
	}
}

func TestWhatNoHookReaches(t *testing.T) {
	type embeds struct {
		order.Cash
		Trace string `json:"trace"`
	}
	same(t, marshalled(embeds{Trace: "t"}), `{"kind":"cash"}`)
	// An alias has only the checks of the type that it stands for.
	keeps[vault.Odd](t, `2`)
	keeps[vault.Amount](t, `"-1"`)
	becomes[order.JSONValue](t, `9007199254740993`, `9007199254740992`)
	becomes[vault.Seal](t, `"aGl="`, `"aGk="`)
	// No method is called for a member that is absent, or for a pointer that is given null.
	becomes[struct{ Qty order.Qty }](t, `{}`, `{"Qty":0}`)
	keeps[*order.Qty](t, `null`)
	// The text's syntax is the framework's to judge.
	const marked = "\ufeff1"
	same(t, must(order.QtyCodec.Decode([]byte(marked))), 1)
	same(t, json.Unmarshal([]byte(marked), new(order.Qty)) != nil, true)
}
