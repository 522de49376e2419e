// Package runtime holds the helpers for generated Go. A package gets those it uses, as runtime.go.
package runtime

import (
	"fmt"
	"sort"
	"strings"
)

// JSONValue is nil, a bool, string, int64, uint64 (above the int64 range), float64,
// []JSONValue or map[string]JSONValue.
type JSONValue = any

// Maybe is a member that can be absent as well as null. Null is a nil Value.
type Maybe[T any] struct {
	Value   T
	Present bool
}

// Some returns a member that is present.
func Some[T any](value T) Maybe[T] {
	return Maybe[T]{Value: value, Present: true}
}

// Ptr returns a pointer to a copy of value, for filling an optional field.
func Ptr[T any](value T) *T {
	return &value
}

// Violation is one reason why a document was refused.
type Violation struct {
	// Path is the JSON Pointer of the value that the keyword judged.
	Path    string `json:"path"`
	Keyword string `json:"keyword"`
	Message string `json:"message"`
	// ID is the invariant's id, for the keyword x-invariants.
	ID string `json:"id,omitempty"`
}

func (v Violation) String() string {
	path := v.Path
	if path == "" {
		path = "(document)"
	}
	return fmt.Sprintf("%s: %s [%s]", path, v.Message, v.Keyword)
}

// ValidationError is a refusal. Errors holds every violation, sorted by path and keyword.
type ValidationError struct {
	Errors []Violation
}

func (e *ValidationError) Error() string {
	var parts []string
	for _, v := range e.Errors[:min(len(e.Errors), 10)] {
		parts = append(parts, v.String())
	}
	if len(e.Errors) > 10 {
		parts = append(parts, fmt.Sprintf("and %d more", len(e.Errors)-10))
	}
	return strings.Join(parts, "; ")
}

func refusal(keyword, message string) error {
	return &ValidationError{[]Violation{{Keyword: keyword, Message: message}}}
}

func sortViolations(all []Violation) []Violation {
	sort.Slice(all, func(i, j int) bool {
		a, b := &all[i], &all[j]
		switch {
		case a.Path != b.Path:
			return a.Path < b.Path
		case a.Keyword != b.Keyword:
			return a.Keyword < b.Keyword
		case a.Message != b.Message:
			return a.Message < b.Message
		}
		return a.ID < b.ID
	})
	kept := all[:0]
	for i, v := range all {
		if i == 0 || v != kept[len(kept)-1] {
			kept = append(kept, v)
		}
	}
	return kept
}
