"""How Java packages import each other, and become a Maven artifact."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from samewise.support.files import Files
from samewise.targets.java import PREFIX, SERIALIZER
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
    public = (
        replace(helper, text=re.sub("(?m)^final ", "public final ", helper.text))
        for helper in Java.RUNTIME.whole()
    )
    return helper_files(Layout(package, package), public)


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
