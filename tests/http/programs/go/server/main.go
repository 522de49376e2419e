// The server that tests/http/README.md describes.
package main

import (
	"context"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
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

func load[T any](name string) (model T) {
	if err := json.Unmarshal(must(os.ReadFile(filepath.Join(os.Args[1], name))), &model); err != nil {
		log.Fatal(err)
	}
	return model
}

func show(line object) {
	fmt.Printf("%s\n", must(json.Marshal(line)))
}

func got(op, credential string, params, body any) {
	show(object{"op": op, "credential": credential, "params": params, "body": body})
}

func path(name string, value any) object {
	return object{"path": object{name: value}}
}

type server struct{}

func (server) ListPayments(_ context.Context, c pay.APICredentials, query pay.ListPaymentsParamsQuery) (pay.ListPaymentsReply, error) {
	got("listPayments", c.Bearer, object{"query": query}, nil)
	return &pay.ListPayments200{Body: load[pay.PaymentPageResponse]("payment-page.json")}, nil
}

func (server) CreatePayment(_ context.Context, c pay.APICredentials, header pay.CreatePaymentParamsHeader, body pay.PaymentRequest) (pay.CreatePaymentReply, error) {
	got("createPayment", c.Bearer, object{"header": header}, body)
	return &pay.CreatePayment201{
		Header: pay.CreatePayment201Headers{Location: "/payments/9007199254740993"},
		Body:   load[pay.PaymentResponse]("payment.json"),
	}, nil
}

func (server) GetPayment(_ context.Context, c pay.APICredentials, paymentID int64) (pay.GetPaymentReply, error) {
	got("getPayment", c.Bearer, path("payment_id", paymentID), nil)
	payment := load[pay.PaymentResponse]("payment.json")
	switch paymentID {
	case 404:
		return &pay.GetPayment404{Body: load[pay.Problem]("problem.json")}, nil
	case 500:
		panic("hunter2")
	case 600:
		payment.Description = pay.Some(pay.Ptr(strings.Repeat("hunter2", 40)))
	}
	return &pay.GetPayment200{Body: payment}, nil
}

func (server) UpdatePayment(_ context.Context, c pay.APICredentials, paymentID int64, body pay.PaymentPatch) (pay.UpdatePaymentReply, error) {
	got("updatePayment", c.Bearer, path("payment_id", paymentID), body)
	return &pay.UpdatePayment200{Body: load[pay.PaymentResponse]("payment.json")}, nil
}

func (server) CreateRefund(_ context.Context, c pay.APICredentials, paymentID int64, body pay.RefundRequest) (pay.CreateRefundReply, error) {
	got("createRefund", c.Bearer, path("payment_id", paymentID), body)
	if paymentID < 1000 {
		return &pay.CreateRefundDefault{Status: int(paymentID), Body: load[pay.Problem]("problem.json")}, nil
	}
	return &pay.CreateRefund201{Body: load[pay.Refund]("refund.json")}, nil
}

func (server) ListEntries(_ context.Context, c pay.APICredentials, accountID int64, query pay.ListEntriesParamsQuery) (pay.ListEntriesReply, error) {
	got("listEntries", c.Bearer, object{"path": object{"account_id": accountID}, "query": query}, nil)
	return &pay.ListEntries200{Body: load[pay.EntryPage]("entry-page.json")}, nil
}

func (server) PostEntry(_ context.Context, c pay.APICredentials, accountID int64, body pay.LedgerEntryRequest) (pay.PostEntryReply, error) {
	got("postEntry", c.Bearer, path("account_id", accountID), body)
	return &pay.PostEntry201{Body: load[pay.LedgerEntry]("entry.json")}, nil
}

func (server) ExportEntries(_ context.Context, c pay.APICredentials, accountID int64) (pay.ExportEntriesReply, error) {
	got("exportEntries", c.ExportKey, path("account_id", accountID), nil)
	entry := load[pay.LedgerEntry]("entry.json")
	return &pay.ExportEntries200{Body: func(yield func(pay.LedgerEntry, error) bool) {
		if yield(entry, nil) {
			yield(entry, nil)
		}
	}}, nil
}

func (server) CreateShipment(_ context.Context, c pay.APICredentials, body pay.ShipmentRequest) (pay.CreateShipmentReply, error) {
	got("createShipment", c.Bearer, nil, body)
	return &pay.CreateShipment201{Body: load[pay.Shipment]("shipment.json")}, nil
}

func (server) GetShipment(_ context.Context, c pay.APICredentials, shipmentID pay.UUID) (pay.GetShipmentReply, error) {
	got("getShipment", c.Bearer, path("shipment_id", shipmentID), nil)
	return &pay.GetShipment200{Body: load[pay.Shipment]("shipment.json")}, nil
}

func (server) CancelShipment(_ context.Context, c pay.APICredentials, shipmentID pay.UUID) (pay.CancelShipmentReply, error) {
	got("cancelShipment", c.Bearer, path("shipment_id", shipmentID), nil)
	return &pay.CancelShipment204{}, nil
}

func (server) UploadDocument(_ context.Context, c pay.APICredentials, shipmentID pay.UUID, body pay.UploadDocumentFields, files pay.UploadDocumentFiles) (pay.UploadDocumentReply, error) {
	file := object{"filename": files.File.Filename, "content_type": files.File.ContentType, "hex": hex.EncodeToString(files.File.Data)}
	show(object{"op": "uploadDocument", "credential": c.Bearer, "params": path("shipment_id", shipmentID), "body": body, "file": file})
	return &pay.UploadDocument204{}, nil
}

func (server) WatchShipment(ctx context.Context, c pay.APICredentials, shipmentID pay.UUID, query pay.WatchShipmentParamsQuery) (pay.WatchShipmentReply, error) {
	got("watchShipment", c.Bearer, object{"path": object{"shipment_id": shipmentID}, "query": query}, nil)
	return &pay.WatchShipment200{Body: func(yield func(pay.WatchShipmentEvent, error) bool) {
		defer show(object{"ended": *query.First})
		for number := *query.First; number < *query.First+*query.Count; number++ {
			scan := pay.Scan{Number: number, Place: "Tromsø"}
			if !yield(pay.WatchShipmentEvent{Event: pay.Ptr("scan"), ID: pay.Ptr(strconv.FormatInt(number, 10)), Data: scan}, nil) {
				return
			}
			select {
			case <-time.After(time.Duration(*query.PauseMs) * time.Millisecond):
			case <-ctx.Done():
				return
			}
		}
	}}, nil
}

func main() {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	fmt.Println(listener.Addr().(*net.TCPAddr).Port)
	log.Fatal(http.Serve(listener, pay.NewAPIHandler(server{}, pay.HandlerOptions{})))
}
