"""Every helper of every runtime is marked, and brings along all that it needs."""

import importlib
import re
import sys

import pytest

from samewise.code.nodes import Home, Symbol
from samewise.code.runtime import Runtime, imports_of
from samewise.targets.python.printer import PythonPrinter
from samewise.targets.registry import TARGETS
from samewise.targets.templates import render
from toolkit import assert_strictly_clean, run

RUNTIMES = {
    name: importlib.import_module(f"samewise.targets.{name}.strategies").STRATEGIES.language.RUNTIME
    for name in TARGETS
}
DECLARATION = re.compile(
    r"(?m)^(?:(?:pub|public|export|declare|final|sealed|const(?= fn)) )*"
    r"(?:def|class|func|fn|function|type|var|const|struct|enum|trait|interface|record) "
    r"(?:\([^)]*\) (?=[a-z]))?(\w+)|^(\w+)(?:: | = )"
)
"""What declares a name at the margin, in any of the languages."""
MEMBER = re.compile(
    r"(?m)^    (?:pub (?:const )?fn |fn |(?:public |private )?static [^(=]* )(\w+)[(<]"
)


def alone(runtime, name):
    return runtime.shake([Symbol(name, Home.RUNTIME)])


def helper_names(runtime):
    return sorted({name for piece in runtime.pieces for name in piece.names})


@pytest.fixture
def runtime_of(tmp_path):
    def make(text):
        (tmp_path / "it.rs").write_text(text)
        return Runtime("rust", "//", [tmp_path / "it.rs"], {"HashMap": "std::collections"})

    return make


def test_blank_lines_do_not_end_a_helper_and_comments_need_nothing(runtime_of):
    first = '// Unlike b.\nfn a() {\n    c("b", x.b);\n\n}\n\nconst TAIL: HashMap = 1;'
    runtime = runtime_of(
        f"use heading;\n// @helper a\n{first}\n"
        "// @helper b\nfn b() {}\n// @helper c\nfn c() {}\n"
    )
    kept = alone(runtime, "a")
    assert [helper.text for helper in kept] == [first, "fn c() {}"]
    assert imports_of(kept) == {Symbol("HashMap", Home.LIBRARY, "std::collections")}


def test_a_declaration_keeps_only_the_members_that_are_used(runtime_of):
    members = {"": "always()", " a": "a() { self.b() }", " b": "b()", " c": "c()"}
    body = "\n".join(f"    // @member{name}\n    fn {code}\n" for name, code in members.items())
    (kept,) = alone(runtime_of(f"// @helper\nimpl T {{\n{body}}}\n"), "a")
    assert kept.text == "impl T {\n    fn always()\n\n    fn a() { self.b() }\n\n    fn b()\n}"


@pytest.mark.parametrize("language", TARGETS)
def test_every_declaration_is_named_by_its_marker(language):
    runtime, count = RUNTIMES[language], 0
    for piece in runtime.pieces:
        pattern = MEMBER if piece.marker == "member" else DECLARATION
        declared = {found[found.lastindex] for found in pattern.finditer(piece.text)}
        assert declared <= set(piece.names), piece.text
        assert all(re.search(rf"\b{name}\b", piece.text) for name in piece.names), piece.text
        count += len(declared)
    assert count > 100
    for path in runtime.files:
        heading = path.read_text("utf-8").partition(f"{runtime.comment} @helper")[0]
        assert not DECLARATION.search(heading.partition(f"{runtime.comment} @method")[0]), path


@pytest.mark.parametrize("language", TARGETS)
def test_no_marker_reaches_the_output(generated, language):
    output = "".join(generated({"type": "string", "pattern": "a(?!a)"}, language).values())
    assert "acktrack" in output
    assert not re.search("@(helper|member|method)", output)


def test_each_python_helper_alone_has_every_name_that_it_uses(tmp_path):
    runtime = RUNTIMES["python"]
    for number, name in enumerate(helper_names(runtime)):
        kept, printer = alone(runtime, name), PythonPrinter(Home.RUNTIME)
        printer.used = imports_of(kept)
        lines = [*(line for group in printer.imports() for line in group), *(h.text for h in kept)]
        (tmp_path / f"{name}_{number}.py").write_text("\n".join(lines), "utf-8")
    done = run(sys.executable, "-m", "ruff", "check", "--isolated", "--select=F821", tmp_path)
    assert done.status == 0, done.out


@pytest.mark.slow
def test_each_go_helper_alone_compiles(tmp_path):
    runtime = RUNTIMES["go"]
    for number, name in enumerate(helper_names(runtime)):
        kept = alone(runtime, name)
        text = render(
            "go/file.go.j2",
            package="it",
            imports=sorted(symbol.module for symbol in imports_of(kept)),
            declarations=[helper.text for helper in kept],
            describes=False,
        )
        (tmp_path / f"{name}{number}").mkdir()
        (tmp_path / f"{name}{number}" / "runtime.go").write_text(text, "utf-8")
    assert_strictly_clean("go", tmp_path)
