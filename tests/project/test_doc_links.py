"""Checks that the documentation's links, anchors and repository paths all lead somewhere."""

import re
from pathlib import Path

import pytest

from toolkit import ROOT

PAGES = [
    *(ROOT / name for name in ("README.md", "CONTRIBUTING.md", "CHANGELOG.md")),
    ROOT / "examples" / "README.md",
    *sorted((ROOT / "docs").glob("*.md")),
]
FENCED_BLOCK = re.compile(r"^```(.*?)\n.*?^```", re.MULTILINE | re.DOTALL)
CODE_SPAN = re.compile(r"`[^`]+`")
LINK = re.compile(r"\]\((?![a-z]+:)([^)\s]+)\)")
# A path counts as the repository's if it starts in one of these folders, and has no placeholder.
REPOSITORY_PATH = re.compile(
    r"(?<![\w/.<>*-])"
    r"(?:benchmarks|conformance|docs|examples|generator|schemas|scripts|templates|tests)"
    r"/[\w./*<>{}-]*"
)
# These are files of the reader's own project, or build output.
NOT_IN_THE_REPOSITORY = {
    "conformance/ports/rust/target/debug/calibration-port",
    "tests/suite.json",
}


def prose(page: Path) -> str:
    return FENCED_BLOCK.sub("", page.read_text("utf-8"))


def anchors(page: Path) -> set[str]:
    """The anchor that GitHub gives each heading."""
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def broken_links(page: Path) -> list[str]:
    broken = []
    for link in LINK.findall(CODE_SPAN.sub("", prose(page))):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    return broken


def missing_paths(page: Path) -> list[str]:
    """Looks in prose and `sh` blocks. Other blocks show the files of an example project."""
    text = FENCED_BLOCK.sub(lambda block: block[0] * (block[1] == "sh"), page.read_text("utf-8"))
    paths = {path.rstrip("./") for path in REPOSITORY_PATH.findall(text)} - NOT_IN_THE_REPOSITORY
    literal = (path for path in paths if not re.search(r"[<{]|\b[A-Z]{4,}\b(?!\.md)", path))
    # The contributors' pages name the generator's folders from inside its package.
    folders = ROOT, ROOT / "generator" / "samewise"
    return sorted(path for path in literal if not any(any(f.glob(path)) for f in folders))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_and_path_leads_somewhere(page):
    assert broken_links(page) + missing_paths(page) == []


def test_a_wrong_link_anchor_or_path_is_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# A `b`\n[ok](#a-b) [x](#c) [y](gone.md) `scripts/test` `scripts/gone`\n")
    assert broken_links(page) == ["#c", "gone.md"]
    assert missing_paths(page) == ["scripts/gone"]
