"""What the name of a parameter or member says about the values that a service will take."""

import re

from samewise.support.identifiers import words

_OPAQUE = re.compile(
    r"(.* )?(cursor|token|marker|continuation|etag|signature|page|offset|after|before|next|"
    r"match|range|checksum|md5|arn)"
)
_REFERENCE = re.compile(r".* (id|ids|uuid|guid)")
_SINGLE_USE = re.compile(r"(.* )?(idempoten\w+.*|request id|nonce|client token|dedup\w+.*)")
_IDENTIFYING = re.compile(
    r"(.* )?(id|uuid|name|username|email|slug|code|key|sku|title|reference|number|login|handle)"
)
_STEERING = re.compile(
    r"host|content-(length|type|encoding)|transfer-encoding|connection|upgrade|expect|te|"
    r"accept(-encoding)?|authorization|cookie|_method|x-(http-)?method(-override)?|"
    r"x-(original|rewrite)-url"
)
_PLURAL = re.compile(r"(?<=ss|us|ch|sh)es$|(?<=x)es$|(?<!s)s$")


def spaced(name: str) -> str:
    """The name's words in lower case, so that `payment_id` and `paymentId` are one name."""
    return " ".join(words(name)).lower()


def singular(name: str) -> str:
    """The spaced name of one of a collection, by the commonest rules of English."""
    text = spaced(name)
    return f"{text[:-3]}y" if text.endswith("ies") else _PLURAL.sub("", text)


def is_opaque(name: str) -> bool:
    """Whether a free text of this name is one that only the service can make, as a cursor is."""
    return bool(_OPAQUE.fullmatch(spaced(name)))


def is_reference(name: str) -> bool:
    """Whether it names something else that must exist, as `customer_id` does."""
    return bool(_REFERENCE.fullmatch(spaced(name))) and not is_single_use(name)


def is_single_use(name: str) -> bool:
    """Whether each request needs a value of its own, as for an idempotency key."""
    return bool(_SINGLE_USE.fullmatch(spaced(name)))


def is_identifying(name: str) -> bool:
    """Whether a service is likely to refuse a second thing that has the same value there."""
    return bool(_IDENTIFYING.fullmatch(spaced(name)))


def is_steering(name: str) -> bool:
    """Whether a parameter of this name can change a request's method, route or framing."""
    return bool(_STEERING.fullmatch(name.lower()))
