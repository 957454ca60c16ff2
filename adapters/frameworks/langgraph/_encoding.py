"""A graph's values as JSON that refers to the transcript for their messages.

JSON stands for itself. Anything else is an object whose "$" names its kind:

    messages    the LangChain messages from `start` to `end` of the transcript
    objects     the same, for messages that the graph keeps as plain dicts
    input       a dict of `fields`, with the content of the `message` that it becomes
    list        the concatenation of `parts`, each of which is a list
    one         the only item `of` a list
    shared      a large value, stored once under its `digest`
    dict        a dict, as `items`, that has a "$" of its own
    object      a model or dataclass: its serialized `rest`, and the `fields` that hold messages
    send, overwrite, snapshot, remove, pointer, interrupt: LangGraph's own types
    serialized  whatever else the serializer takes

`domain/dialects/structure.py` tells a redaction which of their fields are text.
"""

import copy
import dataclasses
import hmac
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from langchain_core.messages import BaseMessage, RemoveMessage, convert_to_messages
from langgraph.checkpoint.serde.base import SerializerProtocol
from langgraph.checkpoint.serde.types import _DeltaSnapshot, _TranscriptRef
from langgraph.types import Interrupt, Overwrite, Send
from pydantic import BaseModel

from turnlog.adapters.frameworks.langgraph import _legible as legible
from turnlog.adapters.frameworks.langgraph import _messages as messages
from turnlog.adapters.frameworks.langgraph._transcript import Former, Transcript, id_of
from turnlog.domain.values import jsontext
from turnlog.domain.values.jsontext import JsonObject

_LARGE = 700  # Characters. A smaller value costs less to repeat than to store by itself.
_BLOCK = 32


@dataclasses.dataclass
class Encoder:
    """Encodes the values of one commit, and adds their new messages to `transcript`.

    A message with no id cannot be told from an equal one, so it is added only where it has a
    place in a list: in a channel's value. Elsewhere it is `unplaced`, and stored with the value.
    `reach` is the length of transcript that the values refer to.
    """

    transcript: Transcript
    serde: SerializerProtocol
    salt: str
    notes: JsonObject
    may_add: bool = True
    may_rewind: bool = True
    shared: JsonObject = dataclasses.field(default_factory=dict)
    reach: int = 0
    unplaced: bool = False
    _in_channel: bool = False

    def value(self, value: Any, name: str, *, in_channel: bool = False) -> Any:
        self._in_channel = in_channel
        return self._share(self._encode(value, name, 0))

    def _share(self, encoded: Any) -> Any:
        """A state's name is never erased, so the digest in it is keyed with a salt that is."""
        text = jsontext.encode(encoded)
        if len(text) < _LARGE:
            return encoded
        digest = hmac.digest(self.salt.encode(), text.encode(), "sha256")[:12].hex()
        self.shared[digest] = encoded
        return {"$": "shared", "digest": digest}

    def _encode(self, value: Any, name: str, depth: int) -> Any:
        kind, deeper = type(value), depth + 1
        if messages.is_scalar(value):
            return value
        if depth > messages.DEEPEST // 2:
            return self._serialized(value)
        if kind in (list, tuple):
            return self._list(value, name, deeper)
        if reference := self._reference(value, name, -1):
            return {"$": "one", "of": reference}
        if kind is dict and all(type(key) is str for key in value):
            return self._input(value, name) or self._dict(value, deeper)
        if kind is RemoveMessage and value == RemoveMessage(id=value.id):
            return {"$": "remove", "id": value.id}
        if kind is Send and value.timeout is None:
            return {"$": "send", "node": value.node, "arg": self._encode(value.arg, "", deeper)}
        if kind in (Overwrite, _DeltaSnapshot):
            tag = "overwrite" if kind is Overwrite else "snapshot"
            return {"$": tag, "value": self._encode(value.value, name, deeper)}
        if kind is _TranscriptRef:
            return {"$": "pointer", "id": value.transcript_id, "head": value.head}
        if kind is Interrupt:
            return {"$": "interrupt", "fields": self._dict(dict(_fields(value)), deeper)}
        return self._object(value, deeper)

    def _dict(self, value: JsonObject, depth: int) -> JsonObject:
        items = {key: self._encode(item, key, depth) for key, item in value.items()}
        return {"$": "dict", "items": items} if "$" in items else items

    def _list(self, items: Iterable[Any], name: str, depth: int) -> Any:
        """Neighbours in the transcript become one range, so a list's size is not its length."""
        parts: list[Any] = []
        last, refers = -1, False
        for item in items:
            before = parts[-1] if parts else None
            if type(before) is dict and self._comes_next(item, before):
                last = before["end"]
                before["end"] += 1
                self.reach = max(self.reach, last + 1)
                continue
            if (found := self._reference(item, name, last)) is None:
                as_input = self._input(item, name)
                refers = refers or as_input is not None
                parts.append([as_input or self._encode(item, "", depth)])
                continue
            refers, last = True, found["start"]
            if isinstance(before, dict) and _continues(before, found):
                before["end"] += 1
            else:
                parts.append(found)
        if not refers:
            return [item for [item] in parts]
        while len(parts) > _BLOCK:  # A list that grows keeps its first blocks.
            whole = len(parts) - len(parts) % _BLOCK
            blocks = (parts[start : start + _BLOCK] for start in range(0, whole, _BLOCK))
            parts = [self._share({"$": "list", "parts": b}) for b in blocks] + parts[whole:]
        return {"$": "list", "parts": parts}

    def _comes_next(self, value: Any, part: JsonObject) -> bool:
        """The usual case, in one comparison: the transcript goes on with this message."""
        stored = self.transcript.messages
        if part["$"] != "messages" or "revision" in part or part["end"] >= len(stored):
            return False
        try:
            return messages.same(messages.standard_fields(value), stored[part["end"]])
        except ValueError:
            return False

    def _reference(self, value: Any, name: str, after: int) -> JsonObject | None:
        if isinstance(value, BaseMessage) and not isinstance(value, RemoveMessage):
            kind, found = "messages", None
            if fields := messages.standard_fields(value):
                with suppress(ValueError):  # An array in a field has no single truth value.
                    found = self.transcript.find(fields, after)
            if found is None:
                found = self._place(messages.to_json(value, self.serde), after)
        elif _is_dict_message(value, name) and id_of(value) is None:
            kind, found = "objects", self._place(value, after)
        else:
            return None
        if isinstance(found, Former):
            at = list(found.revision)
            return {"$": kind, "start": found.place, "end": found.place + 1, "revision": at}
        if found is None:
            return None
        self.reach = max(self.reach, found + 1)
        return {"$": kind, "start": found, "end": found + 1}

    def _place(self, message: JsonObject, after: int) -> int | Former | None:
        if (found := self.transcript.find(message, after)) is not None:
            return found
        if not self.may_add or not (self._in_channel or id_of(message)):
            self.unplaced = self.unplaced or id_of(message) is None
            return None
        return self.transcript.add(copy.deepcopy(message), self.notes, may_rewind=self.may_rewind)

    def _input(self, value: Any, name: str) -> JsonObject | None:
        """A dict with an id is stored as the message that `add_messages` will make of it."""
        if not (_is_dict_message(value, name) and id_of(value)):
            return None
        try:
            [message] = convert_to_messages([copy.deepcopy(value)])
        except (ValueError, KeyError, TypeError):
            return None
        if message.content != value["content"] or not (found := self._reference(message, "", -1)):
            return None
        return {"$": "input", "fields": value | {"content": None}, "message": found}

    def _object(self, value: Any, depth: int) -> JsonObject:
        """A graph's state may be a model or a dataclass, and is then a subgraph's input."""
        rest = self._serialized(value)
        fields = legible.fields_of(rest["bytes"][1])
        held = {
            name: field
            for name, field in _fields(value)
            if name in fields and type(field) is list
            if any(isinstance(item, BaseMessage) for item in field)
        }
        fields |= {name: [] for name in held}
        return {"$": "object", "rest": rest, "fields": self._dict(held, depth)} if held else rest

    def _serialized(self, value: Any) -> JsonObject:
        return {"$": "serialized", "bytes": messages.serialize(value, self.serde)}


def _continues(one: JsonObject, other: JsonObject) -> bool:
    return (
        one["end"] == other["start"]
        and one["$"] == other["$"]
        and one.get("revision") == other.get("revision")
    )


def _is_dict_message(value: Any, name: str) -> bool:
    return (
        name == "messages"
        and type(value) is dict
        and "content" in value
        and ("role" in value or "type" in value)
        and messages.is_json(value)
    )


def _fields(value: Any) -> list[tuple[str, Any]]:
    if isinstance(value, BaseModel):
        return list(vars(value).items())
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return [(field.name, getattr(value, field.name)) for field in dataclasses.fields(value)]
    return []
