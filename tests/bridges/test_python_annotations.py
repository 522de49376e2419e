"""What a model shows of itself: its annotations, to libraries that read them, and its repr."""

import dataclasses
import importlib
import pprint
import sys
import typing

import pytest
from hypothesis import HealthCheck, given, settings, strategies
from polyfactory.factories import DataclassFactory
from pydantic import TypeAdapter

from toolkit import samewise, write_json

pytestmark = pytest.mark.slow

TEXT, SECRET = {"type": "string"}, {"type": "string", "format": "password"}


def record(**members):
    return {"type": "object", "properties": members}


def closed(**members):
    return record(**members) | {"additionalProperties": False}


def array(item):
    return {"type": "array", "items": item}


def ref(name, file=""):
    return {"$ref": f"{file}#/$defs/{name}"}


COMMON = {
    "Nest": {"anyOf": [TEXT, array(ref("Other"))]},
    "Other": {"anyOf": [{"type": "integer"}, array(ref("Nest"))]},
    "Anything": {"type": "array"},
    "Person": record(name=TEXT, born=TEXT),
}
OWN = {
    "Other": {"type": "boolean"},
    "Nested": closed(nest=ref("Nest", "common.json")),
    "Holder": closed(
        anything=ref("Anything", "common.json"),
        untyped={"properties": {"a": TEXT}, "additionalProperties": False},
        datetime={"type": "string", "format": "date-time"},
        note={"type": ["string", "null"]},
        person=ref("Person", "common.json"),
    ),
    "Login": record(user=TEXT, word=SECRET, spares=array(SECRET)) | {"required": ["word"]},
    "Patient": {"allOf": [ref("Person", "common.json"), record(born={"writeOnly": True})]},
    "Vault": record(name=TEXT) | {"additionalProperties": SECRET},
    "Key": record(bits=TEXT) | {"writeOnly": True},
    "Wide": record(user=TEXT, **{f"word{n}": SECRET for n in range(30)}),
}
FILLERS = {f"R{n}": closed(**{f"m{n}": TEXT}) for n in range(101)}


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    """Two packages that share types with a third. The large one makes its classes lazily."""
    folder, lines = tmp_path_factory.mktemp("hints"), ["edition = 2", 'languages = ["python"]']
    for name, types in {"common": COMMON, "small": OWN, "large": OWN | FILLERS}.items():
        write_json(folder / f"{name}.json", {"$defs": types})
        lines += [f"[contracts.{name}]", f'schema = "{name}.json"']
    (folder / "samewise.toml").write_text("\n".join(lines))
    (folder / "generated" / "python").mkdir(parents=True)
    (folder / "generated" / "python" / "__init__.py").touch()
    assert samewise("generate", cwd=folder).status == 0
    (folder / "generated" / "python").rename(folder / "hinted")
    sys.path.insert(0, str(folder))
    yield {name: importlib.import_module(f"hinted.{name}") for name in ("small", "large")}
    sys.path.remove(str(folder))


@pytest.fixture(params=["small", "large"])
def package(packages, request):
    return packages[request.param]


def test_a_wide_model_s_unset_secret_is_none(package):
    assert package.WideCodec.decode("{}").word8 is None


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("Login", {"user": "shown", "word": "hunter2", "spares": ["hunter2"]}),
        ("Patient", {"name": "shown", "born": "hunter2"}),
        ("Vault", {"name": "shown", "door": "hunter2"}),
        ("Key", {"bits": "hunter2", "more": "hunter2"}),
        ("Wide", {"user": "shown", "word7": "hunter2"}),
    ],
)
def test_a_model_does_not_print_its_secrets(package, name, value):
    codec = getattr(package, f"{name}Codec")
    model = codec.from_value(value)
    for text in (repr(model), str(model), pprint.pformat(model, width=10)):
        assert "hunter2" not in text and ("shown" in text) == ("shown" in value.values())
    assert TypeAdapter(type(model)).dump_python(model) == codec.to_value(model) == value


def test_every_class_has_its_type_hints(package):
    classes = [x for x in vars(package.models).values() if dataclasses.is_dataclass(x)]
    assert len(classes) >= 8
    for cls in classes:
        assert list(typing.get_type_hints(cls)) == [f.name for f in dataclasses.fields(cls)]


def test_a_shared_alias_means_what_it_does_in_its_own_package(package):
    # This package has an `Other` of its own, which is a bool.
    hint = str(typing.get_type_hints(package.Nested)["nest"])
    assert "int" in hint and "bool" not in hint


@pytest.mark.parametrize("name", ["Holder", "Login", "Patient", "Wide"])
def test_hypothesis_and_polyfactory_build_models(package, name):
    cls, built = getattr(package, name), []

    @settings(max_examples=10, derandomize=True, deadline=None, suppress_health_check=HealthCheck)
    @given(strategies.from_type(cls))
    def collect(model):
        built.append(model)

    collect()
    for models in (built, DataclassFactory.create_factory(cls).batch(10)):
        assert all(type(model) is cls for model in models)
        assert any(model != models[0] for model in models)
