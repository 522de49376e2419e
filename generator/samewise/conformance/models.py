"""Ties each existing model to a contract and an entry, and gathers the cases for them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from samewise.conformance.plan import Plan, gather
from samewise.conformance.suites.cases import with_unique_names
from samewise.conformance.suites.fixtures import Contracts, written_cases
from samewise.schema.settings import ContractSpec
from samewise.support.errors import SamewiseError
from samewise.support.recursion import deep
from samewise.targets.target import Model


@deep
def placed(
    model: Model, contracts: Contracts, specs: Sequence[ContractSpec], suites: Sequence[Path]
) -> Model:
    """The model with its contract and entry filled in.

    An API has no root type, so there the default entry is the component with the model's name.
    """
    names = [spec.name for spec in specs]
    names = names or [*dict.fromkeys(case.contract for case in written_cases(suites, contracts))]
    if model.contract is None and len(names) != 1:
        cause = f"the model {model} stands for one contract, and this run has {len(names)}"
        raise SamewiseError(
            cause, fix="name one SCHEMA, or pair them under [[models]] in the config"
        )
    contract = model.contract or names[0]
    bundle = contracts.oracle(contracts.named(contract)).bundle
    if model.entry is not None or not bundle.is_rootless:
        return replace(model, contract=contract)
    # A class in a package, or inside another class, is known by the last part of its name.
    entry = model.name if model.name in bundle.entries else re.split(r"[.$]", model.name)[-1]
    if entry not in bundle.entries:
        fix = "name one with --entry; `samewise entries` lists them"
        raise SamewiseError(f"an API has no root for the model {model} to stand for", fix=fix)
    return replace(model, contract=contract, entry=entry)


def with_cases_for(
    models: Sequence[Model],
    others: Plan | None,
    contracts: Contracts,
    specs: Sequence[ContractSpec],
    fixtures: Mapping[str, Sequence[Path]],
    suites: Sequence[Path],
) -> Plan:
    """The plan `others`, extended with the cases that the models need.

    A whole contract's suite has few cases for each entry, so a model's entry is derived by itself.
    """
    plans = [others] if others else []
    for contract, entry in dict.fromkeys((model.contract, model.entry) for model in models):
        if entry is not None or others is None:
            own = [spec for spec in specs if spec.name == contract]
            found = gather(contracts, own, fixtures, suites, entry=entry)
            cases = [c for c in found.cases if (c.contract, c.entry) == (contract, entry)]
            plans.append(replace(found, cases=cases))
    if len(plans) == 1:
        return plans[0]
    seen = {(case.contract, case.probe) for case in plans[0].cases}
    more = [c for plan in plans[1:] for c in plan.cases if (c.contract, c.probe) not in seen]
    return Plan(
        with_unique_names([*plans[0].cases, *more]),
        [*dict.fromkeys(gap for plan in plans for gap in plan.gaps)],
        plans[0].strengths,
        [*dict.fromkeys(warning for plan in plans for warning in plan.warnings)],
    )
