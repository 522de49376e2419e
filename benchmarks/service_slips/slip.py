"""A one-line mistake in the freight service, and the request that proves it to be one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import httpx

IDEMPOTENCY_KEY = "3f2b8c1e-5d4a-4b6f-9c7e-1a2b3c4d5e6f"


@dataclass(frozen=True)
class Proof:
    """One request, and a test that its response passes only if it breaks the contract."""

    request_line: str
    body: object
    is_broken: Callable[[httpx.Response], bool]
    headers: Mapping[str, str | None] = field(default_factory=dict)
    """Changes to the usual headers, where None leaves one out."""

    def send(self, client: httpx.Client, authorization: str) -> httpx.Response:
        method, target = self.request_line.split()
        headers = {
            "Authorization": authorization,
            "Idempotency-Key": IDEMPOTENCY_KEY,
            "Content-Type": f"application/{'merge-patch+' if method == 'PATCH' else ''}json",
            **self.headers,
        }
        given = {name: value for name, value in headers.items() if value is not None}
        return client.request(method, target, headers=given, json=self.body)


@dataclass(frozen=True)
class Slip:
    name: str
    file: str
    right: str
    """Text that stands once in the file, within one line."""
    wrong: str
    proof: Proof

    def plant(self, service: Path) -> None:
        path = service / self.file
        source = path.read_text()
        if source.count(self.right) != 1 or "\n" in self.right + self.wrong:
            raise ValueError(f"The slip {self.name} does not change exactly one line.")
        path.write_text(source.replace(self.right, self.wrong))
