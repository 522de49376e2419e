"""The mock as an ASGI app, which writes one line of log for each request."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from samewise.oracle.http.messages import Request, Response
from samewise.oracle.http.scalars import as_text
from samewise.support.errors import SamewiseError
from samewise.traffic.api import Api
from samewise.traffic.mock.answers import Answer, Answerer
from samewise.traffic.mock.cors import Cors
from samewise.traffic.mock.gate import Event, Receive, Send, admit, byte_headers, text_headers
from samewise.traffic.mock.log import LogLines, reason_of
from samewise.traffic.mock.preferences import Preferences, without_preferences
from samewise.traffic.mock.prefixes import Prefixes, path_of
from samewise.traffic.mock.problems import Problem
from samewise.traffic.mock.sections import Sections

_AUTHORITY = re.compile(r"^[A-Za-z][A-Za-z0-9+.-]*://[^/]*")


class Mock:
    """Serves the operations of one API over HTTP. It keeps no state between requests.

    Generating and sampling hold the event loop, since the oracle is not safe for threads.
    """

    def __init__(
        self, api: Api, log: Callable[[str], None], seed: str = "0", origins: Iterable[str] = ()
    ) -> None:
        self._log, self._cors, self._prefixes = log, Cors(origins), Prefixes(api)
        self._lines = LogLines(api, hides_prefix=self._prefixes.may_be_secret)
        self._sections, self._answerer = Sections(api), Answerer(api, seed)

    async def __call__(self, scope: Event, receive: Receive, send: Send) -> None:
        path = _AUTHORITY.sub("", as_text(scope["raw_path"]).partition("?")[0])
        query, headers = as_text(scope["query_string"]), text_headers(scope["headers"])
        head = Request(scope["method"], f"{path}?{query}" if query else path, headers)
        inner = self._prefixes.removed_from(replace(head, headers=without_preferences(headers)))
        line = partial(self._lines.line, head.method, path, path_of(inner))
        try:
            answer = await self._answer(head, inner, receive)
        except Problem as problem:
            answer = Answer(problem.response(), problem.detail)
        except Exception as error:
            # Another error's text could quote the request, and so a credential.
            why = error if isinstance(error, SamewiseError) else type(error).__name__
            failure = Problem(500, f"The mock failed: {why}")
            answer = Answer(failure.response(), failure.detail)
        if answer is None:
            self._log(line("was abandoned by the client"))
            return
        response = self._cors.shared(head, answer.response)
        self._log(line(f"{response.status} {answer.note}"))
        lines, body = byte_headers(response.headers), response.body * (head.method != "HEAD")
        await send({"type": "http.response.start", "status": response.status, "headers": lines})
        await send({"type": "http.response.body", "body": body})

    async def _answer(self, head: Request, inner: Request, receive: Receive) -> Answer | None:
        """`inner` is the request as the contract is to see it: with no prefix or preferences."""
        if preflight := self._cors.preflight(head):
            return Answer(preflight, "a preflight")
        outcome = await admit(self._sections.serving(path_of(inner)), inner, receive)
        if outcome is None:
            return None
        if isinstance(outcome, Response):
            return Answer(outcome, reason_of(outcome))
        wanted = Preferences.of(head.headers)
        return self._answerer.answer(outcome.operation, outcome.request, path_of(head), wanted)
