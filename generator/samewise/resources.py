"""Where the templates, bundled schemas, suites and bindings are: in the wheel or the checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
DATA = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parents[1]

TEMPLATES = DATA / "templates"
SCHEMAS = DATA / "schemas"
SUITES = DATA / "conformance"
BINDINGS = DATA / "generated" / "python"
