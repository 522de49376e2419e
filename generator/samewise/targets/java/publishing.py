"""How Java packages import each other, and become a Maven artifact."""

import re
from collections.abc import Sequence
from pathlib import Path

from samewise.code.nodes import Home, Symbol
from samewise.support.errors import SamewiseError
from samewise.support.files import Files
from samewise.targets.java import HTTP_RUNTIME, PREFIX, SERIALIZER
from samewise.targets.java.http.runtime import copied
from samewise.targets.java.jackson import runtime_with_bridge
from samewise.targets.java.language import Java
from samewise.targets.java.package import helper_files, qualified
from samewise.targets.java.printer import Layout
from samewise.targets.target import Publication
from samewise.targets.templates import render

_PACKAGE = "samewise"


def runtime_name(publication: Publication) -> str:
    return _PACKAGE


def runtime(publication: Publication) -> Files:
    package = qualified(publication.options, _PACKAGE)
    serializers = [value for option, value in publication.options if option == SERIALIZER]
    if len(serializers) > 1:
        cause = "contracts that share a runtime cannot have different values of java.serializer"
        raise SamewiseError(cause, fix="set it once, at the top of the config")
    helpers = Java.RUNTIME.whole()
    if serializers:
        names = (name for piece in Java.RUNTIME.pieces for name in piece.names)
        helpers = runtime_with_bridge(serializers[0], (Symbol(n, Home.RUNTIME) for n in names))
    files = helper_files(Layout(package, package), helpers)
    files |= copied(HTTP_RUNTIME, package) if publication.has_http else {}
    return {name: re.sub("(?m)^final ", "public final ", text) for name, text in files.items()}


def reference(publication: Publication, user: Path, used: Path) -> str | None:
    return qualified(publication.options, used.name)


def manifests(publication: Publication, packages: Sequence[str]) -> Files:
    scope, _, name = str(publication.name).lstrip("@").rpartition("/")
    text = render(
        "java/pom.xml.j2",
        group=dict(publication.options).get(PREFIX) or scope or name,
        name=name,
        version=publication.version,
        packages=packages,
        serializers=[value for option, value in publication.options if option == SERIALIZER],
    )
    return {"pom.xml": text}
