"""A FastAPI service that knows nothing of samewise. Its answers say what it understood."""

import socket
from collections.abc import AsyncIterable
from datetime import date
from enum import StrEnum
from typing import Annotated

import uvicorn
from fastapi import Cookie, Depends, FastAPI, Form, Header, HTTPException, Query, UploadFile
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from fastapi.sse import EventSourceResponse
from pydantic import BaseModel, Field, field_validator

app = FastAPI(title="Nursery", generate_unique_id_function=lambda route: route.name)


class Light(StrEnum):
    SUN = "sun"
    SHADE = "shade"


class Plant(BaseModel):
    name: str = Field(min_length=1)
    light: Light = Light.SUN
    sown: date | None = None

    @field_validator("name")
    @classmethod
    def _is_welcome(cls, name: str) -> str:
        """The document cannot state this, so only the service can refuse it."""
        if name == "weed":
            raise ValueError("no weeds")
        return name


class Search(BaseModel):
    bed: str
    limit: int
    tags: list[str]
    light: Light | None
    ripe: bool | None
    trace: str | None
    session: str | None


class Receipt(BaseModel):
    words: list[str]


class Growth(BaseModel):
    day: int
    note: str


def gardener(given: Annotated[HTTPAuthorizationCredentials, Depends(HTTPBearer())]) -> None:
    if given.credentials != "tok-s3cret":
        raise HTTPException(403)


@app.get("/beds/{bed}/plants")
def search_plants(
    bed: str,
    tags: Annotated[list[str], Query()],
    limit: Annotated[int, Query(ge=1, le=100)] = 20,
    light: Light | None = None,
    ripe: bool | None = None,
    x_trace: Annotated[str | None, Header()] = None,
    session: Annotated[str | None, Cookie()] = None,
) -> Search:
    return Search(
        bed=bed, limit=limit, tags=tags, light=light, ripe=ripe, trace=x_trace, session=session
    )


@app.post("/plants", status_code=201, dependencies=[Depends(gardener)])
def add_plant(plant: Plant) -> Plant:
    return plant


@app.delete("/plants/{number}", status_code=204)
def remove_plant(number: int) -> None:
    if number != 7:
        raise HTTPException(404)


@app.post("/orders")
def order_seeds(
    name: Annotated[str, Form()],
    packets: Annotated[int, Form()],
    colours: Annotated[list[str], Form()],
) -> Receipt:
    return Receipt(words=[name, str(packets), *colours])


@app.post("/photos")
async def add_photo(caption: Annotated[str, Form()], photo: UploadFile) -> Receipt:
    data = await photo.read()
    return Receipt(words=[caption, str(photo.filename), str(photo.content_type), data.hex()])


@app.get("/growth")
async def list_growth(days: int) -> AsyncIterable[Growth]:
    for day in range(days):
        yield Growth(day=day, note="tall\né")


@app.get("/growth/events", response_class=EventSourceResponse)
async def watch_growth(days: int) -> AsyncIterable[Growth]:
    for day in range(days):
        yield Growth(day=day, note="tall\né")


if __name__ == "__main__":
    listener = socket.create_server(("127.0.0.1", 0))
    print(listener.getsockname()[1], flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
