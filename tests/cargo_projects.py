"""Builds Rust programs with cargo, which compiles each library once for all the tests."""

import os
import shutil
import tempfile
from functools import cache

from toolkit import require, require_tool, succeed


@cache
def _target_folder():
    return tempfile.TemporaryDirectory(prefix="samewise-cargo-")


def _settings():
    folder = os.environ.get("CARGO_TARGET_DIR") or _target_folder().name
    return {"CARGO_TARGET_DIR": folder, "CARGO_PROFILE_DEV_DEBUG": "0", "CARGO_INCREMENTAL": "0"}


def cargo(*words, cwd, env=None):
    require("rust")
    return succeed(require_tool("cargo"), *words, cwd=cwd, env=_settings() | (env or {}))


def build_app(folder, *features):
    """The folder's program `app`, copied to where no later build replaces it."""
    cargo("build", "-q", f"--features={','.join(features)}", cwd=folder)
    built = os.path.join(_settings()["CARGO_TARGET_DIR"], "debug", "app")
    return shutil.copy(shutil.which(built), folder / f"{'-'.join(['app', *features])}.exe")
