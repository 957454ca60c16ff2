"""Keeps a redaction out of a checkpoint's structure.

It replaces a string wherever that stands in a value, but not in a key or under an `id`. Without
a guard, redacting "0000" or "list" would change versions and tags, and leave the thread unreadable.
"""

from typing import Any, NamedTuple

from turnlog.domain.values import jsontext

_TEXT, _JSON = "$'", "$="
_BESIDE_A_TAG = ("digest", "node")


class Structure(NamedTuple):
    """A JSON value that has none of the conversation's text."""

    value: Any


def guarded(node: Any) -> Any:
    """Each `Structure` is put under an `id`, and each encoded value's tag into a key."""
    if isinstance(node, Structure):
        is_text = isinstance(node.value, str)
        return {"id": _TEXT + node.value if is_text else _JSON + jsontext.encode(node.value)}
    if isinstance(node, list):
        return list(map(guarded, node))
    if not isinstance(node, dict):
        return node
    if _is_guard(node) or any(key.startswith(_TEXT) for key in node):  # The graph's own.
        return guarded(Structure(node))
    if isinstance(node.get("$"), str):
        names = {
            key: Structure(node[key]) for key in _BESIDE_A_TAG if isinstance(node.get(key), str)
        }
        node = dict(
            (_TEXT + node["$"], 0) if k == "$" else (k, v) for k, v in (node | names).items()
        )
    return {key: guarded(item) for key, item in node.items()}


def unguarded(node: Any) -> Any:
    if isinstance(node, list):
        return list(map(unguarded, node))
    if not isinstance(node, dict):
        return node
    if _is_guard(node):
        kind, held = node["id"][:2], node["id"][2:]
        return held if kind == _TEXT else jsontext.decode(held)
    return dict(("$", k[2:]) if k.startswith(_TEXT) else (k, unguarded(v)) for k, v in node.items())


def _is_guard(node: dict[str, Any]) -> bool:
    return len(node) == 1 and isinstance(node.get("id"), str) and node["id"][:2] in (_TEXT, _JSON)
