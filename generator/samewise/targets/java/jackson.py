"""The part of the runtime that binds the models to Jackson 2 or 3."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace

from samewise.code.nodes import Home, Symbol
from samewise.code.runtime import Helper
from samewise.support.files import Files
from samewise.targets.java.language import Java
from samewise.targets.templates import render

ANNOTATION, MODULE_BASE = "JacksonCodec", "JacksonTypes"
_CLASSES = {
    ANNOTATION: "jackson-codec",
    MODULE_BASE: "jackson-types",
    "JacksonReader": "jackson-reader",
    "JacksonWriter": "jackson-writer",
}
_TEXTS = {"Bytes": "base64", "DateTime": "an RFC 3339 timestamp", "Uuid": "a UUID"}
"""The runtime's types that JSON holds as strings, each with what such a string must be."""
_ANNOTATED = (*_TEXTS, "JsonValue", "Maybe")
_LIBRARY = {
    "java.io": "IOException",
    "java.lang": "ClassValue IllegalStateException NumberFormatException "
    "ReflectiveOperationException Void",
    "java.lang.annotation": "ElementType Retention RetentionPolicy Target",
    "com.fasterxml.jackson.annotation": "JacksonAnnotationsInside JsonIdentityInfo "
    "ObjectIdGenerators",
    "{}.core": "JsonGenerator JsonParser JsonToken StreamWriteCapability",
    "{}.core.exc": "StreamReadException",
    "{}.core.type": "WritableTypeId",
    "{}.databind": "BeanProperty DatabindException DeserializationContext JavaType "
    "JsonDeserializer JsonMappingException JsonSerializer KeyDeserializer SerializationContext "
    "SerializerProvider ValueDeserializer ValueSerializer",
    "{}.databind.annotation": "JsonDeserialize JsonSerialize",
    "{}.databind.deser": "ContextualDeserializer ContextualKeyDeserializer",
    "{}.databind.jsontype": "TypeDeserializer TypeSerializer",
    "{}.databind.module": "SimpleModule",
}


def runtime_with_bridge(serializer: str, wanted: Iterable[Symbol]) -> list[Helper]:
    """The helpers that these symbols need, annotated for Jackson, and the classes that bind it."""
    wanted = set(wanted)
    present = {helper.names[0] for helper in Java.RUNTIME.shake(wanted)}
    bridge = [_bridge_class(name, serializer, present) for name in _CLASSES]
    needed = wanted.union(*(Java.RUNTIME.symbols(helper.text) for helper in bridge))
    return [*map(_annotated, Java.RUNTIME.shake(needed)), *bridge]


def without_jackson(files: Files) -> Files:
    """A package's files as they compile with no Jackson on the class path."""
    skipped = {f"{name}.java" for name in (*_CLASSES, "CodecModule")}
    mention = re.compile(rf"(?m)^(@{ANNOTATION}\b.*|import .*\.{ANNOTATION};)\n")
    return {
        file: mention.sub("", text)
        for file, text in files.items()
        if file not in skipped and not file.startswith("CodecTypes")
    }


def _bridge_class(name: str, serializer: str, present: Collection[str]) -> Helper:
    is_third = serializer == "jackson3"
    text = render(
        f"java/{_CLASSES[name]}.java.j2",
        is_third=is_third,
        has_maybe="Maybe" in present,
        texts=[(type_, what) for type_, what in _TEXTS.items() if type_ in present],
    ).strip()
    root, words = "tools.jackson" if is_third else "com.fasterxml.jackson", Java.RUNTIME.words(text)
    imports = {symbol for symbol in Java.RUNTIME.symbols(text) if symbol.home is Home.LIBRARY}
    for package, names in _LIBRARY.items():
        used = words.intersection(names.split())
        imports |= {Symbol(each, Home.LIBRARY, package.format(root)) for each in used}
    return Helper((name,), text, frozenset(imports))


def _annotated(helper: Helper) -> Helper:
    if helper.names[0] not in _ANNOTATED:
        return helper
    return replace(helper, text=re.sub("(?m)^(?=public )", f"@{ANNOTATION}\n", helper.text))
