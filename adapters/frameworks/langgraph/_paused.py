"""An interrupted graph's checkpoints as JSON, in which a redaction can find text."""

from typing import Any

from langgraph.checkpoint.memory import InMemorySaver

from turnlog.adapters.frameworks.langgraph._messages import deserialize, serialize
from turnlog.domain.values.jsontext import JsonObject


def dump(saver: InMemorySaver) -> JsonObject:
    """The latest checkpoint of the graph and of each subgraph, with its pending writes.

    Its `ids` hold none of the conversation's text, so a redaction leaves them alone.
    """
    ids: JsonObject = {}
    held: JsonObject = {}
    for found in saver.list(None):
        checkpoint: Any = dict(found.checkpoint)
        values, writes = checkpoint.pop("channel_values"), found.pending_writes or []
        metadata = {name: found.metadata.get(name) for name in ("source", "step", "parents")}
        namespace = found.config["configurable"]["checkpoint_ns"]
        ids.setdefault(namespace, [checkpoint, metadata, [[*write[:2]] for write in writes]])
        held.setdefault(namespace, [values, [write[2] for write in writes]])
    encoded = {"$": "serialized", "bytes": serialize(held, saver.serde, deepest=90)}
    return {"ids": ids, "values": encoded}


def load(saver: InMemorySaver, dumped: JsonObject, thread_id: str) -> None:
    for namespace, (values, written) in deserialize(dumped["values"]["bytes"], saver.serde).items():
        checkpoint, metadata, writers = dumped["ids"][namespace]
        checkpoint["channel_values"] = values
        writes = [(*writer, value) for writer, value in zip(writers, written, strict=True)]
        place: Any = {"configurable": {"thread_id": thread_id, "checkpoint_ns": namespace}}
        place = saver.put(place, checkpoint, metadata, checkpoint["channel_versions"])
        for task_id in dict.fromkeys(each[0] for each in writes):
            saver.put_writes(
                place, [(name, value) for by, name, value in writes if by == task_id], task_id
            )
