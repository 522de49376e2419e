"""Builds and runs the drivers for Java and Rust, beside plain models of the same contracts."""

import json
import os
import shutil
from collections.abc import Callable
from pathlib import Path

import plain_models
from workloads import Workload

from samewise.build.packages import lowered
from samewise.ir.contract import Contract
from samewise.schema.settings import ContractSpec
from samewise.support.recursion import deep

HERE = Path(__file__).resolve().parent
JAVA_PEERS = (
    "com.fasterxml.jackson.core:jackson-databind:2.22.1",
    "com.networknt:json-schema-validator:2.0.8",
)
RUST_PEERS = """
jsonschema = { version = "0.68", default-features = false }
serde = { version = "1", features = ["derive"] }
serde_json = "1"
"""
Run = Callable[..., str]


def _contract(workload: Workload) -> Contract:
    return deep(lowered)(ContractSpec(workload.name, (Path(workload.schema),)))


def java(run: Run, folder: Path, workloads: list[Workload]) -> str:
    """Each workload has a JVM of its own, so that none shapes the machine code of another."""
    jars = folder.parent / "jars"
    if not jars.exists():
        tags = "groupId", "artifactId", "version"
        parts = (
            "".join(f"<{t}>{p}</{t}>" for t, p in zip(tags, peer.split(":"), strict=True))
            for peer in ("a:a:1", *JAVA_PEERS)
        )
        own, *peers = parts
        needs = "".join(f"<dependency>{peer}</dependency>" for peer in peers)
        head = f"<modelVersion>4.0.0</modelVersion>{own}"
        (folder / "pom.xml").write_text(
            f"<project>{head}<dependencies>{needs}</dependencies></project>"
        )
        goal = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies"
        run("mvn", "-q", "-B", goal, f"-DoutputDirectory={jars}", cwd=folder)
    for index, workload in enumerate(workloads):
        codec = f"{workload.name}.Codec"
        (folder / f"Plain{index}.java").write_text(
            deep(plain_models.java)(_contract(workload), f"Plain{index}")
        )
        ours = f"data -> {codec}.decode(data), {codec}::encode"
        call = f"Driver.race({index}, {ours}, Plain{index}.ROOT);"
        main = f"public static void main(String[] none) throws Exception {{ {call} }}"
        (folder / f"Main{index}.java").write_text(f"public class Main{index} {{ {main} }}")
    shutil.copy(HERE / "Driver.java", folder)
    (folder / "sources").write_text("\n".join(map(str, folder.rglob("*.java"))))
    path = os.pathsep.join([f"{jars}/*", "classes"])
    run(
        "javac",
        "-nowarn",
        "-encoding",
        "UTF-8",
        "-cp",
        path,
        "-d",
        "classes",
        "@sources",
        cwd=folder,
    )
    flags = "-XX:+UseSerialGC", "-Xmn256m", "-Dslf4j.internal.verbosity=ERROR", "-cp", path
    times = (run("java", *flags, f"Main{index}", cwd=folder) for index in range(len(workloads)))
    return json.dumps({w.name: json.loads(text) for w, text in zip(workloads, times, strict=True)})


def rust(run: Run, folder: Path, workloads: list[Workload]) -> str:
    modules, calls = ["#![allow(warnings)]", "mod driver;"], []
    for index, workload in enumerate(workloads):
        name = workload.name
        (folder / f"plain{index}.rs").write_text(deep(plain_models.rust)(_contract(workload)))
        modules += f"mod {name};", f"mod plain{index};"
        ours = f"|data| {name}::decode(data).ok(), |model| {name}::encode(model).ok()"
        calls.append(f'("{name}", driver::race::<_, plain{index}::Root>(&all[{index}], {ours})),')
    main = [
        "fn main() {",
        'let text = std::fs::read("plan.json").unwrap();',
        "let plan: serde_json::Value = serde_json::from_slice(&text).unwrap();",
        'let all = &plan["workloads"];',
        f"let results = std::collections::BTreeMap::from([{''.join(calls)}]);",
        'println!("{}", serde_json::to_string(&results).unwrap());',
        "}",
    ]
    (folder / "main.rs").write_text("\n".join(modules + main))
    package = (
        '[package]\nname = "bench"\nedition = "2021"\n[[bin]]\nname = "bench"\npath = "main.rs"\n'
    )
    (folder / "Cargo.toml").write_text(f"{package}[dependencies]{RUST_PEERS}")
    shutil.copy(HERE / "driver.rs", folder)
    return run("cargo", "run", "-q", "--release", "--target-dir=../target", cwd=folder)
