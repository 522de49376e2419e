"""The data, in memory. It starts with a few synthetic records, as a staging system does."""

from decimal import Decimal
from itertools import count

from .web import Record

snowflakes = count(7_300_000_000_000_000_101)

payments: dict[int, Record] = {
    7_300_000_000_000_000_001: {
        "id": 7_300_000_000_000_000_001,
        "status": "captured",
        "amount": {"amount": "250.00", "currency": "EUR"},
        "fee": Decimal("7.25"),
        "method": {"type": "bank_transfer", "iban": "DE00123456780000000001"},
        "capture_mode": "automatic",
        "capture_within": "P7D",
        "description": "Invoice 1042",
        "metadata": {"order": "1042"},
        "created_at": "2026-01-05T09:30:00Z",
    }
}
payments_by_request: dict[tuple[str, str], Record] = {}
refunds: dict[int, Record] = {}

accounts: dict[int, list[Record]] = {
    1: [
        {
            "id": 7_300_000_000_000_000_002,
            "amount": Decimal("250.00"),
            "balance_after": Decimal("250.00"),
            "currency": "EUR",
            "booked_on": "2026-01-05",
        }
    ],
    2: [],
    3: [],
}

shipments: dict[str, Record] = {
    "0b9f6a52-7c1d-4e83-a5f4-6d2e8c7b1a90": {
        "id": "0b9f6a52-7c1d-4e83-a5f4-6d2e8c7b1a90",
        "to": {"line1": "4 Harbour Road", "city": "Cork", "country": "IE"},
        "parcels": [{"weight_kg": Decimal("12.5"), "fragile": False}],
        "service": "ground",
        "transit_time": "P5D",
    }
}
