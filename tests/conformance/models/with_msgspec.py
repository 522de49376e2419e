from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType


class Line(Struct):
    quantity: Annotated[int, Meta(ge=1, le=99)]


class Card(Struct, tag_field="method", tag="card"):
    last4: Annotated[str, Meta(pattern=r"^[0-9]{4}\Z")]


class Cash(Struct, tag_field="method", tag="cash"):
    pass


class Order(Struct):
    id: Annotated[str, Meta(min_length=2, max_length=8)]
    lines: Annotated[list[Line], Meta(min_length=1)]
    payment: Card | Cash
    status: Literal["open", "paid", "shipped"] | UnsetType = UNSET
    note: str | UnsetType = UNSET
    created_at: str | UnsetType = UNSET
    shipped_at: str | UnsetType = UNSET

    def __post_init__(self):
        if UNSET not in (self.shipped_at, self.created_at) and self.shipped_at < self.created_at:
            raise ValueError("it ships too early")
