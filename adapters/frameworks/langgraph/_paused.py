"""An interrupted graph's checkpoints as JSON, in which a redaction can find text."""

from typing import Any

from langgraph.checkpoint.memory import InMemorySaver

from turnlog.adapters.frameworks.langgraph._guarding import Structure, guarded, unguarded
from turnlog.adapters.frameworks.langgraph._messages import deserialize, serialize


def dump(saver: InMemorySaver) -> Any:
    """The latest checkpoint of the graph and of each subgraph, with its pending writes."""
    latest: dict[str, Any] = {}
    for found in saver.list(None):
        checkpoint: Any = dict(found.checkpoint)
        values, writes = checkpoint.pop("channel_values"), found.pending_writes or []
        metadata = {name: found.metadata.get(name) for name in ("source", "step", "parents")}
        structure = guarded(Structure([checkpoint, metadata, [[*write[:2]] for write in writes]]))
        saved = [structure, values, [write[2] for write in writes]]
        latest.setdefault(found.config["configurable"]["checkpoint_ns"], saved)
    return serialize(latest, saver.serde, deepest=90)


def load(saver: InMemorySaver, dumped: Any, thread_id: str) -> None:
    for namespace, (structure, values, written) in deserialize(dumped, saver.serde).items():
        checkpoint, metadata, writers = unguarded(structure)
        checkpoint["channel_values"] = values
        writes = [(*writer, value) for writer, value in zip(writers, written, strict=True)]
        place: Any = {"configurable": {"thread_id": thread_id, "checkpoint_ns": namespace}}
        place = saver.put(place, checkpoint, metadata, checkpoint["channel_versions"])
        for task_id in dict.fromkeys(each[0] for each in writes):
            saver.put_writes(
                place, [(name, value) for by, name, value in writes if by == task_id], task_id
            )
