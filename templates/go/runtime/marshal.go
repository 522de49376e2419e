package runtime

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
)

// @helper unmarshal
// unmarshal stores the part of a decoded value that is an M.
func unmarshal[T, M any](c Codec[T], data []byte, m *M, part func(*T) *M) error {
	model, err := c.Decode(data)
	if err != nil {
		return err
	}
	found := part(&model)
	if found == nil {
		return refusal("type", fmt.Sprintf("is valid, but a %T cannot hold it; use a %T", *m, model))
	}
	*m = *found
	return nil
}

// @helper itself
func itself[T any](model *T) *T {
	return model
}

// @helper unmarshalText
// unmarshalText reads text as the JSON string that holds it.
func unmarshalText(text []byte, m json.Unmarshaler) error {
	data, err := encodeWith(Ptr(string(text)), writeString)
	if err != nil {
		return err
	}
	return m.UnmarshalJSON(data)
}

// @helper unmarshalString
// unmarshalString reads the text in a JSON string. It refuses null, as a codec does.
func unmarshalString(data []byte, read func([]byte) error) error {
	t, err := scanned(data)
	if err != nil {
		return err
	}
	if !t.is(0, kindString) {
		return refusal("type", "must be a string")
	}
	return read([]byte(t.text(0)))
}

// @helper scanned
// scanned parses a document that has no schema.
func scanned(data []byte) (*tape, error) {
	t := &tape{room: math.MaxInt64}
	return t, t.scan(string(data))
}

// @helper Maybe
// IsZero reports whether the member is absent, so that the tag omitzero leaves it out.
func (m Maybe[T]) IsZero() bool {
	return !m.Present && reflect.ValueOf(&m.Value).Elem().IsZero()
}

// @helper Maybe
// MarshalJSON implements json.Marshaler. It refuses a member that is absent, since null means
// something else: tag the field omitzero, which takes Go 1.24.
func (m Maybe[T]) MarshalJSON() ([]byte, error) {
	if m.IsZero() {
		return nil, refusal("type", "cannot be written as JSON: it is absent; tag its field omitzero")
	}
	if !m.Present {
		return nil, refusal("type", "cannot be written as JSON: it has a value, but is not marked present")
	}
	if hasNil[T]() && reflect.ValueOf(&m.Value).Elem().IsNil() {
		return []byte("null"), nil
	}
	return json.Marshal(&m.Value)
}

// @helper Maybe
// UnmarshalJSON implements json.Unmarshaler. It marks the member present, and rounds no number
// in a JSONValue.
func (m *Maybe[T]) UnmarshalJSON(data []byte) error {
	t, err := scanned(data)
	if err != nil {
		return err
	}
	var value T
	if place, isAny := any(&value).(*JSONValue); isAny {
		*place = readValue(t, 0)
	} else if !t.is(0, kindNull) {
		decoder := json.NewDecoder(bytes.NewReader(data))
		decoder.UseNumber()
		err = decoder.Decode(&value)
	} else if !hasNil[T]() {
		err = refusal("type", "must not be null")
	}
	if err == nil {
		*m = Some(value)
	}
	return err
}

// @helper hasNil
func hasNil[T any]() bool {
	kind := reflect.TypeFor[T]().Kind()
	return kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map || kind == reflect.Interface
}
