// Answers the port protocol through one bridge, which its argument names. The test adds the
// table of models.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"reflect"
)

// A roundTrip reads a document into a model and writes it back. A refusal is its error.
type roundTrip func(document []byte) ([]byte, error)

type envelope[T any] struct {
	Trace string `json:"trace"`
	Model T      `json:"model"`
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func through[T any](document []byte) ([]byte, error) {
	var model T
	if err := json.Unmarshal(document, &model); err != nil {
		return nil, err
	}
	return must(json.Marshal(model)), nil
}

func inside[Holder any](document []byte) ([]byte, error) {
	text, err := through[Holder]([]byte(`{"model":` + string(document) + `}`))
	if err != nil {
		return nil, err
	}
	var written envelope[json.RawMessage]
	must(0, json.Unmarshal(text, &written))
	return written.Model, nil
}

// bridges gives each bridge for the type M, whose codec takes a T.
func bridges[M, T, Option any](from func(any, ...Option) (T, error), to func(T) (any, error)) map[string]roundTrip {
	parsedBy := func(parse func([]byte, any) error) roundTrip {
		return func(document []byte) ([]byte, error) {
			var value any
			if err := parse(document, &value); err != nil {
				return nil, err
			}
			model, err := from(value)
			if err != nil {
				return nil, err
			}
			return must(json.Marshal(must(to(model)))), nil
		}
	}
	withUseNumber := func(document []byte, value any) error {
		decoder := json.NewDecoder(bytes.NewReader(document))
		decoder.UseNumber()
		return decoder.Decode(value)
	}
	return map[string]roundTrip{
		"alone":    through[M],
		"nested":   inside[envelope[M]],
		"mapped":   inside[map[string]M],
		"parsed":   parsedBy(json.Unmarshal),
		"numbered": parsedBy(withUseNumber),
	}
}

// asCodec is bridges for the type that the codec itself takes.
func asCodec[T, Option any](from func(any, ...Option) (T, error), to func(T) (any, error)) map[string]roundTrip {
	return bridges[T](from, to)
}

// refused reads an error by reflection, as each package has an error type of its own.
func refused(err error) map[string]any {
	for cause := err; cause != nil; cause = errors.Unwrap(cause) {
		if value := reflect.Indirect(reflect.ValueOf(cause)); value.Type().Name() == "ValidationError" {
			faults, isCut := value.FieldByName("Errors").Interface(), value.FieldByName("Truncated").Bool()
			return map[string]any{"valid": false, "errors": faults, "truncated": isCut}
		}
	}
	return map[string]any{"valid": false, "errors": []map[string]string{{"path": "", "keyword": "syntax"}}, "message": err.Error()}
}

func main() {
	requests, replies := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for {
		var request struct {
			ID                 int
			Op, Contract, Text string
			Entry              *string
			Base64             []byte
		}
		if requests.Decode(&request) != nil {
			return
		}
		reply := map[string]any{"protocol": 1, "name": os.Args[1], "reports": []string{"text", "errors", "entries"}}
		if request.Op != "hello" {
			if request.Entry != nil {
				request.Contract += "/" + *request.Entry
			}
			text, err := models[request.Contract][os.Args[1]](append(request.Base64, request.Text...))
			if reply = map[string]any{"valid": true, "text": string(text)}; err != nil {
				reply = refused(err)
			}
		}
		reply["id"] = request.ID
		must(0, replies.Encode(reply))
	}
}
