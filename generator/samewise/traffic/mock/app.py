"""The mock as an ASGI app, which writes one line of log for each request."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from samewise.oracle.http.messages import Request, Response
from samewise.oracle.http.scalars import as_text
from samewise.support.errors import SamewiseError
from samewise.support.json import loads
from samewise.traffic.api import Api
from samewise.traffic.mock.answers import Answer, Answerer
from samewise.traffic.mock.cors import Cors
from samewise.traffic.mock.gate import Event, Receive, Send, admit, byte_headers, text_headers
from samewise.traffic.mock.preferences import Preferences, without_preferences
from samewise.traffic.mock.problems import Problem
from samewise.traffic.mock.sections import Sections

_AUTHORITY = re.compile(r"^[A-Za-z][A-Za-z0-9+.-]*://[^/]*")
_LONGEST_IN_LOG = 300


class Mock:
    """Serves the operations of one API over HTTP. It keeps no state between requests.

    Generating and sampling hold the event loop, since the oracle is not safe for threads.
    """

    def __init__(
        self, api: Api, log: Callable[[str], None], seed: str = "0", origins: Iterable[str] = ()
    ) -> None:
        self._api, self._log, self._cors = api, log, Cors(origins)
        self._sections, self._answerer = Sections(api), Answerer(api, seed)

    async def __call__(self, scope: Event, receive: Receive, send: Send) -> None:
        path = _AUTHORITY.sub("", as_text(scope["raw_path"]).partition("?")[0])
        query = as_text(scope["query_string"])
        target = f"{path}?{query}" if query else path
        head = Request(scope["method"], target, text_headers(scope["headers"]))
        try:
            answer = await self._answer(head, path, receive)
        except Problem as problem:
            answer = Answer(problem.response(), problem.detail)
        except Exception as error:
            # Another error's text could quote the request, and so a credential.
            why = error if isinstance(error, SamewiseError) else type(error).__name__
            failure = Problem(500, f"The mock failed: {why}")
            answer = Answer(failure.response(), failure.detail)
        # The query is left out, since it may hold an API key.
        asked = f"{_printable(head.method)} {_printable(path)}"
        if answer is None:
            self._log(f"{asked} was abandoned by the client")
            return
        response = self._cors.shared(head, answer.response)
        self._log(f"{asked} {response.status} {_printable(answer.note)}".rstrip())
        headers, body = byte_headers(response.headers), response.body * (head.method != "HEAD")
        await send({"type": "http.response.start", "status": response.status, "headers": headers})
        await send({"type": "http.response.body", "body": body})

    async def _answer(self, head: Request, path: str, receive: Receive) -> Answer | None:
        if preflight := self._cors.preflight(head):
            return Answer(preflight, "a preflight")
        own = self._api.relative(replace(head, headers=without_preferences(head.headers)))
        outcome = await admit(self._sections.serving(own.target.partition("?")[0]), own, receive)
        if outcome is None:
            return None
        if isinstance(outcome, Response):
            return Answer(outcome, _reason(outcome))
        wanted = Preferences.of(head.headers)
        return self._answerer.answer(outcome.operation, outcome.request, path, wanted)


def _reason(refusal: Response) -> str:
    """The refusal's first error, without its message, which may quote a value."""
    problem = loads(refusal.body) if refusal.body else {"detail": "", "errors": []}
    if not (errors := problem["errors"]):
        return str(problem["detail"])
    more = f", and {len(errors) - 1} more" if errors[1:] else ""
    return f"{errors[0]['pointer'] or 'the request'} fails `{errors[0]['keyword']}`{more}"


def _printable(text: str) -> str:
    """A request or a contract may hold anything, and a terminal would obey it."""
    short = text[:_LONGEST_IN_LOG] + "..." * (len(text) > _LONGEST_IN_LOG)
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in short)
