"""The client that tests/http/README.md describes, sync or async."""

import asyncio
import datetime
import inspect
import itertools
import json
import sys
import traceback
from pathlib import Path
from typing import Any, TypeVar
from uuid import UUID

import freightpay as f
from freightpay import api, errors
from freightpay.async_client import AsyncClient, AsyncStream
from freightpay.client import Client, Stream

T = TypeVar("T")
DATA, IS_ASYNC = Path(sys.argv[1]), "async" in sys.argv[2:]
ID = UUID("3f2b8c1e-7a4d-4e6f-9b0a-5c1d2e3f4a5b")
CREDENTIALS = api.Credentials(bearer="tok-s3cret", export_key="key/s3cret")


def data(codec: f.Codec[T], name: str) -> T:
    return codec.decode((DATA / f"{name}.json").read_bytes())


def start(client: Client | AsyncClient, operation: str, n: int) -> object:
    match operation:
        case "listPayments":
            since = datetime.datetime(2026, 1, 1, tzinfo=datetime.UTC)
            return client.list_payments(
                limit=n,
                cursor="a b+c/é&=",
                status=[f.PaymentStatus.PENDING, f.PaymentStatus.FAILED],
                created=f.ListPaymentsCreatedParam(gte=since),
            )
        case "createPayment":
            payment = data(f.PaymentRequestCodec, "new-payment")
            return client.create_payment_reply(idempotency_key=ID, body=payment)
        case "getPayment":
            return client.get_payment(payment_id=n)
        case "updatePayment":
            patch = data(f.PaymentPatchCodec, "payment-patch")
            return client.update_payment(payment_id=n, body=patch)
        case "createRefund":
            return client.create_refund(payment_id=n, body=data(f.RefundRequestCodec, "refund"))
        case "listEntries":
            return client.list_entries(account_id=n, ids=[1, 9007199254740993], min_amount=0.5)
        case "postEntry":
            return client.post_entry(account_id=n, body=data(f.LedgerEntryRequestCodec, "entry"))
        case "exportEntries":
            return client.export_entries(account_id=n)
        case "createShipment":
            return client.create_shipment(body=data(f.ShipmentRequestCodec, "shipment"))
        case "getShipment":
            return client.get_shipment(shipment_id=ID)
        case "cancelShipment":
            return client.cancel_shipment(shipment_id=ID)
        case "uploadDocument":
            return client.upload_document(
                shipment_id=ID,
                body=f.UploadDocumentFields(title='Tromsø "bill"'),
                file=api.File(bytes(range(256)), "bill é.pdf", "application/pdf"),
            )
    return client.watch_shipment(shipment_id=ID, first=n)


def encoded(model: object) -> str:
    return str(getattr(f, f"{type(model).__name__}Codec").encode(model))


async def finish(result: object, members: dict[str, str], items: list[str]) -> None:
    result = await result if inspect.isawaitable(result) else result
    if isinstance(result, Stream):
        with result:
            items += map(encoded, itertools.islice(result, 5))
    elif isinstance(result, AsyncStream):
        async with result:
            async for item in result:
                items.append(encoded(item))
                if len(items) == 5:
                    break
    elif isinstance(result, api.CreatePayment201):
        members |= {"body": encoded(result.body), "location": json.dumps(result.header.location)}
    elif result is not None:
        members["body"] = encoded(result)


def described(error: Exception) -> dict[str, str]:
    printed = [str(error), repr(error), *traceback.format_exception(error), repr(CREDENTIALS)]
    members: dict[str, object] = {"error": "other", "text": "\n".join(printed)}
    if isinstance(error, f.ValidationError | errors.UnexpectedResponseError):
        violations = [[each.path, each.keyword] for each in error.errors]
        members |= {"error": "invalid", "violations": violations}
    if isinstance(error, errors.UnexpectedResponseError):
        raw = error.response.content.decode()
        members |= {"error": "unexpected", "status": error.status, "raw": raw}
    if isinstance(error, errors.ApiError):
        members |= {"error": "declared", "status": error.status}
    texts = {key: json.dumps(value) for key, value in members.items()}
    return texts | ({"body": encoded(error.body)} if isinstance(error, errors.ApiError) else {})


async def outcome(operation: str, url: str, n: str, timeout_ms: str, max_bytes: str) -> str:
    options: dict[str, Any] = {"credentials": CREDENTIALS, "headers": {"X-Tenant": "acme"}}
    options |= {"timeout": int(timeout_ms) / 1000} if int(timeout_ms) else {}
    options |= {"max_response_bytes": int(max_bytes)} if int(max_bytes) else {}
    client = AsyncClient(url, **options) if IS_ASYNC else Client(url, **options)
    members, items = dict[str, str](), list[str]()
    try:
        await finish(start(client, operation, int(n)), members, items)
    except (errors.ClientError, f.ValidationError) as error:
        members = described(error)
    if items or (operation in ("exportEntries", "watchShipment") and not members):
        members["items"] = f"[{', '.join(items)}]"
    return "{" + ", ".join(f'"{key}": {text}' for key, text in members.items()) + "}"


for line in sys.stdin:
    sys.stdout.buffer.write(f"{asyncio.run(outcome(*line.split()))}\n".encode())
    sys.stdout.buffer.flush()
