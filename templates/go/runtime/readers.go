package runtime

import (
	"encoding/json"
	"math"
	"reflect"
	"strconv"
	"strings"
)

// @helper maxSafeInteger
const maxSafeInteger = 1<<53 - 1

// @method flaw
// flaw notes a fault of a number's width or an invariant, met while a model is built.
func (t *tape) flaw(v int, keyword, message, id string) {
	flaws := &t.broken
	if keyword == "range" {
		flaws = &t.wide
	}
	if *flaws == nil {
		*flaws = new(findings)
	}
	(*flaws).addFinding(t, finding{v, keyword, message, id, nil}, nil)
}

// @helper outOfRoom
// outOfRoom is what a reader panics with when the model outgrows the memory that it may take.
type outOfRoom struct{}

// @method reserve
// reserve counts the bytes of a wide struct, which may be far more than those of its text.
func (t *tape) reserve(size int64) {
	if t.room -= size; t.room < 0 {
		panic(outOfRoom{})
	}
}

// @helper makeItems
// makeItems allocates a list, unless its items could not all be reserved.
func makeItems[T any](t *tape, count int) []T {
	if count > 64 && int64(count)*int64(reflect.TypeFor[T]().Size()) > t.room {
		panic(outOfRoom{})
	}
	return make([]T, count)
}

// @helper readString
func readString(t *tape, v int) string {
	return t.text(v)
}

// @helper readBool
func readBool(t *tape, v int) bool {
	return t.isBool(v, true)
}

// @helper readNumber
func readNumber(t *tape, v int) float64 {
	if t.tokens[v].form < formDouble {
		return t.heldDouble(v)
	}
	return math.Float64frombits(t.tokens[v].bits)
}

// @method heldDouble
// heldDouble is kept apart from readNumber, so that the compiler can inline that.
func (t *tape) heldDouble(v int) float64 {
	value := t.double(v)
	if math.Abs(value) >= roundsBelow && !t.isHeldAsDouble(v) {
		t.flaw(v, "range", "has more digits than a double holds; give its schema format decimal to keep them", "")
	}
	return value
}

// @helper readRounded
func readRounded(t *tape, v int) float64 {
	return t.double(v)
}

// @helper readInt
func readInt(t *tape, v int) int64 {
	value := t.double(v)
	if math.Abs(value) > maxSafeInteger {
		t.flaw(v, "range", "is beyond 2^53-1; give its schema format int64 to hold it", "")
	}
	return int64(value)
}

// @helper readInt64
func readInt64(t *tape, v int) int64 {
	if t.tokens[v].form == formPlain {
		return int64(t.tokens[v].bits)
	}
	if t.tokens[v].form >= formDouble {
		return int64(t.double(v))
	}
	value, err := strconv.ParseInt(wholePart(t.numberText(v)), 10, 64)
	if err != nil {
		t.flaw(v, "range", "does not fit int64; use format uint64, or send a string", "")
	} else {
		t.refuseIfRounded(v)
	}
	return value
}

// @helper readUint64
func readUint64(t *tape, v int) uint64 {
	if token := t.tokens[v]; token.form == formUnsigned || token.form == formPlain && int64(token.bits) >= 0 {
		return token.bits
	}
	value, err := strconv.ParseUint(wholePart(t.numberText(v)), 10, 64)
	if err != nil {
		t.flaw(v, "range", "does not fit uint64; use format int64, or send a string", "")
	} else {
		t.refuseIfRounded(v)
	}
	return value
}

// @helper readValue
func readValue(t *tape, v int) JSONValue {
	switch token := t.tokens[v]; {
	case token.kind == kindObject:
		return readMapOf(t, v, readValue)
	case token.kind == kindArray:
		return readListOf(t, v, readValue)
	case token.kind == kindString:
		return t.text(v)
	case token.kind == kindBoolean:
		return token.bits == 1
	case token.kind == kindNull:
		return nil
	case token.form == formPlain:
		return int64(token.bits)
	case token.form == formUnsigned:
		return token.bits
	case token.form == formLiteral:
		return readLiteral(t, v)
	}
	return t.double(v)
}

// @helper readLiteral
// readLiteral keeps the text of an integer beyond 64 bits, and of a number that a float64 would change.
func readLiteral(t *tape, v int) JSONValue {
	switch text := t.numberText(v); {
	case text == "-0":
		return int64(0)
	case strings.ContainsAny(text, ".eE") && t.fitsDouble(v):
		return t.double(v)
	default:
		return json.Number(text)
	}
}

// @helper readListOf
func readListOf[T any](t *tape, v int, read func(*tape, int) T) []T {
	items := makeItems[T](t, t.count(v))
	for i, x := 0, v+1; i < len(items); i, x = i+1, t.end(x) {
		items[i] = read(t, x)
	}
	return items
}

// @helper fillListOf
// fillListOf is readListOf for records, which are not copied.
func fillListOf[T any](t *tape, v int, fill func(*tape, int, *T) *T) []T {
	items := makeItems[T](t, t.count(v))
	for i, x := 0, v+1; i < len(items); i, x = i+1, t.end(x) {
		fill(t, x, &items[i])
	}
	return items
}

// @helper readMapOf
func readMapOf[T any](t *tape, v int, read func(*tape, int) T) map[string]T {
	members := make(map[string]T, t.count(v))
	for k, end := v+1, t.end(v); k < end; k = t.end(k + 1) {
		members[t.text(k)] = read(t, k+1)
	}
	return members
}

// @helper withKeys
// withKeys copies a map to one whose keys are of another string type.
func withKeys[To, From ~string, T any](members map[From]T) map[To]T {
	copied := make(map[To]T, len(members))
	for key, value := range members {
		copied[To(key)] = value
	}
	return copied
}

// @helper boxed
// boxed is Ptr, from spare memory.
func boxed[T any](spare *[]T, batch int, value T) *T {
	if len(*spare) == 0 {
		*spare = make([]T, batch)
	}
	box := &(*spare)[0]
	*box, *spare = value, (*spare)[1:]
	return box
}

// @helper optionalString
func optionalString(t *tape, v int) *string {
	return boxed(&t.spare.strings, min((len(t.tokens)-v)/4+1, 32), t.text(v))
}

// @helper optionalBool
func optionalBool(t *tape, v int) *bool {
	return boxed(&t.spare.bools, 64, readBool(t, v))
}

// @helper optionalNumber
func optionalNumber(t *tape, v int) *float64 {
	return boxed(&t.spare.numbers, 32, readNumber(t, v))
}

// @helper optionalRounded
func optionalRounded(t *tape, v int) *float64 {
	return boxed(&t.spare.numbers, 32, t.double(v))
}

// @helper optionalInt
func optionalInt(t *tape, v int) *int64 {
	return boxed(&t.spare.ints, 32, readInt(t, v))
}

// @helper keep
func keep[T any](extras *map[string]T, key string, value T) {
	if *extras == nil {
		*extras = map[string]T{}
	}
	(*extras)[key] = value
}

// @method fillsDefaults
func (t *tape) fillsDefaults() bool {
	return t.defaults
}

// @helper readDefault
// readDefault reads a default, which was checked when the package was generated.
func readDefault[T any](text string, read func(*tape, int) T) T {
	t := &tape{src: text, defaults: true, room: math.MaxInt64}
	t.scanValue(0, -100)
	return read(t, 0)
}
