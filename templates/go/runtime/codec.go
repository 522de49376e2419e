package runtime

import (
	"cmp"
	"fmt"
	"math"
)

// @helper DecodeOption
// DecodeOption changes how a document is decoded.
type DecodeOption func(*decodeOptions)

// @helper decodeOptions
type decodeOptions struct {
	maxBytes  int
	maxErrors int
	defaults  bool
	rounded   []int
}

// @helper WithDefaults
// WithDefaults gives absent members the schema's defaults.
func WithDefaults() DecodeOption {
	return func(o *decodeOptions) { o.defaults = true }
}

// @helper WithMaxBytes
// WithMaxBytes changes the limit on a document's size from 64 MiB, to 2 GiB at most.
func WithMaxBytes(size int) DecodeOption {
	return func(o *decodeOptions) { o.maxBytes = size }
}

// @helper WithMaxErrors
// WithMaxErrors changes how many errors a refusal gathers from 100. Causes are counted.
func WithMaxErrors(count int) DecodeOption {
	return func(o *decodeOptions) { o.maxErrors = count }
}

// @helper Codec
// Codec decodes, encodes and validates one type. It is safe for concurrent use.
type Codec[T any] struct {
	check check
	read  func(*tape, int) T
	write func(*writer, *T)
}

// @helper newCodec
func newCodec[T any](passes check, read func(*tape, int) T, write func(*writer, *T)) Codec[T] {
	return Codec[T]{passes, read, write}
}

// @helper outOfSteps
// outOfSteps is what a pattern's matcher panics with, to end the decoding at once.
type outOfSteps struct{}

// @helper Codec
// Decode returns the model of a JSON document, or a *ValidationError with its faults.
// The model shares no memory with data.
func (c Codec[T]) Decode(data []byte, options ...DecodeOption) (model T, err error) {
	o := decodeOptions{maxBytes: 64 << 20, maxErrors: 100}
	if len(options) > 0 {
		chosen := o
		for _, option := range options {
			option(&chosen)
		}
		o = chosen
	}
	limit := min(o.maxBytes, math.MaxInt32)
	if len(data) > limit {
		return model, refusal("limit", fmt.Sprintf("is larger than %d bytes", limit))
	}
	t := tapes.Get().(*tape)
	defer func() {
		t.release()
		if cause := recover(); cause == (outOfSteps{}) {
			err = refusal("limit", "takes too many steps to match a pattern")
		} else if cause == (outOfRoom{}) {
			model, err = *new(T), refusal("limit", "would take too much memory as a model")
		} else if cause != nil {
			panic(cause)
		}
	}()
	if err = t.scan(string(data)); err != nil {
		return model, err
	}
	room := 8*int64(max(limit, 64<<20)) + 64*int64(len(data))
	t.maxErrors, t.room, t.rounded = o.maxErrors, room, o.rounded
	if !c.check(t, 0, nil) {
		r := &report{t: t, depth: 16}
		c.check(t, 0, r)
		return model, t.place(0, &r.findings)
	}
	if model = c.read(t, 0); t.wide != nil || t.broken != nil {
		return *new(T), t.place(0, cmp.Or(t.wide, t.broken))
	}
	if t.defaults = o.defaults; o.defaults {
		t.room = room
		model = c.read(t, 0) // Invariants have judged the document as it was written.
	}
	return model, nil
}

// @helper Codec
// Encode returns the model as JSON. It does not validate, but refuses what JSON cannot hold.
func (c Codec[T]) Encode(model T) ([]byte, error) {
	return encodeWith(&model, c.write)
}

// @helper Codec
// Validate returns what is wrong with a model built in code, as a *ValidationError, or nil.
func (c Codec[T]) Validate(model T) error {
	data, err := c.Encode(model)
	if err == nil {
		_, err = c.Decode(data, WithMaxBytes(len(data)))
	}
	return err
}
