"""Runs samewise or Schemathesis against one service, and reads the failures that it reports."""

import hashlib
import json
import os
import subprocess
import sys
from base64 import b64decode
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .serving import API, AUTHORIZATION, PROJECT, SOURCE, serving
from .slip import Slip

WORK = Path(__file__).resolve().parents[2] / ".benchmarks" / "schemathesis"
PEER = "schemathesis==4.32.5"


@dataclass(frozen=True, order=True)
class Failure:
    """What a tool reports of one operation. The same report on another service is equal to it."""

    operation: str
    kind: str
    message: str
    case: str = field(default="", compare=False)
    """What the tool shows of the request and its response."""

    def __str__(self) -> str:
        return f"{self.operation}: {self.kind}: {self.message} [{self.case}]"


@dataclass(frozen=True)
class Outcome:
    requests: int
    failures: list[Failure]


def run_samewise(slip: Slip | None, seed: int, budget: int) -> Outcome:
    with serving(slip) as service:
        command = (
            *(sys.executable, "-m", "samewise", "conform", "freightpay", "--url", service.url),
            *("--method=all", "--header=Authorization: $FREIGHT_AUTHORIZATION"),
            *(f"--seed={seed}", f"--max-requests={budget}", "--rate=10000", "--format=json"),
        )
        environment = os.environ | {"FREIGHT_AUTHORIZATION": AUTHORIZATION}
        done = subprocess.run(
            command, cwd=PROJECT, env=environment, capture_output=True, text=True, check=False
        )
        if done.returncode > 1 or not done.stdout:
            raise RuntimeError(f"samewise gave no verdict:\n{done.stderr}")
        return Outcome(service.requests(), [*samewise_failures(done.stdout)])


def samewise_failures(report: str) -> Iterator[Failure]:
    for cause in json.loads(report)["causes"]:
        message = f"{cause['pointer']} {cause['keyword']}: {cause['sentence']}"
        cases = "; ".join(f"{each['label']} {each['detail']}" for each in cause["sightings"])
        for place in cause["places"]:
            yield Failure(place["operation"], cause["kind"], f"{place['status']} {message}", cases)


def install_schemathesis() -> None:
    if not (WORK / "bin" / "pip").exists():
        subprocess.run((sys.executable, "-m", "venv", WORK), check=True)
    subprocess.run((WORK / "bin" / "pip", "install", "--quiet", PEER), check=True)


def run_schemathesis(slip: Slip | None, seed: int, examples: int) -> Outcome:
    """Runs it to its end. The result is kept until the service, the API or an option changes."""
    options = (
        *("--checks=all", "--mode=all", "--phases=examples,coverage,fuzzing,stateful"),
        *(f"--max-examples={examples}", f"--seed={seed}", "--generation-database=none"),
        # Shrinking spends requests on failures already found. The other two stop it ending early.
        *("--no-shrink", "--continue-on-failure", "--suppress-health-check=all"),
    )
    sources = [path.read_text() for path in (API, *sorted(SOURCE.glob("*.py")))]
    inputs = PEER, options, sources, slip and (slip.right, slip.wrong)
    digest = hashlib.sha256(repr(inputs).encode()).hexdigest()[:12]
    folder = WORK / "runs" / f"{slip.name if slip else 'faithful'}-{digest}"
    events, count = folder / "events.ndjson", folder / "requests"
    if not count.exists():
        folder.mkdir(parents=True, exist_ok=True)
        with serving(slip) as service, (folder / "output.txt").open("wb") as output:
            command = (
                *(WORK / "bin" / "st", "run", API, "--url", service.url, *options),
                *(f"--header=Authorization: {AUTHORIZATION}", f"--report-ndjson-path={events}"),
            )
            if subprocess.run(command, cwd=folder, stdout=output, check=False).returncode > 1:
                raise RuntimeError(f"Schemathesis gave no verdict: see {folder}")
            count.write_text(str(service.requests()))
    return Outcome(int(count.read_text()), [*schemathesis_failures(events.read_text())])


def schemathesis_failures(events: str) -> Iterator[Failure]:
    for line in events.split("\n")[:-1]:
        recorder = json.loads(line).get("ScenarioFinished", {}).get("recorder", {})
        for case_id, checks in recorder.get("checks", {}).items():
            for check in checks:
                if check["status"] == "failure":
                    failure = check["failure_info"]["failure"]
                    message = " ".join(failure["message"].split())
                    case = schemathesis_case(recorder, case_id)
                    yield Failure(failure["operation"], check["name"], message, case)


def schemathesis_case(recorder: dict[str, Any], case_id: str) -> str:
    """Describes a request, and gives the status and, for an error, the body of its response."""
    phase = recorder["cases"][case_id]["value"].get("meta", {}).get("phase", {})
    description = phase.get("data", {}).get("description") or ""
    response = recorder["interactions"][case_id]["response"]
    body = b64decode(response["content"]["$base64"]) if response["status_code"] >= 400 else b""
    return " ".join(f"{description} -> {response['status_code']} {body.decode()}".split())
