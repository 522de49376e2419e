"""Makes new documents by recombining and mutating a contract's cases."""

import math
import struct
from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from samewise.conformance.derive import spellings
from samewise.conformance.derive.numbers import EDGES
from samewise.conformance.suites.cases import Case
from samewise.oracle import text
from samewise.oracle.assertions import is_number
from samewise.oracle.expectations import Accepted
from samewise.oracle.paths import Path, paths, put
from samewise.sampling.numbers import a_hair_from, beside, plus
from samewise.sampling.scalars import ONE_OF_EACH_KIND, ZEROES
from samewise.support.json import Json, dumps
from samewise.support.numbers import Exact

_LARGEST_START = 8000
_CHARACTERS = "aZ09_-./:@ \t\n\r\\\"'~%#<&\0\x7f\x85é٣ſK\u2028\ufeff\uffff😀"
_FRAGMENTS = (
    *(bytes([byte]) for byte in b'{}[],:"\\ \n\t0-+.eE\0\x1f\x7f\x80\xc3\xff'),
    *(rb"\u0041", rb"\ud800", rb"\udc00", rb"\ud83d\ude00", b"\xef\xbb\xbf", b"null", b"e400"),
)


class Documents:
    """An endless, seeded stream of documents."""

    def __init__(self, cases: Sequence[Case], seed: str) -> None:
        self._random = Random(seed)
        self._valid: list[Json] = []
        self._any: list[Json] = [{}]
        self._by_name: dict[object, list[Json]] = defaultdict(list)
        for case in cases:
            if len(case.document) > _LARGEST_START or b"[" * 20 in case.document:
                continue
            try:
                value = text.read(case.document)
            except text.TextRefused:
                continue
            self._any.append(value)
            if isinstance(case.expected.roundtrip, Accepted):
                self._valid.append(value)
                for path, part in paths(value):
                    self._by_name[_name(path)].append(part)
        self._names = [name for name in self._by_name if isinstance(name, str)] or ["extra"]

    def __iter__(self) -> Iterator[bytes]:
        random = self._random
        while True:
            value = random.choice((random.random() < 0.85 and self._valid) or self._any)
            for _ in range(random.choice((0, 1, 2, 5)) if self._valid else 0):
                value = self._recombined(value, random.choice(self._valid))
            for _ in range(random.choice((0, 1, 1, 1, 2, 3))):
                value = self._mutated(value)
            yield self._spelled(value)

    def _recombined(self, first: Json, second: Json) -> Json:
        if isinstance(first, dict) and isinstance(second, dict):
            return first | {k: self._recombined(first.get(k, v), v) for k, v in second.items()}
        if isinstance(first, list) and isinstance(second, list) and self._random.random() < 0.5:
            return first + second
        return self._random.choice((first, second))

    def _mutated(self, value: Json) -> Json:
        random = self._random
        path, part = random.choice(list(paths(value)))
        roll, changed = random.random(), part
        if roll < 0.1 and path:
            return put(value, path)
        if roll < 0.35 and _name(path) in self._by_name:
            changed = random.choice(self._by_name[_name(path)])
        elif roll < 0.45:
            changed = random.choice((*ONE_OF_EACH_KIND, *ZEROES))
        elif is_number(part):
            changed = self._number(part, [p for _, p in paths(value) if is_number(p)])
        elif type(part) is str:
            start = random.randint(0, len(part))
            middle = "".join(random.choices(_CHARACTERS, k=random.randint(0, 2)))
            changed = part[:start] + middle + part[start + random.randint(0, 1) :]
        elif isinstance(part, dict):
            name = random.choice(self._names)
            changed = part | {name: random.choice(self._by_name.get(name) or ONE_OF_EACH_KIND)}
        elif isinstance(part, list):
            changed = [*part, random.choice(part or ONE_OF_EACH_KIND)]
        elif isinstance(part, bool):
            changed = not part
        return put(value, path, changed)

    def _number(self, number: float, neighbours: Sequence[float]) -> Any:
        random = self._random
        way = random.choice((-1, 1))
        options = (
            *plus(number, random.randint(-2, 2)),
            beside(number, way, whole=False),
            *a_hair_from(number, way),
            *plus(0, random.choice(neighbours), random.choice((1, -1, 0.9, 1.1, 2, 3))),
            self._literal(),
            random.choice([*random.choice([*EDGES.values()]).values()]),
            round(random.uniform(-100, 100), random.randint(0, 6)),
            random.randint(0, 20),
            random.choice((-1, 1)) * 2 ** random.choice((31, 32, 53, 63, 64))
            + random.randint(-2, 2),
            struct.unpack("<d", random.randbytes(8))[0],
            random.choice(list(spellings.NUMBERS.values())),
            text.Verbatim(
                f"{random.randint(0, 9999)}{random.choice(('.0', 'e1', 'E-2', '.50e+1'))}"
            ),
        )
        chosen = random.choice(options)
        return number if isinstance(chosen, float) and not math.isfinite(chosen) else chosen

    def _literal(self) -> Exact:
        """A literal of 1 to 40 digits, with its point anywhere and sometimes an exponent."""
        random = self._random
        digits = "".join(random.choices("00123456789", k=random.randint(1, 40)))
        point = random.randint(1, len(digits))
        plain = f"{random.choice(('', '-'))}{int(digits[:point])}.{digits[point:]}".rstrip(".")
        return Exact(plain + random.choice(("", "", f"e{random.randint(-40, 40)}")))

    def _spelled(self, value: Json) -> bytes:
        random, document = self._random, text.encode(value)
        roll = random.random()
        if roll < 0.1:
            start = random.randint(0, len(document))
            middle = random.choice(_FRAGMENTS) * random.randint(0, 1)
            return document[:start] + middle + document[start + random.randint(0, 1) :]
        return dumps(value, indent=1).encode() if roll < 0.15 else document


def _name(path: Path) -> object:
    """The key under which values of a place are pooled: its own key, or its array's."""
    if path and isinstance(path[-1], int):
        return (_name(path[:-1]),)
    return path[-1] if path else None
