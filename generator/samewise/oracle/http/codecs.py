"""Stands in for the entries' codecs, which judge the values that the wire carries."""

from samewise.oracle import text
from samewise.oracle.contract import Oracle
from samewise.oracle.expectations import Accepted
from samewise.oracle.fields import Undetermined
from samewise.oracle.http.messages import Fault
from samewise.oracle.http.types import Types
from samewise.support.json import Json


class Codecs:
    """The codec and the types of each entry of one contract."""

    def __init__(self, oracle: Oracle) -> None:
        self.oracle = oracle
        self._types: dict[str, Types] = {}

    def types(self, entry: str) -> Types:
        if entry not in self._types:
            self._types[entry] = Types.of(self.oracle.at(entry).root)
        return self._types[entry]

    def judge(self, entry: str, value: Json) -> Json:
        """The value after a round trip. One that the entry refuses is a fault."""
        return self.judge_text(entry, text.encode(value))

    def judge_text(self, entry: str, document: bytes) -> Json:
        found = self.oracle.at(entry).expect(document).roundtrip
        if isinstance(found, Accepted):
            return found.output
        if found.errors is None:
            raise Undetermined("there are too many errors to list")
        raise Fault(found.errors)
