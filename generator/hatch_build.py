"""Puts the data folders into a wheel. An editable install reads them from the checkout."""

from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

FOLDERS = ("templates", "schemas", "conformance", "generated/python")


class DataFolders(BuildHookInterface):
    """The build hook that copies FOLDERS to samewise/_data."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version != "editable":
            build_data["force_include"] = {name: f"samewise/_data/{name}" for name in FOLDERS}
