"""Lays out the files that channels add to a Java package: two for each, and their runtime."""

import re
from collections.abc import Iterable

from samewise.code.nodes import Home, Symbol
from samewise.code.runtime import Helper, Runtime, runtime_files
from samewise.code.text import indent
from samewise.emit import descriptors as d
from samewise.emit.codec import codec_symbol
from samewise.ir.descriptors import Descriptor, Headers, Part, Slot
from samewise.support.files import Files
from samewise.support.identifiers import Namespace, camel, word_set
from samewise.targets.java import CHANNEL_RUNTIME, KEYWORDS
from samewise.targets.java.http.runtime import relocated
from samewise.targets.java.language import Java, boxed_type
from samewise.targets.java.printer import JavaPrinter, Layout, javadoc, paragraphs, source_file
from samewise.targets.templates import render

_CLASSES = word_set("Bytes JsonCodec JsonSupport ValidationException Violation")
"""What the runtime of channels needs of that of the codecs."""
_FILES = runtime_files("java", " ".join(f"{name}.java" for name in sorted(CHANNEL_RUNTIME)))
_IMPORTS = re.findall(r"import (.+)\.(\w+);", "".join(path.read_text("utf-8") for path in _FILES))
_RUNTIME = Runtime("java", "//", _FILES, {name: module for module, name in _IMPORTS})
_RAW = {
    "tag": ("String", "r.unknownTag()", ""),
    "payload": ("Bytes", "r.rawPayload()", "w.putRawPayload(m.payload())"),
    "key": ("Optional<Bytes>", "r.rawKey()", "w.putRawKey(m.key())"),
    "other_headers": ("List<ChannelHeader>", "r.readOthers()", "w.putOthers(m.otherHeaders())"),
}
"""For each field that no codec judges: its type, how it is read, and how it is written."""
_ABSENT = {"key": "Optional.empty()", "other_headers": "List.of()"}


class ChannelPackage:
    """The files, and the helpers that they use. `taken` has the names of the other classes."""

    def __init__(self, lang: Java, layout: Layout, taken: Iterable[str], deprecates: bool) -> None:
        self._lang, self._layout, self._deprecates = lang, layout, deprecates
        self._names = d.TopNames([*taken, *lang.contract.names])
        self.files: Files = {}
        self.used = {Symbol("refusalOf", Home.RUNTIME)}
        for channel in lang.contract.descriptors:
            self._add(channel)
        for helper in d.helpers_for(_RUNTIME, "\n".join(self.files.values())):
            self._add_helper(helper)

    def _add_helper(self, helper: Helper) -> None:
        layout, needed = self._layout, _CLASSES & _RUNTIME.words(helper.text)
        self.used |= {Symbol(name, Home.RUNTIME) for name in needed}
        imports = [f"{_RUNTIME.library[each.name]}.{each.name}" for each in helper.imports]
        if layout.runtime != layout.package:
            imports += (f"{layout.runtime}.{name}" for name in needed)
        source = "".join(f"import {each};\n" for each in imports) + helper.text
        self.files |= relocated(helper.names[0], source, layout.package, layout.own_types)

    def _add(self, channel: Descriptor) -> None:
        name, union = self._names.of_channel(channel.words)
        nested = Namespace([name, union, *self._lang.contract.names])
        cases = {nested.claim(f"Of{case.words}"): case for case in d.cases_of(channel)}
        values = {"name": name, "union": union, "deprecates": self._deprecates}
        for file, template in ((union, "channel-message"), (name, "channel")):
            speller = _Speller(self._lang, JavaPrinter(self._layout))
            view = speller.union(cases) if file == union else speller.descriptor(channel, cases)
            text = render(f"java/{template}.java.j2", **values, **view).strip()
            for word in Java.RUNTIME.words(text) & {"Bytes", "List", "Objects", "Optional"}:
                speller.printer.text(self._lang.helper(word))
            if "ValidationException" in text:
                speller.printer.text(self._lang.helper("ValidationException"))
            self.files |= source_file(file, self._layout.package, speller.printer.imports(), text)
            self.used |= speller.printer.used


def _javadoc(text: str, depth: int, *tags: str) -> str:
    lines = [*paragraphs(text), *([""] if tags else []), *tags]
    return "\n".join(indent(javadoc(lines), "    " * depth))


class _Speller:
    """Gives a template what it needs of one channel."""

    def __init__(self, lang: Java, printer: JavaPrinter) -> None:
        self._lang, self.printer = lang, printer

    def union(self, cases: dict[str, d.Case]) -> dict[str, object]:
        return {"cases": [self._record(name, case) for name, case in cases.items()]}

    def _record(self, name: str, case: d.Case) -> dict[str, object]:
        tags = (f"@param {camel(m.role)} {m.doc[0].lower()}{m.doc[1:]}" for m in case.members)
        fields = [(camel(m.role), self._type(m), _ABSENT.get(m.role)) for m in case.members]
        doc = _javadoc(case.doc, 1, *tags)
        return {"name": name, "doc": doc, "fields": fields, "is_listed": bool(case.variant)}

    def _type(self, member: d.Member) -> str:
        if not member.entry:
            return _RAW[member.role][0]
        shape = self._lang.contract.by_name[member.entry].shape
        type_ = self.printer.text(boxed_type(self._lang.type(shape)))
        return f"Optional<{type_}>" if member.role == "key" else type_

    def descriptor(self, channel: Descriptor, cases: dict[str, d.Case]) -> dict[str, object]:
        arguments = d.argument_names(channel, camel, KEYWORDS | {"yield"})
        return {
            "channel": channel,
            "string": self._string,
            "lists": lambda variant: ", ".join(map(self._strings, d.lists_of(variant).values())),
            "doc": _javadoc(d.channel_doc(channel), 0),
            "address_doc": _javadoc(d.address_doc(channel), 1),
            "arguments": [
                f"{'String' if slot.default is None else 'Optional<String>'} {own}"
                for slot, own in arguments.items()
            ],
            "pieces": [
                self._string(each) if isinstance(each, str) else self._slot(each, arguments[each])
                for each in channel.pieces
            ],
            "cases": [
                (name, case, [*map(self._access, case.members)]) for name, case in cases.items()
            ],
        }

    def _slot(self, slot: Slot, argument: str) -> str:
        default = "" if slot.default is None else f".orElse({self._string(slot.default)})"
        cells = [self._string(slot.name), argument + default, self._string(slot.forbidden)]
        cells += [self._strings(slot.choices), *([self._part(slot.schema)] if slot.schema else [])]
        return f"ChannelText.{'judged' if slot.schema else 'parameter'}({', '.join(cells)})"

    def _access(self, member: d.Member) -> tuple[str, str]:
        """How a field is read, and how it is written."""
        role, source = member.role, member.source
        if not (source and source.entry):
            return _RAW[role][1:]
        if isinstance(source, Headers):
            how = self._codec(source.entry)
            texts = (source.rest, *(text for pair in source.declared for text in pair))
            more = "".join(f", {self._string(text)}" for text in texts)
        else:
            how, more = self._part(source), ""
        return f"r.read{role.title()}({how}{more})", f"w.put{role.title()}({how}, m.{role}())"

    def _part(self, part: Part) -> str:
        kinds = "ChannelText.JSON" if part.form == "json" else self._string(part.kinds)
        return f"{self._codec(part.entry)}, {kinds}"

    def _codec(self, entry: str) -> str:
        return f"Codec.{codec_symbol(self._lang, self._lang.contract.by_name[entry]).name}()"

    def _string(self, text: str) -> str:
        return self.printer.text(self._lang.literal(text))

    def _strings(self, values: tuple[str, ...]) -> str:
        return f"List.of({', '.join(map(self._string, values))})"
