"""Reads back what `_encoding` wrote, fetching the messages that it refers to."""

import copy
from collections.abc import Iterator, Sequence
from typing import Any

from langchain_core.messages import RemoveMessage
from langgraph.checkpoint.serde.base import SerializerProtocol
from langgraph.checkpoint.serde.types import _DeltaSnapshot, _TranscriptRef
from langgraph.types import Interrupt, Overwrite, Send

import turnlog
from turnlog.adapters.frameworks.langgraph import _legible as legible
from turnlog.adapters.frameworks.langgraph import _messages as messages
from turnlog.adapters.frameworks.langgraph import _names as names
from turnlog.adapters.frameworks.langgraph._transcript import Revision
from turnlog.domain.values.jsontext import JsonObject

_PAGE = 500


class Decoder:
    """It lasts for one call of the saver, so that the next call sees any redaction."""

    def __init__(self, log: turnlog.Log, session_id: str, serde: SerializerProtocol) -> None:
        self._log, self._session_id, self._serde = log, session_id, serde
        self._shared: JsonObject = {}
        self._messages: dict[int, dict[int, JsonObject]] = {}

    async def value(self, encoded: Any, revision: Sequence[int]) -> Any:
        await self._fetch_shared(encoded)
        return await self._decode(encoded, Revision(*revision))

    async def _decode(self, node: Any, at: Revision) -> Any:
        if isinstance(node, list):
            return [await self._decode(item, at) for item in node]
        if not isinstance(node, dict):
            return node
        match node.get("$"):
            case None:
                return {key: await self._decode(item, at) for key, item in node.items()}
            case "dict":
                return {key: await self._decode(item, at) for key, item in node["items"].items()}
            case "messages":
                found = enumerate(await self._range(node, at), node["start"])
                return [messages.from_json(each, self._serde, place) for place, each in found]
            case "objects":
                return copy.deepcopy(await self._range(node, at))
            case "input":
                [message] = await self._decode(node["message"], at)
                return node["fields"] | {"content": message.content}
            case "list":  # From the end, since a transcript is read backwards.
                parts = [await self._decode(part, at) for part in reversed(node["parts"])]
                return [item for part in reversed(parts) for item in part]
            case "one":
                return (await self._decode(node["of"], at))[0]
            case "shared":
                return await self._decode(self._shared[node["digest"]], at)
            case "object":
                return self._object(node["rest"]["bytes"], await self._decode(node["fields"], at))
            case "send":
                return Send(node["node"], await self._decode(node["arg"], at))
            case "overwrite":
                return Overwrite(await self._decode(node["value"], at))
            case "snapshot":
                return _DeltaSnapshot(await self._decode(node["value"], at))
            case "remove":
                return RemoveMessage(id=node["id"])
            case "pointer":
                return _TranscriptRef(node["id"], node["head"])
            case "interrupt":
                return Interrupt(**await self._decode(node["fields"], at))
            case "serialized":
                return messages.deserialize(node["bytes"], self._serde)
        raise turnlog.InvalidInput(
            f"Session {self._session_id!r} has a value of the unknown kind {node['$']!r}. "
            "Upgrade turnlog to read it."
        )

    def _object(self, rest: list[Any], fields: JsonObject) -> Any:
        """The serializer makes it with its messages in place, since its class may check them."""
        rest = copy.deepcopy(messages.made_legible(rest))
        if arguments := legible.fields_of(rest[1]):
            arguments |= legible.unpacked(self._serde.dumps_typed(fields)[1])["map"]
            return messages.deserialize(rest, self._serde)
        made = messages.deserialize(rest, self._serde)  # An earlier release's, in another format.
        if isinstance(made, dict):
            return made | fields
        for name, field in fields.items():
            object.__setattr__(made, name, field)
        return made

    async def _range(self, node: JsonObject, at: Revision) -> list[JsonObject]:
        """Each read goes further back than the last, so a long history takes few of them."""
        at = Revision(*node.get("revision", at))
        known, places = self._messages.setdefault(at.since, {}), range(node["start"], node["end"])
        if not all(place in known for place in places):
            limit = min(max(at.length - places.start, 4 * len(known), 32), at.length)
            read = await self._log.read.transcript(
                self._session_id, revision=at.number, limit=limit
            )
            known.update(enumerate(read, at.length - limit))
        return [known[place] for place in places]

    async def _fetch_shared(self, encoded: Any) -> None:
        wanted = [names.SHARED + digest for digest in {*_digests(encoded)} - self._shared.keys()]
        for start in range(0, len(wanted), _PAGE):
            rows = await self._log.read.state(self._session_id, names=wanted[start : start + _PAGE])
            found = {row.name.removeprefix(names.SHARED): row.value for row in rows}
            self._shared |= found
            await self._fetch_shared([*found.values()])


def _digests(node: Any) -> Iterator[str]:
    match node:
        case {"$": "shared", "digest": digest}:
            yield digest
        case {"$": "serialized" | "input"}:
            pass
        case {"$": "dict", "items": items} | dict(items):
            yield from _digests([*items.values()])
        case list():
            for item in node:
                yield from _digests(item)
