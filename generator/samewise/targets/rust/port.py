"""Builds generated Rust modules into a port, with rustc alone."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from samewise.targets.rust import HTTP, TARGET
from samewise.targets.rust.http.tables import route_name
from samewise.targets.rust.language import Rust, quoted
from samewise.targets.target import Package
from samewise.targets.templates import render
from samewise.targets.toolchains import batches, find_tool, run_all, run_tool, write_files

# An overflow panics, so that the suite would see it.
_RUSTC = (
    "rustc",
    "--edition=2021",
    "--cap-lints=allow",
    "-Cdebug-assertions",
    "-Cembed-bitcode=no",
)
_BATCH = 1_500_000
_MOST_OPTIMISED = 150_000
"""Optimising triples the build, which is most of a run over more code than this."""


def missing_tools() -> str | None:
    return (
        None
        if find_tool("rustc")
        else "install Rust (https://rustup.rs), so that `rustc` is on PATH"
    )


def build(
    packages: Mapping[str, Package], unsupported: Mapping[str, str], folder: Path
) -> list[str]:
    modules = {name: TARGET.allowed(name) for name in packages}
    shares = (folder / "contracts" / "samewise").exists()
    wire = next((each.files["wire.rs"] for each in packages.values() if each.http), None)
    wire = wire and wire + render("rust/port_wire.rs.j2")
    own_wire = "pub use crate::wire::wire::*;\n" if shares else wire or ""
    packages = {name: _with_only_its_core(each, own_wire) for name, each in packages.items()}
    for name, package in packages.items():
        write_files(folder / "contracts" / modules[name], package.files)
    size = sum(len(text) for package in packages.values() for text in package.files.values())
    library = [*_RUSTC, "--crate-type=rlib", "-L."]
    if shares:
        run_tool(
            [*library, "-Copt-level=1", "--crate-name=samewise", "contracts/samewise/mod.rs"],
            folder,
        )
    if shares and wire:
        root = "extern crate samewise as runtime;\npub mod wire;\n"
        write_files(folder / "wire", {"lib.rs": root, "wire.rs": wire})
        run_tool([*library, "--crate-name=wire", "wire/lib.rs"], folder)
    groups = batches(packages, min(_BATCH, size // 2) if size > _MOST_OPTIMISED else size)
    for number, names in enumerate(groups):
        text = render(
            "rust/batch.rs.j2",
            contracts={name: packages[name] for name in names},
            modules=modules,
            shares=shares,
            quoted=quoted,
            codec_name=Rust.codec_name,
            route_name=route_name,
        )
        write_files(folder / "contracts", {f"Batch{number}.rs": text})
    level = f"-Copt-level={int(size <= _MOST_OPTIMISED)}"
    numbers = range(len(groups))
    run_all(
        [[*library, level, f"--crate-name=batch{n}", f"contracts/Batch{n}.rs"] for n in numbers],
        folder,
    )
    main = render(
        "rust/port.rs.j2", batches=numbers, unsupported=unsupported, quoted=quoted, http=bool(wire)
    )
    write_files(folder, {"main.rs": main})
    run_tool([*_RUSTC, "-L.", "-Cstrip=symbols", "-o", "port.exe", "main.rs"], folder)
    return [str(folder / "port.exe")]


def _with_only_its_core(package: Package, wire: str) -> Package:
    """The package less its client and server, which a port would compile and never call."""
    if not package.http:
        return package
    unused = {f"{name}.rs" for name in HTTP} - {"routes.rs"}
    files = {name: text for name, text in package.files.items() if name not in unused}
    root = re.sub(rf"(?m)^(pub )?mod ({'|'.join(HTTP)});\n", "", files["mod.rs"])
    files |= {"mod.rs": f"{root}pub mod routes;\npub mod wire;\n", "wire.rs": wire}
    return replace(package, files=files)
