"""The problems that the mock itself answers with, in the form of a generated server's refusals."""

from http import HTTPStatus

from samewise.oracle.http.messages import Response
from samewise.support.json import dumps

PROBLEM_JSON = "application/problem+json"


class Problem(Exception):
    """Why a request gets no answer from the contract. `header` is the one that is at fault."""

    def __init__(self, status: int, detail: str, header: str | None = None) -> None:
        super().__init__(detail)
        self.status, self.detail, self._header = status, detail, header

    def response(self) -> Response:
        """As RFC 9457 has it."""
        error = {"pointer": f"/header/{self._header}", "detail": self.detail, "keyword": "enum"}
        members = {
            "type": "about:blank",
            "title": HTTPStatus(self.status).phrase,
            "status": self.status,
            "detail": self.detail,
            "errors": [error] if self._header else [],
        }
        body = dumps(members, separators=(",", ":")).encode()
        headers = ("content-type", PROBLEM_JSON), ("content-length", str(len(body)))
        return Response(self.status, headers, body)
