"""Decides whether the path of a request starts with a prefix of the API's servers."""

from samewise.ir.access import Server
from samewise.oracle.http.messages import Request
from samewise.traffic.api import Api
from samewise.traffic.secrets import is_sensitive


class Prefixes:
    """What the servers of one API put before its paths."""

    def __init__(self, api: Api) -> None:
        self._api = api
        servers = {server for each in api.endpoints.values() for server in each.operation.servers}
        self._usual_urls = {*map(_with_defaults, servers)}
        self.may_be_secret = any(is_sensitive(x.name) for each in servers for x in each.variables)
        """Whether a server has a variable that is named as a credential is."""

    def removed_from(self, request: Request) -> Request:
        """A variable matches any step, so a path that routes as it is loses only a default."""
        inner = self._api.relative(request)
        prefix = path_of(request).removesuffix(path_of(inner))
        is_usual = any(url.endswith(prefix) for url in self._usual_urls)
        return inner if is_usual or not self._api.routes(request) else request


def path_of(request: Request) -> str:
    return request.target.partition("?")[0]


def _with_defaults(server: Server) -> str:
    url = server.url.strip()
    for variable in server.variables:
        url = url.replace(f"{{{variable.name}}}", variable.default)
    return "/" + url.rstrip("/")
