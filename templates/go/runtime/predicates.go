package runtime

import (
	"math"
	"math/big"
	"regexp"
	"sort"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"
)

func countTrue(verdicts ...bool) (count int) {
	for _, verdict := range verdicts {
		if verdict {
			count++
		}
	}
	return count
}

func (t *tape) length(v int) int {
	return utf8.RuneCountInString(t.text(v))
}

// decimal is a number's shortest spelling. With exact, a whole double has all its digits.
func (t *tape) decimal(v int, exact bool) string {
	switch token := t.tokens[v]; {
	case t.double(v) == 0:
		return "0"
	case token.form == formPlain:
		return strconv.FormatInt(int64(token.bits), 10)
	case token.form == formUnsigned:
		return strconv.FormatUint(token.bits, 10)
	case exact && token.kind == kindInteger:
		return strconv.FormatFloat(t.double(v), 'f', 0, 64)
	}
	return strconv.FormatFloat(t.double(v), 'g', -1, 64)
}

func rational(decimal string) *big.Rat {
	value, _ := new(big.Rat).SetString(decimal)
	return value
}

// compare is exact, for a limit so large that a double may not hold it or the value.
func (t *tape) compare(v int, rounded float64, limit string) int {
	if value := t.double(v); value != rounded {
		return int(math.Copysign(1, value-rounded))
	}
	return rational(t.decimal(v, true)).Cmp(rational(limit))
}

// isMultiple works in decimal, so that 0.3 is a multiple of 0.1.
func (t *tape) isMultiple(v int, divisor string) bool {
	if token := t.tokens[v]; token.form == formPlain && !strings.ContainsAny(divisor, ".e") {
		if whole, err := strconv.ParseInt(divisor, 10, 64); err == nil {
			return int64(token.bits)%whole == 0
		}
	}
	return new(big.Rat).Quo(rational(t.decimal(v, false)), rational(divisor)).IsInt()
}

// fingerprint is equal for equal JSON values: 1 is 1.0, and is not true.
func (t *tape) fingerprint(v int) string {
	var parts []string
	switch t.tokens[v].kind {
	case kindString:
		return strconv.Itoa(len(t.text(v))) + "\"" + t.text(v)
	case kindInteger, kindFraction:
		return t.decimal(v, true)
	case kindArray:
		for x := v + 1; x < t.end(v); x = t.end(x) {
			parts = append(parts, t.fingerprint(x))
		}
		return "[" + strings.Join(parts, ",") + "]"
	case kindObject:
		for k := v + 1; k < t.end(v); k = t.end(k + 1) {
			parts = append(parts, t.fingerprint(k)+t.fingerprint(k+1))
		}
		sort.Strings(parts)
		return "{" + strings.Join(parts, ",") + "}"
	case kindBoolean:
		return strconv.FormatBool(t.isBool(v, true))
	}
	return "null"
}

func (t *tape) fingerprints(v int) map[string]bool {
	found := make(map[string]bool, t.count(v))
	for x := v + 1; x < t.end(v); x = t.end(x) {
		found[t.fingerprint(x)] = true
	}
	return found
}

func (t *tape) isUnique(v int) bool {
	return t.count(v) < 2 || len(t.fingerprints(v)) == t.count(v)
}

// valueSet holds the fingerprints of a JSON array's items.
func valueSet(array string) map[string]bool {
	t := &tape{src: array}
	t.scanValue(0, -100)
	return t.fingerprints(0)
}

func stringSet(items ...string) map[string]bool {
	set := make(map[string]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}

// pattern compiles on first use, so that importing the package costs little.
func pattern(source string) func(string) bool {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })
	return func(text string) bool { return compiled().MatchString(text) }
}

// isLeapSecondRight takes text that ends in a well-formed time: second 60 comes only at 23:59 UTC.
func (t *tape) isLeapSecondRight(v int) bool {
	minutes := func(s string) int {
		return int(s[0]-'0')*600 + int(s[1]-'0')*60 + int(s[3]-'0')*10 + int(s[4]-'0')
	}
	text := t.text(v)
	clock := text[strings.IndexByte(text, ':')-2:]
	utc := minutes(clock) + 1440
	if zone := text[len(text)-6:]; zone[0] == '+' {
		utc -= minutes(zone[1:])
	} else if zone[0] == '-' {
		utc += minutes(zone[1:])
	}
	return clock[6:8] != "60" || utc%1440 == 1439
}
