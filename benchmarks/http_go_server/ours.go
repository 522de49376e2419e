package main

import (
	"context"
	"encoding/json"
	"net/http"
	"strconv"

	"bench/go/api"
)

type ours struct{ stored []api.Payment }

func init() {
	var server ours
	check(json.Unmarshal(storedPayments(), &server.stored))
	handlers["samewise"] = http.Handler(api.NewAPIHandler(&server, api.HandlerOptions{}))
}

func (s *ours) GetPayment(_ context.Context, _ api.APICredentials, _, paymentID int64, _ api.GetPaymentParamsQuery) (api.GetPaymentReply, error) {
	payment := s.stored[0]
	payment.ID = paymentID
	return &api.GetPayment200{Body: payment}, nil
}

func (s *ours) CreatePayment(_ context.Context, _ api.APICredentials, _ int64, _ api.CreatePaymentParamsHeader, draft api.Draft) (api.CreatePaymentReply, error) {
	payment := s.stored[0]
	payment.Amount, payment.Card, payment.Description = draft.Amount, draft.Card, draft.Description
	location := "/payments/" + strconv.FormatInt(payment.ID, 10)
	return &api.CreatePayment201{Header: api.CreatePayment201Headers{Location: location}, Body: payment}, nil
}

func (s *ours) ListPayments(_ context.Context, _ api.APICredentials, _ int64, query api.ListPaymentsParamsQuery) (api.ListPaymentsReply, error) {
	return &api.ListPayments200{Body: api.Page{NextCursor: query.Cursor, Data: s.stored[:*query.Limit]}}, nil
}
