// Package runtime holds the helpers for generated Go. A package gets those it uses, as runtime.go.
package runtime

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// @helper JSONValue
// JSONValue is nil, a bool, string, int64, uint64 (above the int64 range), float64, json.Number
// (for a number that those would change), []JSONValue or map[string]JSONValue.
type JSONValue = any

// @helper Maybe
// Maybe is a member that can be absent as well as null. Null is a nil Value.
type Maybe[T any] struct {
	Value   T
	Present bool
}

// @helper Some
// Some returns a member that is present.
func Some[T any](value T) Maybe[T] {
	return Maybe[T]{Value: value, Present: true}
}

// @helper Ptr
// Ptr returns a pointer to a copy of value, for filling an optional field.
func Ptr[T any](value T) *T {
	return &value
}

// @helper Violation
// Violation is one reason why a document was refused.
type Violation struct {
	// Path is the JSON Pointer of the value that the keyword judged.
	Path    string `json:"path"`
	Keyword string `json:"keyword"`
	Message string `json:"message"`
	// ID is the invariant's id, for the keyword x-invariants.
	ID string `json:"id,omitempty"`
	// A pointer, so that violations can be compared and used as keys.
	causes *[]Violation
}

// @helper Violation
// Causes returns, for oneOf and anyOf, the errors of the branch that the value was meant for.
func (v Violation) Causes() []Violation {
	if v.causes == nil {
		return nil
	}
	return *v.causes
}

// @helper Violation
// MarshalJSON writes the fields, and any causes.
func (v Violation) MarshalJSON() ([]byte, error) {
	type fields Violation
	return json.Marshal(struct {
		fields
		Causes []Violation `json:"causes,omitempty"`
	}{fields(v), v.Causes()})
}

// @helper Violation
func (v Violation) String() string {
	path := clipped(v.Path, 1000)
	if path == "" {
		path = "(document)"
	}
	if v.causes == nil || v.Causes()[0].Message == v.Message {
		return fmt.Sprintf("%s: %s [%s]", path, v.Message, v.Keyword)
	}
	summary, _, _ := strings.Cut(v.Message, ";")
	return fmt.Sprintf("%s: %s [%s] (%s)", path, summary, v.Keyword, &ValidationError{Errors: v.Causes()})
}

// @helper clipped
// clipped cuts text from a document short, so that no message grows with the document.
func clipped(text string, most int) string {
	for at := range text {
		if most--; most < 0 {
			return text[:at] + "..."
		}
	}
	return text
}

// @helper ValidationError
// ValidationError is a refusal. Errors holds the violations, sorted by path and keyword.
type ValidationError struct {
	Errors []Violation
	// Truncated says that the document has more errors than were gathered.
	Truncated bool
}

// @helper ValidationError
func (e *ValidationError) Error() string {
	var parts []string
	for _, v := range e.Errors[:min(len(e.Errors), 10)] {
		parts = append(parts, v.String())
	}
	if len(e.Errors) > 10 {
		parts = append(parts, fmt.Sprintf("and %d more", len(e.Errors)-10))
	}
	if e.Truncated {
		return strings.Join(parts, "; ") + " (truncated)"
	}
	return strings.Join(parts, "; ")
}

// @helper refusal
func refusal(keyword, message string) error {
	return &ValidationError{Errors: []Violation{{Keyword: keyword, Message: message}}}
}

// @helper sortViolations
func sortViolations(all []Violation) {
	slices.SortFunc(all, func(a, b Violation) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Keyword, b.Keyword), cmp.Compare(a.Message, b.Message), cmp.Compare(a.ID, b.ID))
	})
}
