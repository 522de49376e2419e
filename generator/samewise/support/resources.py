"""Where the templates, bundled schemas, suites and bindings are: in the wheel or the checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
DATA = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parents[1]

TEMPLATES = DATA / "templates"
SCHEMAS = DATA / "schemas"
SUITES = DATA / "conformance"
GENERATED = DATA / "generated"
