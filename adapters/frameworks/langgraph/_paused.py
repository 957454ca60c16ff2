"""An interrupted graph's checkpoints as JSON, in which a redaction can find text."""

import base64
from typing import Any

import ormsgpack
from langgraph.checkpoint.memory import InMemorySaver

_ANY_KEYS = ormsgpack.OPT_NON_STR_KEYS


def dump(saver: InMemorySaver) -> Any:
    """The latest checkpoint of the graph and of each subgraph, with its pending writes."""
    latest: dict[str, Any] = {}
    for found in saver.list(None):
        saved = [found.checkpoint, found.metadata, found.pending_writes or []]
        latest.setdefault(found.config["configurable"]["checkpoint_ns"], saved)
    _, packed = saver.serde.dumps_typed(latest)
    return _unpacked(packed)


def load(saver: InMemorySaver, dumped: Any, thread_id: str) -> None:
    for namespace, saved in saver.serde.loads_typed(("msgpack", _packed(dumped))).items():
        checkpoint, metadata, writes = saved
        place: Any = {"configurable": {"thread_id": thread_id, "checkpoint_ns": namespace}}
        place = saver.put(place, checkpoint, metadata, checkpoint["channel_versions"])
        for task_id in dict.fromkeys(each[0] for each in writes):
            saver.put_writes(
                place, [(name, value) for by, name, value in writes if by == task_id], task_id
            )


def _unpacked(packed: bytes) -> Any:
    def as_json(value: Any) -> Any:
        if isinstance(value, dict):
            return {"pairs": [[as_json(key), as_json(each)] for key, each in value.items()]}
        if isinstance(value, list):
            return list(map(as_json, value))
        if isinstance(value, tuple):
            return {"ext": value[0], "of": _unpacked(value[1])}
        if isinstance(value, bytes):
            return {"bytes": base64.b64encode(value).decode()}
        return {"float": repr(value)} if isinstance(value, float) else value

    return as_json(ormsgpack.unpackb(packed, ext_hook=lambda *ext: ext, option=_ANY_KEYS))


def _packed(dumped: Any) -> bytes:
    def as_value(value: Any) -> Any:
        match value:
            case {"pairs": pairs}:
                return {as_value(key): as_value(each) for key, each in pairs}
            case {"ext": code, "of": inner}:
                return ormsgpack.Ext(code, _packed(inner))
            case {"bytes": text}:
                return base64.b64decode(text)
            case {"float": text}:
                return float(text)
        return list(map(as_value, value)) if isinstance(value, list) else value

    return ormsgpack.packb(as_value(dumped), option=_ANY_KEYS)
