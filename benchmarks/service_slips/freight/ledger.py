"""The entries of the ledger's accounts."""

from decimal import MAX_EMAX, Context, Decimal
from typing import Annotated

from fastapi import APIRouter, HTTPException, Response
from pydantic import AfterValidator, TypeAdapter

from . import store
from .models import NewEntry
from .web import (
    Id,
    IntegerText,
    JsonResponse,
    Limit,
    NumberText,
    Record,
    StrictRoute,
    page_of,
    split,
)

router = APIRouter(prefix="/accounts", route_class=StrictRoute)

ARITHMETIC = Context(prec=60, Emax=MAX_EMAX)
IDS = TypeAdapter(list[IntegerText])


def parse_ids(text: str) -> list[int]:
    return IDS.validate_python(split(text, "|"))


def find_account(account_id: int) -> list[Record]:
    if account_id not in store.accounts:
        raise HTTPException(404, "There is no such account.")
    return store.accounts[account_id]


@router.get("/{account_id}/entries")
async def list_entries(
    account_id: Id,
    limit: Limit = 25,
    cursor: str | None = None,
    ids: Annotated[str, AfterValidator(parse_ids)] = "",
    min_amount: NumberText | None = None,
) -> Response:
    matching = [
        entry
        for entry in reversed(find_account(account_id))
        if (not ids or entry["id"] in ids) and (min_amount is None or entry["amount"] >= min_amount)
    ]
    entries, next_cursor = page_of(matching, limit, cursor)
    return JsonResponse({"data": entries, "next_cursor": next_cursor})


@router.post("/{account_id}/entries")
async def post_entry(account_id: Id, body: NewEntry) -> Response:
    entries = find_account(account_id)
    balance = entries[-1]["balance_after"] if entries else Decimal(0)
    entry = {"id": next(store.snowflakes), **body.model_dump()}
    entry["balance_after"] = ARITHMETIC.add(balance, body.amount)
    entries.append(entry)
    return JsonResponse(entry, 201)
