"""The application: its routes, and the RFC 9457 body of each refusal."""

from collections.abc import Mapping
from http import HTTPStatus

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from . import ledger, payments, shipments
from .web import JsonResponse, authenticate

app = FastAPI(title="Acme Freight Pay", openapi_url=None, redirect_slashes=False)
app.include_router(payments.router, prefix="/v1", dependencies=[Depends(authenticate)])
app.include_router(ledger.router, prefix="/v1", dependencies=[Depends(authenticate)])
app.include_router(shipments.router, prefix="/v1", dependencies=[Depends(authenticate)])


def problem(status: int, headers: Mapping[str, str] | None = None, **members: object) -> Response:
    body = {"title": HTTPStatus(status).phrase, "status": status, **members}
    return JsonResponse(body, status, headers, "application/problem+json")


def allowed_methods(request: Request) -> str:
    """Lists the methods of every route with the request's path. Starlette lists the first's."""
    path = request.scope["path"].removeprefix("/v1")
    routes = [*payments.router.routes, *ledger.router.routes, *shipments.router.routes]
    matching = [route for route in routes if route.path_regex.match(path)]
    return ", ".join(sorted(method for route in matching for method in route.methods))


@app.exception_handler(HTTPException)
async def refuse(request: Request, error: HTTPException) -> Response:
    headers = {"Allow": allowed_methods(request)} if error.status_code == 405 else error.headers
    return problem(error.status_code, headers, detail=error.detail)


@app.exception_handler(RequestValidationError)
async def refuse_invalid(request: Request, error: RequestValidationError) -> Response:
    if any(fault["loc"][0] == "path" for fault in error.errors()):
        return problem(404, detail="Nothing has such an id.")
    errors = [
        {"pointer": "".join(f"/{step}" for step in fault["loc"]), "detail": fault["msg"]}
        for fault in error.errors()
    ]
    return problem(422, errors=errors)


@app.exception_handler(Exception)
async def apologize(request: Request, error: Exception) -> Response:
    return problem(500)
