"""A program pays only for the part of a large package that it uses."""

import copy
import dataclasses
import inspect
import pickle

import pytest

import samewise
from samewise.targets.registry import IN_PROCESS
from samewise.targets.toolchains import find_tool
from toolkit import require, succeed, write_json

TEXT = {"type": "string"}


def record(name):
    members = {
        f"{name}_code": {"type": "string", "pattern": f"^{name}_pattern$"},
        f"{name}_kind": {"enum": [f"{name}_value{n}" for n in range(9)] + [[name]]},
    }
    return {"type": "object", "properties": members}


SCHEMA = {
    "$defs": {
        **{f"R{n}": record(f"r{n}") for n in range(101)},
        "Pet": {"type": "object", "required": ["name"], "properties": {"name": TEXT, "tag": TEXT}},
        "Cat": {"allOf": [{"$ref": "#/$defs/Pet"}], "properties": {"purr": TEXT}},
        "Wide": {"type": "object", "properties": {f"m{n}": TEXT for n in range(30)}},
    }
}


@pytest.fixture(scope="module")
def output(tmp_path_factory):
    folder = tmp_path_factory.mktemp("startup")
    schema, settings = write_json(folder / "it.json", SCHEMA), samewise.Settings(edition=2)
    files = samewise.generate(schema, languages=["python"], settings=settings)
    samewise.generate(schema, languages=["typescript"], settings=settings, out=folder)
    return folder, {path.split("/")[-1]: text for path, text in files.items()}


@pytest.fixture
def package(output):
    return IN_PROCESS.load("it", output[1])


def test_decoding_makes_no_method_and_using_a_class_makes_only_its_own(package):
    def made():
        classes = filter(inspect.isclass, vars(package.models).values())
        return [c.__name__ for c in classes if inspect.isfunction(vars(c).get("__init__"))]

    assert package.PetCodec.decode('{"name": "Tom"}').name == "Tom"
    assert made() == []
    package.Pet(name="Tom")
    assert made() == ["Pet"]


@pytest.mark.parametrize(
    ("use", "wanted"),
    [
        (lambda p, cat: repr(cat), "Cat(name='Tom', tag=None, extras={}, purr='r')"),
        (lambda p, cat: cat == p.Cat(name="Tom", purr="r") != p.Cat(name="Tom"), True),
        (
            lambda p, cat: [f.name for f in dataclasses.fields(cat)],
            ["name", "tag", "extras", "purr"],
        ),
        (lambda p, cat: dataclasses.replace(cat, tag="t").tag, "t"),
        (lambda p, cat: [*inspect.signature(p.Pet).parameters], ["name", "tag", "extras"]),
        (lambda p, cat: pickle.loads(pickle.dumps(cat)) == copy.deepcopy(cat) == cat, True),
        (lambda p, cat: (isinstance(cat, p.Pet), hasattr(cat, "__dict__")), (True, False)),
        (lambda p, cat: p.Cat.__hash__, None),
        (lambda p, cat: p.WideCodec.decode('{"m1": "x"}').m2, None),
        (lambda p, cat: p.WideCodec.encode(p.Wide(m3="x")), '{"m3":"x"}'),
        (lambda p, cat: dataclasses.make_dataclass("Own", ["n"], bases=(p.Cat,))(1, name="T").n, 1),
    ],
)
def test_any_first_use_finds_a_dataclass(package, use, wanted):
    assert use(package, package.CatCodec.decode('{"name": "Tom", "purr": "r"}')) == wanted


def test_a_bundle_holds_only_the_codec_that_is_imported(output):
    require("typescript")
    (output[0] / "main.js").write_text('export { R77Codec } from "./typescript/it/index.ts";')
    bundle = succeed(find_tool("esbuild"), "main.js", "--bundle", "--minify", cwd=output[0])
    assert "r77_pattern" in bundle and "r77_value8" in bundle
    assert not [n for n in range(101) if n != 77 and (f"r{n}_" in bundle or f'"r{n}"' in bundle)]
