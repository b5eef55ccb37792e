"""Chooses between an operator's port and its original, where the package has both.

    routing.set_route("soft_clip", "shadow")
    $ FLUID2PHI_ROUTE='legacy,soft_clip=phi' python train.py

A route is `auto` or `phi` for the port, `legacy` for the original, or `shadow` for the original
with the port checked beside it. A gradient follows its operator, unless it has a rule of its own.
"""

import os
from typing import NamedTuple

from ._library import OPERATORS, native

__all__ = [
    "ShadowTally",
    "get_route",
    "set_route",
    "set_routes",
    "set_shadow_options",
    "shadow_tallies",
]

# As Route of wrapper/routes.h numbers them.
_ROUTES = ("auto", "legacy", "phi", "shadow")
# By operator. The default is under "".
_rules = {"": "auto"}


class ShadowTally(NamedTuple):
    runs: int
    # Of the sampled runs. Inconclusive: the original disagrees with itself.
    agreements: int
    disagreements: int
    inconclusive: int
    first_difference: str


def _rule_for(op: str) -> str:
    return _rules.get(op) or _rule_for(OPERATORS[op].forward)


def get_route(op: str) -> str:
    """`phi`, `legacy` or `shadow`."""
    if op not in OPERATORS:
        raise ValueError(f"{__package__} has no operator {op}")
    if OPERATORS[op].has_both_versions and _rule_for(op) != "auto":
        return _rule_for(op)
    return "phi" if OPERATORS[op].has_port else "legacy"


def _check(op: str, route: str) -> None:
    if route not in _ROUTES:
        raise ValueError(f"a route is one of {', '.join(_ROUTES)}, and not {route!r}")
    if not op or route in ("auto", get_route(op)) or OPERATORS[op].has_both_versions:
        return
    raise ValueError(
        f"{__package__} has only the port of {op}; port it again with --host all"
        if OPERATORS[op].has_port
        else f"{__package__} has only the original of {op}, which could not be ported"
    )


def _apply() -> None:
    for name, op in OPERATORS.items():
        if op.has_both_versions:
            native.set_route(name, _ROUTES.index(_rule_for(name)))


def set_route(op: str, route: str) -> None:
    _check(op, route)
    _rules[op] = route
    _apply()


def set_routes(rules: str) -> None:
    """Replaces all rules, as in "legacy,soft_clip=phi". A route alone is the default. Rules for
    the operators of other packages are passed over. A bad rule changes nothing."""
    read = {"": "auto"}
    for rule in filter(None, map(str.strip, rules.split(","))):
        op, _, route = map(str.strip, rule.rpartition("="))
        if ":" in op and op.partition(":")[0] in OPERATORS:
            raise ValueError(f"in a package a route holds for all backends, so not {rule!r}")
        if not op or op in OPERATORS:
            _check(op, route)
            read[op] = route
    _rules.clear()
    _rules.update(read)
    _apply()


def set_shadow_options(rate: float = 1.0, tolerance: float = 0.0) -> None:
    """`rate` is the share of each operator's runs that is compared. `tolerance` is relative and
    absolute, and zero compares bit for bit. It clears the tallies."""
    if not (0 <= rate <= 1 and tolerance >= 0):
        raise ValueError("the shadow's rate is from 0 to 1, and its tolerance is not negative")
    native.set_shadow_options(float(rate), float(tolerance))


def shadow_tallies() -> dict[str, ShadowTally]:
    return {name: ShadowTally(*tally) for name, *tally in native.shadow_tallies()}


set_routes(os.environ.get("FLUID2PHI_ROUTE", ""))
set_shadow_options(
    float(os.environ.get("FLUID2PHI_SHADOW_RATE") or 1),
    float(os.environ.get("FLUID2PHI_SHADOW_TOLERANCE") or 0),
)
