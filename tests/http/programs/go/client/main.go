// The client that tests/http/README.md describes.
package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	pay "example.com/acme/contracts/freightpay"
)

type object = map[string]any

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func parsed[T any](data []byte) (model T) {
	if err := json.Unmarshal(data, &model); err != nil {
		log.Fatal(err)
	}
	return model
}

func load[T any](name string) T {
	return parsed[T](must(os.ReadFile(filepath.Join(os.Args[1], name))))
}

func body(model any, err error) (object, error) {
	if err != nil {
		return object{}, err
	}
	return object{"body": model}, nil
}

func items[T any](stream pay.ItemStream[T], err error) (object, error) {
	if err != nil {
		return object{}, err
	}
	all := []T{}
	stream(func(item T, failure error) bool {
		if err = failure; err == nil {
			all = append(all, item)
		}
		return len(all) < 5
	})
	return object{"items": all}, err
}

func call(client *pay.APIClient, operation string, n int64) (object, error) {
	ctx, id := context.Background(), parsed[pay.UUID]([]byte(`"3f2b8c1e-7a4d-4e6f-9b0a-5c1d2e3f4a5b"`))
	switch operation {
	case "listPayments":
		return body(client.ListPayments(ctx, pay.ListPaymentsParamsQuery{
			Limit:   &n,
			Cursor:  pay.Ptr("a b+c/é&="),
			Status:  []pay.PaymentStatus{pay.PaymentStatusPending, pay.PaymentStatusFailed},
			Created: &pay.ListPaymentsCreatedParam{Gte: &pay.DateTime{Time: time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)}},
		}))
	case "createPayment":
		header := pay.CreatePaymentParamsHeader{IdempotencyKey: id}
		reply, err := client.CreatePaymentReply(ctx, header, load[pay.PaymentRequest]("new-payment.json"))
		if created, ok := reply.(*pay.CreatePayment201); ok {
			return object{"body": created.Body, "location": created.Header.Location}, nil
		}
		return object{}, err
	case "getPayment":
		return body(client.GetPayment(ctx, n))
	case "updatePayment":
		return body(client.UpdatePayment(ctx, n, load[pay.PaymentPatch]("payment-patch.json")))
	case "createRefund":
		return body(client.CreateRefund(ctx, n, load[pay.RefundRequest]("refund.json")))
	case "listEntries":
		return body(client.ListEntries(ctx, n, pay.ListEntriesParamsQuery{Ids: []int64{1, 9007199254740993}, MinAmount: pay.Ptr(0.5)}))
	case "postEntry":
		return body(client.PostEntry(ctx, n, load[pay.LedgerEntryRequest]("entry.json")))
	case "exportEntries":
		return items(client.ExportEntries(ctx, n))
	case "createShipment":
		return body(client.CreateShipment(ctx, load[pay.ShipmentRequest]("shipment.json")))
	case "getShipment":
		return body(client.GetShipment(ctx, id))
	case "cancelShipment":
		return object{}, client.CancelShipment(ctx, id)
	case "uploadDocument":
		file := &pay.HTTPFile{Filename: "bill é.pdf", ContentType: "application/pdf"}
		for c := range 256 {
			file.Data = append(file.Data, byte(c))
		}
		return object{}, client.UploadDocument(ctx, id, pay.UploadDocumentFields{Title: `Tromsø "bill"`}, pay.UploadDocumentFiles{File: file})
	case "watchShipment":
		return items(client.WatchShipment(ctx, id, pay.WatchShipmentParamsQuery{First: &n}))
	}
	panic("no such operation: " + operation)
}

func pairs(violations []pay.Violation) (all [][2]string) {
	for _, each := range violations {
		all = append(all, [2]string{each.Path, each.Keyword})
	}
	return all
}

func printed(values ...any) string {
	var text strings.Builder
	for _, value := range values {
		fmt.Fprintf(&text, "%v %+v %#v %s\n", value, value, value, value)
		slog.New(slog.NewTextHandler(&text, nil)).Info("", "value", value)
		slog.New(slog.NewJSONHandler(&text, nil)).Info("", "value", value)
	}
	return text.String()
}

func describe(outcome object, err error, shown ...any) {
	var declared *pay.StatusError[pay.Problem]
	var unexpected *pay.UnexpectedResponseError
	var invalid *pay.ValidationError
	switch {
	case errors.As(err, &declared):
		outcome["error"], outcome["status"], outcome["body"] = "declared", declared.Status, declared.Body
	case errors.As(err, &unexpected):
		outcome["error"], outcome["violations"] = "unexpected", pairs(unexpected.Violations)
		outcome["status"], outcome["raw"] = unexpected.Response.Status, string(unexpected.Response.Body)
	case errors.As(err, &invalid):
		outcome["error"], outcome["violations"] = "invalid", pairs(invalid.Errors)
	default:
		outcome["error"] = "other"
	}
	for ; err != nil; err = errors.Unwrap(err) {
		shown = append(shown, err)
	}
	outcome["text"] = printed(shown...)
}

func main() {
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var operation string
		var n, milliseconds int64
		options := pay.ClientOptions{
			Credentials: pay.APICredentials{Bearer: "tok-s3cret", ExportKey: "key/s3cret"},
			Header:      http.Header{"X-Tenant": {"acme"}},
		}
		must(fmt.Sscan(lines.Text(), &operation, &options.BaseURL, &n, &milliseconds, &options.MaxResponseBytes))
		options.Timeout = time.Duration(milliseconds) * time.Millisecond
		client := pay.NewAPIClient(options)
		outcome, err := call(client, operation, n)
		if err != nil {
			describe(outcome, err, options.Credentials, options, client)
		}
		fmt.Printf("%s\n", must(json.Marshal(outcome)))
	}
}
