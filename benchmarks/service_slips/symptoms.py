"""Decides whether a reported failure is about a slip. The same rule judges both tools."""

import re

from .slip import Slip
from .tools import Failure

# For each slip: the operations that it affects, and what a report of it has to mention.
SYMPTOMS = {
    "limit-off-by-one": (r"GET \S+/entries|GET /payments", r"limit"),
    "patch-length-unchecked": (r"\S+ /payments\S*", r"description"),
    "required-date-optional": (r"POST \S+/entries", r"booked_on"),
    "iban-pattern-unanchored": (r"\S+ /payments\S*", r"iban"),
    "reason-enum-unchecked": (r"POST \S+/refunds", r"reason"),
    "null-email-refused": (r"PATCH \S+", r"receipt_email"),
    "status-read-as-exploded": (r"GET /payments", r"status=|query/status"),
    "cursor-renamed": (r"GET \S+/entries", r"next_cursor"),
    "absent-value-null": (r"\S+ /shipments\S*", r"declared_value|null .*Money"),
    "refund-id-string": (r"POST \S+/refunds", r"/id\b"),
    "fee-as-float": (r"\S+ /payments\S*", r"/fee\b"),
    "status-not-in-enum": (r"\S+ /payments\S*", r"authorised|/status\b"),
    "timestamp-without-offset": (r"\S+ /payments\S*", r"created_at"),
    "cvc-leaked": (r"\S+ /payments\S*", r"cvc"),
    "cancel-answers-200": (r"DELETE \S+", r"\b200\b"),
    "problem-as-plain-json": (r".+", r"problem\+json"),
    "location-missing": (r"POST /payments", r"Location"),
    "errors-in-pydantic-form": (r".+", r"pointer"),
    "null-metadata-crashes": (r"PATCH \S+", r"\b500\b"),
    "ledger-without-auth": (r"\S+ \S+/entries", r"auth|credential"),
    "zero-weight-accepted": (r"\S+ /shipments\S*", r"weight_kg"),
    "idempotency-key-optional": (r"POST /payments", r"Idempotency-Key"),
    "money-takes-extras": (r"\S+ /(payments|shipments)\S*", r"additional|unexpected"),
    "ids-split-at-commas": (r"GET \S+/entries", r"\bids\b"),
    "postal-code-too-short": (r"POST /shipments", r"postal_code"),
    "express-time-malformed": (r"\S+ /shipments\S*", r"transit_time"),
    "cleared-email-null": (r"\S+ /payments\S*", r"receipt_email|metadata"),
    "entry-answers-200": (r"POST \S+/entries", r"\b200\b"),
    "unknown-shipment-crashes": (r"GET /shipments/\S+", r"\b500\b"),
    "any-token-accepted": (r".+", r"auth|credential"),
    "fraction-as-patch": (r"PATCH \S+", r"was object, became number|/body type"),
}


def is_about(slip: Slip, failure: Failure) -> bool:
    operations, words = SYMPTOMS[slip.name]
    is_affected = re.fullmatch(operations, failure.operation)
    return bool(is_affected and re.search(words, str(failure), re.IGNORECASE))
