package main

import (
	"context"
	"encoding/json"
	"strconv"

	api "bench/ogen" // The script makes a second copy of this file, for ogen with its checks on.
)

type ogenServer struct{ stored []api.Payment }

func init() {
	var server ogenServer
	check(json.Unmarshal(storedPayments(), &server.stored))
	handler, err := api.NewServer(&server, &server)
	check(err)
	handlers["ogen"] = handler
}

func (s *ogenServer) HandleBearer(ctx context.Context, _ api.OperationName, _ api.Bearer) (context.Context, error) {
	return ctx, nil
}

func (s *ogenServer) GetPayment(_ context.Context, params api.GetPaymentParams) (*api.Payment, error) {
	payment := s.stored[0]
	payment.ID = params.PaymentID
	return &payment, nil
}

func (s *ogenServer) CreatePayment(_ context.Context, draft *api.Draft, _ api.CreatePaymentParams) (*api.PaymentHeaders, error) {
	payment := s.stored[0]
	payment.Amount, payment.Card, payment.Description = draft.Amount, draft.Card, draft.Description
	location := "/payments/" + strconv.FormatInt(payment.ID, 10)
	return &api.PaymentHeaders{Location: location, Response: payment}, nil
}

func (s *ogenServer) ListPayments(_ context.Context, params api.ListPaymentsParams) (*api.Page, error) {
	return &api.Page{NextCursor: params.Cursor, Data: s.stored[:params.Limit.Value]}, nil
}
