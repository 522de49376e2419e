"""Reads and writes suite files: the JSON-Schema-Test-Suite format, with our additions."""

import base64
import difflib
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any, NoReturn

from samewise.conformance.suites.cases import DERIVED_GROUPS, HTTP_GROUP, Case
from samewise.conformance.suites.http_cases import HttpCase, as_members, read_http_case
from samewise.oracle import text
from samewise.oracle.expectations import Accepted, Decided, Refused
from samewise.oracle.file_formats import first_fault
from samewise.oracle.paths import distinct
from samewise.schema.root_paths import split_root
from samewise.schema.settings import HTTP_PARTS, Settings
from samewise.schema.text.reading import Source
from samewise.support.errors import SamewiseError
from samewise.support.files import read_text
from samewise.support.json import Json, dumps
from samewise.support.numbers import Exact

_LONGEST_DATA = 4096
FORMAT_NOTE = "samewise suite, format 1"
_TEST_KEYS = (
    "description",
    "comment",
    "entry",
    "data",
    "text",
    "base64",
    "valid",
    "errors",
    "output",
    "decision",
)
_HTTP_KEYS = ("call", "call_text", "http", "only", "media", "response", "status")
_HTTP_FORMS = (
    "an HTTP test has `entry`, `call` and `http`; or `entry` and `call`, to be refused;"
    " or `http`, with a `status` for a request or an `entry` for a response"
)


@dataclass(frozen=True, slots=True)
class Written:
    """One test, with only the expectations that its author wrote."""

    description: str
    pointer: str
    document: bytes
    valid: bool
    refusal: Refused
    output: Accepted | None
    decision: Decided | None
    entry: str | None


@dataclass(frozen=True, slots=True)
class WrittenHttp:
    """One test of `send` and `receive`, with only the expectations that its author wrote."""

    description: str
    pointer: str
    http: HttpCase


@dataclass(frozen=True, slots=True)
class Group:
    """One schema of a suite file, with its tests."""

    source: Source
    pointer: str
    description: str
    schema: Path | str
    """A schema file, or an inline schema's text."""
    tests: tuple[Written | WrittenHttp, ...]
    is_stored: bool
    """Whether samewise wrote the file. It copies a contract's written tests there too."""
    is_derived: bool
    """Whether samewise derived and stored its tests, rather than someone writing them."""
    settings: Mapping[str, Json]
    """The settings that its tests were derived with, where they are not the defaults."""


def suite_files(paths: Sequence[Path]) -> Iterator[Path]:
    """Each file, and each folder's own .json files. Subfolders are not searched."""
    for path in paths:
        found = sorted(path.glob("*.json")) if path.is_dir() else [path]
        if not found:
            fix = "name the folder that holds them; subfolders are not searched"
            raise SamewiseError("no .json suite files here", file=str(path), fix=fix)
        yield from found


def read_groups(path: Path) -> list[Group]:
    """Reads a suite file, and raises SamewiseError if it is malformed."""
    source = Source(str(path), read_text(path))

    def refuse(word: str) -> NoReturn:
        raise SamewiseError(f"not JSON: {word}", file=source.name, fix="put it in a `text`")

    try:
        number = text.read_leniently
        groups = json.loads(
            source.text, parse_int=number, parse_float=number, parse_constant=refuse
        )
        # Read again with each number as it is spelled, since a port must see that spelling.
        spelled = json.loads(source.text, parse_int=text.Verbatim, parse_float=text.Verbatim)
    except json.JSONDecodeError as error:
        cause = f"not JSON: {error.msg} (column {error.colno})"
        raise SamewiseError(cause, file=source.name, line=error.lineno) from None
    except RecursionError:
        raise SamewiseError("nested too deep", file=source.name, fix="use `text`") from None
    if fault := first_fault("suite", groups):
        raise _explain(source, *fault)
    return [
        _group(source, f"/{n}", *pair) for n, pair in enumerate(zip(groups, spelled, strict=True))
    ]


def _explain(source: Source, pointer: str, keyword: str, value: Any) -> SamewiseError:
    is_test = pointer.count("/") == 3
    cause, fix = f"it breaks `{keyword}`", "see the suite format in docs/protocol.md"
    is_http = is_test and isinstance(value, dict) and _is_http(value)
    if keyword == "additionalProperties" and is_test:
        known = (*_TEST_KEYS[:3], "errors", *_HTTP_KEYS) if is_http else _TEST_KEYS
        key = next(key for key in value if key not in known)
        near = difflib.get_close_matches(key.lower(), known, 1)
        cause, fix = f"{key!r} is unknown", f"did you mean {near[0]!r}?" if near else fix
    elif is_http:
        cause = "it needs a description" if keyword == "required" else _HTTP_FORMS
    elif keyword == "oneOf" and pointer.count("/") in (1, 3):
        cause = f"give one of {'data, text and base64' if is_test else 'schema and schema_file'}"
    elif keyword == "required" and pointer.count("/") in (1, 3):
        cause = f"it needs a description and {'`valid`' if is_test else '`tests`'}"
    elif keyword == "type":
        cause = f"{text.brief(value)} has the wrong type" if pointer else "it is not an array"
    return source.error(pointer, f"not a suite file: {cause}", fix)


def _is_http(test: Mapping[str, Any]) -> bool:
    return any(key in test for key in ("call", "call_text", "http"))


def _group(source: Source, pointer: str, group: Any, spelled: Any) -> Group:
    if "schema" in group:
        schema: Path | str = text.write(spelled["schema"])
    else:
        schema = Path(source.name).parent / group["schema_file"]
        if not split_root(schema)[0].is_file():
            fix = "give its path from the suite file's folder"
            raise source.error(f"{pointer}/schema_file", f"{schema} is not a file", fix)
    tests: list[Written | WrittenHttp] = []
    for index, test in enumerate(group["tests"]):
        if _is_http(test):
            http = read_http_case(test, spelled["tests"][index])
            tests.append(WrittenHttp(test["description"], f"{pointer}/tests/{index}", http))
            continue
        if "base64" in test:
            document = base64.b64decode(test["base64"])
        else:
            given = test["text"] if "text" in test else text.write(spelled["tests"][index]["data"])
            document = given.encode("utf-8", "surrogatepass")
        tests.append(
            Written(
                test["description"],
                f"{pointer}/tests/{index}",
                document,
                test["valid"],
                read_refusal(test["errors"]) if "errors" in test else Refused(None),
                Accepted(test["output"]) if "output" in test else None,
                Decided(test["decision"]) if "decision" in test else None,
                test.get("entry"),
            )
        )
    description = group["description"]
    is_ours = group.get("comment") == FORMAT_NOTE
    is_derived = is_ours and description.rpartition(": ")[2] in (
        *DERIVED_GROUPS,
        HTTP_GROUP,
        "fuzz",
    )
    settings = group.get("settings", {})
    if any(isinstance(test, WrittenHttp) for test in tests):
        settings = settings | {"http": settings.get("http") or [*HTTP_PARTS]}
    return Group(source, pointer, description, schema, tuple(tests), is_ours, is_derived, settings)


def read_refusal(errors: Any) -> Refused:
    """Converts a JSON list of errors, from a suite file or a reply, to a refusal."""
    places = [(error["path"], error["keyword"]) for error in errors]
    stated = ((at, e["causes"]) for at, e in zip(places, errors, strict=True) if "causes" in e)
    return Refused(tuple(sorted(set(places))), tuple((at, read_refusal(c)) for at, c in stated))


def _as_errors(refusal: Refused) -> list[Json]:
    causes = {at: {"causes": _as_errors(inner)} for at, inner in refusal.causes}
    return [{"path": at[0], "keyword": at[1], **causes.get(at, {})} for at in refusal.errors or ()]


def carried(document: bytes) -> dict[str, Json]:
    """A document as the member `text`, or as `base64` if it is not UTF-8."""
    try:
        return {"text": document.decode()}
    except UnicodeDecodeError:
        return {"base64": base64.b64encode(document).decode()}


def question(case: Case) -> dict[str, Json]:
    """The JSON members that carry a case's input: its document, and its entry if it has one."""
    return {**({} if case.entry is None else {"entry": case.entry}), **carried(case.document)}


def as_test(case: Case) -> dict[str, Json]:
    """The case as a test of a suite file."""
    if case.http:
        return {"description": case.description, **as_members(case.http)}
    roundtrip, decide = case.expected.roundtrip, case.expected.decide
    test: dict[str, Json] = {"description": case.description, **question(case)}
    test["valid"] = isinstance(roundtrip, Accepted)
    if isinstance(roundtrip, Accepted):
        is_same = text.encode(roundtrip.output) == case.document
        if not is_same and text.difference(text.read(case.document), roundtrip.output):
            test["output"] = roundtrip.output
    elif roundtrip.errors is not None:
        test["errors"] = _as_errors(roundtrip)
    if isinstance(decide, Decided):
        test["decision"] = decide.decision
    return test


def _as_data(test: dict[str, Json]) -> dict[str, Any]:
    """`test` with a value for its text, where any JSON library would write that text back."""
    old, new = ("call_text", "call") if "call_text" in test else ("text", "data")
    if len(str(test.get(old))) > _LONGEST_DATA:
        return test
    try:
        value = text.read(str(test.get(old, "")).encode("utf-8", "surrogatepass"))
    except text.TextRefused:
        return test
    if text.write(value) != test[old] or not _is_plain(value, 16):
        return test
    return {(new if k == old else k): (value if k == old else v) for k, v in test.items()}


def _is_plain(value: Json, depth: int) -> bool:
    if isinstance(value, dict | list):
        members = value.values() if isinstance(value, dict) else value
        is_safe = depth > 0 and "__proto__" not in value
        return is_safe and all(_is_plain(member, depth - 1) for member in distinct(members))
    if isinstance(value, float):
        return not (isinstance(value, Exact) or value.is_integer())
    return not isinstance(value, int) or abs(value) < 2**53


def pieces(cases: Sequence[Case], schema_file: str, settings: Settings) -> Iterator[str]:
    """The text of a suite file in chunks, with one test to a line so that changes diff well."""
    yield "[\n"
    for number, (description, members) in enumerate(groupby(cases, lambda case: case.group)):
        head: dict[str, Json]
        head = {"description": description, "comment": FORMAT_NOTE, "schema_file": schema_file}
        head |= {"settings": settings.recorded()} if settings.recorded() else {}
        yield ",\n" * (number > 0) + f'{dumps(head)[:-1]}, "tests": [\n'
        for index, case in enumerate(members):
            yield ",\n" * (index > 0) + f"  {dumps(_as_data(as_test(case)))}"
        yield "\n]}"
    yield "\n]\n"


def render(cases: Sequence[Case], schema_file: str, settings: Settings) -> str:
    """The whole text of a suite file for one contract's cases."""
    return "".join(pieces(cases, schema_file, settings))
