package runtime

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// @helper Decimal
// Decimal is an exact decimal number, which never changes. Its zero value is 0.
// One that was decoded or parsed is written as it came, so 1.50 stays 1.50.
// Compare two with Equal or Cmp.
type Decimal struct {
	_        [0]func() // Forbids ==, which would tell 1.5 from 1.50.
	small    int64     // the coefficient, if it has at most 18 digits
	large    *big.Int  // any other coefficient
	exponent int
	spelling string // the text that it came from, unless String gives that anyway
	quoted   bool   // whether MarshalJSON writes a string
}

// @helper maxDecimalDigits
const maxDecimalDigits = 25000

// @helper Decimal NewDecimal
// NewDecimal returns coefficient times ten to the exponent: NewDecimal(1999, -2) is 19.99.
func NewDecimal(coefficient int64, exponent int) Decimal {
	if coefficient <= -1e18 || coefficient >= 1e18 {
		return Decimal{large: big.NewInt(coefficient), exponent: exponent}
	}
	return Decimal{small: coefficient, exponent: exponent}
}

// @helper largeDecimal
func largeDecimal(coefficient *big.Int, exponent int) Decimal {
	if coefficient.IsInt64() {
		return NewDecimal(coefficient.Int64(), exponent)
	}
	return Decimal{large: coefficient, exponent: exponent}
}

// @helper Decimal ParseDecimal
// ParseDecimal reads text such as 19.99, -0.50 or 1E+3.
// It refuses a number that would take more than 25,000 digits to write out.
func ParseDecimal(text string) (Decimal, error) {
	if !isDecimalText(text) {
		return Decimal{}, errors.New("the text is not a decimal")
	}
	const most = 2 * maxDecimalDigits // Past this it is too long, and is not worth reading.
	if _, _, exponent := splitNumber(text); len(text) < most && -most < exponent && exponent < most {
		if d := asDecimal(text); !d.isTooLong() {
			return d, nil
		}
	}
	return Decimal{}, fmt.Errorf("the decimal has more than %d digits", maxDecimalDigits)
}

// @helper isDecimalText
func isDecimalText(text string) bool {
	at := 0
	skip := func(anyOf string) bool {
		found := at < len(text) && strings.IndexByte(anyOf, text[at]) >= 0
		if found {
			at++
		}
		return found
	}
	digits := func(signs string) bool {
		skip(signs)
		start := at
		at, _ = scanDigits(text, at, 0)
		return at > start
	}
	return digits("+-") && (!skip(".") || digits("")) && (!skip("eE") || digits("+-")) && at == len(text)
}

// @helper asDecimal
// asDecimal reads text that is known to be a decimal.
func asDecimal(text string) (d Decimal) {
	whole, fraction, exponent := splitNumber(text)
	if digits := strings.TrimLeft(whole, "+-"); len(digits)+len(fraction) <= 18 {
		_, size := scanDigits(digits, 0, 0)
		_, size = scanDigits(fraction, 0, size)
		if d = NewDecimal(int64(size), exponent-len(fraction)); text[0] == '-' {
			d.small = -d.small
		}
	} else {
		coefficient, _ := new(big.Int).SetString(whole+fraction, 10)
		d = largeDecimal(coefficient, exponent-len(fraction))
	}
	if usual := make([]byte, 0, 64); string(d.appendSpelling(usual)) != text {
		d.spelling = text
	}
	return d
}

// @method bigCoefficient
// bigCoefficient may be shared, and must not be changed.
func (d Decimal) bigCoefficient() *big.Int {
	if d.large != nil {
		return d.large
	}
	return big.NewInt(d.small)
}

// @method mostDigits
// mostDigits is how many digits the coefficient has, or up to 18 more.
func (d Decimal) mostDigits() int {
	if d.large != nil {
		return int(float64(d.large.BitLen())*math.Ln2/math.Ln10) + 2
	}
	return 18
}

// @method isTooLong
// isTooLong reports whether it has more than maxDecimalDigits when it is written out.
func (d Decimal) isTooLong() bool {
	exceeds := func(digits int) bool {
		return max(digits+d.exponent, 1)+max(-d.exponent, 0) > maxDecimalDigits
	}
	return exceeds(d.mostDigits()) && exceeds(len(d.Abs().bigCoefficient().String()))
}

// @method scaledTo
// scaledTo is the same value with an exponent that is no greater.
func (d Decimal) scaledTo(exponent int) Decimal {
	switch zeros := d.exponent - exponent; {
	case zeros <= 0:
		return d
	case zeros < 18:
		return d.Mul(NewDecimal(int64(math.Pow10(zeros)), -zeros))
	default:
		tens := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(zeros)), nil)
		return d.Mul(largeDecimal(tens, -zeros))
	}
}

// @helper Decimal
// Add returns d + other, with as many places as the longer has.
func (d Decimal) Add(other Decimal) Decimal {
	a, b := d.scaledTo(other.exponent), other.scaledTo(d.exponent)
	quoted := d.quoted || other.quoted
	if a.large == nil && b.large == nil {
		return NewDecimal(a.small+b.small, a.exponent).Quoted(quoted)
	}
	return largeDecimal(new(big.Int).Add(a.bigCoefficient(), b.bigCoefficient()), a.exponent).Quoted(quoted)
}

// @helper Decimal
// Sub returns d - other, with as many places as the longer has.
func (d Decimal) Sub(other Decimal) Decimal {
	return d.Add(other.Neg())
}

// @helper Decimal
// Mul returns d * other, with the places of both.
func (d Decimal) Mul(other Decimal) Decimal {
	exponent, quoted := d.exponent+other.exponent, d.quoted || other.quoted
	if d.large == nil && other.large == nil && math.Abs(float64(d.small)*float64(other.small)) < 9e18 {
		return NewDecimal(d.small*other.small, exponent).Quoted(quoted)
	}
	return largeDecimal(new(big.Int).Mul(d.bigCoefficient(), other.bigCoefficient()), exponent).Quoted(quoted)
}

// @helper Decimal
// Neg returns -d.
func (d Decimal) Neg() Decimal {
	if d.large != nil {
		return largeDecimal(new(big.Int).Neg(d.large), d.exponent).Quoted(d.quoted)
	}
	return NewDecimal(-d.small, d.exponent).Quoted(d.quoted)
}

// @helper Decimal
// Abs returns d without its sign.
func (d Decimal) Abs() Decimal {
	if d.Sign() < 0 {
		return d.Neg()
	}
	d.spelling = ""
	return d
}

// @helper Decimal
// Sign returns -1, 0 or 1, as d is below, at or above zero.
func (d Decimal) Sign() int {
	if d.large != nil {
		return d.large.Sign()
	}
	return cmp.Compare(d.small, 0)
}

// @helper Decimal
// Cmp returns -1, 0 or 1, as d is less than, equal to or greater than other.
func (d Decimal) Cmp(other Decimal) int {
	sign := d.Sign()
	if sign == 0 || sign != other.Sign() {
		return cmp.Compare(sign, other.Sign())
	}
	// Lining up two numbers of very different sizes would take a vast power of ten.
	if gap := d.mostDigits() + d.exponent - other.mostDigits() - other.exponent; gap < -18 || gap > 18 {
		return sign * cmp.Compare(gap, 0)
	}
	return d.Sub(other).Sign()
}

// @helper Decimal
// Equal reports whether the two have one value, as 1.5 and 1.50 do.
func (d Decimal) Equal(other Decimal) bool {
	return d.Cmp(other) == 0
}

// @helper Decimal
// Float64 returns the nearest float64, which may be an infinity.
func (d Decimal) Float64() float64 {
	return parseDouble(d.String())
}

// @method appendSpelling
func (d Decimal) appendSpelling(to []byte) []byte {
	if d.spelling != "" {
		return append(to, d.spelling...)
	}
	first := len(to) // Where the digits will start.
	if d.Sign() < 0 {
		first++
	}
	if d.large != nil {
		to = append(to, d.large.String()...)
	} else {
		to = strconv.AppendInt(to, d.small, 10)
	}
	switch places := -d.exponent; {
	case places < -100 || places > 100:
		return strconv.AppendInt(append(to, 'e'), int64(d.exponent), 10)
	case places > 0:
		for len(to)-first <= places {
			to = slices.Insert(to, first, '0')
		}
		return slices.Insert(to, len(to)-places, '.')
	case d.Sign() != 0:
		return append(to, strings.Repeat("0", -places)...)
	}
	return to
}

// @method appendAsNumber
// appendAsNumber leaves out a plus sign and leading zeros, which JSON has only in strings.
func (d Decimal) appendAsNumber(to []byte) []byte {
	if d.spelling == "" {
		return d.appendSpelling(to)
	}
	if d.spelling[0] == '-' {
		to = append(to, '-')
	}
	rest := strings.TrimLeft(d.spelling, "+-0")
	if rest == "" || rest[0]-'0' > 9 {
		to = append(to, '0')
	}
	return append(to, rest...)
}

// @helper Decimal
// String returns the text that it came from. One that was computed is written out in full,
// unless its exponent is beyond ±100.
func (d Decimal) String() string {
	return string(d.appendSpelling(make([]byte, 0, 64)))
}

// @helper Decimal
// Number returns it as a JSON number, which has no plus sign and no leading zeros.
func (d Decimal) Number() json.Number {
	return json.Number(d.appendAsNumber(nil))
}

// @helper Decimal
// Quoted returns the same decimal, which MarshalJSON writes as a string or as a number.
// A model's field is always written as its schema says.
func (d Decimal) Quoted(quoted bool) Decimal {
	d.quoted = quoted
	return d
}

// @helper Decimal
// MarshalText implements encoding.TextMarshaler.
func (d Decimal) MarshalText() ([]byte, error) {
	return d.appendSpelling(nil), nil
}

// @helper Decimal
// UnmarshalText implements encoding.TextUnmarshaler.
func (d *Decimal) UnmarshalText(text []byte) error {
	value, err := ParseDecimal(string(text))
	if err == nil {
		*d = value
	}
	return err
}

// @helper Decimal
// MarshalJSON implements json.Marshaler. It writes a string if the decimal was read from a JSON
// string or computed from one that was, and otherwise a number.
func (d Decimal) MarshalJSON() ([]byte, error) {
	if d.quoted {
		return encodeWith(&d, writeDecimalText)
	}
	return d.appendAsNumber(nil), nil
}

// @helper Decimal
// UnmarshalJSON implements json.Unmarshaler. It takes what a decimal field does: a number, or a
// string that holds one.
func (d *Decimal) UnmarshalJSON(data []byte) error {
	t, err := scanned(data)
	switch {
	case err != nil:
		return err
	case t.is(0, kindNumber):
		*d = readDecimal(t, 0)
	case !t.is(0, kindString):
		return refusal("type", "must be a number or a string")
	case !isDecimalField(t.text(0)):
		return refusal("format", "must be a valid decimal")
	default:
		*d = readDecimalText(t, 0)
	}
	return nil
}

// @helper isDecimalField
// isDecimalField reports whether text has format decimal, whose exponent has at most four digits.
func isDecimalField(text string) bool {
	_, exponent, _ := strings.Cut(strings.ToLower(text), "e")
	return len(text) <= maxLiteral && isDecimalText(text) && len(strings.TrimLeft(exponent, "+-")) <= 4
}

// @helper readDecimal
func readDecimal(t *tape, v int) Decimal {
	// Only its text can say that a zero had a sign.
	if coefficient, exponent, isShort := t.shortNumber(v); isShort && (coefficient != 0 || t.tokens[v].bits == 0) {
		return NewDecimal(coefficient, exponent)
	}
	t.refuseIfRounded(v)
	return asDecimal(t.numberText(v))
}

// @helper writeDecimal
func writeDecimal(w *writer, m *Decimal) {
	w.buf = append(m.appendAsNumber(w.buf), ',')
}

// @helper readDecimalText
func readDecimalText(t *tape, v int) Decimal {
	return asDecimal(t.text(v)).Quoted(true)
}

// @helper writeDecimalText
func writeDecimalText(w *writer, m *Decimal) {
	w.buf = append(m.appendSpelling(append(w.buf, '"')), '"', ',')
}
