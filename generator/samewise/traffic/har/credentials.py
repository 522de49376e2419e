"""Finds the values in a recording that a report must not show."""

from urllib.parse import parse_qsl, unquote

from samewise.oracle.paths import paths
from samewise.traffic.api import Api
from samewise.traffic.har.entries import Entry
from samewise.traffic.judging import Judgement
from samewise.traffic.secrets import Secrets, is_sensitive, scalars_in


class Credentials(Secrets):
    """The secrets of a recording, gathered as its exchanges are read."""

    def __init__(self, api: Api) -> None:
        super().__init__()
        securities = (endpoint.operation.security for endpoint in api.endpoints.values())
        schemes = (c.scheme for each in securities for every in each.alternatives for c in every)
        self._keys = {scheme.key.lower() for scheme in schemes if scheme.type == "apiKey"}

    def add_entry(self, entry: Entry) -> None:
        """Takes the credentials in the URL and the headers of an exchange with any host."""
        for name, value in (*entry.head.headers, *entry.response_headers):
            if name in ("cookie", "set-cookie"):
                for pair in value.split(";")[: 1 if name == "set-cookie" else None]:
                    self.add_value(pair.split("=", 1)[-1].strip(' "'))
            elif self._is_secret(name) and not name.startswith(("access-control-", "www-")):
                self.add(value)
        for name, value in parse_qsl(entry.url.query) if entry.origin else ():
            if self._is_secret(name):
                self.add_value(value)
        self.add_value(unquote(entry.url.password or entry.url.username or ""))

    def add_judgement(self, judgement: Judgement) -> None:
        """Takes the values of a message that its schema marks as secret, or that are named so."""
        for secret in judgement.secrets:
            self.add_value(secret)
        for path, value in paths(judgement.call):
            if path and not isinstance(value, dict | list) and self._is_secret(str(path[-1])):
                for text in scalars_in(value):
                    self.add_value(text)

    def _is_secret(self, name: str) -> bool:
        return name.lower() in self._keys or is_sensitive(name)
