"""Plants one-line slips in a FastAPI service, and counts those that each tool finds.

    python -m benchmarks.service_slips [SLIP...] [--held-out] [--verbose]

Schemathesis runs to its end on each service, and samewise may then send as many requests as that
took. Schemathesis is installed under .benchmarks/, and is no dependency of samewise.
"""

import argparse
from collections import Counter

import httpx

from . import tools
from .serving import AUTHORIZATION, Service, serving
from .slip import Slip
from .slips import HELD_OUT, SLIPS, UNPLANNED
from .symptoms import is_about
from .tools import Failure, Outcome


def parse_arguments() -> tuple[argparse.Namespace, list[Slip]]:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="SLIP", help="plant only these")
    parser.add_argument("--held-out", action="store_true", help="plant the ten further slips")
    parser.add_argument("--seed", type=int, default=1, help="the seed of both tools")
    parser.add_argument("--examples", type=int, default=25, help="Schemathesis's --max-examples")
    parser.add_argument("--alone", type=int, metavar="REQUESTS", help="run only samewise")
    parser.add_argument("--verbose", action="store_true", help="show the report that counted")
    given = parser.parse_args()
    by_name = {slip.name: slip for slip in (*SLIPS, *HELD_OUT, UNPLANNED)}
    if unknown := [name for name in given.names if name not in by_name]:
        parser.error(f"no slip is called {unknown[0]}; choose from {', '.join(by_name)}")
    chosen = [by_name[name] for name in given.names]
    return given, chosen or [*(HELD_OUT if given.held_out else SLIPS)]


def send_proof(slip: Slip, service: Service) -> httpx.Response:
    with httpx.Client(base_url=service.url, trust_env=False) as client:
        return slip.proof.send(client, AUTHORIZATION)


def prove(slip: Slip, faithful: Service) -> str:
    """Checks that the slip's own request shows the fault with the slip, and not without it."""
    with serving(slip) as planted:
        right, wrong = send_proof(slip, faithful), send_proof(slip, planted)
    if slip.proof.is_broken(right) or not slip.proof.is_broken(wrong):
        raise SystemExit(f"{slip.name} is not proven:\n{right} {right.text}\n{wrong} {wrong.text}")
    return f"{slip.proof.request_line} gives {wrong.status_code}, was {right.status_code}"


def run_tools(slip: Slip | None, given: argparse.Namespace) -> dict[str, Outcome]:
    if given.alone:
        return {"samewise": tools.run_samewise(slip, given.seed, given.alone)}
    peer = tools.run_schemathesis(slip, given.seed, given.examples)
    ours = tools.run_samewise(slip, given.seed, peer.requests)
    if ours.requests > peer.requests:
        raise SystemExit(f"samewise sent {ours.requests} requests, over its {peer.requests}.")
    return {"samewise": ours, "Schemathesis": peer}


def judge(slip: Slip, outcome: Outcome, faithful: Outcome) -> tuple[str, Failure | None]:
    """Gives a verdict, and the failure behind it. A failure about something else finds nothing."""
    new = [failure for failure in outcome.failures if failure not in faithful.failures]
    for failure in new:
        if is_about(slip, failure):
            return "found", failure
    return ("unrelated", new[0]) if new else ("missed", None)


def main() -> None:
    given, slips = parse_arguments()
    with serving() as service:
        proofs = {slip.name: prove(slip, service) for slip in slips}
    if not given.alone:
        tools.install_schemathesis()

    faithful = run_tools(None, given)
    for tool, outcome in faithful.items():
        failures = sorted(set(outcome.failures))
        print(f"faithful: {tool} reports {len(failures)} failures in {outcome.requests} requests")
        for failure in failures:
            print(f"    {failure}")

    found = Counter[str]()
    for slip in slips:
        print(f"{slip.name}: {proofs[slip.name]}")
        for tool, outcome in run_tools(slip, given).items():
            verdict, failure = judge(slip, outcome, faithful[tool])
            found[tool] += verdict == "found"
            print(f"    {tool}: {verdict}, in {outcome.requests} requests", flush=True)
            if failure and (given.verbose or verdict == "unrelated"):
                print(f"        {failure}")
    for tool, count in found.items():
        print(f"{tool} finds {count} of {len(slips)}")


if __name__ == "__main__":
    main()
