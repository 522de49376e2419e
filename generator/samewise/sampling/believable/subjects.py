"""Guesses what a value stands for, from its member's name and the names around it."""

import functools
import re
from collections.abc import Mapping
from dataclasses import dataclass

_WORD = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+")
_PEOPLE = (
    "user|customer|person|people|author|contact|owner|member|employee|patient|recipient|sender"
    "|holder|cardholder|buyer|payer|payee|guest|driver|student|maintainer|contributor|passenger"
)
_FIRMS = "company|organi[sz]ation|org|merchant|vendor|supplier|carrier|employer|publisher|business"
_MONEY = (
    "amount|price|cost|fee|balance|subtotal|tax|vat|salary|revenue|charge|discount|refund|net"
    "|gross|budget|tip|premium|money|debit|credit|money_value|total_due"
)
_MOMENT = (
    "at|time|timestamp|datetime|date_time|created|updated|modified|expires?|expiry|expiration"
    "|since|until|deadline|valid_from|valid_to|not_before|not_after|time_utc"
)

# In each table, the first pattern that matches the last words of a name gives its meaning.
_TEXTS = {
    "email": "e_?mail(_address)?",
    "ipv6": "ip_?v_6(_address)?",
    "ipv4": "ip(_?v_4)?(_addr(ess)?)?",
    "mac": "mac(_address)?",
    "cidr": "cidr(_block)?",
    "image": "(image|avatar|photo|logo|icon|thumbnail|picture)_ur[li]|avatar|thumbnail",
    "uri": "ur[li]|href|link|website|homepage|endpoint|webhook|schema",
    "hostname": "host(_?name)?|domain(_name)?|fqdn|server",
    "uuid": "[gu]uid|idempotency_key|(request|correlation)_id",
    "first_name": "(first|given|middle)_?name|forename",
    "last_name": "(last|family)_?name|surname",
    "username": "user_?name|login|handle|nick_?name",
    "person": f"({_PEOPLE}|full)_?name|author|assignee|(created|updated|modified)_by",
    "company": f"({_FIRMS}|bank|brand)(_name)?|manufacturer",
    "job": "job_title|occupation|profession",
    "phone": "(tele)?phone(_number)?|mobile(_number)?|fax|tel|msisdn",
    "city": "(city|town|locality)(_name)?",
    "country_code": "country_(code|iso)(_[23])?|nationality",
    "country": "country(_name)?",
    "postcode": "post(al)?_?code|zip(_?code)?",
    "province": "province|county|(address|billing|shipping|location)_(state|region)",
    "flat": "(line|address|street)_2",
    "street": "street(_address|_name|_1)?|line_1|address(_line|_1)?",
    "currency": "currency(_code|_iso)?|ccy",
    "money": f"{_MONEY}|total",
    "iban": "iban",
    "bic": "bic|swift(_code)?",
    "card": "(credit_)?card_number|pan",
    "last4": "last_(4|four)(_digit)?",
    "cvc": "cv[cv](_2)?",
    "digits": "(account|routing|tracking|serial|invoice|order)_(number|no)",
    "locale": "locale",
    "language": "lang(uage)?(_code)?",
    "timezone": "time_?zone|tz",
    "birthday": "birth_?(date|day)|date_of_birth|dob|born(_on)?",
    "date-time": _MOMENT,
    "date": "date(_from|_to)?|on|due",
    "duration": "duration",
    "colour": "colou?r",
    "media_type": "(mime|media|content)_?type|datacontenttype",
    "file": "file(_?name)?",
    "path": "(file)?path|dir(ectory)?|folder",
    "pointer": "pointer",
    "version": "version|semver",
    "password": "password|passphrase",
    "hash": "hash|sha(_1|_256)?|checksum|digest|md_5|etag|fingerprint|commit",
    "token": "token|secret|(api|access)_?key|cursor|nonce|signature",
    "sku": "sku",
    "user_agent": "user_agent",
    "sentence": "description|summary|comment|note|message|detail|reason|text|body|content|bio"
    "|rationale|remark|memo|instruction",
}
_VAGUE_TEXTS = {
    "id": "id|identifier|ref|reference",
    "code": "code",
    "digits": "number",
    "status": "status|state",
    "slug": "slug|key",
    "title": "title|subject|headline|caption",
    "name": "name|label",
}
_NUMBERS = {
    "latitude": "lat(itude)?",
    "longitude": "lon(gitude)?|lng",
    "minor": "cent|minor(_unit)?|pence",
    "money": f"({_MONEY})(_usd|_eur|_gbp)?",
    "rate": "(fx|exchange|conversion)_rate",
    "percent": "percent(age)?|pct|progress",
    "share": "ratio|probability|confidence|fraction|opacity|rate|threshold",
    "age": "age",
    "year": "year",
    "month": "month",
    "day": "day",
    "hour": "hour",
    "port": "port",
    "http_status": "(http_)?status(_code)?|(error|problem)_code",
    "epoch": f"{_MOMENT}|date|epoch",
    "seconds": "timeout|ttl|interval|delay|duration|second|minute|sec|expires_in",
    "milliseconds": "ms|milli(second)?",
    "quantity": "quantity|qty|retry|attempt|replica|page|version|priority|level|rank",
    "rating": "rating|star",
    "weight": "weight|mass|kg|lb",
    "length": "width|height|length|depth|distance|cm|mm|km",
    "temperature": "temperature|celsius",
    "bytes": "byte|file_size",
    "count": "count|limit|size|offset|index|position|score|per_page",
}
_VAGUE_NUMBERS = {"id": "id|identifier|number|sequence", "total": "total"}
_DESCRIBED = {
    "currency": r"ISO.?4217",
    "country_code": r"ISO.?3166",
    "language": r"ISO.?639",
    "date-time": r"RFC.?3339|ISO.?8601(?! duration)",
    "uri": r"^(The |An? )?(\w+ )?UR[LI]\b",
}
_NEEDS_AN_OWNER = re.compile("name|code|value|number|state|region|first|last|full")

_STAGES = (
    "created?|creation|issued?|opened|registered|ordered|placed|submitted|requested|first",
    "start(s|ed)?|begins?|from|since|departure|depart(s|ed)|pickup|effective|check_?in|not_before"
    "|gte?|after|min|earliest",
    "updated?|modified|paid|shipped|sent|approved|captured|processed|published|last",
    "end(s|ed)?|finish(ed)?|stop(ped)?|to|until|arrival|arrive[sd]|deliver(y|ed)|completed|closed"
    "|resolved|settled|due|check_?out|not_after|lte?|before|max|latest",
    "expir[a-z]+|deadline|deleted|cancell?ed|refunded|archived",
)
"""Words for moments, in the order in which things happen."""


@dataclass(frozen=True, slots=True)
class Subject:
    """What a schema calls a value. Each name is a phrase, as `phrase` gives it."""

    names: tuple[str, ...] = ()
    """The member's name, and then the titles and keys of its schemas."""
    owners: tuple[str, ...] = ()
    """The same for the object that holds it."""
    description: str = ""


@dataclass(frozen=True, slots=True)
class Meaning:
    """What a value stands for. `billing_city` is a `city` whose qualifier is `billing`."""

    kind: str = ""
    qualifier: str = ""


@functools.lru_cache(maxsize=8192)
def phrase(name: str) -> str:
    """The name's words in lower case, joined by `_`: `billingLine1` is `billing_line_1`."""
    return "_".join(_WORD.findall(re.sub(r"IP(?=v[46])", "Ip_", name[:200]))).lower()


@functools.lru_cache(maxsize=8192)
def of_text(subject: Subject) -> Meaning:
    """The meaning of a string."""
    described = (k for k, words in _DESCRIBED.items() if re.search(words, subject.description))
    found = _looked_up(subject, _TEXTS)
    if found.kind in ("", "country") and (kind := next(described, None)):
        return Meaning(kind, found.qualifier)
    return found if found.kind else _looked_up(subject, _VAGUE_TEXTS)


@functools.lru_cache(maxsize=8192)
def of_number(subject: Subject) -> Meaning:
    """The meaning of a number."""
    found = _looked_up(subject, _NUMBERS)
    return found if found.kind else _looked_up(subject, _VAGUE_NUMBERS)


@functools.lru_cache(maxsize=8192)
def stage(*names: str) -> int | None:
    """How late in the life of a thing the first telling name is: an end is later than a start."""
    for name in names:
        for number, words in reversed([*enumerate(_STAGES)]):
            if re.search(f"(^|_)({words})(_|$)", name):
                return number
    return None


@functools.lru_cache(maxsize=8192)
def kind_of_record(members: tuple[str, ...]) -> tuple[str, ...]:
    """Further names for an object with these members: beside a `city`, a `state` is no status."""
    kinds = {of_text(Subject((phrase(name),))).kind for name in members}
    signs = {
        "address": {"city", "postcode"},
        "person": {"email", "birthday", "username"},
        "money": {"currency"},
    }
    return tuple(name for name, own in signs.items() if own & kinds)


def _looked_up(subject: Subject, table: Mapping[str, str]) -> Meaning:
    for name in subject.names:
        is_vague = _NEEDS_AN_OWNER.fullmatch(name)
        owned = [f"{_singular(owner)}_{name}" for owner in subject.owners if is_vague]
        for each in dict.fromkeys([*owned, name, _singular(name), name.rstrip("_0123456789")]):
            for kind, words in table.items():
                if found := _ending(words).search(each):
                    return Meaning(kind, "" if each in owned else each[: found.start()])
    return Meaning()


@functools.cache
def _ending(words: str) -> re.Pattern[str]:
    return re.compile(f"(^|_)({words})$")


def _singular(name: str) -> str:
    return re.sub("(?<=ss)es$|(?<![su])s$", "", re.sub("ies$", "y", name))
