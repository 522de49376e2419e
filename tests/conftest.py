import pytest

import samewise
from toolkit import write_json


@pytest.fixture
def generated(tmp_path):
    """Generates a schema, given as a value or as a file's text, and returns text by path."""

    def make(schema, language="typescript", file="it.json", **settings):
        if isinstance(schema, str):
            (tmp_path / file).write_bytes(schema.encode())
        else:
            write_json(tmp_path / file, schema)
        chosen = samewise.Settings(**settings)
        files = samewise.generate(tmp_path / file, languages=[language], settings=chosen)
        return {path.rpartition("/")[2]: text for path, text in files.items()}

    return make


@pytest.fixture
def refusal(generated):
    """The error that generating a schema raises."""

    def refuse(schema, **options):
        with pytest.raises(samewise.SamewiseError) as caught:
            generated(schema, **options)
        return caught.value

    return refuse
