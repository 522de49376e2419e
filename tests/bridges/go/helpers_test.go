package use

import (
	"encoding/json"
	"strings"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func same[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func marshalled(value any) string {
	return string(must(json.Marshal(value)))
}

// becomes checks what encoding/json writes after it has read a document into a T.
func becomes[T any](t *testing.T, document, want string) {
	t.Helper()
	var value T
	if err := json.Unmarshal([]byte(document), &value); err != nil {
		t.Errorf("%s: %v", document, err)
		return
	}
	same(t, marshalled(value), want)
}

func keeps[T any](t *testing.T, documents ...string) {
	t.Helper()
	for _, document := range documents {
		becomes[T](t, document, document)
	}
}

func fails(t *testing.T, err error, keyword string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), "["+keyword+"]") {
		t.Errorf("got %v, want a refusal for %s", err, keyword)
	} else if strings.Contains(err.Error(), "junk") {
		t.Errorf("the error quotes its input: %v", err)
	}
}

func refuses[T any](t *testing.T, keyword string, documents ...string) {
	t.Helper()
	for _, document := range documents {
		fails(t, json.Unmarshal([]byte(document), new(T)), keyword)
	}
}
