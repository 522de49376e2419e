"""A hand-written calibration port. Its one argument, if any, names a mistake for it to make."""

import base64
import json
import math
import re
import struct
import sys

MISTAKE = sys.argv[1] if len(sys.argv) > 1 else None
VERDICTS = ("CALIBRATED", "OVER_CLAIM", "UNDER_CLAIM", "INSUFFICIENT")
RECORDS = {
    "": {
        "version": "version",
        "verdict": VERDICTS,
        "calib_err": "size",
        "reason": "string",
        **dict.fromkeys(("prediction", "measurement", "band"), "object"),
    },
    "/prediction": {
        "metric": "name",
        "claimed": "number",
        "unit": "string",
        "basis": "string",
        "lower_is_better": "boolean",
        "intentional_floor": "boolean",
    },
    "/measurement": {
        "realized": "number",
        "provenance": ("WITNESSED", "OBSERVED"),
        "source": "string",
        "measured": "boolean",
        "sample": "count",
    },
    "/band": {"calibrated_max": "positive", "min_sample": "count"},
}
REQUIRED = {"/prediction": ["metric", "claimed"], "/measurement": ["realized"], "/band": []}


class Refusal(Exception):
    pass


def parse(data):
    def number(spelling):
        is_exact = re.fullmatch(r"-?\d{1,20}", spelling) and -(2**63) <= int(spelling) < 2**64
        numbers.append(int(spelling) if is_exact else float(spelling))
        return numbers[-1]

    def constant(word):
        if MISTAKE != "accepts NaN":
            raise ValueError(word)
        return float(word)

    numbers = []
    pairs = (lambda found: dict(found[::-1])) if MISTAKE == "first duplicate wins" else dict
    try:
        text = data.decode("utf-8-sig", "replace" if MISTAKE == "mends bad UTF-8" else "strict")
        depth = 0
        for mark in re.sub(r'"(\\.|[^"\\])*"?', "", text):
            depth += (mark in "[{") - (mark in "]}")
            if depth > 128:
                raise Refusal([("", "limit")])
        decoder = json.JSONDecoder(
            parse_int=number, parse_float=number, parse_constant=constant, object_pairs_hook=pairs
        )
        lax = MISTAKE == "ignores trailing data"
        value = decoder.raw_decode(text.lstrip(" \t\r\n"))[0] if lax else decoder.decode(text)
        json.dumps(value, ensure_ascii=False).encode()
    except ValueError:
        raise Refusal([("", "syntax")]) from None
    if any(map(math.isinf, numbers)):
        raise Refusal([("", "range")])
    return value


def check(kind, value, path, required):
    """Yields the errors in `value`."""
    is_number = isinstance(value, int | float) and (
        MISTAKE == "true is 1" or not isinstance(value, bool)
    )
    if kind == "object":
        yield from check_record(value, path, required)
    elif kind == "boolean":
        yield from [] if isinstance(value, bool) else [(path, "type")]
    elif kind in ("number", "size", "positive", "count"):
        is_whole = is_number and value % 1 == 0
        if MISTAKE == "1.0 is no integer":
            is_whole = is_number and isinstance(value, int)
        yield from [] if (is_whole if kind == "count" else is_number) else [(path, "type")]
        if is_number and kind in ("size", "count") and value < 0:
            yield path, "minimum"
        allows_zero = MISTAKE == "inclusive bound" and value == 0
        if is_number and kind == "positive" and value <= 0 and not allows_zero:
            yield path, "exclusiveMinimum"
    else:
        yield from check_string(kind, value, path)


def check_string(kind, value, path):
    if not isinstance(value, str):
        yield from [(path, "type"), (path, "enum")][: 1 + isinstance(kind, tuple)]
    elif isinstance(kind, tuple):
        if (value.upper() if MISTAKE == "enum ignores case" else value) not in kind:
            yield path, "enum"
    elif kind == "name" and not value:
        yield path, "minLength"
    elif kind == "version":
        pattern = {
            "version by prefix": r"fak-calibrate/v1",
            "dollar allows a newline": r"fak-calibrate/v1(\.[0-9]+)?$",
            "Unicode digits": r"fak-calibrate/v1(\.\d+)?\Z",
        }.get(MISTAKE, r"fak-calibrate/v1(\.[0-9]+)?\Z")
        yield from [] if re.match(pattern, value) else [(path, "pattern")]


def check_record(value, path, required):
    if not isinstance(value, dict):
        yield path, "type"
        return
    members = RECORDS[path]
    for key in list(value):
        if MISTAKE == "keys ignore case":
            value[key.lower()] = value.pop(key)
        if MISTAKE == "null is absent" and value[key] is None:
            del value[key]
    if not all(name in value for name in required):
        yield path, "required"
    if value.keys() - members.keys() and (MISTAKE, path) != ("band is open", "/band"):
        yield path, "additionalProperties"
    for name in value.keys() & members.keys():
        yield from check(members[name], value[name], f"{path}/{name}", REQUIRED.get(f"/{name}"))


def admit(value, required):
    if errors := sorted(set(check("object", value, "", required))):
        raise Refusal(errors[:1] if MISTAKE == "first error only" else errors)
    for path, members in RECORDS.items():
        record = value.get(path[1:], {}) if path else value
        for name in record.keys() & members.keys():
            if members[name] == "count" and record[name] >= 2**53:
                errors.append((f"{path}/{name}", "range"))
            elif members[name] in ("number", "size", "positive"):
                record[name] = float(record[name])
            if MISTAKE == "omits zero values" and record[name] in (0, ""):
                del record[name]
    if errors:
        raise Refusal(errors)
    if MISTAKE == "writes defaults":
        value["measurement"].setdefault("measured", True)
    return value


def decide(value):
    prediction, measurement, band = value["prediction"], value["measurement"], value.get("band", {})
    claimed, realized = prediction.get("claimed", 0.0), measurement.get("realized", 0.0)
    measured = measurement.get("measured", MISTAKE != "measured defaults to false")
    sample, least = measurement.get("sample", 0), band.get("min_sample", 0)
    if not measured:
        return "unmeasured", "INSUFFICIENT", None
    if sample < least or (MISTAKE == "sample must exceed the least" and 0 < sample == least):
        return "thin_sample", "INSUFFICIENT", None
    worse = realized > claimed if prediction.get("lower_is_better") else realized < claimed
    gap = abs(realized - claimed)
    if prediction.get("intentional_floor"):
        breach = gap if MISTAKE == "no cap on a breach" and gap < 1e300 else min(gap, 2.0)
        return (
            ("floor_breached", "OVER_CLAIM", breach) if worse else ("floor_held", "CALIBRATED", 0)
        )
    is_tiny = claimed == 0 if MISTAKE == "only zero is tiny" else abs(claimed) <= 1e-9
    scale = claimed if MISTAKE == "divides by a signed claim" else abs(claimed)
    error = max(min(gap if is_tiny else gap / scale, 2.0), -1e300)
    if MISTAKE == "float32":
        error = struct.unpack("f", struct.pack("f", max(error, 0)))[0]
    edge = band.get("calibrated_max", 0.1) + (1e-12 if MISTAKE == "adds an epsilon" else 0)
    if error < edge or (error == edge and MISTAKE != "band excludes its edge"):
        return "within_band", "CALIBRATED", error
    return ("over_claim", "OVER_CLAIM", error) if worse else ("under_claim", "UNDER_CLAIM", error)


def answer(request):
    if request["op"] == "hello":
        return {"protocol": 1, "name": "by hand", "reports": ["text", "errors", "decision"]}
    data = request["text"].encode() if "text" in request else base64.b64decode(request["base64"])
    required = ["prediction", "measurement"]
    if request["op"] == "roundtrip":
        required.append("verdict")
    try:
        value = admit(parse(data), required)
    except Refusal as refusal:
        return {"valid": False, "errors": [{"path": p, "keyword": k} for p, k in refusal.args[0]]}
    if request["op"] == "roundtrip":
        return {"valid": True, "text": json.dumps(value)}
    case, verdict, error = decide(value)
    output = {"verdict": verdict} | ({} if error is None else {"calib_err": error})
    return {"valid": True, "decision": {"case": case, "output": output}}


for line in sys.stdin:
    request = json.loads(line)
    print(json.dumps({"id": request["id"], **answer(request)}), flush=True)
