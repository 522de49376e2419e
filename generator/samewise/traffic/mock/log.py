"""Words one line of log for a request, with no credentials and nothing for a terminal to obey."""

from contextlib import suppress
from typing import Any, cast

from samewise.oracle.fields import Undetermined
from samewise.oracle.http.messages import Response
from samewise.oracle.text import printable
from samewise.support.json import loads
from samewise.traffic.api import Api
from samewise.traffic.secrets import HIDDEN, is_sensitive

_LONGEST_PART = 300


class LogLines:
    """The lines of one API's requests. None shows a query, a header or a value of a body."""

    def __init__(self, api: Api, *, hides_prefix: bool) -> None:
        self._router, self._hides_prefix = api.wire.routers[False], hides_prefix

    def line(self, method: str, path: str, relative: str, outcome: str) -> str:
        """`relative` is the path less any prefix of the server's."""
        prefix = path.removesuffix(relative)
        shown = f"/{HIDDEN}" if prefix and self._hides_prefix else prefix
        shown += self._without_secrets(relative) if path.endswith(relative) else ""
        parts = method, shown, outcome
        return " ".join(printable(part, _LONGEST_PART) for part in parts).rstrip()

    def _without_secrets(self, path: str) -> str:
        """The path, less each variable that is named as a credential is."""
        with suppress(Undetermined):
            if match := max(self._router.matches(path), key=self._router.rank, default=None):
                hidden = dict.fromkeys(filter(is_sensitive, match.texts), HIDDEN)
                return match.endpoint.template.filled(match.texts | hidden)
        return path


def reason_of(refusal: Response) -> str:
    """The refusal's first error, without its message, which may quote a value."""
    if not refusal.body:
        return ""
    problem = cast(dict[str, Any], loads(refusal.body))
    if not (errors := problem["errors"]):
        return str(problem["detail"])
    more = f", and {len(errors) - 1} more" if errors[1:] else ""
    return f"{errors[0]['pointer'] or 'the request'} fails `{errors[0]['keyword']}`{more}"
