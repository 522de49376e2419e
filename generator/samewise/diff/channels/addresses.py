"""Says whether a channel is still found at each address that it had."""

import re

from samewise.diff import schemas
from samewise.diff.changes import Change, Location, Witness
from samewise.diff.channels.link import Link
from samewise.diff.classes import ChangeClass
from samewise.diff.compatibility import Both, one_way
from samewise.diff.schemas import Schema
from samewise.ir.channels import AddressParameter, Channel
from samewise.lower.channels.addresses import address_of
from samewise.oracle.text import brief

_PARAMETER = re.compile(r"\{([^{}]*)\}")
_LONGEST = 200
_OF_TOPICS = re.compile("kafka|mqtt|nats|redis")
"""The protocols in which a consumer of an address gets all that is sent to it."""


def template_of(channel: Channel) -> str | None:
    """Where its messages go, without the names of the parameters, which are not on the wire."""
    return _nameless(address_of(channel))


def topics_of(channel: Channel) -> list[tuple[str, str]]:
    """Each broker's URL with the channel's topic on it. A socket or a queue has none."""
    urls = [each.server.url for each in channel.servers]
    urls = urls or ["kafka:"] * (channel.bindings.get("kafka").value is not None)
    topic = template_of(channel)
    return [(url, topic) for url in urls if topic and _OF_TOPICS.search(url.partition(":")[0])]


def _nameless(address: str | None) -> str | None:
    return address and _PARAMETER.sub("{}", address)


def compare_addresses(link: Link) -> None:
    """Compares the channel's key, its address and the parameters in that."""
    was, now = link.was, link.now
    if was.key != now.key:
        link.note("channel-renamed", now.place, f"had the key {was.key}", ChangeClass.API)
    addresses = Both(address_of(was), address_of(now))
    place = now.bindings.get("kafka", "topic") if addresses.new != now.address else None
    if template_of(was) == template_of(now) and _has_other_protocols(was, now):
        # A Kafka topic says nothing of where the channel is on another kind of server.
        addresses, place = Both(was.address, now.address), None
    if _nameless(addresses.old) == _nameless(addresses.new):
        _compare_parameters(link, Both(addresses.old or "", addresses.new or ""))
        return
    old, new = (
        "an unknown address" if each is None else brief(each, _LONGEST)
        for each in (addresses.old, addresses.new)
    )
    if place is None:
        place = now.place.get("address") if now.place.get("address").value else now.place
    link.note("address-changed", place, f"was at {old}, and is at {new}")


def _has_other_protocols(*channels: Channel) -> bool:
    return all(any("kafka" not in name for name in each.protocols) for each in channels)


def _compare_parameters(link: Link, addresses: Both[str]) -> None:
    before, after = _PARAMETER.findall(addresses.old), _PARAMETER.findall(addresses.new)
    names = list(dict.fromkeys(zip(before, after, strict=True)))
    is_merged = len({new for _, new in names}) < len(names)
    if is_merged or any(old != new and old in after and new in before for old, new in names):
        words = f"had the parameters {', '.join(before)} in its address, and has {', '.join(after)}"
        link.note("parameter-moved", link.now.place, words)
        return
    olds, news = ({each.name: each for each in one.parameters} for one in (link.was, link.now))
    for old, new in names:
        was = olds.get(old) or AddressParameter(old, link.was.place)
        now = news.get(new) or AddressParameter(new, link.now.place)
        _compare_parameter(link, was, now)
        _compare_values(link, was, now)


def _compare_parameter(link: Link, was: AddressParameter, now: AddressParameter) -> None:
    name = brief(now.name)
    if was.name != now.name:
        words = f"renames the parameter {brief(was.name)} to {name}"
        link.note("parameter-renamed", now.place, words, ChangeClass.API)
    if was.default != now.default:
        old, new = ("nothing" if x is None else brief(x) for x in (was.default, now.default))
        words = f"has the parameter {name}, which defaulted to {old}, and defaults to {new}"
        # With no default, everyone has been choosing a value.
        kind = ChangeClass.SAFE if was.default is None else ChangeClass.REFUSES
        link.note("default-changed", now.place, words, kind)
    old, new = (each.place.get("location").value or "nowhere" for each in (was, now))
    if old != new:
        words = f"took the parameter {name} from {old}, and takes it from {new}"
        kind = ChangeClass.SAFE if old == "nowhere" else ChangeClass.REFUSES
        link.note("parameter-moved", now.place, words, kind)


def _compare_values(link: Link, was: AddressParameter, now: AddressParameter) -> None:
    """Each value stands for an address, so one that goes breaks, whoever sends to it."""
    name, gathered = brief(now.name), link.gathered
    if now.entry:
        both = Both(_schema_of(was), schemas.of_entry(now.entry))
        gathered.pairs.append(one_way(gathered.versions, now.entry, both, old_writes=True))
    elif now.choices and not was.choices:
        words = f"now limits the parameter {name} to {brief(list(now.choices), _LONGEST)}"
        link.note("parameter-narrowed", now.place, words)
    elif now.choices and (gone := [each for each in was.choices if each not in now.choices]):
        words = f"is no longer at the address where {name} is {' or '.join(map(brief, gone))}"
        at, witness = Location.at(now.place), Witness(gone[0])
        change = Change("parameter-narrowed", ChangeClass.REFUSES, at, words, witness, answer=True)
        gathered.add(change, link.now)
    elif was.entry or set(was.choices) != set(now.choices):
        words = f"allows more values for the parameter {name}"
        link.note("parameter-widened", now.place, words, ChangeClass.SAFE)


def _schema_of(parameter: AddressParameter) -> Schema:
    if parameter.entry:
        return schemas.of_entry(parameter.entry)
    listed = {"enum": list(parameter.choices)} if parameter.choices else {}
    return schemas.made({"type": "string", **listed}, parameter.place)
