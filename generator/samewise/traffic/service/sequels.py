"""Makes the probes that follow from a change which the service has carried out."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from samewise.traffic.api import Api
from samewise.traffic.service.composer import Composer
from samewise.traffic.service.links import Success
from samewise.traffic.service.memory import Memory
from samewise.traffic.service.probes import Probe
from samewise.traffic.service.spots import Call


def sequels(
    api: Api, composer: Composer, taken: Mapping[str, Call], probe: Probe, success: Success
) -> Iterator[tuple[Probe, Call]]:
    """Each with its call. `taken` has a call of each operation that has been reached."""
    call = success.call
    if call.endpoint.method == "DELETE" and probe.opens:
        for other in _at_the_same_path(call, taken, ("GET", "DELETE")):
            path = ("path", other.endpoint.template.variables[-1])
            again = Probe.of(other, "what was deleted", rank=1)
            yield replace(again, expectation="either", path=path, keyword="deleted"), other
    elif call.endpoint.method in ("PUT", "PATCH") and probe.path and probe.rank < 3:
        # It goes next, before a later change hides this one.
        for other in _at_the_same_path(call, taken, ("GET",)):
            yield Probe.of(other, f"what was changed when {probe.description}", rank=-1), other
    elif call.endpoint.method == "POST":
        yield from _on_what_was_made(api, composer, taken, probe, success)


def _at_the_same_path(
    call: Call, taken: Mapping[str, Call], methods: tuple[str, ...]
) -> Iterator[Call]:
    template = call.endpoint.template
    for other in taken.values() if template.variables else ():
        if other.endpoint.method in methods and other.endpoint.template.shape == template.shape:
            pairs = zip(other.endpoint.template.variables, template.variables, strict=True)
            ids = {theirs: call.values["path"][ours] for theirs, ours in pairs}
            yield other.having(("path",), ids)


def _on_what_was_made(
    api: Api, composer: Composer, taken: Mapping[str, Call], probe: Probe, success: Success
) -> Iterator[tuple[Probe, Call]]:
    """Each thing is read back. One with members that are new is acted on too."""
    alone = Memory(api)
    alone.learn(success)
    for other in taken.values():
        is_read = other.endpoint.method == "GET"
        if not is_read and (other.endpoint.method == "DELETE" or not probe.opens):
            continue
        for binding in alone.bindings(other.endpoint)[:1]:
            if (bound := composer.bound(other, binding)) and bound != other:
                made = f"what {success.call.endpoint.name} made with {probe.description}"
                sequel = Probe.of(bound, made, rank=probe.rank + (1 if probe.opens else 3))
                # What suits one thing, such as a refund's currency, need not suit another.
                yield replace(sequel, expectation="taken" if is_read else "either"), bound
