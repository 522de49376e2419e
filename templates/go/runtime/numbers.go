package runtime

import (
	"cmp"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// @helper exactNumber
// An exactNumber is digits times a power of ten. Its digits neither start nor end with a zero,
// so two are == if their values are equal.
type exactNumber struct {
	sign     int
	digits   string
	exponent int
}

// @helper splitNumber
// splitNumber takes apart a well-formed number. Its sign stays with its whole part.
func splitNumber(text string) (whole, fraction string, exponent int) {
	if at := strings.IndexAny(text, "eE"); at >= 0 {
		exponent, _ = strconv.Atoi(text[at+1:])
		text = text[:at]
	}
	whole, fraction, _ = strings.Cut(text, ".")
	return whole, fraction, exponent
}

// @helper exactOf
func exactOf(text string) exactNumber {
	whole, fraction, exponent := splitNumber(text)
	padded := strings.TrimLeft(strings.TrimLeft(whole, "+-0")+fraction, "0")
	if padded == "" {
		return exactNumber{}
	}
	digits, sign := strings.TrimRight(padded, "0"), 1
	if text[0] == '-' {
		sign = -1
	}
	return exactNumber{sign, digits, exponent - len(fraction) + len(padded) - len(digits)}
}

// @helper compareTexts
// compareTexts orders two well-formed numbers by their exact values.
func compareTexts(left, right string) int {
	a, b := exactOf(left), exactOf(right)
	bySize := cmp.Compare(len(a.digits)+a.exponent, len(b.digits)+b.exponent)
	return cmp.Or(cmp.Compare(a.sign, b.sign), a.sign*cmp.Or(bySize, cmp.Compare(a.digits, b.digits)))
}

// @helper appendExact
// appendExact spells a number in the one way that all equal numbers are spelled.
func appendExact(to []byte, number exactNumber) []byte {
	if number.sign < 0 {
		to = append(to, '-')
	}
	to = append(append(to, cmp.Or(number.digits, "0")...), 'e')
	return strconv.AppendInt(to, int64(number.exponent), 10)
}

// @helper wholePart
// wholePart spells the integer before a number's point, or one that is also beyond 64 bits.
func wholePart(text string) string {
	number := exactOf(text)
	size := min(len(number.digits)+number.exponent, 21)
	if size <= 0 {
		return "0"
	}
	digits := (number.digits + "00000000000000000000")[:size]
	if number.sign < 0 {
		return "-" + digits
	}
	return digits
}

// @method numberText
// numberText is a number as the document spells it.
func (t *tape) numberText(v int) string {
	switch token := t.tokens[v]; token.form {
	case formPlain:
		return strconv.FormatInt(int64(token.bits), 10)
	case formUnsigned:
		return strconv.FormatUint(token.bits, 10)
	case formLiteral:
		return t.src[t.literals[token.bits].start:t.literals[token.bits].end]
	default:
		return strconv.FormatFloat(t.double(v), 'f', int(token.form-formDouble), 64)
	}
}

// @method shortNumber
// shortNumber gives the digits of a number, and their power of ten, if its token holds them all.
func (t *tape) shortNumber(v int) (coefficient int64, exponent int, isShort bool) {
	token := t.tokens[v]
	if token.form < formDouble {
		return int64(token.bits), 0, token.form == formPlain
	}
	places := int(token.form - formDouble)
	return int64(math.Round(t.double(v) * powersOfTen[places])), -places, true
}

// @helper withoutZeros
// withoutZeros moves a coefficient's last zeros to its exponent.
func withoutZeros(coefficient int64, exponent int) (int64, int) {
	if coefficient == 0 {
		return 0, 0
	}
	for ; coefficient%10 == 0; exponent++ {
		coefficient /= 10
	}
	return coefficient, exponent
}

// @method appendNumber
// appendNumber is appendExact for a number on the tape.
func (t *tape) appendNumber(to []byte, v int) []byte {
	coefficient, exponent, isShort := t.shortNumber(v)
	if !isShort {
		return appendExact(to, exactOf(t.numberText(v)))
	}
	coefficient, exponent = withoutZeros(coefficient, exponent)
	return strconv.AppendInt(append(strconv.AppendInt(to, coefficient, 10), 'e'), int64(exponent), 10)
}

// @method compare
// compare orders a number and a limit below 2^53, which stands for its shortest spelling.
func (t *tape) compare(v int, limit float64) int {
	token := t.tokens[v]
	value := math.Float64frombits(token.bits)
	if token.form == formPlain {
		value = float64(int64(token.bits))
	} else if token.form < formDouble {
		if value = t.double(v); value == limit {
			return t.compareDigits(v, limit)
		}
	}
	switch {
	case value > limit:
		return 1
	case value < limit:
		return -1
	}
	return 0
}

// @method compareDigits
// compareDigits is kept apart from compare, which is quicker for having little to do.
func (t *tape) compareDigits(v int, limit float64) int {
	return compareTexts(t.numberText(v), strconv.FormatFloat(limit, 'e', -1, 64))
}

// @method compareExactly
// compareExactly orders a number and any limit. Digits matter only if both round to one double.
func (t *tape) compareExactly(v int, nearest float64, limit string) int {
	if value := t.double(v); value != nearest {
		return cmp.Compare(value, nearest)
	}
	return compareTexts(t.numberText(v), limit)
}

// @method isMultiple
// isMultiple works in decimal, so that 0.3 is a multiple of 0.1.
func (t *tape) isMultiple(v int, divisor string) bool {
	coefficient, exponent, isShort := t.shortNumber(v)
	if at, whole := scanDigits(divisor, 0, 0); isShort && exponent == 0 && at == len(divisor) && at <= 18 {
		return coefficient%int64(whole) == 0
	}
	unit := exactOf(divisor)
	if !isShort || len(unit.digits) > 17 {
		return divides(unit, exactOf(t.numberText(v)))
	}
	if coefficient, exponent = withoutZeros(coefficient, exponent); exponent < unit.exponent {
		return coefficient == 0
	}
	_, modulus := scanDigits(unit.digits, 0, 0)
	rest := coefficient % int64(modulus)
	// Tens bring only twos and fives, and the modulus has fewer than 64 of either.
	for tens := min(exponent-unit.exponent, 64); tens > 0 && rest != 0; tens-- {
		rest = rest * 10 % int64(modulus)
	}
	return rest == 0
}

// @helper divides
// divides takes its power of ten modulo the divisor, so that a vast exponent costs little.
func divides(divisor, number exactNumber) bool {
	if number.sign == 0 || number.exponent < divisor.exponent {
		return number.sign == 0
	}
	if divisor.digits == "1" {
		return true
	}
	modulus, _ := new(big.Int).SetString(divisor.digits, 10)
	rest, _ := new(big.Int).SetString(number.digits, 10)
	tens := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(number.exponent-divisor.exponent)), modulus)
	return rest.Mul(rest, tens).Mod(rest, modulus).Sign() == 0
}

// @method fitsDouble
// fitsDouble reports whether a number has the value of its nearest double's shortest spelling.
func (t *tape) fitsDouble(v int) bool {
	value := t.double(v)
	if t.tokens[v].form != formLiteral && math.Abs(value) <= maxSafeInteger {
		return true
	}
	text := t.numberText(v)
	if len(text) <= 15 && math.Abs(value) > 1e-300 {
		return true
	}
	t.scratch = appendDouble(t.scratch[:0], value)
	return string(t.scratch) == text || exactOf(string(t.scratch)) == exactOf(text)
}

// @helper roundsBelow
// From roundsBelow up, rounding a number to a double could change an id or a cent.
const roundsBelow = 1e13

// @method isHeldAsDouble
// isHeldAsDouble reports whether a float64 field takes a number: it fits, is small, or has an exponent.
func (t *tape) isHeldAsDouble(v int) bool {
	if math.Abs(t.double(v)) < roundsBelow || t.fitsDouble(v) {
		return true
	}
	size := strings.TrimPrefix(t.numberText(v), "-")
	return strings.ContainsAny(size, "eE") || compareTexts(size, "1e13") < 0
}

// @method refuseIfRounded
// refuseIfRounded faults a number that FromValue got as a float64 too large to tell its neighbours apart.
func (t *tape) refuseIfRounded(v int) {
	if token := t.tokens[v]; token.form == formLiteral {
		if _, found := slices.BinarySearch(t.rounded, int(t.literals[token.bits].start)); found {
			t.flaw(v, "range", "is a float64 of 2^53 or more, and may have been rounded; parse it with UseNumber", "")
		}
	}
}
