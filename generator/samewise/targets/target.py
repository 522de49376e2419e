"""What a language has to provide."""

from collections.abc import Mapping
from pathlib import Path
from typing import Protocol

from samewise.contract.model import Contract

Files = dict[str, str]
"""A package: each file's name and text."""


class Target(Protocol):
    def generate(self, contract: Contract) -> Files: ...

    def missing_tools(self) -> str | None:
        """What to install before a port can be built, or None if nothing is missing."""

    def build_port(
        self, packages: Mapping[str, Files], unsupported: Mapping[str, str], folder: Path
    ) -> list[str]:
        """Build one program for all the packages in `folder`, and return its command."""
