package runtime

import (
	"regexp"
	"slices"
	"sort"
	"strings"
	"sync"
	"unicode/utf8"
)

// @helper countTrue
func countTrue(verdicts ...bool) (count int) {
	for _, verdict := range verdicts {
		if verdict {
			count++
		}
	}
	return count
}

// @method length
func (t *tape) length(v int) int {
	return utf8.RuneCountInString(t.text(v))
}

// @method fingerprint
// fingerprint is equal for equal JSON values: 1 is 1.0, and is not true.
func (t *tape) fingerprint(v int) string {
	t.scratch = t.appendFingerprint(t.scratch[:0], v)
	return string(t.scratch)
}

// @method appendFingerprint
func (t *tape) appendFingerprint(to []byte, v int) []byte {
	to = append(to, t.tokens[v].kind)
	switch t.tokens[v].kind {
	case kindString:
		to = append(to, t.text(v)...)
	case kindInteger, kindFraction:
		to = t.appendNumber(to, v)
	case kindBoolean:
		to = append(to, byte(t.tokens[v].bits))
	case kindArray:
		for x := v + 1; x < t.end(v); x = t.end(x) {
			to = t.appendFingerprint(to, x)
		}
	case kindObject:
		keys := make([]int, 0, 16)
		for k := v + 1; k < t.end(v); k = t.end(k + 1) {
			keys = append(keys, k)
		}
		slices.SortFunc(keys, func(a, b int) int { return strings.Compare(t.text(a), t.text(b)) })
		for _, k := range keys {
			to = t.appendFingerprint(t.appendFingerprint(to, k), k+1)
		}
	}
	return append(to, 0xff)
}

// @method fingerprints
func (t *tape) fingerprints(v int) map[string]bool {
	found := make(map[string]bool, t.count(v))
	for x := v + 1; x < t.end(v); x = t.end(x) {
		found[t.fingerprint(x)] = true
	}
	return found
}

// @method isUnique
func (t *tape) isUnique(v int) bool {
	end := t.end(v)
	for x := v + 1; x < end; x++ {
		if !t.is(x, kindString) || t.count(v) > 32 {
			return t.count(v) < 2 || len(t.fingerprints(v)) == t.count(v)
		}
		for earlier := v + 1; earlier < x; earlier++ {
			if t.text(earlier) == t.text(x) {
				return false
			}
		}
	}
	return true
}

// @helper valueSet
// valueSet holds the fingerprints of a JSON array's items.
func valueSet(array string) map[string]bool {
	t := &tape{src: array}
	t.scanValue(0, -100)
	return t.fingerprints(0)
}

// @helper stringSet
func stringSet(items ...string) map[string]bool {
	set := make(map[string]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}

// @helper automaton
// automaton runs a pattern that was compiled to a table.
// Its strings hold small numbers, counted from '#'. Each run of code points has a column,
// and column 0 is the end of the text. State 0 has failed, 1 has matched and 2 is the start.
func automaton(starts []rune, columns, table string) func(string) bool {
	column := func(r rune) int {
		return int(columns[sort.Search(len(starts), func(i int) bool { return starts[i] > r })-1] - '#')
	}
	width := strings.IndexByte(table, '#'+1)
	var ascii [utf8.RuneSelf]uint8
	for r := range ascii {
		ascii[r] = uint8(column(rune(r)))
	}
	return func(text string) bool {
		state := 2
		for _, r := range text {
			if r < utf8.RuneSelf {
				state = int(table[state*width+int(ascii[r])] - '#')
			} else {
				state = int(table[state*width+column(r)] - '#')
			}
			if state < 2 {
				break
			}
		}
		return table[state*width] == '#'+1
	}
}

// @helper pattern
// pattern compiles on first use, so that importing the package costs little.
func pattern(source string) func(string) bool {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })
	return func(text string) bool { return compiled().MatchString(text) }
}

// @method isLeapSecondRight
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
