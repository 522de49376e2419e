package runtime

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"
)

// @helper Codec
// FromValue is Decode for parsed JSON, such as encoding/json puts in an any. A field that keeps
// every digit refuses a float64 of 2^53 or more, which may have lost some: parse with UseNumber.
// The value may be or hold a model, and a Decimal is a number or a string, as its field needs.
func (c Codec[T]) FromValue(value JSONValue, options ...DecodeOption) (model T, err error) {
	notes := &valueNotes{}
	for {
		data, err := notes.encode(value)
		if err != nil {
			return model, err
		}
		asParsed := func(o *decodeOptions) { o.maxBytes, o.rounded = len(data), notes.rounded }
		decoded, err := c.Decode(data, append([]DecodeOption{asParsed}, options...)...)
		if err == nil || len(notes.decimals) == 0 {
			return decoded, err
		}
		if _, all := c.Decode(data, asParsed, WithMaxErrors(math.MaxInt32)); !notes.swap(data, all) {
			return model, err
		}
	}
}

// @helper valueNotes
// valueNotes holds what a parsed value's text cannot say.
type valueNotes struct {
	rounded  []int        // where each float64 starts that is too large to tell its neighbours apart
	decimals []int        // where each decimal starts
	swapped  map[int]bool // the decimals, by index, to write as a string for a number or the reverse
}

// @method encode
func (n *valueNotes) encode(value JSONValue) ([]byte, error) {
	n.rounded, n.decimals = nil, nil
	return encodeWith(&value, func(w *writer, m *JSONValue) {
		w.notes = n
		writeValue(w, m)
	})
}

// @method swap
// swap marks each decimal that was refused for its type, once, and reports whether it found any.
func (n *valueNotes) swap(data []byte, err error) (found bool) {
	mistyped := map[string]bool{}
	var visit func([]Violation)
	visit = func(faults []Violation) {
		for _, fault := range faults {
			if slices.Contains([]string{"type", "enum", "const"}, fault.Keyword) {
				mistyped[fault.Path] = true
			}
			visit(fault.Causes())
		}
	}
	if refused, isOurs := err.(*ValidationError); isOurs {
		visit(refused.Errors)
	}
	for index, path := range pathsAt(data, n.decimals) {
		if mistyped[path] && !n.swapped[index] {
			if found = true; n.swapped == nil {
				n.swapped = map[int]bool{}
			}
			n.swapped[index] = true
		}
	}
	return found
}

// @helper decimalValue
// A decimalValue is the Decimal of this package, or of another that has a runtime of its own.
type decimalValue interface {
	json.Marshaler
	Number() json.Number
	String() string
}

// @helper decimalText
// decimalText is the JSON of a decimal that is to be written next.
func decimalText(w *writer, value decimalValue) ([]byte, error) {
	text, err := value.MarshalJSON()
	if w.notes == nil || err != nil {
		return text, err
	}
	index := len(w.notes.decimals)
	switch w.notes.decimals = append(w.notes.decimals, len(w.buf)); {
	case !w.notes.swapped[index]:
		return text, nil
	case string(text) == string(value.Number()):
		return strconv.AppendQuote(nil, value.String()), nil
	}
	return []byte(value.Number()), nil
}

// @helper Codec
// ToValue is Encode to plain maps and slices. A number is a json.Number wherever a float64
// would be written differently, as the decimal 1.50 would.
func (c Codec[T]) ToValue(model T) (JSONValue, error) {
	data, err := c.Encode(model)
	if err != nil {
		return nil, err
	}
	t, err := scanned(data)
	if err != nil {
		return nil, err
	}
	return readAsSpelled(t, 0), nil
}

// @helper readAsSpelled
func readAsSpelled(t *tape, v int) JSONValue {
	switch token := t.tokens[v]; {
	case token.kind == kindObject:
		return readMapOf(t, v, readAsSpelled)
	case token.kind == kindArray:
		return readListOf(t, v, readAsSpelled)
	case t.is(v, kindNumber) && token.form >= formLiteral:
		if text := t.numberText(v); text != string(appendDouble(nil, t.double(v))) {
			return json.Number(text)
		}
	}
	return readValue(t, v)
}
