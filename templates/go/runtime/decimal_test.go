package runtime

import (
	"encoding/json"
	"math/big"
	"strings"
	"testing"
)

func ratio(text string) *big.Rat {
	value, _ := new(big.Rat).SetString(text)
	return value
}

// FuzzDecimal holds Decimal and the tape's exact checks to math/big: go test -fuzz Decimal
func FuzzDecimal(f *testing.F) {
	seeds := strings.Fields(`0 -0 -0.00 +007.5 1.50 15e-1 0.3 0.1 1E+3 -7 0.0625 1e-150 1e308
		999999999999999999 1000000000000000000 -9223372036854775808 18446744073709551615
		3037000500 0.10000000000000000001 123456789012.345 70000000000000000007e-1 1e-400`)
	for _, a := range seeds {
		for _, b := range seeds {
			f.Add(a, b)
		}
	}
	f.Fuzz(func(t *testing.T, left, right string) {
		a, badLeft := ParseDecimal(left)
		b, badRight := ParseDecimal(right)
		if badLeft != nil || badRight != nil {
			return
		}
		x, y := ratio(left), ratio(right)
		for sign, pair := range map[string][2]*big.Rat{
			"+": {ratio(a.Add(b).String()), new(big.Rat).Add(x, y)},
			"-": {ratio(a.Sub(b).String()), new(big.Rat).Sub(x, y)},
			"*": {ratio(a.Mul(b).String()), new(big.Rat).Mul(x, y)},
		} {
			if pair[0].Cmp(pair[1]) != 0 {
				t.Errorf("%s %s %s is not %s", left, sign, right, pair[0])
			}
		}
		order := x.Cmp(y)
		if a.Cmp(b) != order || compareTexts(left, right) != order || (decimalKey(a) == decimalKey(b)) != (order == 0) {
			t.Errorf("the order of %s and %s should be %d", left, right, order)
		}
		if nearest, _ := x.Float64(); a.Float64() != nearest || a.String() != left {
			t.Errorf("%s is %v as a float64, and %s as text", left, a.Float64(), a)
		}
		scanned := new(tape)
		if scanned.scan("["+left+","+right+"]") != nil {
			return
		}
		if scanned.is(1, kindInteger) != x.IsInt() || scanned.isUnique(0) != (order != 0) || readDecimal(scanned, 1).String() != left {
			t.Errorf("the tape misreads %s beside %s", left, right)
		}
		if y.Sign() > 0 && scanned.isMultiple(1, right) != new(big.Rat).Quo(x, y).IsInt() {
			t.Errorf("the tape misjudges whether %s divides %s", right, left)
		}
	})
}

func TestParseDecimalRefusesOtherText(t *testing.T) {
	malformed := strings.Split("|-|1.|.5|1,5| 1|NaN|1e|1e+|1_0|--1|1.-5|0x10", "|")
	for _, text := range append(malformed, "1e25000", "1e-25000", "1e99999999999999999999", strings.Repeat("1", 25001)) {
		if _, err := ParseDecimal(text); err == nil {
			t.Errorf("%.30q was taken", text)
		}
	}
	if _, err := ParseDecimal("1e24999"); err != nil {
		t.Error(err)
	}
}

func TestDecimalWithEncodingJSON(t *testing.T) {
	var amounts []Decimal
	if err := json.Unmarshal([]byte(`[1.50, "+007.5", -0.00, 1E+3, 12345678901234567890.10]`), &amounts); err != nil {
		t.Fatal(err)
	}
	if text, _ := json.Marshal(amounts); string(text) != `[1.50,"+007.5",-0.00,1E+3,12345678901234567890.10]` {
		t.Errorf("wrote %s", text)
	}
	if text, _ := amounts[1].MarshalText(); string(text) != "+007.5" {
		t.Errorf("wrote %s", text)
	}
	if json.Unmarshal([]byte(`[true]`), &amounts) == nil {
		t.Error("true was taken")
	}
}
