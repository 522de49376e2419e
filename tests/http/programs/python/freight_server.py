"""The server that tests/http/README.md describes, under uvicorn."""

import asyncio
import json
import socket
import sys
from collections.abc import AsyncIterator, Iterator
from pathlib import Path
from typing import TypeVar
from uuid import UUID

import freightpay as f
import uvicorn
from freightpay import api, server

T = TypeVar("T")
DATA = Path(sys.argv[1])


def data(codec: f.Codec[T], name: str) -> T:
    return codec.decode((DATA / f"{name}.json").read_bytes())


def say(line: str) -> None:
    sys.stdout.buffer.write(f"{line}\n".encode())
    sys.stdout.buffer.flush()


def got(op: str, credentials: api.Credentials, **texts: str) -> None:
    credential = credentials.bearer or credentials.export_key
    members = {"op": json.dumps(op), "credential": json.dumps(credential), **texts}
    say("{" + ", ".join(f'"{key}": {text}' for key, text in members.items()) + "}")


def in_path(name: str, value: int | UUID) -> str:
    return json.dumps({"path": {name: value}}, default=str)


class Freight:
    """Some handlers are async and some are not, as both are allowed."""

    async def list_payments(
        self,
        *,
        limit: int,
        cursor: str | None,
        status: list[f.PaymentStatus] | None,
        created: f.ListPaymentsCreatedParam | None,
        include_test: bool,
        credentials: api.Credentials,
    ) -> api.ListPaymentsReply:
        query = f.ListPaymentsParamsQuery(
            limit=limit, cursor=cursor, status=status, created=created, include_test=include_test
        )
        params = f.ListPaymentsParamsCodec.encode(f.ListPaymentsParams(query=query))
        got("listPayments", credentials, params=params)
        return api.ListPayments200(data(f.PaymentPageResponseCodec, "payment-page"))

    async def create_payment(
        self, *, idempotency_key: UUID, body: f.PaymentRequest, credentials: api.Credentials
    ) -> api.CreatePaymentReply:
        params = json.dumps({"header": {"Idempotency-Key": str(idempotency_key)}})
        got("createPayment", credentials, params=params, body=f.PaymentRequestCodec.encode(body))
        header = f.CreatePayment201Headers(location="/payments/9007199254740993")
        return api.CreatePayment201(data(f.PaymentResponseCodec, "payment"), header)

    def get_payment(self, *, payment_id: int, credentials: api.Credentials) -> api.GetPaymentReply:
        got("getPayment", credentials, params=in_path("payment_id", payment_id))
        if payment_id == 404:
            return api.GetPayment404(data(f.ProblemCodec, "problem"))
        if payment_id == 500:
            raise RuntimeError("hunter2")
        payment = data(f.PaymentResponseCodec, "payment")
        if payment_id == 600:
            payment.description = "hunter2" * 40
        return api.GetPayment200(payment)

    async def update_payment(
        self, *, payment_id: int, body: f.PaymentPatch, credentials: api.Credentials
    ) -> api.UpdatePaymentReply:
        params = in_path("payment_id", payment_id)
        got("updatePayment", credentials, params=params, body=f.PaymentPatchCodec.encode(body))
        return api.UpdatePayment200(data(f.PaymentResponseCodec, "payment"))

    async def create_refund(
        self, *, payment_id: int, body: f.RefundRequest, credentials: api.Credentials
    ) -> api.CreateRefundReply:
        params = in_path("payment_id", payment_id)
        got("createRefund", credentials, params=params, body=f.RefundRequestCodec.encode(body))
        if payment_id < 1000:
            return api.CreateRefundDefault(data(f.ProblemCodec, "problem"), status=payment_id)
        return api.CreateRefund201(data(f.RefundCodec, "refund"))

    async def list_entries(
        self,
        *,
        account_id: int,
        limit: int,
        cursor: str | None,
        ids: list[int] | None,
        min_amount: float | None,
        credentials: api.Credentials,
    ) -> api.ListEntriesReply:
        given = {"limit": limit, "cursor": cursor, "ids": ids, "min_amount": min_amount}
        query = {name: value for name, value in given.items() if value is not None}
        params = json.dumps({"path": {"account_id": account_id}, "query": query})
        got("listEntries", credentials, params=params)
        return api.ListEntries200(data(f.EntryPageCodec, "entry-page"))

    async def post_entry(
        self, *, account_id: int, body: f.LedgerEntryRequest, credentials: api.Credentials
    ) -> api.PostEntryReply:
        params = in_path("account_id", account_id)
        got("postEntry", credentials, params=params, body=f.LedgerEntryRequestCodec.encode(body))
        return api.PostEntry201(data(f.LedgerEntryCodec, "entry"))

    def export_entries(
        self, *, account_id: int, credentials: api.Credentials
    ) -> api.ExportEntriesReply:
        def entries() -> Iterator[f.LedgerEntry]:
            yield from [data(f.LedgerEntryCodec, "entry")] * 2

        got("exportEntries", credentials, params=in_path("account_id", account_id))
        return api.ExportEntries200(entries())

    async def create_shipment(
        self, *, body: f.ShipmentRequest, credentials: api.Credentials
    ) -> api.CreateShipmentReply:
        got("createShipment", credentials, body=f.ShipmentRequestCodec.encode(body))
        return api.CreateShipment201(data(f.ShipmentCodec, "shipment"))

    async def get_shipment(
        self, *, shipment_id: UUID, credentials: api.Credentials
    ) -> api.GetShipmentReply:
        got("getShipment", credentials, params=in_path("shipment_id", shipment_id))
        return api.GetShipment200(data(f.ShipmentCodec, "shipment"))

    async def cancel_shipment(
        self, *, shipment_id: UUID, credentials: api.Credentials
    ) -> api.CancelShipmentReply:
        got("cancelShipment", credentials, params=in_path("shipment_id", shipment_id))
        return api.CancelShipment204()

    async def upload_document(
        self,
        *,
        shipment_id: UUID,
        body: f.UploadDocumentFields,
        file: api.File,
        credentials: api.Credentials,
    ) -> api.UploadDocumentReply:
        said = {"filename": file.filename, "content_type": file.content_type}
        got(
            "uploadDocument",
            credentials,
            params=in_path("shipment_id", shipment_id),
            body=f.UploadDocumentFieldsCodec.encode(body),
            file=json.dumps(said | {"hex": file.content.hex()}),
        )
        return api.UploadDocument204()

    async def watch_shipment(
        self,
        *,
        shipment_id: UUID,
        first: int,
        count: int,
        pause_ms: int,
        credentials: api.Credentials,
    ) -> api.WatchShipmentReply:
        async def events() -> AsyncIterator[f.WatchShipmentEvent]:
            try:
                for number in range(first, first + count):
                    scan = f.Scan(number=number, place="Tromsø")
                    yield f.WatchShipmentEvent(event="scan", id=str(number), data=scan)
                    await asyncio.sleep(pause_ms / 1000)
            finally:
                say(json.dumps({"ended": first}))

        query = {"first": first, "count": count, "pause_ms": pause_ms}
        params = json.dumps({"path": {"shipment_id": str(shipment_id)}, "query": query})
        got("watchShipment", credentials, params=params)
        return api.WatchShipment200(events())


with socket.create_server(("127.0.0.1", 0)) as listener:
    say(str(listener.getsockname()[1]))
    config = uvicorn.Config(server.create_app(Freight()), log_level="warning")
    uvicorn.Server(config).run([listener])
