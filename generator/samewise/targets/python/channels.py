"""Lays out the files that channels add to a Python package. Nothing else there imports them."""

import keyword

from samewise.code.nodes import Home
from samewise.code.runtime import runtime_files
from samewise.code.text import NOTICE, quoted
from samewise.emit import descriptors as d
from samewise.emit.codec import codec_symbol
from samewise.ir.descriptors import Descriptor, Part, Slot, Variant
from samewise.ir.shapes import Doc
from samewise.support.files import Files
from samewise.support.identifiers import Namespace, snake, word_set
from samewise.targets.python import layout
from samewise.targets.python.language import Python
from samewise.targets.python.printer import PythonPrinter, docstring
from samewise.targets.templates import render

_TAKEN = frozenset(keyword.kwlist) | word_set(
    "Decimal Final Headers JsonValue KEY Literal Message NonArray NonObject Record "
    "Sequence TypeAlias UUID codec str"
)
"""What channels.py may import or declare, and so no channel, message or parameter is called."""
_RAW = {"tag": "str", "other_headers": "Sequence[tuple[str, bytes]]"}


def files(lang: Python) -> Files:
    source = runtime_files("python", "channels.py")[0].read_text("utf-8")
    runtime, parameter = source.split("\n\n# @helper parameter\n")
    runtime = runtime.replace(".codec import Codec\nfrom .values import", ".runtime import Codec,")
    if any(channel.slots for channel in lang.contract.descriptors):
        runtime += f"\n\n{parameter}"
    return {"_channel_runtime.py": f"# {NOTICE}\n{runtime}", "channels.py": _Module(lang).text()}


def _free(words: str) -> str:
    return f"{words}_" if words in _TAKEN else words


class _Module:
    """Spells the descriptors. Each is a class, which holds a class for each of its messages."""

    def __init__(self, lang: Python) -> None:
        self._lang, self._printer = lang, PythonPrinter(Home.CODEC)
        self._tables = Namespace()

    def text(self) -> str:
        channels = [self._channel(each) for each in self._lang.contract.descriptors]
        library, _, own = self._printer.imports()
        has_codecs = "codec." in str(channels)
        text = render(
            "python/channels.py.j2", channels=channels, library=library, own=own, codec=has_codecs
        )
        return layout.whole(text)

    def _channel(self, channel: Descriptor) -> dict[str, object]:
        name, arguments = _free(channel.words), d.argument_names(channel, snake, _TAKEN)
        tags = {"payload_tag": channel.payload_tag, "header_tag": channel.header_tag}
        options = [f"{word}={quoted(tag)}" for word, tag in tags.items() if tag]
        options += [f"tombstone={name}.Tombstone"] * channel.is_keyed
        if channel.key_of_all.entry:
            options.append(f"tombstone_key={self._part(channel.key_of_all)}")
        options += [f"unknown={name}.Unknown"] * channel.keeps_unknown
        return {
            "name": name,
            "table": self._tables.claim(f"_{snake(channel.words).upper()}"),
            "doc": docstring(Doc(d.channel_doc(channel))),
            "key": quoted(channel.key),
            "address": None if channel.address is None else quoted(channel.address),
            "address_doc": docstring(Doc(d.address_doc(channel))),
            "arguments": [
                f"{own}: str" + ("" if slot.default is None else f" = {quoted(slot.default)}")
                for slot, own in arguments.items()
            ],
            "pieces": [
                quoted(piece) if isinstance(piece, str) else self._slot(piece, arguments[piece])
                for piece in channel.pieces
            ],
            "is_keyed": channel.is_keyed,
            "cases": [self._case(case) for case in d.cases_of(channel)],
            "variants": [self._variant(name, variant) for variant in channel.variants],
            "options": options,
        }

    def _slot(self, slot: Slot, argument: str) -> str:
        cells = [quoted(slot.name), argument, quoted(slot.forbidden)]
        cells += [f"choices={_strings(slot.choices)}"] if slot.choices else []
        cells += [f"schema={self._part(slot.schema)}"] if slot.schema else []
        return f"_rt.parameter({', '.join(cells)})"

    def _case(self, case: d.Case) -> dict[str, object]:
        fields = [(self._field(case, each), docstring(Doc(each.doc))) for each in case.members]
        return {"name": _free(case.words), "doc": docstring(Doc(case.doc)), "fields": fields}

    def _field(self, case: d.Case, member: d.Member) -> str:
        type_ = _RAW.get(member.role, "bytes")
        if member.entry:
            shape = self._lang.contract.by_name[member.entry].shape
            type_ = self._printer.text(self._lang.type(shape))
        match member.role, case.variant:
            case "key", _:
                type_ = f"{type_.removesuffix(' | None')} | None = None"
            case "other_headers", _:
                type_ += " = ()"
            case "payload", Variant(is_bare=True):
                type_ += ' = b""'
            case "headers", Variant(headers=headers) if headers and headers.are_optional:
                type_ += f" = dataclasses.field(default_factory={type_})"
        return f"{member.role}: {type_}"

    def _variant(self, channel: str, variant: Variant) -> str:
        cells = [f"{channel}.{_free(variant.words)}", quoted(variant.name)]
        cells.append(quoted(variant.content_type))
        parts = {"payload": variant.payload, "key": variant.key}
        cells += (f"{role}={self._part(part)}" for role, part in parts.items() if part.entry)
        if own := variant.headers:
            declared = ", ".join(f"{quoted(name)}: {quoted(kinds)}" for name, kinds in own.declared)
            rest = f", {quoted(own.rest)}" if own.rest else ""
            cells.append(f"headers=_rt.HeaderSet({self._codec(own.entry)}, {{{declared}}}{rest})")
        cells += (f"{word}={_strings(x)}" for word, x in d.lists_of(variant).items() if x)
        cells += ["is_bare=True"] * variant.is_bare
        return f"_rt.Variant({', '.join(cells)})"

    def _part(self, part: Part) -> str:
        kinds = f", {quoted(part.kinds)}" if part.form == "text" else ""
        return f"_rt.Part({self._codec(part.entry)}{kinds})"

    def _codec(self, entry: str) -> str:
        return f"codec.{codec_symbol(self._lang, self._lang.contract.by_name[entry]).name}"


def _strings(values: tuple[str, ...]) -> str:
    return f"[{', '.join(map(quoted, values))}]"
