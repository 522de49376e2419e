"""Puts the derived cases of each message in records, and holds a relay's answers to the oracle."""

import functools
import re
from dataclasses import dataclass

from channel_relays import Relayed, ask, relay_request
from samewise.conformance.export import cases_of
from samewise.ir.media_types import MediaType
from samewise.oracle import text
from samewise.oracle.contract import Oracle
from samewise.oracle.expectations import Accepted
from samewise.schema.settings import ContractSpec, Settings
from samewise.support.identifiers import in_ascii
from samewise.support.json import dumps
from samewise.support.recursion import deep


def _as_text(value):
    return (value if isinstance(value, str) else dumps(value)).encode()


def _kind(value):
    return next((t for t in (bool, str, list, dict, type(None)) if isinstance(value, t)), float)


def _is_json(message):
    return message.payload_entry and MediaType.parse(message.content_type or "*/*").is_json


def _is_valid(case):
    return isinstance(case.expected.roundtrip, Accepted)


def _members(case):
    """The headers of a case, or its key under an empty name. None if text cannot carry it."""
    try:
        value = text.read(case.document)
    except text.TextRefused:
        return None
    members = value if case.entry.endswith(" headers") else {"": value}
    return members if isinstance(members, dict) and None not in members.values() else None


def _as_texts(cases):
    """The cases whose values keep their types as text, each with those values."""
    found = [(case, members) for case in cases if (members := _members(case)) is not None]
    kinds = {}
    for case, members in found:
        for name, value in members.items() if _is_valid(case) else ():
            kinds.setdefault(name, set()).add(_kind(value))
    return [
        (case, [(name, _as_text(value)) for name, value in members.items()])
        for case, members in found
        if all(kinds.get(name, {str}) == {_kind(value)} for name, value in members.items())
    ]


@dataclass(frozen=True)
class Probe:
    """A record that is a valid one of its message, but for the part that the case gives."""

    channel: object
    message: object
    part: str
    case: object
    value: bytes
    headers: list
    key: bytes | None = None


class Suite:
    """The probes of one contract."""

    def __init__(self, name, path, reader):
        settings = Settings(edition=2, reader=reader)
        spec = ContractSpec(name, (path,), settings)
        self.name, self._is_tolerant = name, reader == "tolerant"
        self._oracle, self._cases = deep(Oracle.of)(spec), {}
        for case in cases_of(spec, ()).cases:
            self._cases.setdefault(case.entry, []).append(case)
        self._expect = functools.cache(self._expect)
        channels = self._oracle.service.channels
        self.probes = [p for c in channels for m in c.messages for p in deep(self._probes)(c, m)]

    def _probes(self, channel, message):
        payloads = self._cases.get(message.payload_entry, []) if _is_json(message) else []
        headers = (
            _as_texts(self._cases.get(message.headers_entry, [])) if message.headers_entry else []
        )
        keys = _as_texts(self._cases.get(message.key_entry, [])) if message.key_entry else []
        usual = next((pairs for case, pairs in headers if _is_valid(case)), [])
        probe = functools.partial(Probe, channel, message)
        found = [probe("payload", case, case.document, usual) for case in payloads]
        whole = (c.document for c in payloads if _is_valid(c) and self._fits(channel, c.document))
        if value := next(whole, None):
            found += (probe("headers", case, value, pairs) for case, pairs in headers)
            found += (probe("key", case, value, usual, pairs[0][1]) for case, pairs in keys)
        return found

    def _expect(self, entry, document):
        return self._oracle.at(entry).expect(document).roundtrip

    def _fits(self, channel, document):
        return isinstance(self._expect(channel.entry, document), Accepted)

    def requests(self):
        return [
            relay_request(self.name, p.channel.key, p.value, p.key, p.headers) for p in self.probes
        ]

    def _message_called(self, channel, name):
        plain = {
            "".join(filter(str.isalnum, in_ascii(m.name))).lower(): m for m in channel.messages
        }
        return plain[name] if name in plain else plain[name.removeprefix("n")]

    def fault(self, probe, answer):
        """What is wrong with the answer, if anything."""
        if not isinstance(answer, Relayed):
            return self._fault_of_refusal(probe, answer)
        if answer.message == "unknown":
            is_listed = answer.tag in self._listed_tags(probe)
            is_right = self._is_tolerant and answer.value == probe.value and not is_listed
            return None if is_right else "it is no unknown message"
        message = self._message_called(probe.channel, answer.message)
        if not _is_json(message):
            is_own = _is_valid(probe.case) and self._fits(probe.channel, probe.value)
            return "it was not read" if is_own or answer.value != probe.value else None
        expected = self._expect(message.payload_entry, probe.value)
        if not isinstance(expected, Accepted):
            return "an invalid payload was accepted"
        if found := text.difference(expected.output, text.read(answer.value)):
            return found
        if probe.part == "payload" or message is not probe.message:
            return None
        if not _is_valid(probe.case):
            return f"invalid {probe.part} were accepted"
        output = probe.case.expected.roundtrip.output
        wanted = output if probe.part == "headers" else {"": output}
        given = dict(answer.headers) if probe.part == "headers" else {"": answer.key}
        read = {
            n: x.decode() if isinstance(wanted.get(n), str) else text.read(x)
            for n, x in given.items()
        }
        return text.difference(wanted, read)

    def _listed_tags(self, probe):
        """The constants that the document spells out."""
        return set(re.findall(r"const\W+([\w.-]+)", probe.channel.place.document.path.read_text()))

    def _fault_of_refusal(self, probe, errors):
        if _is_valid(probe.case):
            is_valid = probe.part != "payload" or self._fits(probe.channel, probe.value)
            return "a valid record was refused" if is_valid else None
        own = probe.case.expected.roundtrip.errors
        if own is None or len(errors) >= 100:
            return None
        wanted = {(f"/{probe.part}{path}", keyword) for path, keyword in own}
        (path, keyword), *more = errors
        is_unknown_tag = keyword == "enum" and not more and path.count("/") == 2
        if errors == wanted or (is_unknown_tag and not self._is_tolerant):
            return None
        others = (m for m in probe.channel.messages if _is_json(m))
        for expected in (self._expect(m.payload_entry, probe.value) for m in others):
            theirs = {(f"/payload{p}", k) for p, k in getattr(expected, "errors", None) or ()}
            if errors - {("", "oneOf")} in (theirs, wanted):
                return None
        is_of_other_headers = all(p.startswith("/headers") for p, _ in errors - {("", "oneOf")})
        return None if is_of_other_headers and len(probe.channel.messages) > 1 else f"not {wanted}"


suite_of = functools.cache(Suite)


def assert_passes_derived_cases(command, contracts):
    """Returns how many there were."""
    suites = [suite_of(name, *contract) for name, contract in contracts.items()]
    answers = iter(ask(command, [request for suite in suites for request in suite.requests()]))

    @deep
    def faults():
        return [
            f"{suite.name} {probe.case.entry} {probe.case.document[:200]}: {fault}: {answer}"[:700]
            for suite in suites
            for probe, answer in zip(suite.probes, answers, strict=False)
            if (fault := suite.fault(probe, answer))
        ]

    found = faults()
    assert not found, f"{len(found)} failed:\n" + "\n".join(found[:: 1 + len(found) // 15])
    return sum(len(suite.probes) for suite in suites)
