"""Decides how Go names an entry that has no definition of its own."""

from samewise.ir import checks as c
from samewise.ir import shapes as s
from samewise.ir.contract import Contract


def is_defined(entry: s.Entry) -> bool:
    """Whether the name is a new type, which can have methods, and not an alias.

    A named slice or map is assignable to and from the one that its codec takes. Any other new
    type would need a conversion at each use, and an interface or pointer can have no methods.
    """
    return entry.type is None and isinstance(_non_null(entry.shape), s.ListOf | s.MapOf)


def loses_checks(entry: s.Entry, contract: Contract) -> bool:
    """Whether encoding/json, which sees only what an alias stands for, may judge it otherwise."""
    shape = _non_null(entry.shape)
    if s.native_name(shape) in ("date-time", "date", "uuid"):  # These check their own format.
        assertions = contract.checks[_beneath_references(entry.check, contract)].assertions
        return not all(isinstance(each, c.Type | c.Format) for each in assertions)
    if not isinstance(shape, s.Named):
        return True
    bearers = (each.check for each in contract.entries if each.type == shape.id)
    own = next(bearers, contract.types[shape.id].check)
    return _beneath_references(entry.check, contract) != _beneath_references(own, contract)


def _non_null(shape: s.Shape) -> s.Shape:
    return shape.item if isinstance(shape, s.Nullable) else shape


def _beneath_references(check: c.CheckId, contract: Contract) -> c.CheckId:
    match contract.checks[check].assertions:
        case (c.All((target,)),):
            return _beneath_references(target, contract)
        case _:
            return check
