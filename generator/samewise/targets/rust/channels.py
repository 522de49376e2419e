"""Lays out the files that channels add to a Rust module."""

from samewise.code.nodes import Home
from samewise.code.runtime import Runtime, runtime_files
from samewise.code.text import indent
from samewise.emit import descriptors as d
from samewise.emit.codec import codec_symbol
from samewise.ir.descriptors import Descriptor, Headers, Part, Slot
from samewise.support.files import Files
from samewise.support.identifiers import snake
from samewise.targets.rust import KEYWORDS
from samewise.targets.rust.language import Rust, quoted
from samewise.targets.rust.printer import RustPrinter, doc_comment
from samewise.targets.templates import render

_RAW = {
    "tag": ("String", "r.tag.to_owned()", ""),
    "payload": ("Vec<u8>", "r.raw_payload()", "w.put_raw_payload(payload)"),
    "key": ("Option<Vec<u8>>", "r.raw_key()", "w.put_raw_key(key.as_deref())"),
    "other_headers": ("Vec<(String, Vec<u8>)>", "r.other_headers()", "w.put_others(other_headers)"),
}
"""For each field that no codec judges: its type, how it is read, and how it is written."""
_PRELUDE = {"Result": "std::result::Result", "IntoIterator": "std::iter::IntoIterator"}
"""What a model may hide."""
_FILES = runtime_files("rust", "channels/channel_runtime.rs channels/channel_text.rs")
_RUNTIME = Runtime("rust", "//", _FILES, {})


def files(lang: Rust) -> Files:
    speller, names = _Speller(lang), lang.contract.names
    channels = [*map(speller.channel, lang.contract.descriptors)]
    prelude = {name: path if name in names else name for name, path in _PRELUDE.items()}
    imports = [path for group in speller.printer.imports() for path in group]
    text = render(
        "rust/channels.rs.j2", channels=channels, imports=imports, quoted=quoted, **prelude
    )
    helpers = d.helpers_for(_RUNTIME, text)
    code = "\n\n".join(helper.text for helper in helpers)
    collections = sorted(_RUNTIME.words(code) & {"HashMap", "HashSet"})
    runtime = render("rust/channel_runtime.rs.j2", collections=collections, code=code)
    return {"channels.rs": text, "channel_runtime.rs": runtime}


def _comment(text: str, depth: int) -> str:
    return "\n".join(indent(doc_comment(text), "    " * depth))


def _strings(values: tuple[str, ...]) -> str:
    return f"&[{', '.join(map(quoted, values))}]"


class _Speller:
    """Gives the template what it needs of each descriptor."""

    def __init__(self, lang: Rust) -> None:
        self._lang, self.printer = lang, RustPrinter(lang, Home.CODEC)
        self._names = d.TopNames(lang.contract.names)

    def channel(self, channel: Descriptor) -> dict[str, object]:
        name, union = self._names.of_channel(channel.words)
        arguments = d.argument_names(channel, snake, KEYWORDS)
        return {
            "table": channel,
            "name": name,
            "union": union,
            "doc": _comment(d.channel_doc(channel), 0),
            "address_doc": _comment(d.address_doc(channel), 1),
            "arguments": [
                f"{own}: {'&str' if slot.default is None else 'Option<&str>'}"
                for slot, own in arguments.items()
            ],
            "pieces": [
                quoted(each) if isinstance(each, str) else self._slot(each, arguments[each])
                for each in channel.pieces
            ],
            "cases": [*map(self._case, d.cases_of(channel))],
        }

    def _slot(self, slot: Slot, argument: str) -> str:
        default = "" if slot.default is None else f".unwrap_or({quoted(slot.default)})"
        cells = quoted(slot.name), argument + default, quoted(slot.forbidden)
        checked = f"rt::parameter({', '.join(cells)}, {_strings(slot.choices)})?"
        if slot.schema:
            return f"rt::judged({quoted(slot.name)}, {checked}, {self._part(slot.schema)})?"
        return checked

    def _case(self, case: d.Case) -> dict[str, object]:
        lists = d.lists_of(case.variant) if case.variant else {}
        return {
            "name": "Self_" if case.words == "Self" else case.words,
            "doc": _comment(case.doc, 1),
            "variant": case.variant,
            "lists": [(word, _strings(values)) for word, values in lists.items()],
            "fields": [*map(self._field, case.members)],
        }

    def _field(self, member: d.Member) -> dict[str, str]:
        role, source = member.role, member.source
        field = {"name": str(role), "doc": member.doc}
        if not (source and source.entry):
            return field | dict(zip(("type", "read", "write"), _RAW[role], strict=True))
        type_ = self.printer.text(self._lang.type(self._lang.contract.by_name[source.entry].shape))
        if isinstance(source, Headers):
            how = self._codec(source.entry)
            pairs = (f"({quoted(key)}, {quoted(kinds)})" for key, kinds in source.declared)
            more = f", &[{', '.join(pairs)}], {quoted(source.rest)}"
        else:
            how, more = self._part(source), ""
        return field | {
            "type": f"Option<{type_}>" if role == "key" else type_,
            "read": f"r.read_{role}({how}{more})?",
            "write": f"w.put_{role}({how}, {role}{'.as_ref()' if role == 'key' else ''})?",
        }

    def _part(self, part: Part) -> str:
        kinds = "rt::JSON" if part.form == "json" else quoted(part.kinds)
        return f"{self._codec(part.entry)}, {kinds}"

    def _codec(self, entry: str) -> str:
        return f"&codec::{codec_symbol(self._lang, self._lang.contract.by_name[entry]).name}"
