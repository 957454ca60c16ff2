"""How usage adds up."""

from typing import Any

from turnlog.domain.values import jsontext
from turnlog.domain.values.ids import is_id


def totals_of(usage: str) -> dict[str, int | float]:
    """The top-level numbers of a usage object. They are structure, and outlive an erasure."""
    return {
        name: amount
        for name, amount in jsontext.decode(usage).items()
        if is_id(name) and type(amount) in (int, float) and abs(amount) < 2**63
    }


def summed(earlier: Any, later: Any) -> Any:
    """Numbers add up, at any depth. Of anything else, the later value stands."""
    if isinstance(earlier, dict) and isinstance(later, dict):
        return earlier | {name: summed(earlier.get(name), later[name]) for name in later}
    if all(type(each) in (int, float) and abs(each) < 2**63 for each in (earlier, later)):
        return earlier + later
    return earlier if later is None else later
