"""Builds generated Rust modules into a port, with rustc alone."""

from collections.abc import Mapping
from pathlib import Path

from samewise.targets.rust import TARGET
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
    for name, package in packages.items():
        write_files(folder / "contracts" / modules[name], package.files)
    size = sum(len(text) for package in packages.values() for text in package.files.values())
    library = [*_RUSTC, "--crate-type=rlib", "-L."]
    shares = (folder / "contracts" / "samewise").exists()
    if shares:
        run_tool(
            [*library, "-Copt-level=1", "--crate-name=samewise", "contracts/samewise/mod.rs"],
            folder,
        )
    groups = batches(packages, min(_BATCH, size // 2) if size > _MOST_OPTIMISED else size)
    for number, names in enumerate(groups):
        text = render(
            "rust/batch.rs.j2",
            contracts={name: packages[name] for name in names},
            modules=modules,
            shares=shares,
            quoted=quoted,
            codec_name=Rust.codec_name,
        )
        write_files(folder / "contracts", {f"Batch{number}.rs": text})
    level = f"-Copt-level={int(size <= _MOST_OPTIMISED)}"
    numbers = range(len(groups))
    run_all(
        [[*library, level, f"--crate-name=batch{n}", f"contracts/Batch{n}.rs"] for n in numbers],
        folder,
    )
    main = render("rust/port.rs.j2", batches=numbers, unsupported=unsupported, quoted=quoted)
    write_files(folder, {"main.rs": main})
    run_tool([*_RUSTC, "-L.", "-Cstrip=symbols", "-o", "port.exe", "main.rs"], folder)
    return [str(folder / "port.exe")]
