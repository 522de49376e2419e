"""Builds a relay in each language: a program that decodes each record, and encodes it again.

A request is a line: `relay` or `address`, the contract and the channel's key, and the arguments. An
answer is `ok` or `no`, and its parts. Each part is `x` and its bytes in hex, or `-` for null.
"""

import json
import re
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

import jinja2

from java_programs import JAVA
from samewise.targets.toolchains import find_tool
from toolkit import ROOT, javac, require, samewise, succeed, write_json

PROGRAMS = Path(__file__).parent / "channels" / "programs"
CHECKED_BY_BUILDING = ("java", "typescript")
"""Their relays are compiled by their strict checkers."""


@dataclass(frozen=True)
class Relayed:
    """The message's name in lower case, and the record that it was written back as."""

    message: str
    tag: str
    content_type: str
    value: bytes | None
    key: bytes | None
    headers: list[tuple[str, bytes]]


def generate(folder, language, contracts):
    """The folder of packages that share a runtime. Each contract is a path and a reader."""
    require(language)
    lines = ["edition = 2", f'languages = ["{language}"]', "[package]", 'name = "it"']
    lines += ['version = "1.0.0"', 'go.module = "port/contracts"']
    for name, (path, reader) in contracts.items():
        lines += [
            f"[contracts.{name}]",
            f"schema = {json.dumps(str(path))}",
            f'reader = "{reader}"',
        ]
    (folder / "samewise.toml").write_text("\n".join(lines))
    (folder / "generated" / "python").mkdir(parents=True)
    (folder / "generated" / "python" / "__init__.py").touch()
    done = samewise("generate", cwd=folder)
    assert done.status == 0, done.err[-4000:]
    return folder / "generated" / language


def _descriptors(language, package):
    """The name of each, and in Rust its source."""
    if language == "go":
        source = (package / "channels.go").read_text("utf-8")
        return re.findall(r"(?m)^var (\w+) (\w+)$", source)
    if language == "rust":
        source = (package / "channels.rs").read_text("utf-8")
        return re.findall(r"(?ms)^impl (\w+) \{(.*?)^\}", source)
    return [(x.stem, "") for x in package.glob("*.java") if b"> TABLE =" in x.read_bytes()]


def build(language, packages, names):
    """The command of the relay, which is built in a copy of the packages."""
    folder = Path(shutil.copytree(packages, packages.parents[1] / "relay"))
    file = {"python": "relay.py", "typescript": "relay.mjs", "go": "relay.go", "rust": "relay.rs"}
    program = folder / file.get(language, "Relay.java")
    template = jinja2.Template((PROGRAMS / f"{program.name}.j2").read_text(), trim_blocks=True)
    found = {name: _descriptors(language, folder / name) for name in names}
    program.write_text(template.render(packages=[*names], found=found, findall=re.findall))
    if language == "python":
        return [sys.executable, "-S", program]
    if language == "go":
        succeed(find_tool("go"), "build", "-trimpath", "-o", "relay", "relay.go", cwd=folder)
    elif language == "rust":
        succeed(find_tool("rustc"), "--edition=2021", "relay.rs", cwd=folder)
    elif language == "java":
        javac([*folder.glob("*/*.java"), program], folder / ".classes")
        return [*JAVA, "-cp", folder / ".classes", "Relay"]
    else:
        strict = json.loads((ROOT / "templates/typescript/runtime/tsconfig.json").read_bytes())
        strict["compilerOptions"]["noEmit"] = False
        write_json(folder / "tsconfig.json", strict)
        succeed(find_tool("tsc"), "--project", ".", cwd=folder)
        return [find_tool("node"), program]
    return [folder / "relay"]


def _word(part):
    return "-" if part is None else "x" + (part.encode() if isinstance(part, str) else part).hex()


def relay_request(contract, channel, value, key=None, headers=()):
    return "relay", f"{contract} {channel}", value, key, *(x for pair in headers for x in pair)


def _answer(verb, line):
    outcome, *words = line.split()
    parts = [None if word == "-" else bytes.fromhex(word[1:]) for word in words]
    if outcome == "no":
        return {(a.decode(), b.decode()) for a, b in zip(parts[::2], parts[1::2], strict=True)}
    if verb == "address":
        return parts[0].decode()
    name, tag, content_type = (part.decode() for part in parts[:3])
    headers = [(a.decode(), b) for a, b in zip(parts[5::2], parts[6::2], strict=True)]
    return Relayed(name.lower().replace("_", ""), tag, content_type, *parts[3:5], headers)


def ask(command, requests):
    """For each request, an address, a `Relayed`, or a refusal's set of paths and keywords."""
    lines = (" ".join([verb, *map(_word, parts)]) + "\n" for verb, *parts in requests)
    printed = succeed(*command, stdin="".join(lines)).splitlines()
    return [_answer(request[0], line) for request, line in zip(requests, printed, strict=True)]
