"""Builds Rust programs with cargo, which compiles each library once for all the tests."""

import fcntl
import os
import re
import shutil
from pathlib import Path

from toolkit import ROOT, require, require_tool, succeed

SERVICE = ROOT / "tests" / "bridges" / "rust" / "service"


def _settings():
    folder = os.environ["SAMEWISE_CARGO_TARGET"]
    return {"CARGO_TARGET_DIR": folder, "CARGO_PROFILE_DEV_DEBUG": "0", "CARGO_INCREMENTAL": "0"}


def cargo(*words, cwd, env=None):
    require("rust")
    return succeed(require_tool("cargo"), *words, cwd=cwd, env=_settings() | (env or {}))


def build_app(folder, *features):
    """The folder's program `app`, copied to where no later build replaces it."""
    target = Path(_settings()["CARGO_TARGET_DIR"])
    target.mkdir(parents=True, exist_ok=True)
    with (target / "app.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        cargo("build", "-q", f"--features={','.join(features)}", cwd=folder)
        return shutil.copy(target / "debug" / "app", folder / f"{'-'.join(['app', *features])}.exe")


def write_http_manifest(folder):
    """The service's manifest, with the feature `http` of the crate in generated/rust."""
    text = (SERVICE / "Cargo.toml").read_text()
    (folder / "Cargo.toml").write_text(re.sub(r'\["serde", .*\]', '["http", "serde"]', text))
