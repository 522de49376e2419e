"""Reading the --expected-failures file."""

import pytest

from samewise.conformance.runner.expected_failures import read_entries


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_any_line_end_parts_the_entries(tmp_path, end):
    path = tmp_path / "known.txt"
    path.write_bytes(end.join(["# Known.", "order/*", "", "go: invoice/total"]).encode("utf-8-sig"))
    found = [(entry.place, entry.port, entry.pattern) for entry in read_entries(path)]
    assert found == [(f"{path}:2", None, "order/*"), (f"{path}:4", "go", "invoice/total")]
