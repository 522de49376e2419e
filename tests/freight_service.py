"""A service for examples/freight that shares no code with samewise, with slips to switch on.

It validates with jsonschema-rs, against schemas that it reads from the API's files itself.
"""

import base64
import json
import re
import uuid
from decimal import Decimal
from functools import cache

import jsonschema_rs
from ruamel.yaml import YAML

from services import reply
from toolkit import FREIGHT

TOKEN = "s3cret-of-the-test"
_DECIMAL = re.compile(r"-?[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]+)?")
_BASE64 = "^([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$"
_WIDTHS = {"int32": 2**31, "int64": 2**63}


@cache
def _file(path):
    return YAML(typ="safe").load(path)


def _inlined(value, path):
    """The value with its references followed, and its widths and encodings as assertions."""
    if isinstance(value, list):
        return [_inlined(each, path) for each in value]
    if not isinstance(value, dict):
        return value
    own = {key: _inlined(member, path) for key, member in value.items() if key != "$schema"}
    if reference := own.pop("$ref", None):
        file, _, pointer = reference.partition("#")
        target = _file(path := (path.parent / file).resolve() if file else path)
        for step in pointer.split("/")[1:]:
            target = target[step]
        return _inlined(target, path) | own
    if width := _WIDTHS.get(str(own.get("format"))):
        own = {"minimum": -width, "maximum": width - 1} | own
        del own["format"]
    if own.pop("contentEncoding", None):
        own = {"type": "string", "pattern": _BASE64}
    for name, member in [*own.get("properties", {}).items()]:
        if member.get("readOnly"):
            del own["properties"][name]
            own["required"] = [each for each in own["required"] if each != name]
    return {key: member for key, member in own.items() if key != "$defs"}


@cache
def operations():
    """By id: the method, a pattern of the path, the parameters, the media type, and the schema."""
    path, found = FREIGHT / "api" / "openapi.yaml", {}
    for template, item in _inlined(_file(path)["paths"], path).items():
        for method, operation in ((k, v) for k, v in item.items() if k != "parameters"):
            parameters = [*item.get("parameters", ()), *operation.get("parameters", ())]
            members = {each["name"]: each["schema"] for each in parameters}
            required = [each["name"] for each in parameters if each.get("required")]
            media = None
            for media, content in operation.get("requestBody", {}).get("content", {}).items():  # noqa: B007
                members["body"], required = content["schema"], [*required, "body"]
            pattern = re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", template)
            schema = {"properties": members, "required": required}
            found[operation["operationId"]] = method.upper(), pattern, parameters, media, schema
    return found


def validator(schema):
    formats = {"decimal": lambda text: bool(_DECIMAL.fullmatch(text))}
    return jsonschema_rs.Draft202012Validator(schema, formats=formats, validate_formats=True)


def _typed(text, schema):
    if schema["type"] in ("integer", "number") and _DECIMAL.fullmatch(text):
        return json.loads(text, parse_float=Decimal)
    return {"true": True, "false": False}.get(text, text) if schema["type"] == "boolean" else text


def _call(heard, ids, parameters):
    """The parameters by name, and the body."""
    call, places = {}, {"path": ids, "query": heard.query, "header": heard.headers}
    for each in parameters:
        name, schema = each["name"], each["schema"]
        if members := {k[len(name) + 1 : -1]: v for k, v in heard.query.items() if f"{name}[" in k}:
            call[name] = members
        elif (text := places[each["in"]].get(name.lower())) is not None:
            items = re.split("[,|]", text) if schema["type"] == "array" else None
            call[name] = (
                [_typed(x, schema["items"]) for x in items] if items else _typed(text, schema)
            )
    return call | ({"body": json.loads(heard.body, parse_float=Decimal)} if heard.body else {})


def _json(value):
    """JSON text in which a Decimal is a number with all its digits."""
    text = json.dumps(value, default=lambda number: f"<number {number}>")
    return re.sub(r'"<number (\S+?)>"', r"\1", text).encode()


class Freight:
    """Call it with each request. `calls` has each call that it could read, with its operation."""

    def __init__(self, *slips):
        self.slips, self.calls = set(slips), []
        self._validators = {name: validator(each[-1]) for name, each in operations().items()}
        self._payments, self._entries, self._shipments = {}, [], {}
        self._last_id = 7_100_000_000_000_000_000

    def __call__(self, heard):
        found = [
            (n, o, m) for n, o in operations().items() if (m := re.fullmatch(o[1], heard.path))
        ]
        for name, (method, _, parameters, media, _), match in found:
            if method == heard.method:
                return self._serve(name, heard, match.groupdict(), parameters, media)
        return self._problem(405 if found else 404)

    def _serve(self, name, heard, ids, parameters, media):
        is_open = f"{name} needs no token" in self.slips
        if heard.headers.get("authorization") != f"Bearer {TOKEN}" and not is_open:
            return self._problem(401)
        if heard.body and heard.headers.get("content-type") != media:
            return self._problem(415)
        try:
            call = _call(heard, ids, parameters)
        except ValueError:
            return self._problem(400)
        self.calls.append((name, call))
        if not self._validators[name].is_valid(call):
            if f"{name} refuses as FastAPI does" in self.slips:
                return reply(422, {"detail": []})
            return self._problem(422)
        try:
            return getattr(self, name)(call)
        except LookupError:
            if f"{name} expects its id to exist" in self.slips:
                raise
            return self._problem(404)

    def _problem(self, status):
        return reply(status, {"title": "No", "status": status}, "application/problem+json")

    def _id(self):
        self._last_id += 4097
        return self._last_id

    def _payment(self, payment, where):
        method = dict(payment["method"])
        if f"{where} leaks the cvc" not in self.slips:
            method.pop("cvc", None)
        return payment | {"method": method}

    def _page(self, call, things):
        cursor = call.get("cursor", "at-0")
        if not re.fullmatch("at-[0-9]+", cursor) and "a cursor is trusted" not in self.slips:
            return self._problem(400)
        end = (start := int(cursor[3:])) + call.get("limit", 25)
        page = {"data": things[start:end], "next_cursor": f"at-{end}" if things[end:] else None}
        if start and "a later page has no cursor" in self.slips:
            del page["next_cursor"]
        return reply(200, _json(page))

    def listPayments(self, call):
        return self._page(call, [self._payment(x, "the list") for x in self._payments.values()])

    def createPayment(self, call):
        made = {"id": self._id(), "status": "pending", "created_at": "2027-01-05T09:30:00Z"}
        payment = self._payments[made["id"]] = call["body"] | made
        if "a fee is not rounded" in self.slips:
            payment["fee"] = abs(Decimal(payment["amount"]["amount"])) * Decimal("0.029")
        if "a transfer has an unlisted status" in self.slips and "iban" in payment["method"]:
            payment["status"] = "awaiting"
        shown = self._payment(payment, "a new payment")
        if "an id goes through a double" in self.slips:
            shown["id"] = int(float(shown["id"]))
        headers = (
            {} if "Location is left out" in self.slips else {"location": f"/payments/{made['id']}"}
        )
        return reply(201, _json(shown), **headers)

    def getPayment(self, call):
        payment = self._payment(self._payments[call["payment_id"]], "a payment")
        if "a null description is measured" in self.slips:
            len(payment.get("description", ""))
        return reply(200, _json(payment))

    def updatePayment(self, call):
        payment, patch = self._payments[call["payment_id"]], call["body"]
        merged = payment | patch | {"metadata": _without_nulls(patch.get("metadata") or {})}
        payment = self._payments[payment["id"]] = _without_nulls(merged)
        return reply(200, _json(self._payment(payment, "a patched payment")))

    def createRefund(self, call):
        payment, refund = self._payments[call["payment_id"]], call["body"]
        if "only cards are refunded" in self.slips:
            len(payment["method"].get("last4"))
        if "a reason is unknown" in self.slips and refund.get("reason") == "damaged":
            return self._problem(422)
        return reply(200 if "a refund is a 200" in self.slips else 201, refund | {"id": self._id()})

    def listEntries(self, call):
        return self._page(call, {1: self._entries}[call["account_id"]])

    def postEntry(self, call):
        entry = call["body"] | {"id": self._id()}
        stored = dict(entry)
        if "an amount is stored as a double" in self.slips:
            stored["amount"] = float(entry["amount"])
        {1: self._entries}[call["account_id"]].append(stored)
        if "a rate is written as a string" in self.slips and "fx_rate" in entry:
            entry["fx_rate"] = str(entry["fx_rate"])
        return reply(201, _json(entry))

    def createShipment(self, call):
        key = str(uuid.UUID(int=self._id()))
        encode = (
            base64.urlsafe_b64encode if "a label is base64url" in self.slips else base64.b64encode
        )
        made = {"id": key, "label_pdf": encode(b"%PDF\xff\xfe\xff").decode()}
        if "a city is taken for ASCII" in self.slips:
            call["body"]["to"]["city"].encode("ascii")
        shipment = self._shipments[key] = call["body"] | made
        return reply(201, _json(shipment))

    def getShipment(self, call):
        media = "text/plain" if "a shipment is text" in self.slips else "application/json"
        return reply(200, _json(self._shipments[call["shipment_id"]]), media)

    def cancelShipment(self, call):
        del self._shipments[call["shipment_id"]]
        return reply(204)


def _without_nulls(members):
    return {name: value for name, value in members.items() if value is not None}
