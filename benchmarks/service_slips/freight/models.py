"""The bodies of requests. Members that the contract marks `readOnly` are ignored."""

from decimal import Decimal
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator
from pydantic_core import MISSING

from .fields import Cents, Date, Duration, Email, Int32, Number, Timestamp

Currency = Literal["USD", "EUR", "GBP", "JPY"]
CaptureMode = Literal["automatic", "manual"]
PaymentStatus = Literal["pending", "authorized", "captured", "failed"]
Description = Annotated[str, Field(max_length=200)]
MAX_METADATA = 20


class Model(BaseModel):
    model_config = ConfigDict(strict=True)


class Money(Model):
    model_config = ConfigDict(title="Money", extra="forbid")

    amount: str = Field(pattern=r"^-?[0-9]{1,18}(\.[0-9]{1,4})?$")
    currency: Currency


class Card(Model):
    type: Literal["card"]
    token: str = Field(pattern=r"^tok_[a-z0-9]+$")
    last4: str = Field(pattern=r"^[0-9]{4}$")
    cvc: Annotated[str, Field(pattern=r"^[0-9]{3,4}$")] | MISSING = MISSING


class BankTransfer(Model):
    type: Literal["bank_transfer"]
    iban: str = Field(pattern=r"^[A-Z]{2}[0-9]{2}[A-Z0-9]{11,30}$")


class NewPayment(Model):
    amount: Money
    method: Card | BankTransfer = Field(discriminator="type")
    capture_mode: CaptureMode = "automatic"
    capture_within: Duration = "P7D"
    description: Description | None = None
    receipt_email: Email | MISSING = MISSING
    statement_text: str | MISSING = MISSING
    metadata: dict[str, str] = Field(default_factory=dict, max_length=MAX_METADATA)


class PaymentPatch(Model):
    model_config = ConfigDict(extra="forbid")

    description: Description | MISSING | None = MISSING
    receipt_email: Email | MISSING | None = MISSING
    capture_mode: CaptureMode | MISSING = MISSING
    metadata: dict[str, str | None] | MISSING | None = MISSING

    @model_validator(mode="before")
    @classmethod
    def refuse_fraction(cls, body: object) -> object:
        """FastAPI would read a `Decimal` by its attributes, and so take it for an empty patch."""
        if isinstance(body, Decimal):
            raise ValueError("expected an object")
        return body


class NewRefund(Model):
    amount: Money
    reason: Literal["duplicate", "damaged", "customer_request"] | MISSING = MISSING


class NewEntry(Model):
    amount: Cents
    fx_rate: Annotated[Number, Field(gt=0)] | MISSING = MISSING
    currency: Currency
    booked_on: Date
    sequence: Int32 | MISSING = MISSING


class Address(Model):
    line1: str = Field(min_length=1, max_length=120)
    line2: Annotated[str, Field(max_length=120)] | MISSING = MISSING
    city: str = Field(min_length=1)
    postal_code: Annotated[str, Field(max_length=12)] | MISSING = MISSING
    country: str = Field(pattern=r"^[A-Z]{2}$")


class Parcel(Model):
    weight_kg: Number = Field(gt=0, le=1000)
    fragile: bool = False


class NewShipment(Model):
    to: Address
    parcels: list[Parcel] = Field(min_length=1)
    declared_value: Money | MISSING = MISSING
    service: Literal["ground", "express"] = "ground"
    signature_png: str | MISSING = MISSING
    pickup_at: Timestamp | MISSING = MISSING
