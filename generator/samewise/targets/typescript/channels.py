"""Lays out the files that channels add to a TypeScript package."""

from samewise.code.nodes import Home
from samewise.code.runtime import Runtime, runtime_files
from samewise.code.text import indent
from samewise.emit import descriptors as d
from samewise.emit.codec import codec_symbol
from samewise.ir.descriptors import Descriptor, Part, Slot, Variant
from samewise.ir.shapes import Doc
from samewise.support.files import Files
from samewise.support.identifiers import Namespace, camel
from samewise.targets.templates import render
from samewise.targets.typescript.language import INHERITED, TypeScript
from samewise.targets.typescript.literals import comment, literal, string
from samewise.targets.typescript.printer import TypeScriptPrinter

EXPORTS = """export * from "./channels.js";
export type { ChannelHeaders, ChannelRecord } from "./channel-runtime.js";
"""
"""The lines that the index gains."""
_IMPORT = 'import { type Codec, ValidationError, type Violation } from "./runtime.js";'
_RUNTIME = Runtime("typescript", "//", runtime_files("typescript", "channels.ts"), {})
_RAW = {"tag": "string", "other_headers": "readonly (readonly [string, Uint8Array])[]"}


def files(lang: TypeScript) -> Files:
    speller = _Speller(lang)
    views = [*map(speller.channel, lang.contract.descriptors)]
    imports = ['import * as rt from "./channel-runtime.js";']
    imports += ['import * as codec from "./codec.js";'] * speller.has_codecs
    text = render(
        "typescript/module.ts.j2",
        imports=[*imports, *speller.printer.imports()[0]],
        declarations=[render("typescript/channel.ts.j2", **each).strip() for each in views],
    )
    helpers = [helper.text for helper in d.helpers_for(_RUNTIME, text, "rt.")]
    runtime = render("typescript/module.ts.j2", imports=[_IMPORT], declarations=helpers)
    return {"channels.ts": text, "channel-runtime.ts": runtime}


def _comment(text: str, depth: int = 0) -> str:
    return "\n".join(indent(comment(Doc(text)), "  " * depth))


class _Speller:
    """Gives the template what it needs of each descriptor."""

    def __init__(self, lang: TypeScript) -> None:
        self._lang, self.printer = lang, TypeScriptPrinter(Home.CODEC)
        self._names, self._tables = d.TopNames(lang.contract.names), Namespace()
        self.has_codecs = False

    def channel(self, channel: Descriptor) -> dict[str, object]:
        name, union = self._names.of_channel(channel.words)
        arguments = d.argument_names(channel, camel, INHERITED)
        return {
            "channel": channel,
            "string": string,
            "name": name,
            "union": union,
            "table": self._tables.claim(f"{camel(channel.words)}Table"),
            "doc": _comment(d.channel_doc(channel)),
            "address_doc": _comment(d.address_doc(channel), 1),
            "arguments": [
                f"readonly {own}{'' if slot.default is None else '?'}: string"
                for slot, own in arguments.items()
            ],
            "needs_arguments": any(slot.default is None for slot in arguments),
            "pieces": [
                string(each) if isinstance(each, str) else self._slot(each, arguments[each])
                for each in channel.pieces
            ],
            "cases": [
                (case.words, _comment(case.doc, 3), [*map(self._field, case.members)])
                for case in d.cases_of(channel)
            ],
            "tombstone_key": channel.key_of_all.entry and self._part(channel.key_of_all),
            "variants": [*map(self._variant, channel.variants)],
        }

    def _slot(self, slot: Slot, argument: str) -> str:
        default = "" if slot.default is None else f" ?? {string(slot.default)}"
        cells = [string(slot.name), f"parameters.{argument}{default}", string(slot.forbidden)]
        cells += [literal([*slot.choices])] if slot.choices or slot.schema else []
        cells += [self._part(slot.schema)] if slot.schema else []
        return f"rt.parameter({', '.join(cells)})"

    def _field(self, member: d.Member) -> tuple[str, str]:
        type_ = _RAW.get(member.role, "Uint8Array")
        if member.entry:
            shape = self._lang.contract.by_name[member.entry].shape
            type_ = self.printer.text(self._lang.type(shape))
        mark = "?" if member.role in ("key", "other_headers") else ""
        return _comment(member.doc, 3), f"readonly {camel(member.role)}{mark}: {type_};"

    def _variant(self, variant: Variant) -> list[str]:
        cells = [f"name: {string(variant.words)}", f"title: {string(variant.name)}"]
        cells.append(f"contentType: {string(variant.content_type)}")
        parts = {"payload": variant.payload, "key": variant.key}
        cells += (f"{role}: {self._part(part)}" for role, part in parts.items() if part.entry)
        if own := variant.headers:
            kinds = f"declared: {literal([[*x] for x in own.declared])}, rest: {string(own.rest)}"
            cells.append(f"headers: {{ codec: {self._codec(own.entry)}, {kinds} }}")
        cells += (f"{camel(word)}: {literal([*x])}" for word, x in d.lists_of(variant).items() if x)
        return cells + ["isBare: true"] * variant.is_bare

    def _part(self, part: Part) -> str:
        kinds = f", kinds: {string(part.kinds)}" if part.form == "text" else ""
        return f"{{ codec: {self._codec(part.entry)}{kinds} }}"

    def _codec(self, entry: str) -> str:
        self.has_codecs = True
        return f"codec.{codec_symbol(self._lang, self._lang.contract.by_name[entry]).name}"
