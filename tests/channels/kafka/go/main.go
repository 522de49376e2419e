package main

import (
	"context"
	"fmt"

	"example.com/app/pay"
	"github.com/segmentio/kafka-go"
)

func main() {
	var writer kafka.Writer
	event := pay.Captured{Type: "captured", ID: "p1", Cents: 250}
	publish(context.Background(), &writer, event)
	handle(writer.Last)
	handle(kafka.Message{Value: []byte(`{"type":"refunded"}`)})
	for _, message := range []pay.PaymentsMessage{
		pay.PaymentsCapturedMessage{Payload: pay.Captured{Type: "captured", ID: "p1"}},
		pay.PaymentsCapturedMessage{Payload: event, OtherHeaders: pay.HeadersFromMap(map[string]string{"attempt": "two"})},
		pay.PaymentsUnknownMessage{Tag: "refunded", Payload: []byte(`{"type":"captured"}`)},
	} {
		_, err := pay.PaymentsChannel.Encode(message)
		fault := err.(*pay.ValidationError).Errors[0]
		fmt.Printf("%s:%s\n", fault.Path, fault.Keyword)
	}
}
