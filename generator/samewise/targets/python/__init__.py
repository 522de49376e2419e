"""The Python target."""

import keyword

from samewise.support.identifiers import word_set
from samewise.targets.python import modules
from samewise.targets.target import Target

HTTP_RUNTIME = {
    "core": "tables text reading writing paths media multipart streams bodies wire operations",
    "client": "failures transports calls caller async_caller threads",
    "server": "guards app threads",
}
"""The files of templates/python/runtime/http that each part needs."""

TARGET = Target(
    name="python",
    title="Python",
    order=1,
    comment="#",
    files=(
        "__init__.py",
        "models.py",
        "codec.py",
        "rules.py",
        "runtime.py",
        "_json_schemas.py",
        "_table.py",
        "py.typed",
        "api.py",
        "client.py",
        "async_client.py",
        "errors.py",
        "server.py",
        "_operations.py",
        "channels.py",
        "_channel_runtime.py",
        *sorted({f"_http_{stem}.py" for stems in HTTP_RUNTIME.values() for stem in stems.split()}),
    ),
    manifests=("pyproject.toml",),
    test="test_conformance.py",
    reserved_types=word_set(
        "Codec DecisionResult EvaluationError JsonValue NonArray NonObject UNSET Unset "
        "SamewiseModel SPEEDUPS ValidationError Violation IntEnum Literal StrEnum TypeAlias "
        "None True False"
    ),
    reserved_packages=frozenset(keyword.kwlist),
    importable=modules.STANDARD | modules.IMPORTED,
    retired_options=("parser",),
    default=True,
    in_process=True,
)
