"""The slips. A model wrote SLIPS and HELD_OUT before either tool had been run on the service."""

from decimal import Decimal

import httpx

from .slip import Proof, Slip

PAYMENT_PATH = "/payments/7300000000000000001"
MONEY = {"amount": "19.99", "currency": "USD"}
CARD = {"type": "card", "token": "tok_a1", "last4": "4242"}
PAYMENT = {"amount": MONEY, "method": CARD}
ENTRY = {"amount": 5, "currency": "USD", "booked_on": "2026-02-01"}
ADDRESS = {"line1": "1 Quay Street", "city": "Bristol", "country": "GB"}
SHIPMENT = {"to": ADDRESS, "parcels": [{"weight_kg": 2}]}


def accepts(response: httpx.Response) -> bool:
    return response.is_success


def refuses(response: httpx.Response) -> bool:
    return response.status_code == 422


def crashes(response: httpx.Response) -> bool:
    return response.is_server_error


SLIPS = (
    Slip(
        "limit-off-by-one",
        "web.py",
        "Query(ge=1, le=100)",
        "Query(ge=0, le=100)",
        Proof("GET /payments?limit=0", None, accepts),
    ),
    Slip(
        "patch-length-unchecked",
        "models.py",
        "description: Description | MISSING | None",
        "description: str | MISSING | None",
        Proof(f"PATCH {PAYMENT_PATH}", {"description": "x" * 201}, accepts),
    ),
    Slip(
        "required-date-optional",
        "models.py",
        "booked_on: Date",
        'booked_on: Date = "2026-01-01"',
        Proof("POST /accounts/1/entries", {"amount": 5, "currency": "USD"}, accepts),
    ),
    Slip(
        "iban-pattern-unanchored",
        "models.py",
        '[A-Z0-9]{11,30}$")',
        '[A-Z0-9]{11,30}")',
        Proof(
            "POST /payments",
            PAYMENT | {"method": {"type": "bank_transfer", "iban": "DE00123456780000000001 x"}},
            accepts,
        ),
    ),
    Slip(
        "reason-enum-unchecked",
        "models.py",
        'reason: Literal["duplicate", "damaged", "customer_request"]',
        "reason: str",
        Proof(f"POST {PAYMENT_PATH}/refunds", {"amount": MONEY, "reason": "whim"}, accepts),
    ),
    Slip(
        "null-email-refused",
        "models.py",
        "receipt_email: Email | MISSING | None",
        "receipt_email: Email | MISSING",
        Proof(f"PATCH {PAYMENT_PATH}", {"receipt_email": None}, refuses),
    ),
    Slip(
        "status-read-as-exploded",
        "payments.py",
        'status: Annotated[str, AfterValidator(parse_statuses)] = "",',
        "status: Annotated[list[PaymentStatus] | None, Query()] = None,",
        Proof("GET /payments?status=pending,captured", None, refuses),
    ),
    Slip(
        "cursor-renamed",
        "ledger.py",
        '"next_cursor": next_cursor',
        '"nextCursor": next_cursor',
        Proof("GET /accounts/1/entries", None, lambda got: "next_cursor" not in got.json()),
    ),
    Slip(
        "absent-value-null",
        "shipments.py",
        '{"id": str(uuid4()), **body',
        '{"id": str(uuid4()), "declared_value": None, **body',
        Proof("POST /shipments", SHIPMENT, lambda got: got.json().get("declared_value", 0) is None),
    ),
    Slip(
        "refund-id-string",
        "payments.py",
        'refund = {"id": next(store.snowflakes),',
        'refund = {"id": str(next(store.snowflakes)),',
        Proof(
            f"POST {PAYMENT_PATH}/refunds",
            {"amount": MONEY},
            lambda got: isinstance(got.json()["id"], str),
        ),
    ),
    Slip(
        "fee-as-float",
        "payments.py",
        "round(abs(Decimal(body.amount.amount)) * FEE_RATE, 2)",
        "round(abs(float(body.amount.amount)) * 2.9) * 0.01",
        Proof(
            "POST /payments",
            PAYMENT | {"amount": {"amount": "12.00", "currency": "USD"}},
            lambda got: got.json(parse_float=Decimal)["fee"] % Decimal("0.01") != 0,
        ),
    ),
    Slip(
        "status-not-in-enum",
        "payments.py",
        'else "authorized"',
        'else "authorised"',
        Proof(
            "POST /payments",
            PAYMENT | {"capture_mode": "manual"},
            lambda got: got.json()["status"] == "authorised",
        ),
    ),
    Slip(
        "timestamp-without-offset",
        "payments.py",
        "datetime.now(UTC)",
        "datetime.now()",
        Proof("POST /payments", PAYMENT, lambda got: got.json()["created_at"][-6] != "+"),
    ),
    Slip(
        "cvc-leaked",
        "payments.py",
        'exclude={"method": {"cvc"}}',
        'exclude={"cvc"}',
        Proof(
            "POST /payments",
            PAYMENT | {"method": CARD | {"cvc": "123"}},
            lambda got: "cvc" in got.json()["method"],
        ),
    ),
    Slip(
        "cancel-answers-200",
        "shipments.py",
        "Response(status_code=204)",
        "Response()",
        Proof(
            "DELETE /shipments/0b9f6a52-7c1d-4e83-a5f4-6d2e8c7b1a90",
            None,
            lambda got: got.status_code == 200,
        ),
    ),
    Slip(
        "problem-as-plain-json",
        "app.py",
        'JsonResponse(body, status, headers, "application/problem+json")',
        "JsonResponse(body, status, headers)",
        Proof("GET /payments/1", None, lambda got: "problem" not in got.headers["Content-Type"]),
    ),
    Slip(
        "location-missing",
        "payments.py",
        """, {"Location": f"/v1/payments/{payment['id']}"})""",
        ")",
        Proof("POST /payments", PAYMENT, lambda got: "Location" not in got.headers),
    ),
    Slip(
        "errors-in-pydantic-form",
        "app.py",
        """{"pointer": "".join(f"/{step}" for step in fault["loc"]), "detail": fault["msg"]}""",
        """{"loc": fault["loc"], "msg": fault["msg"]}""",
        Proof("POST /payments", {}, lambda got: "pointer" not in got.json()["errors"][0]),
    ),
    Slip(
        "null-metadata-crashes",
        "payments.py",
        "merged = {} if changes is None else old | changes",
        "merged = old | changes",
        Proof(f"PATCH {PAYMENT_PATH}", {"metadata": None}, crashes),
    ),
    Slip(
        "ledger-without-auth",
        "app.py",
        'ledger.router, prefix="/v1", dependencies=[Depends(authenticate)]',
        'ledger.router, prefix="/v1"',
        Proof("GET /accounts/1/entries", None, accepts, {"Authorization": None}),
    ),
)

HELD_OUT = (
    Slip(
        "zero-weight-accepted",
        "models.py",
        "Field(gt=0, le=1000)",
        "Field(ge=0, le=1000)",
        Proof("POST /shipments", SHIPMENT | {"parcels": [{"weight_kg": 0}]}, accepts),
    ),
    Slip(
        "idempotency-key-optional",
        "payments.py",
        "Annotated[Uuid, Header()],",
        "Annotated[Uuid | None, Header()] = None,",
        Proof("POST /payments", PAYMENT, accepts, {"Idempotency-Key": None}),
    ),
    Slip(
        "money-takes-extras",
        "models.py",
        'title="Money", extra="forbid"',
        'title="Money"',
        Proof("POST /payments", PAYMENT | {"amount": MONEY | {"cents": 1999}}, accepts),
    ),
    Slip(
        "ids-split-at-commas",
        "ledger.py",
        'split(text, "|")',
        'split(text, ",")',
        Proof("GET /accounts/1/entries?ids=1%7C2", None, refuses),
    ),
    Slip(
        "postal-code-too-short",
        "models.py",
        "Field(max_length=12)]",
        "Field(max_length=10)]",
        Proof("POST /shipments", SHIPMENT | {"to": ADDRESS | {"postal_code": "1" * 12}}, refuses),
    ),
    Slip(
        "express-time-malformed",
        "shipments.py",
        '"PT36H"',
        '"P36H"',
        Proof(
            "POST /shipments",
            SHIPMENT | {"service": "express"},
            lambda got: "T" not in got.json()["transit_time"],
        ),
    ),
    Slip(
        "cleared-email-null",
        "payments.py",
        "payment.pop(name, None)",
        "payment[name] = None",
        Proof(
            f"PATCH {PAYMENT_PATH}",
            {"receipt_email": None},
            lambda got: "receipt_email" in got.json(),
        ),
    ),
    Slip(
        "entry-answers-200",
        "ledger.py",
        "JsonResponse(entry, 201)",
        "JsonResponse(entry)",
        Proof("POST /accounts/1/entries", ENTRY, lambda got: got.status_code == 200),
    ),
    Slip(
        "unknown-shipment-crashes",
        "shipments.py",
        "JsonResponse(find_shipment(shipment_id))",
        "JsonResponse(store.shipments[shipment_id.lower()])",
        Proof("GET /shipments/00000000-0000-4000-8000-000000000000", None, crashes),
    ),
    Slip(
        "any-token-accepted",
        "web.py",
        "if not secrets.compare_digest(token.encode(), TOKEN.encode()):",
        "if not token:",
        Proof("GET /payments", None, accepts, {"Authorization": "Bearer wrong"}),
    ),
)

# The service really had this fault, until Schemathesis found it with `--examples 100`.
UNPLANNED = Slip(
    "fraction-as-patch",
    "models.py",
    "if isinstance(body, Decimal):",
    "if False:",
    Proof(f"PATCH {PAYMENT_PATH}", 0.5, accepts),
)
