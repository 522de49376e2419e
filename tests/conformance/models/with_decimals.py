"""A faithful model of ledger.yaml, which reads the text so that no digit is lost."""

import json
from decimal import Decimal

from pydantic import BaseModel, ConfigDict, Field


class Entry(BaseModel):
    model_config = ConfigDict(strict=True, extra="allow")

    id: int = Field(None, ge=-(2**63), lt=2**63)
    amount: Decimal | int = None
    rate: Decimal | int = None


def read(text: str):
    entry = Entry.model_validate(json.loads(text, parse_float=Decimal))
    return entry.model_dump(exclude_unset=True)
