"""Says whether the credentials that were enough for an operation or a server still are."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple, replace

from samewise.diff.changes import Change, noted
from samewise.diff.classes import ChangeClass
from samewise.diff.compatibility import Both
from samewise.ir.access import Credential, Flow, Scheme, Security
from samewise.oracle.text import brief

_Alternative = Sequence[Credential]


def security_changes(
    both: Both[Security], *, old_holds: bool = True, holder: str = "a request"
) -> Iterator[Change]:
    """The change of security, if any. Its message has no subject yet.

    It breaks if credentials that were enough no longer are. With `old_holds` the old side presents
    them, and otherwise it asks for them. `holder` is what carries them.
    """
    if both.old.alternatives == both.new.alternatives:
        return
    held, asked = (both.old, both.new) if old_holds else (both.new, both.old)
    refused = [
        alternative
        for alternative in held.alternatives
        if not all(_is_enough(each, asked) for each in _by_flow(alternative))
    ]
    if not refused:
        words = f"takes {_listed(both.new)}, and took {_listed(both.old)}"
        yield noted("security-changed", both.new.place, words, ChangeClass.SAFE)
        return
    # Where a scheme has changed under its name, that is the line to look at.
    before = {each.scheme.name: each.scheme for one in both.old.alternatives for each in one}
    schemes = (each.scheme for one in both.new.alternatives for each in one)
    changed = (scheme.place for scheme in schemes if before.get(scheme.name, scheme) != scheme)
    place = next(changed, both.new.place if both.new.place.value is not None else both.old.place)
    lost = " or ".join(map(_described, refused))
    if old_holds:
        words = f"no longer accepts {holder} with {lost}, and needs {_listed(asked)}"
    else:
        words = f"may be sent with {lost}, and old receivers need {_listed(asked)}"
    yield noted("security-changed", place, words)


def _by_flow(alternative: _Alternative) -> Iterator[_Alternative]:
    """The credentials with each flow of an OAuth 2 scheme in turn, since a client uses one."""
    yield from () if any(len(each.scheme.flows) > 1 for each in alternative) else [alternative]
    for index, credential in enumerate(alternative):
        for flow in credential.scheme.flows if len(credential.scheme.flows) > 1 else ():
            own = replace(credential, scheme=replace(credential.scheme, flows=(flow,)))
            yield *alternative[:index], own, *alternative[index + 1 :]


def _is_enough(held: _Alternative, security: Security) -> bool:
    def is_met(asked: Credential) -> bool:
        own = [each.scopes for each in held if _serves(each.scheme, asked.scheme)]
        return bool(own) and asked.scopes <= frozenset[str]().union(*own)

    return any(all(map(is_met, alternative)) for alternative in security.alternatives)


def _serves(held: Scheme, asked: Scheme) -> bool:
    """Whether a credential that was obtained under one scheme is good under the other."""
    is_found = held.discovery_url in ("", asked.discovery_url)
    flows = (any(_is_offered(flow, other) for other in asked.flows) for flow in held.flows)
    is_alike = (held.type, held.group, held.key) == (asked.type, asked.group, asked.key)
    return is_alike and is_found and all(flows)


def _is_offered(held: Flow, asked: Flow) -> bool:
    """Whether two OAuth flows match. With no refresh URL, a flow refreshes at its token URL."""
    refreshes = held.refresh_url in ("", asked.refresh_url or asked.token_url)
    return refreshes and replace(held, refresh_url="") == replace(asked, refresh_url="")


def _listed(security: Security) -> str:
    return " or ".join(map(_described, security.alternatives))


def _described(alternative: _Alternative) -> str:
    def one(credential: Credential) -> str:
        scopes = ", ".join(map(brief, sorted(credential.scopes)))
        return _meaning(credential.scheme) + (f" for {scopes}" if scopes else "")

    return " and ".join(map(one, alternative)) or "no credentials"


def _meaning(scheme: Scheme) -> str:
    if scheme.type == "http":
        return f"HTTP {scheme.key} authentication"
    if scheme.type == "apiKey":
        key = f"the API key {brief(scheme.key)}" if scheme.key else "an API key"
        return f"{key} in the {scheme.group}"
    if scheme.type == "undefined":
        return f"the undefined scheme {brief(scheme.key)}"
    details = [" ".join(filter(None, astuple(flow))) for flow in scheme.flows]
    listed = "; ".join(filter(None, [scheme.discovery_url, *details]))
    return f"{scheme.type} ({listed})" if listed else scheme.type
