// Package kafka stands in for the client: a writer that keeps its last record.
package kafka

import (
	"context"
	"fmt"
)

type Header struct {
	Key   string
	Value []byte
}

type Message struct {
	Topic      string
	Key, Value []byte
	Headers    []Header
}

type Writer struct{ Last Message }

func (w *Writer) WriteMessages(_ context.Context, messages ...Message) error {
	w.Last = messages[0]
	fmt.Println(w.Last.Topic, string(w.Last.Key))
	return nil
}
