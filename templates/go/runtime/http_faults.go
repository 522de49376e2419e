package runtime

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

const httpMaxFaults = 100

// httpFaults gathers the errors of one message.
type httpFaults struct {
	all       []Violation
	truncated bool
}

func (f *httpFaults) add(path, keyword, message string) {
	f.addViolation(Violation{Path: path, Keyword: keyword, Message: message})
}

func (f *httpFaults) addViolation(violation Violation) {
	if len(f.all) < httpMaxFaults {
		f.all = append(f.all, violation)
	} else {
		f.truncated = true
	}
}

// passed reports whether a codec's verdict is nil. Otherwise it adds the errors, below a path.
func (f *httpFaults) passed(path string, verdict error) bool {
	if verdict == nil {
		return true
	}
	refused := &ValidationError{Errors: []Violation{{Keyword: "type", Message: "cannot be written as JSON"}}}
	errors.As(verdict, &refused)
	prefixPaths(path, refused.Errors)
	for _, violation := range refused.Errors {
		f.addViolation(violation)
	}
	f.truncated = f.truncated || refused.Truncated
	return false
}

func prefixPaths(path string, violations []Violation) {
	for i := range violations {
		violations[i].Path = path + violations[i].Path
		prefixPaths(path, violations[i].Causes())
	}
}

// verdict returns a *ValidationError, or nil if there are no errors.
func (f *httpFaults) verdict() error {
	if f.all == nil {
		return nil
	}
	return &ValidationError{Errors: f.sorted(), Truncated: f.truncated}
}

func (f *httpFaults) sorted() []Violation {
	slices.SortStableFunc(f.all, func(a, b Violation) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Keyword, b.Keyword))
	})
	return f.all
}

// An httpFault is the first error of one field.
type httpFault struct {
	keyword, message string
}

func (f *httpFault) refuse(keyword, message string) {
	if f.keyword == "" {
		f.keyword, f.message = keyword, message
	}
}

// pathOfField is the JSON Pointer of a field in its group.
func pathOfField(group, name string) string {
	return group + "/" + strings.ReplaceAll(strings.ReplaceAll(name, "~", "~0"), "/", "~1")
}

// placesAndKeywords describes violations with no message, since one may quote a document's keys.
func placesAndKeywords(violations []Violation) string {
	var parts []string
	for _, violation := range violations[:min(len(violations), 10)] {
		parts = append(parts, fmt.Sprintf("%.200q [%s]", violation.Path, violation.Keyword))
	}
	if len(violations) > 10 {
		parts = append(parts, fmt.Sprintf("and %d more", len(violations)-10))
	}
	return strings.Join(parts, ", ")
}
