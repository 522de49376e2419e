"""Builds the Rust programs: a server in axum, and a client over hyper."""

import shutil

from cargo_projects import build_app, write_http_manifest
from http_scenario import HERE


def build(project):
    for source in (HERE / "programs" / "rust").glob("*.rs"):
        shutil.copy(source, project)
    write_http_manifest(project)
    program = build_app(project)
    return [program, "server"], [program, "client"]
