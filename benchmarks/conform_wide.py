"""The cost of deriving and writing the suite of a wide record, at two widths. It needs Linux.

python benchmarks/conform_wide.py
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

KINDS = {"type": "string", "maxLength": 20}, {"type": "integer", "minimum": 0}, {"type": "boolean"}

for width, step in ((100, 1), (1000, 2), (1000, 1)):
    members = {f"m{number}": KINDS[number % 3] for number in range(width)}
    schema = {"type": "object", "properties": members, "required": [*members][::step]}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "wide.json").write_text(json.dumps(schema))
        command = [sys.executable, "-m", "samewise", "suite", "wide.json", "--out=suite.json"]
        start = time.perf_counter()
        _, status, usage = os.wait4(subprocess.Popen(command, cwd=folder).pid, 0)
        assert status == 0
    cost = f"{time.perf_counter() - start:.1f} s, {usage.ru_maxrss >> 10} MB"
    print(f"{width} members, {width // step} of them required: {cost}")
