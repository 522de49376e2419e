"""The engine against the Python codec, on the fixtures and on damaged and random documents."""

import gc
import math
import random
import struct
import sys
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest

import engines
from engine_schema import SCHEMA, VALUES
from engines import by_engine, compare, outline, python_alone
from samewise.build.packages import compile_contract
from samewise.conformance.plan import gather
from samewise.conformance.suites.fixtures import Contracts
from samewise.schema.settings import Settings
from toolkit import FIXTURES

pytestmark = pytest.mark.slow

VALID = [f'{{"{key}":{value}}}' for key, (valid, _) in VALUES.items() for value in valid]
INVALID = [f'{{"{key}":{value}}}' for key, (_, invalid) in VALUES.items() for value in invalid]
SCRAPS = [*(bytes([x]) for x in b'{}[],:"\\ \n\t0159.eE-+\x00\x1f\x7f\xc3\xff'), b"null", b"\\u00"]


@pytest.fixture(scope="module")
def it(tmp_path_factory):
    files = engines.files_of(tmp_path_factory.mktemp("agreement"), SCHEMA, edition=2)
    return engines.load("agreement", files)


def test_the_engine_takes_every_valid_fixture_of_unions_and_secrets(tmp_path):
    """Every port compares the two codecs' texts on all the fixtures. This compares their models."""
    contracts, takers = Contracts([], [], Settings(), tmp_path), Counter()
    suites = [FIXTURES / f"{name}.json" for name in ("unions", "open-enums", "write-only")]
    cases = gather(contracts, [], {}, suites).cases
    for name in {case.contract for case in cases}:
        compiled = compile_contract(contracts.named(name), ["python"])
        package = engines.load(name, compiled.packages["python"])
        root = package.encode.__code__.co_names[0] if compiled.has_root else ""
        for case in (case for case in cases if case.contract == name):
            codec = f"{compiled.entries['python'][case.entry]}Codec" if case.entry else root
            takers[compare(package, getattr(package, codec), case.document)] += 1
    assert takers["engine"] > 10 and not takers["python"]


def damaged(rng):
    parts = rng.sample([text[1:-1] for text in VALID if len(text) < 200], 3)
    text = bytearray(f"{{{', '.join(parts)}}}".encode())
    for _ in range(rng.randrange(3)):
        at = rng.randrange(len(text))
        text[at : at + rng.randrange(2)] = rng.choice([b"", *SCRAPS])
    return bytes(text)


def test_damaged_documents(it):
    rng = random.Random(1)
    takers = Counter(compare(it, it.ItCodec, damaged(rng)) for _ in range(4000))
    assert min(takers["engine"], takers["nobody"]) > 1000


def literal(rng):
    if rng.random() < 0.3:
        (double,) = struct.unpack("d", rng.randbytes(8))
        return repr(double if math.isfinite(double) else 0.0)
    if rng.random() < 0.3:  # Some of these lie halfway between two shortest spellings.
        return repr(rng.getrandbits(rng.randrange(1, 56)) / 2 ** rng.randrange(12))
    whole = rng.choice(["", "-"]) + str(rng.randrange(10 ** rng.randrange(22)))
    fraction = "." + "".join(rng.choices("0001359", k=rng.randrange(1, 20)))
    return whole + rng.choice(["", fraction]) + rng.choice(["", "", f"e{rng.randrange(-25, 25)}"])


def test_random_numbers(it):
    rng, keys = random.Random(2), ("count", "big", "ratio", "price", "step", "other")
    texts = (f'{{"{rng.choice(keys)}":{literal(rng)}}}' for _ in range(6000))
    takers = Counter(compare(it, it.ItCodec, text) for text in texts)
    assert takers["engine"] > 1500 and not takers["python"]


def test_nothing_leaks_and_the_collector_is_left_as_it_was(it):
    large = f'{{"x":[{",".join(["[]"] * 2000)}],"span":{{"low":2,"high":%d}}}}'
    texts = [*VALID, *INVALID, large % 1, large % 3, '{"names":{"a":"xyz","a":"xyz"}}']

    def counts():
        for text in texts * 20:
            if (model := by_engine(it.ItCodec, text)) is not NotImplemented:
                it.ItCodec._tables.engine.encode([model, math.nan])
                it.encode(model)
        model = None
        gc.collect()
        return sys.getallocatedblocks(), *map(sys.getrefcount, (None, it.UNSET, it.It, True))

    # A leak moves a count in every round. What earlier tests left behind may move it in some.
    for series in zip(*(counts() for _ in range(8)), strict=True):
        assert min(abs(late - early) for early, late in pairwise(series)) < 20, series
    assert gc.isenabled()
    gc.disable()
    try:
        it.decode(large % 3)
        assert not gc.isenabled()
    finally:
        gc.enable()


def test_threads_with_small_stacks_share_a_table_from_its_first_use(tmp_path):
    package = engines.load("threads", engines.files_of(tmp_path, SCHEMA, edition=2))
    shallow = [text for text in VALID if len(text) < 200]
    with python_alone(package.ItCodec):
        expected = [(outline(m), package.encode(m)) for m in map(package.decode, shallow)]

    def work(_):
        assert by_engine(package.ItCodec, max(VALID, key=len)) is not NotImplemented
        models = [by_engine(package.ItCodec, text) for text in shallow]
        return [(outline(model), package.encode(model)) for model in models]

    interval, stack = sys.getswitchinterval(), threading.stack_size(512 * 1024)
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(8) as pool:
            assert all(found == expected for found in pool.map(work, range(40)))
    finally:
        sys.setswitchinterval(interval)
        threading.stack_size(stack)
