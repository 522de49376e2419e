"""Payments and their refunds."""

from datetime import UTC, datetime
from decimal import Decimal
from typing import Annotated, Literal

from fastapi import APIRouter, Header, HTTPException, Query, Response
from pydantic import AfterValidator, TypeAdapter

from . import store
from .fields import Timestamp, Uuid, instant
from .models import MAX_METADATA, NewPayment, NewRefund, PaymentPatch, PaymentStatus
from .web import Id, JsonResponse, Limit, Record, StrictRoute, page_of, split

router = APIRouter(prefix="/payments", route_class=StrictRoute)

FEE_RATE = Decimal("0.029")
STATUSES = TypeAdapter(list[PaymentStatus])


def parse_statuses(text: str) -> list[PaymentStatus]:
    return STATUSES.validate_python(split(text, ","))


def find_payment(payment_id: int) -> Record:
    if payment_id not in store.payments:
        raise HTTPException(404, "There is no such payment.")
    return store.payments[payment_id]


def is_test(payment: Record) -> bool:
    return payment["method"].get("token", "").startswith("tok_test")


@router.get("")
async def list_payments(
    limit: Limit = 25,
    cursor: str | None = None,
    status: Annotated[str, AfterValidator(parse_statuses)] = "",
    created: None = None,
    since: Annotated[Timestamp | None, Query(alias="created[gte]")] = None,
    until: Annotated[Timestamp | None, Query(alias="created[lt]")] = None,
    include_test: Literal["true", "false"] = "false",
) -> Response:
    matching = [
        payment
        for payment in reversed(store.payments.values())
        if (not status or payment["status"] in status)
        and (not since or instant(payment["created_at"]) >= instant(since))
        and (not until or instant(payment["created_at"]) < instant(until))
        and (include_test == "true" or not is_test(payment))
    ]
    payments, next_cursor = page_of(matching, limit, cursor)
    return JsonResponse({"data": payments, "next_cursor": next_cursor})


def new_payment(body: NewPayment) -> Record:
    payment = body.model_dump(exclude={"method": {"cvc"}})
    payment["id"] = next(store.snowflakes)
    payment["status"] = "captured" if body.capture_mode == "automatic" else "authorized"
    payment["fee"] = round(abs(Decimal(body.amount.amount)) * FEE_RATE, 2)
    payment["created_at"] = datetime.now(UTC).isoformat()
    store.payments[payment["id"]] = payment
    return payment


@router.post("")
async def create_payment(
    body: NewPayment,
    idempotency_key: Annotated[Uuid, Header()],
) -> Response:
    request = idempotency_key, body.model_dump_json()
    if request not in store.payments_by_request:
        store.payments_by_request[request] = new_payment(body)
    payment = store.payments_by_request[request]
    return JsonResponse(payment, 201, {"Location": f"/v1/payments/{payment['id']}"})


@router.get("/{payment_id}")
async def get_payment(payment_id: Id) -> Response:
    return JsonResponse(find_payment(payment_id))


def merged_metadata(old: dict[str, str], changes: dict[str, str | None] | None) -> dict[str, str]:
    merged = {} if changes is None else old | changes
    return {key: value for key, value in merged.items() if value is not None}


@router.patch("/{payment_id}")
async def update_payment(payment_id: Id, body: PaymentPatch) -> Response:
    payment, changes = find_payment(payment_id), body.model_dump()
    if "metadata" in changes:
        changes["metadata"] = merged_metadata(payment["metadata"], changes["metadata"])
        if len(changes["metadata"]) > MAX_METADATA:
            raise HTTPException(409, f"A payment can have {MAX_METADATA} keys of metadata.")
    for name, value in changes.items():
        if value is None:
            payment.pop(name, None)
        else:
            payment[name] = value
    return JsonResponse(payment)


@router.post("/{payment_id}/refunds")
async def create_refund(payment_id: Id, body: NewRefund) -> Response:
    find_payment(payment_id)
    refund = {"id": next(store.snowflakes), **body.model_dump()}
    store.refunds[refund["id"]] = refund
    return JsonResponse(refund, 201)
