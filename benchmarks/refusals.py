"""How a refusal's time and a port's peak memory grow when the document is ten times the size.

Run it as `.venv/bin/python benchmarks/refusals.py [LANGUAGE...]`. It needs Linux, for the peaks.
A time is the least of several round trips through a generated port, so it includes the protocol.
"""

import json
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from hostile_documents import SCHEMA, documents
from samewise.build.packages import compile_contract
from samewise.schema.settings import ContractSpec, Settings
from samewise.targets.registry import TARGETS

SMALL, LARGE = 40_000, 400_000
ROUNDS = 3


def refuse(command: list[str], text: str) -> tuple[float, int]:
    """The least seconds that a fresh port takes to refuse the text, and its peak in KiB."""
    request = json.dumps({"id": 1, "op": "roundtrip", "contract": "it", "text": text}) + "\n"
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as port:
        assert port.stdin and port.stdout
        times = []
        for _ in range(ROUNDS):
            start = time.perf_counter()
            port.stdin.write(request.encode())
            port.stdin.flush()
            reply = port.stdout.readline()
            times.append(time.perf_counter() - start)
            assert json.loads(reply)["valid"] is False
        peak = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{port.pid}/status").read_text())
    return min(times), int(peak[0])


def main() -> None:
    small, large = documents(SMALL), documents(LARGE)
    with tempfile.TemporaryDirectory() as scratch:
        schema = Path(scratch, "it.json")
        schema.write_text(json.dumps(SCHEMA))
        for language in sys.argv[1:] or TARGETS:
            compiled = compile_contract(ContractSpec("it", (schema,), Settings()), [language])
            packages, folder = {"it": compiled.package(language)}, Path(scratch, language)
            command = TARGETS[language].toolchain.build(packages, {}, folder)
            for name, text in small.items():
                (quick, low), (slow, high) = refuse(command, text), refuse(command, large[name])
                print(
                    f"{language:10} {name:28} size x{len(large[name]) / len(text):4.1f}  "
                    f"time x{slow / quick:4.1f} from {quick * 1000:5.0f} ms  "
                    f"peak x{high / low:4.1f} from {low / 1024:4.0f} MiB",
                    flush=True,
                )


if __name__ == "__main__":
    main()
