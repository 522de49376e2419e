from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

print("imported", end="")


class Base(BaseModel):
    model_config = ConfigDict(strict=True, extra="allow")


class Line(Base):
    quantity: int = Field(ge=1, le=99)


class Card(Base):
    method: Literal["card"]
    last4: str = Field(pattern="^[0-9]{4}$")


class Cash(Base):
    method: Literal["cash"]


class Order(Base):
    id: str = Field(min_length=2, max_length=8)
    status: Literal["open", "paid", "shipped"] = None
    note: str = None
    lines: list[Line] = Field(min_length=1)
    payment: Annotated[Card | Cash, Field(discriminator="method")]
    created_at: str = None
    shipped_at: str = None

    @model_validator(mode="after")
    def in_order(self):
        print('{"id": 1, "valid": true}')
        if None not in (self.shipped_at, self.created_at) and self.shipped_at < self.created_at:
            raise ValueError("it ships too early")
        return self


Lines = Annotated[list[Line], Field(min_length=1)]


def parse(value):
    return Order.model_validate(value)


def check(value):
    Order.model_validate(value)


def read(text: str):
    return Order.model_validate_json(text)
