"""What all the routes share: exact JSON, credentials, query parameters and pages."""

import re
import secrets
from collections.abc import Callable, Coroutine
from decimal import Decimal
from typing import Annotated, Any

import msgspec
from fastapi import Depends, HTTPException, Path, Query, Request, Response
from fastapi.routing import APIRoute
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BeforeValidator

from .fields import Int64, Number

Record = dict[str, Any]

TOKEN = "synthetic-staging-token"
NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][+-]?[0-9]{1,9})?")
DECODER = msgspec.json.Decoder(float_hook=Decimal)
ENCODER = msgspec.json.Encoder(decimal_format="number")
PARAMETERS = {
    "list_payments": ("limit", "cursor", "status", "created[gte]", "created[lt]", "include_test"),
    "list_entries": ("limit", "cursor", "ids", "min_amount"),
}


class JsonResponse(Response):
    """Writes a `Decimal` as a number, with all its digits."""

    media_type = "application/json"

    def render(self, content: object) -> bytes:
        return ENCODER.encode(content)


class ExactRequest(Request):
    """Reads a number with a fraction as a `Decimal`."""

    async def json(self) -> object:
        try:
            return DECODER.decode(await self.body())
        except (ValueError, ArithmeticError, msgspec.DecodeError) as error:
            raise HTTPException(422, "The body is not JSON.") from error


class StrictRoute(APIRoute):
    """Refuses a body of another media type, and a query parameter that is given twice."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()
        expected = "application/merge-patch+json" if "PATCH" in self.methods else "application/json"

        async def handle_strictly(request: Request) -> Response:
            media_type = request.headers.get("content-type", "").partition(";")[0]
            if self.body_field and media_type.strip().lower() != expected:
                raise HTTPException(422, f"The body must be {expected}.")
            for name in PARAMETERS.get(self.name, ()):
                if len(request.query_params.getlist(name)) > 1:
                    raise HTTPException(422, f"The parameter {name} is given twice.")
            return await handle(ExactRequest(request.scope, request.receive))

        return handle_strictly


async def authenticate(
    credentials: Annotated[
        HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))
    ],
) -> None:
    token = credentials.credentials if credentials else ""
    if not secrets.compare_digest(token.encode(), TOKEN.encode()):
        raise HTTPException(401, "A valid token is required.", {"WWW-Authenticate": "Bearer"})


def parse_number(text: object) -> object:
    return Decimal(text) if isinstance(text, str) and NUMBER.fullmatch(text) else text


def split(text: str, delimiter: str) -> list[str]:
    return text.split(delimiter) if text else []


def page_of(
    records: list[Record], limit: int, cursor: str | None
) -> tuple[list[Record], str | None]:
    """Gives the records after a cursor, and the next cursor. None follow an unknown cursor."""
    ids = [str(record["id"]) for record in records]
    if cursor:
        records = records[ids.index(cursor) + 1 :] if cursor in ids else []
    return records[:limit], str(records[limit - 1]["id"]) if len(records) > limit else None


NumberText = Annotated[Number, BeforeValidator(parse_number)]
IntegerText = Annotated[Int64, BeforeValidator(parse_number)]
Limit = Annotated[IntegerText, Query(ge=1, le=100)]
Id = Annotated[IntegerText, Path(ge=1)]
