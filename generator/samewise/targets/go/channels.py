"""Lays out the files that channels add to a Go package."""

from collections.abc import Iterable

from samewise.code.printer import Printer
from samewise.code.runtime import Runtime, imports_of, runtime_files
from samewise.code.text import quoted
from samewise.emit import descriptors as d
from samewise.emit.codec import codec_symbol
from samewise.ir.descriptors import Descriptor, Headers, Part, Slot
from samewise.ir.shapes import Doc
from samewise.support.files import Files
from samewise.support.identifiers import camel, words
from samewise.targets.assembly import Assembly
from samewise.targets.go.language import Go
from samewise.targets.go.names import exported_name, with_initialisms
from samewise.targets.go.printer import comment
from samewise.targets.templates import render

_RAW = {
    "tag": ("string", "r.tag", ""),
    "payload": ("[]byte", "r.record.Value", "w.setBytes(m.Payload)"),
    "key": ("[]byte", "r.record.Key", "w.record.Key = m.Key"),
    "other_headers": ("[]ChannelHeader", "r.otherHeaders()", "w.addOthers(m.OtherHeaders)"),
}
"""For each field that no codec judges: its type, how it is read, and how it is written."""
_PACKAGES = "bytes encoding/json errors slices strings unicode/utf8"
_RUNTIME = Runtime(
    "go",
    "//",
    runtime_files("go", "channel_runtime.go channel_text.go"),
    {path.rpartition("/")[2]: path for path in _PACKAGES.split()},
    after_import=r"\.",
)


def files(package: Assembly, lang: Go, printer: Printer) -> Files:
    def file(imports: Iterable[str], declarations: list[str]) -> str:
        values = {"imports": sorted(imports), "declarations": declarations, "describes": False}
        return render("go/file.go.j2", package=lang.contract.name, **values)

    channels = map(_Speller(package, lang, printer).channel, lang.contract.descriptors)
    declarations = [render("go/channel.go.j2", **each).strip() for each in channels]
    helpers = d.helpers_for(_RUNTIME, "\n".join(declarations))
    imports = {_RUNTIME.library[symbol.name] for symbol in imports_of(helpers)}
    return {
        "channels.go": file(printer.imports()[0], declarations),
        "channel_runtime.go": file(imports, [helper.text for helper in helpers]),
    }


def _argument_name(text: str) -> str:
    first, *others = words(text)
    return first.lower() + "".join(map(with_initialisms, others))


def _strings(values: tuple[str, ...]) -> str:
    return f"[]string{{{', '.join(map(quoted, values))}}}"


def _comment(name: str, verb: str, text: str) -> str:
    """Text that starts with a capital, as a comment that starts with the name."""
    return "\n".join(comment(Doc(f"{name} {verb}{text[0].lower()}{text[1:]}")))


class _Speller:
    """Gives the template what it needs of each descriptor."""

    def __init__(self, package: Assembly, lang: Go, printer: Printer) -> None:
        self._lang, self._printer = lang, printer
        self._names, self._private = d.TopNames(lang.names.exported), package.emitter.module.space

    def channel(self, channel: Descriptor) -> dict[str, object]:
        stem = with_initialisms(channel.words)
        name, union = self._names.of_channel(stem)
        arguments = d.argument_names(channel, _argument_name, Go.KEYWORDS | _RUNTIME.names)
        return {
            "channel": channel,
            "quoted": quoted,
            "name": name,
            "union": union,
            "type": self._names.claim(f"{stem}Descriptor"),
            "table": self._private.claim(f"tableOf{stem}Channel"),
            "doc": _comment(name, "is ", d.channel_doc(channel)),
            "address_doc": _comment("Address", "", d.address_doc(channel)),
            "arguments": [
                f"{own} {'' if slot.default is None else '*'}string"
                for slot, own in arguments.items()
            ],
            "pieces": [self._piece(each, arguments) for each in channel.pieces],
            "cases": [self._case(stem, case) for case in d.cases_of(channel)],
        }

    def _piece(self, piece: str | Slot, arguments: dict[Slot, str]) -> str:
        if isinstance(piece, str):
            return f"value: {quoted(piece)}"
        value = arguments[piece]
        if piece.default is not None:
            value = f"channelValueOr({value}, {quoted(piece.default)})"
        cells = [f"name: {quoted(piece.name)}", f"value: {value}"]
        cells.append(f"forbidden: {quoted(piece.forbidden)}")
        cells += [f"choices: {_strings(piece.choices)}"] if piece.choices else []
        cells += [f"check: channelJudge({self._part(piece.schema)})"] if piece.schema else []
        return ", ".join(cells)

    def _case(self, stem: str, case: d.Case) -> dict[str, object]:
        suffix = "" if case.words == "Tombstone" else "Message"
        name = self._names.claim(f"{stem}{with_initialisms(case.words)}{suffix}")
        cells = []
        if variant := case.variant:
            cells = [
                f"name: {quoted(variant.name)}",
                f"contentType: {quoted(variant.content_type)}",
            ]
            cells += (
                f"{camel(word)}: {_strings(x)}" for word, x in d.lists_of(variant).items() if x
            )
            cells += ["isBare: true"] * variant.is_bare
        return {
            "name": name,
            "words": case.words,
            "doc": _comment(name, "is ", case.doc),
            "cells": cells,
            "fields": [*map(self._field, case.members)],
        }

    def _field(self, member: d.Member) -> dict[str, str]:
        name, role, source = exported_name(member.role), member.role, member.source
        field = {"name": name, "doc": member.doc}
        if not (source and source.entry):
            return field | dict(zip(("type", "read", "write"), _RAW[role], strict=True))
        type_ = self._printer.text(self._lang.type(self._lang.contract.by_name[source.entry].shape))
        if isinstance(source, Headers):
            how = self._codec(source.entry)
            pairs = (f"{{{quoted(key)}, {quoted(kinds)}}}" for key, kinds in source.declared)
            more = f", []channelDeclared{{{', '.join(pairs)}}}, {quoted(source.rest)}"
        else:
            how, more = self._part(source), ""
        return field | {
            "type": f"*{type_}" if role == "key" else type_,
            "read": f"channelRead{name}(r, {how}{more})",
            "write": f"channelWrite{name}(w, {how}, m.{name})",
        }

    def _part(self, part: Part) -> str:
        kinds = "channelJSON" if part.form == "json" else quoted(part.kinds)
        return f"{self._codec(part.entry)}, {kinds}"

    def _codec(self, entry: str) -> str:
        return codec_symbol(self._lang, self._lang.contract.by_name[entry]).name
