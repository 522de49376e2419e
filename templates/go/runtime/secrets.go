package runtime

import (
	"fmt"
	"log/slog"
	"maps"
	"reflect"
	"runtime"
	"slices"
	"strings"
)

// @helper maskText
const maskText = "<redacted>"

// @method mask
// mask reports whether the text is for a log, and if so writes what stands for a secret.
func (w *writer) mask() bool {
	if w.masks {
		writeString(w, Ptr(maskText))
	}
	return w.masks
}

// @helper secretly
// secretly is write for values that are secrets.
func secretly[T any](write func(*writer, *T)) func(*writer, *T) {
	return func(w *writer, m *T) {
		if !w.mask() {
			write(w, m)
		}
	}
}

// @method withhold
// withhold keeps these keys out of the open object's extras, as if their fields had been written.
func (w *writer) withhold(keys ...string) {
	w.keys = append(w.keys, keys...)
}

// @method withholdFromLogs
func (w *writer) withholdFromLogs(keys ...string) {
	if w.masks {
		w.withhold(keys...)
	}
}

// @helper withoutKeys
// withoutKeys copies a record's extras, less those that would be secrets.
func withoutKeys[T any](extras map[string]T, keys ...string) map[string]T {
	extras = maps.Clone(extras)
	for _, key := range keys {
		delete(extras, key)
	}
	return extras
}

// @helper formatSecret
func formatSecret(f fmt.State) {
	fmt.Fprint(f, maskText)
}

// @helper formatMasked
// formatMasked prints a model as fmt would, with a mask for each of the named fields that is set.
func formatMasked(f fmt.State, verb rune, model any, secrets ...string) {
	format, value := fmt.FormatString(f, verb), reflect.ValueOf(model)
	isGoSyntax, separator := verb == 'v' && f.Flag('#'), " "
	if isGoSyntax {
		separator = ", "
		fmt.Fprint(f, value.Type())
	}
	parts := make([]string, value.NumField())
	for i := range parts {
		name, field := value.Type().Field(i).Name, value.Field(i)
		if isGoSyntax || verb == 'v' && f.Flag('+') {
			parts[i] = name + ":"
		}
		if slices.Contains(secrets, name) && !field.IsZero() {
			parts[i] += maskText
		} else {
			parts[i] += fmt.Sprintf(format, field.Interface())
		}
	}
	fmt.Fprint(f, "{", strings.Join(parts, separator), "}")
}

// @helper loggedModel
// A loggedModel shows no secret, whether a handler prints it or marshals it.
type loggedModel[T any] struct {
	model *T
	write func(*writer, *T)
}

// @helper loggedModel
func (m loggedModel[T]) Format(f fmt.State, verb rune) {
	fmt.Fprintf(f, fmt.FormatString(f, verb), *m.model)
}

// @helper loggedModel
func (m loggedModel[T]) MarshalJSON() ([]byte, error) {
	return encodeWith(m.model, func(w *writer, model *T) {
		w.masks = true
		m.write(w, model)
	})
}

// @helper logMasked
func logMasked[T any](m *T, write func(*writer, *T)) slog.Value {
	return slog.AnyValue(loggedModel[T]{m, write})
}

// @helper marshalSecrets
// marshalSecrets is encodeWith for a model that holds secrets.
func marshalSecrets[T any](m *T, write func(*writer, *T)) ([]byte, error) {
	if isMarshalledBySlog() {
		return loggedModel[T]{m, write}.MarshalJSON()
	}
	return encodeWith(m, write)
}

// @helper isMarshalledBySlog
// isMarshalledBySlog reports whether slog itself has called encoding/json. Its JSON handler does
// so for a slice, map or struct, and never asks the models inside for their LogValue, so only
// the stack can tell them that they are being logged.
func isMarshalledBySlog() bool {
	stack := make([]uintptr, 64)
	depth := runtime.Callers(2, stack)
	for depth == len(stack) {
		stack = make([]uintptr, 4*depth)
		depth = runtime.Callers(2, stack)
	}
	frames := runtime.CallersFrames(stack[:depth])
	for callee, more := "", true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if strings.HasPrefix(frame.Function, "log/slog.") && strings.HasPrefix(callee, "encoding/json") {
			return true
		}
		callee = frame.Function
	}
	return false
}
