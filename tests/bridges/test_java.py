"""A plain ObjectMapper of Jackson 2 or 3 gives the codec's verdict and the codec's JSON."""

import json
import os
import re

import pytest

from bridge_suite import PLACES, assert_none, has_long_literal, wrong_answers
from java_programs import JAVA, MARKS, program
from samewise.targets.java.package import package_of
from samewise.targets.registry import TARGETS
from samewise.targets.target import Publication
from samewise.targets.toolchains import write_files
from toolkit import javac, maven_class_path, require

pytestmark = MARKS

DETOURS = ("yaml", "tree", "converted", "typed")
"""Each is a way through Jackson that a model takes between being read and being written."""


def has_no_class(case, packages):
    """Whether the entry is a plain JsonValue, List or the like, of which Jackson knows nothing."""
    package = packages[case.contract]
    method = f"of{package.entries[case.entry]}\\(" if case.entry else r"decode\(String"
    found = re.search(rf"static (?:JsonCodec<)?(\w+).* {method}", package.files["Codec.java"])
    return f"{found[1]}.java" not in package.files


def is_null_member(port, case):
    """The user's record gets Java's null, and no model. That is for the record to allow."""
    return port == "nested" and case.document.strip() == b"null"


def is_refused_after_rounding(port, case, result):
    """Whether a model's number, once rounded or respelled, was refused when it was read again."""
    return port in DETOURS and result.reason.startswith("refused") and has_long_literal(case)


def breaks_the_yaml_parser(port, result):
    """Jackson 3's throws where a surrogate pair lies across the end of its buffer."""
    return port == "yaml" and "IndexOutOfBoundsException" in (result.message or "")


def expects_an_unchecked_format(case, result):
    """This written case shares its schema with a derived suite, whose edition checks formats."""
    is_shared = case.name == "unions/causes of a tagged union/several faults"
    return is_shared and 'unexpected format at "/order/customer/email"' in result.reason


def wrong_through(serializer, jars, folder):
    options, built = (("java.serializer", serializer),), {}

    def build(packages, folder):
        built.update(packages)
        runtime = TARGETS["java"].publisher.runtime(Publication(folder, options=options))
        write_files(folder / "samewise", runtime)
        listed = {}
        for name, package in packages.items():
            write_files(folder / "contracts" / name, package.files)
            listed[name] = {"package": package_of(package.files), "entries": dict(package.entries)}
        write_files(folder, program("Bridge", serializer) | {"contracts.json": json.dumps(listed)})
        javac(sorted(folder.rglob("*.java")), folder / "classes", "-cp", jars)
        start = *JAVA, "-cp", os.pathsep.join([jars, str(folder / "classes")]), "Bridge"
        return {each: [*start, each, folder / "contracts.json"] for each in (*PLACES, *DETOURS)}

    return wrong_answers("java", build, folder, options), built


@pytest.mark.parametrize("serializer", ["jackson", "jackson3"])
def test_the_suites_pass_through_a_plain_mapper(tmp_path, serializer):
    require("java")
    jars = maven_class_path(tmp_path, serializer, f"{serializer}-yaml")
    wrong, packages = wrong_through(serializer, jars, tmp_path)
    assert_none(
        [
            (port, case, result)
            for port, case, result in wrong
            if not has_no_class(case, packages)
            and not is_null_member(port, case)
            and not is_refused_after_rounding(port, case, result)
            and not breaks_the_yaml_parser(port, result)
            and not expects_an_unchecked_format(case, result)
        ]
    )
