"""Runs the guides: each `console` block's commands, with the files that a `title` names."""

import os
import re
import shlex
import sys
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from toolkit import ROOT, require, run, succeed

pytestmark = pytest.mark.slow

BLOCK = re.compile(r'^```(?:console|\w+ title="(.+?)")\n(.*?)^```', re.MULTILINE | re.DOTALL)
PAGES = {
    "../README": (),
    **dict.fromkeys(("check-ports", "vendor", "diff", "config", "evolving", "rules"), ()),
    "asyncapi": (),
    "numbers": (),
    "samples": (),
    "documents": (),
    "services": (),
    "python": (),
    "http-python": (),
    "channels": (),
    "regenerate": ("go",),
    "go": ("go",),
    "java": ("java",),
    "rust": ("rust",),
    "typescript": ("typescript",),
    "http-typescript": ("typescript",),
    "openapi": ("go", "typescript"),
    "tutorial": ("go", "typescript"),
    "http-go": ("go",),
    "http-java": ("java",),
}
AUTHOR = {f"GIT_{who}_{what}": "t" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")}


@pytest.mark.parametrize("page", PAGES)
def test_a_guide_does_what_it_shows(cli, page, monkeypatch):
    for language in PAGES[page]:
        require(language)
    if page == "config":
        cli("init")
    folders = (Path(sys.executable).parent, ROOT / "node_modules" / ".bin", os.environ["PATH"])
    env = AUTHOR | {"PATH": os.pathsep.join(map(str, folders))}
    monkeypatch.setenv("PATH", env["PATH"])
    commands = 0
    for file, text in BLOCK.findall((ROOT / "docs" / f"{page}.md").read_text("utf-8")):
        if file:
            Path(file).parent.mkdir(parents=True, exist_ok=True)
            Path(file).write_text(text)
        for session in [] if file else re.split(r"(?m)^\$ ", text)[1:]:
            line, *shown = session.splitlines()
            command, _, status = line.partition("  # exits ")
            if command.startswith("samewise ") and " > " not in command:
                done = cli(*shlex.split(command)[1:])
                ended, printed = done.status, done.out + done.err
            else:
                done = run("sh", "-c", command, env=env)
                ended, printed = done.status, done.out + done.err
            assert ended == int(status or 0), f"{command}\n{printed}"
            assert set(shown) <= set(printed.splitlines()), printed
            commands += 1
    assert commands


def test_the_pre_commit_hooks_run(cli):
    cli("init", "--lang=go")
    succeed("sh", "-c", "git init -q && git add . && git commit -qm Start", env=AUTHOR)
    hooks = YAML(typ="safe").load(ROOT / ".pre-commit-hooks.yaml")
    commands = {h["id"]: [*shlex.split(h["entry"])[1:], *h.get("args", ())] for h in hooks}
    order = ("samewise-check", "samewise-generate", "samewise-check", "samewise-diff")
    assert [cli(*commands[name]).status for name in order] == [1, 0, 0, 0]
