package runtime

import (
	"math"
	"sync"
)

// @helper kindObject kindArray kindString kindInteger kindFraction kindBoolean kindNull kindNumber
// A whole number is kindInteger however it is written.
const (
	kindObject = 1 << iota
	kindArray
	kindString
	kindInteger
	kindFraction
	kindBoolean
	kindNull
	kindNumber = kindInteger | kindFraction
)

// @helper formPlain formEscaped formUnsigned formLiteral formDouble
// How a token's bits hold its value.
const (
	formPlain    = iota // a string's offsets in the source, an int64, a count or a boolean
	formEscaped         // an index into the tape's unescaped strings
	formUnsigned        // a uint64 above the int64 range
	formLiteral         // an index into the tape's literals
	formDouble          // a float64 of at most 15 digits; its count of places is added to this form
)

// @helper token
// A token is one value or key. A container's contents follow it.
type token struct {
	kind, form uint8
	span       int32 // this token and its contents
	bits       uint64
}

// @helper numberLiteral
// A numberLiteral is a number whose value or spelling a token cannot hold.
type numberLiteral struct {
	nearest    float64
	start, end int32
}

// @helper tape
// A tape is a parsed document. Checks and readers name a value by its index.
type tape struct {
	src       string
	tokens    []token
	unescaped []string
	literals  []numberLiteral
	badNumber error // about the first number that no document may hold
	rounded   []int // where the numbers start that may have lost digits before they became text
	defaults  bool
	maxErrors int
	room      int64     // how many more bytes the model may take
	wide      *findings // the faults of a number's width, which come before those of invariants
	broken    *findings
	scratch   []byte
	memory    [][]uint64 // for each 32 checks and each value: two bits to a verdict
	spare     spare
}

// @helper spare
// spare is memory for optional scalars, allocated a few at a time. No part is handed out twice.
type spare struct {
	strings []string
	numbers []float64
	ints    []int64
	bools   []bool
}

// @helper tapes
var tapes = sync.Pool{New: func() any { return new(tape) }}

// @method release
func (t *tape) release() {
	if cap(t.tokens) <= 1<<20 {
		t.spare.strings = nil // One document's strings must not keep another's alive.
		*t = tape{tokens: t.tokens[:0], literals: t.literals[:0], scratch: t.scratch, spare: t.spare}
		tapes.Put(t)
	}
}

// @method is
func (t *tape) is(v int, kinds uint8) bool {
	return t.tokens[v].kind&kinds != 0
}

// @method end
// end is the index after a value: the next item, or the next key.
func (t *tape) end(v int) int {
	return v + int(t.tokens[v].span)
}

// @method count
func (t *tape) count(v int) int {
	return int(t.tokens[v].bits)
}

// @method text
func (t *tape) text(v int) string {
	token := &t.tokens[v]
	if token.form == formEscaped {
		return t.unescaped[token.bits]
	}
	return t.src[token.bits>>32 : uint32(token.bits)]
}

// @method double
// double is the float64 that is nearest to a number.
func (t *tape) double(v int) float64 {
	switch token := &t.tokens[v]; {
	case token.form == formPlain:
		return float64(int64(token.bits))
	case token.form >= formDouble:
		return math.Float64frombits(token.bits)
	case token.form == formLiteral:
		return t.literals[token.bits].nearest
	default:
		return float64(token.bits)
	}
}

// @method isBool
func (t *tape) isBool(v int, value bool) bool {
	return t.is(v, kindBoolean) && (t.tokens[v].bits == 1) == value
}

// @method member
// member is the index of an object's member, or 0 if it has none.
func (t *tape) member(v int, key string) int {
	for k, end := v+1, t.end(v); k < end; k = t.end(k + 1) {
		if t.text(k) == key {
			return k + 1
		}
	}
	return 0
}

// @method has
func (t *tape) has(v int, key string) bool {
	return t.member(v, key) != 0
}

// @method tag
// tag is the string that an object holds under key, or else bytes that no JSON string holds.
func (t *tape) tag(v int, key string) string {
	if t.is(v, kindObject) {
		if x := t.member(v, key); x != 0 && t.is(x, kindString) {
			return t.text(x)
		}
	}
	return "\xff"
}
