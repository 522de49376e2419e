"""How Rust modules import each other, and become a crate."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from samewise.code.runtime import imports_of
from samewise.support.files import Files
from samewise.targets.rust.language import Rust
from samewise.targets.target import Publication
from samewise.targets.templates import render


def runtime_name(publication: Publication) -> str:
    return "samewise"


def runtime(publication: Publication) -> Files:
    helpers = Rust.RUNTIME.whole()
    declarations = [helper.text for helper in helpers]
    paths = sorted(f"{symbol.module}::{symbol.name}" for symbol in imports_of(helpers))
    text = render("rust/file.rs.j2", part="shared", imports=[paths], declarations=declarations)
    return {"mod.rs": text}


def reference(publication: Publication, user: Path, used: Path) -> str | None:
    """From a file in one module's folder. The modules are taken to nest as their folders do."""
    steps = Path(os.path.relpath(used, user)).parts
    return "::".join(["super", *("super" if step == ".." else step for step in steps)])


def manifests(publication: Publication, packages: Sequence[str]) -> Files:
    name = re.sub("[./]", "-", str(publication.name).lstrip("@"))
    name = f"crate-{name}" if name[0].isdigit() else name
    return {
        "Cargo.toml": render(
            "rust/Cargo.toml.j2", name=name, version=publication.version, http=publication.has_http
        ),
        "lib.rs": render("rust/lib.rs.j2", packages=packages),
    }
