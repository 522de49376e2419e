"""An API as traffic meets it: its operations, and the servers that they are found under."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from samewise.oracle.contract import Oracle
from samewise.oracle.fields import Undetermined
from samewise.oracle.http.messages import Request
from samewise.oracle.http.wire import Wire
from samewise.schema.settings import HTTP_PARTS, ContractSpec
from samewise.support.errors import SamewiseError
from samewise.support.recursion import deep
from samewise.traffic.reading import Reader
from samewise.traffic.servers import Base, base_of, bases_of

ROOT = base_of("/", {})
"""The base of an operation that has no server."""


class NotAnApi(SamewiseError):
    """A contract has no operations that traffic could be held to."""


class Api:
    """An OpenAPI document, loaded once for all the exchanges of a run."""

    @deep
    def __init__(self, spec: ContractSpec) -> None:
        settings = replace(spec.settings, http=HTTP_PARTS, reader="strict", options=())
        self.spec = replace(spec, settings=settings)
        self.oracle = Oracle.of(self.spec)
        self.wire = Wire.of(self.oracle)
        """Sends and receives as generated clients and servers do."""
        self.reader = Reader(self.oracle)
        self.endpoints = {name: e for name, e in self.wire.endpoints.items() if not e.is_webhook}
        """The operations that the API serves, by name and in the document's order."""
        if not self.endpoints:
            cause = "it is no OpenAPI document, or has no operation under `paths`"
            fix = "name an OpenAPI or Swagger document that describes the service"
            raise NotAnApi(cause, file=str(spec.roots[0]), fix=fix)
        self.warnings = tuple(dict.fromkeys(self.oracle.bundle.warnings))
        self.bases: dict[Base, set[str]] = {}
        """What each server puts before a path, with the operations that it serves."""
        served = {e.operation.servers: list[str]() for e in self.endpoints.values()}
        for name, endpoint in self.endpoints.items():
            served[endpoint.operation.servers].append(name)
        for servers, names in served.items():
            for base in [base for server in servers for base in bases_of(server)] or [ROOT]:
                self.bases.setdefault(base, set()).update(names)

    def notes(self) -> list[str]:
        """What the settings have left unchecked in the messages that were judged so far."""
        if self.spec.settings.formats == "assert" or "format" not in self.oracle.validator.words:
            return []
        return [
            "Formats such as date-time and uuid were not checked. Add --formats assert for that."
        ]

    def targets(self, target: str) -> list[str]:
        """The target less each server's prefix that it has, the longest first, then as it is."""
        return [*dict.fromkeys(inner for inner, _ in _under([*self.bases, ROOT], target))]

    def relative(self, request: Request) -> Request:
        """The request with a target that the wire can route, whether or not it has a prefix."""
        return self.under([*self.bases, ROOT], request) or request

    def under(self, bases: Sequence[Base], request: Request) -> Request | None:
        """The request less the prefix that suits it best, or None if it has none of these."""
        found = [(replace(request, target=t), base) for t, base in _under(bases, request.target)]
        return min(found, key=lambda pair: self._distance(*pair))[0] if found else None

    def routes(self, request: Request) -> bool:
        """Whether some operation has the method and the path of a request with no prefix."""
        return self._distance(request, ROOT) < 2

    def _distance(self, request: Request, base: Base) -> int:
        """0 for an operation of this server, 1 for another's, 2 for a path alone, and else 3."""
        try:
            match = self.wire.routers[False].route(request)
        except Undetermined:
            return 1
        if isinstance(match, int):
            return 2 if match == 405 else 3
        return 0 if match.endpoint.name in self.bases.get(base, ()) else 1


def _under(bases: Iterable[Base], target: str) -> list[tuple[str, Base]]:
    found = [(inner, base) for base in bases if (inner := base.removed_from(target)) is not None]
    return sorted(found, key=lambda pair: len(pair[0]))
