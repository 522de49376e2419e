package runtime

import (
	"fmt"
	"math"
	"math/bits"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// @helper maxDepth
const maxDepth = 128

// @helper maxLiteral maxExponent
// The limits on the characters of a number, and on its exponent.
const maxLiteral, maxExponent = 1000, 10000

// @method scan
// scan fills the tape. The scanning functions return the offset after what they read,
// or the complement of the offset at which the text went wrong.
func (t *tape) scan(src string) error {
	t.src = src
	at := t.scanValue(skipSpace(src, len(src)-len(strings.TrimPrefix(src, "\ufeff"))), 0)
	if at >= 0 {
		if at = skipSpace(src, at); at < len(src) {
			at = ^at
		}
	}
	switch {
	case at >= 0:
		return t.badNumber
	case !utf8.ValidString(src):
		return refusal("syntax", "is not valid UTF-8")
	case isTooDeep(src):
		return refusal("limit", fmt.Sprintf("is nested deeper than %d", maxDepth))
	}
	before := src[:min(^at, len(src))]
	line := strings.Count(before, "\n") + 1
	column := utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]) + 1
	return refusal("syntax", fmt.Sprintf("is not JSON: line %d, column %d", line, column))
}

// @helper isTooDeep
// isTooDeep counts brackets outside strings, in text that may be malformed.
func isTooDeep(src string) bool {
	depth, quoted := 0, false
	for i := 0; i < len(src) && depth <= maxDepth; i++ {
		switch c := src[i]; {
		case c == '\\' && i+1 < len(src) && (src[i+1] == '"' || src[i+1] == '\\'):
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			depth--
		}
	}
	return depth > maxDepth
}

// @helper skipSpace
func skipSpace(src string, at int) int {
	for at < len(src) && src[at] <= ' ' && (src[at] == ' ' || src[at] == '\n' || src[at] == '\t' || src[at] == '\r') {
		at++
	}
	return at
}

// @method scanValue
func (t *tape) scanValue(at, depth int) int {
	if at >= len(t.src) {
		return ^at
	}
	switch t.src[at] {
	case '"':
		return t.scanString(at + 1)
	case '{':
		return t.scanObject(at, depth+1)
	case '[':
		return t.scanArray(at, depth+1)
	case 't':
		return t.scanWord(at, "true", kindBoolean, 1)
	case 'f':
		return t.scanWord(at, "false", kindBoolean, 0)
	case 'n':
		return t.scanWord(at, "null", kindNull, 0)
	}
	return t.scanNumber(at)
}

// @method scanWord
func (t *tape) scanWord(at int, word string, kind uint8, value uint64) int {
	if !strings.HasPrefix(t.src[at:], word) {
		return ^at
	}
	t.tokens = append(t.tokens, token{kind: kind, span: 1, bits: value})
	return at + len(word)
}

// @method scanArray
func (t *tape) scanArray(at, depth int) int {
	src, v, count := t.src, len(t.tokens), 0
	if depth > maxDepth {
		return ^at
	}
	t.tokens = append(t.tokens, token{})
	at = skipSpace(src, at+1)
	for more := at >= len(src) || src[at] != ']'; more; count++ {
		if at = t.scanValue(at, depth); at < 0 {
			return at
		}
		at = skipSpace(src, at)
		if more = at < len(src) && src[at] == ','; more {
			at = skipSpace(src, at+1)
		}
	}
	if at >= len(src) || src[at] != ']' {
		return ^at
	}
	t.tokens[v] = token{kind: kindArray, span: int32(len(t.tokens) - v), bits: uint64(count)}
	return at + 1
}

// @method scanObject
func (t *tape) scanObject(at, depth int) int {
	src, v, count := t.src, len(t.tokens), 0
	if depth > maxDepth {
		return ^at
	}
	var seen [4]uint64 // One bit for each key, by a rough hash, rules out most repeats.
	repeats := false
	t.tokens = append(t.tokens, token{})
	at = skipSpace(src, at+1)
	for more := at >= len(src) || src[at] != '}'; more; count++ {
		if at >= len(src) || src[at] != '"' {
			return ^at
		}
		k := len(t.tokens)
		if at = t.scanString(at + 1); at < 0 {
			return at
		}
		key := t.text(k)
		hash := uint8(len(key))
		if n := len(key); n > 0 {
			hash = hash*67 + key[0]*31 + key[n/2]*7 + key[n-1]
		}
		if bit := uint64(1) << (hash & 63); seen[hash>>6]&bit == 0 {
			seen[hash>>6] |= bit
		} else if !repeats {
			t.tokens[v].span = int32(k - v)
			repeats = count > 64 || t.has(v, key)
		}
		if at = skipSpace(src, at); at >= len(src) || src[at] != ':' {
			return ^at
		}
		if at = t.scanValue(skipSpace(src, at+1), depth); at < 0 {
			return at
		}
		at = skipSpace(src, at)
		if more = at < len(src) && src[at] == ','; more {
			at = skipSpace(src, at+1)
		}
	}
	if at >= len(src) || src[at] != '}' {
		return ^at
	}
	if repeats {
		count = t.dropRepeats(v, count)
	}
	t.tokens[v] = token{kind: kindObject, span: int32(len(t.tokens) - v), bits: uint64(count)}
	return at + 1
}

// @method dropRepeats
// dropRepeats keeps the last member of each key in the object that ends the tape.
func (t *tape) dropRepeats(v, count int) int {
	last := make(map[string]int, count)
	for k := v + 1; k < len(t.tokens); k = t.end(k + 1) {
		last[t.text(k)] = k
	}
	if len(last) < count {
		to := v + 1
		for k := v + 1; k < len(t.tokens); {
			next := t.end(k + 1)
			if last[t.text(k)] == k {
				to += copy(t.tokens[to:], t.tokens[k:next])
			}
			k = next
		}
		t.tokens = t.tokens[:to]
	}
	return len(last)
}

// @helper skipPlain
// skipPlain passes over the ASCII that stands for itself in a string, eight bytes at a time.
func skipPlain(src string, at int) int {
	const ones = 0x0101010101010101
	for ; at+8 <= len(src); at += 8 {
		s := src[at : at+8]
		word := uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
			uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
		special := (word | (word - ones*' ') | ((word ^ ones*'"') - ones) | ((word ^ ones*'\\') - ones)) & (ones * 0x80)
		if special != 0 {
			return at + bits.TrailingZeros64(special)/8
		}
	}
	for at < len(src) && src[at]-' ' < utf8.RuneSelf-' ' && src[at] != '"' && src[at] != '\\' {
		at++
	}
	return at
}

// @method scanString
func (t *tape) scanString(start int) int {
	src := t.src
	var text []byte // Used only once an escape is met.
	for at, from := skipPlain(src, start), start; at < len(src); at = skipPlain(src, at) {
		switch c := src[at]; {
		case c == '"' && text == nil:
			t.tokens = append(t.tokens, token{kind: kindString, span: 1, bits: uint64(start)<<32 | uint64(at)})
			return at + 1
		case c == '"':
			t.tokens = append(t.tokens, token{kindString, formEscaped, 1, uint64(len(t.unescaped))})
			t.unescaped = append(t.unescaped, string(append(text, src[from:at]...)))
			return at + 1
		case c == '\\':
			r, size := unescape(src[at:])
			if size == 0 {
				return ^at
			}
			text = utf8.AppendRune(append(text, src[from:at]...), r)
			at += size
			from = at
		default:
			_, size := utf8.DecodeRuneInString(src[at:])
			if size == 1 { // A control character, or bad UTF-8.
				return ^at
			}
			at += size
		}
	}
	return ^len(src)
}

// @helper unescape
// unescape reads the escape that starts s. Its size is 0 if it is malformed or half a pair.
func unescape(s string) (r rune, size int) {
	if len(s) >= 2 {
		if i := strings.IndexByte("\"\\/bfnrt", s[1]); i >= 0 {
			return rune("\"\\/\b\f\n\r\t"[i]), 2
		}
	}
	if r = codeUnit(s); r < 0 {
		return 0, 0
	}
	if !utf16.IsSurrogate(r) {
		return r, 6
	}
	if r = utf16.DecodeRune(r, codeUnit(s[6:])); r == utf8.RuneError {
		return 0, 0
	}
	return r, 12
}

// @helper codeUnit
func codeUnit(s string) rune {
	if len(s) >= 6 && s[0] == '\\' && s[1] == 'u' {
		if unit, err := strconv.ParseUint(s[2:6], 16, 16); err == nil {
			return rune(unit)
		}
	}
	return -1
}

// @helper scanDigits
func scanDigits(src string, at int, value uint64) (int, uint64) {
	for ; at < len(src) && src[at]-'0' <= 9; at++ {
		value = value*10 + uint64(src[at]-'0')
	}
	return at, value
}

// @helper powersOfTen
var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14}

// @method scanNumber
func (t *tape) scanNumber(start int) int {
	src, first := t.src, start
	if src[start] == '-' {
		first++
	}
	whole, mantissa := scanDigits(src, first, 0)
	if whole == first || (src[first] == '0' && whole > first+1) {
		return ^first
	}
	at := whole
	if at < len(src) && src[at] == '.' {
		if at, mantissa = scanDigits(src, at+1, mantissa); at == whole+1 {
			return ^at
		}
	}
	fraction := at
	if at < len(src) && src[at]|' ' == 'e' {
		if at++; at < len(src) && (src[at] == '+' || src[at] == '-') {
			at++
		}
		digits := at
		if at, _ = scanDigits(src, at, 0); at == digits {
			return ^at
		}
	}
	switch {
	case at == whole && at-first <= 18 && (first == start || mantissa != 0):
		if first > start {
			mantissa = -mantissa
		}
		t.tokens = append(t.tokens, token{kind: kindInteger, span: 1, bits: mantissa})
	case at == fraction && at > whole && at-first <= 16:
		// Both operands are exact, so the quotient is correctly rounded.
		places := at - whole - 1
		value, kind := float64(mantissa)/powersOfTen[places], uint8(kindFraction)
		if first > start {
			value = -value
		}
		if value == math.Trunc(value) {
			kind = kindInteger
		}
		t.tokens = append(t.tokens, token{kind, formDouble + uint8(places), 1, math.Float64bits(value)})
	case at > whole || at-first == 1 || !t.scanWideInteger(src[start:at]):
		t.scanLiteral(start, fraction, at)
	}
	return at
}

// @method scanLiteral
// scanLiteral keeps the place of a number that is long, has an exponent, or is -0.
func (t *tape) scanLiteral(start, exponentAt, end int) {
	text, nearest, exponent, kind := t.src[start:end], 0.0, 0, uint8(kindFraction)
	if len(text) <= maxLiteral && text != "-0" { // An integer has no negative zero.
		nearest = parseDouble(text)
	}
	if end-exponentAt > len("e9999") {
		exponent, _ = strconv.Atoi(t.src[exponentAt+1 : end])
	}
	switch {
	case t.badNumber != nil:
	case len(text) > maxLiteral:
		t.badNumber = refusal("limit", fmt.Sprintf("holds a number of over %d characters", maxLiteral))
	case math.IsInf(nearest, 0):
		t.badNumber = refusal("range", "holds a number that no binary64 can")
	case exponent < -maxExponent || exponent > maxExponent:
		t.badNumber = refusal("limit", fmt.Sprintf("holds a number with an exponent beyond %d", maxExponent))
	case nearest != math.Trunc(nearest):
	case len(text) <= 15 && nearest != 0, exactOf(text).exponent >= 0: // A long fraction may round to an integer.
		kind = kindInteger
	}
	t.tokens = append(t.tokens, token{kind, formLiteral, 1, uint64(len(t.literals))})
	t.literals = append(t.literals, numberLiteral{nearest, int32(start), int32(end)})
}

// @method scanWideInteger
func (t *tape) scanWideInteger(literal string) bool {
	if number, err := strconv.ParseInt(literal, 10, 64); err == nil {
		t.tokens = append(t.tokens, token{kindInteger, formPlain, 1, uint64(number)})
	} else if number, err := strconv.ParseUint(literal, 10, 64); err == nil {
		t.tokens = append(t.tokens, token{kindInteger, formUnsigned, 1, number})
	} else {
		return false
	}
	return true
}

// @helper parseDouble
// parseDouble rewrites a very long literal as 0.digits and an exponent first,
// because strconv misplaces the point beyond 800 digits.
func parseDouble(literal string) float64 {
	if len(literal) > 700 {
		whole, fraction, exponent := splitNumber(literal)
		sign := strings.TrimRight(whole, "0123456789")
		digits := strings.TrimLeft(whole[len(sign):]+fraction, "0")
		power := int64(max(-1e9, min(exponent, 1e9))) + int64(len(digits)-len(fraction))
		literal = fmt.Sprintf("%s0.%s0e%d", sign, digits, power)
	}
	value, _ := strconv.ParseFloat(literal, 64)
	return value
}
