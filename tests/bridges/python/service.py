"""A payments service on the freight API. It serves on a loopback port, which it prints."""

import datetime
import socket
from decimal import Decimal

import uvicorn
from fastapi import FastAPI
from freightpay import Payment, PaymentRequest, PaymentResponse, PaymentStatus

app, payments = FastAPI(), dict[int, Payment]()


@app.post("/payments", status_code=201, response_model=PaymentResponse)
def create(request: PaymentRequest) -> Payment:
    print("took", request, flush=True)
    payment = Payment(
        id=2**53 + 1 + len(payments),
        status=PaymentStatus.AUTHORIZED,
        amount=request.amount,
        fee=Decimal("0.59"),
        method=request.method,
        created_at=datetime.datetime(2026, 3, 1, tzinfo=datetime.UTC),
    )
    payments[payment.id] = payment
    return payment


@app.get("/payments/{payment_id}", response_model=PaymentResponse)
def find(payment_id: int) -> Payment:
    return payments[payment_id]


with socket.create_server(("127.0.0.1", 0)) as listener:
    print(listener.getsockname()[1], flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
