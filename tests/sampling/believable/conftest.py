import pytest

from samewise import Settings
from samewise.testing import samples
from sample_schemas import with_decimals


@pytest.fixture
def sampled(saved):
    """Samples of a schema, with exact numbers."""

    def make(schema, count=12, entry=None, **settings):
        path = saved("it.json", schema)
        return with_decimals(samples(path, count, entry=entry, settings=Settings(**settings)))

    return make
