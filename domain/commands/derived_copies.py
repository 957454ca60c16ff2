"""The copies that are made of a message's words in another shape: ADK's outputs, and titles."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count
from typing import Any

from turnlog.domain.aggregates.session import Session
from turnlog.domain.aggregates.session_events import MessagePlaced, SessionCreated, SessionUpdated
from turnlog.domain.commands.links import state_names
from turnlog.domain.deciding.decision import Decision
from turnlog.domain.dialects import REDACTED, Role, role_of, structure, text_of
from turnlog.domain.dialects.adk import invocation_of, rewinds_to, spoken, state_delta_of
from turnlog.domain.dialects.fields import as_list, as_object, string
from turnlog.domain.errors import NotFound
from turnlog.domain.values import jsontext
from turnlog.domain.values.jsontext import JsonObject
from turnlog.domain.values.secrets import Scrubber

_AS_AGENT = "adk/state"
_TITLED_BY_PROMPT = ("claude-code", "codex")
_TITLE_FIELDS = ("customTitle", "aiTitle", "summary")


class DerivedCopies:
    """Adds to `changed` the kind and the new text of each copy, and to `keepers` its session."""

    def __init__(
        self, d: Decision, changed: dict[int, tuple[str, str]], keepers: dict[int, Session]
    ) -> None:
        self._d, self._changed, self._keepers = d, changed, keepers

    def of_output(self, session: Session, bodies: set[int], reply: JsonObject) -> None:
        """What an agent's `output_key` put into the state, and what rewinds put there again."""
        if role_of(reply) is not Role.ASSISTANT or not (words := spoken(reply)).strip():
            return
        if not (invocation := invocation_of(reply)):
            self._of_as_agent(session, words)
            return
        outputs: list[tuple[str, Any]] = []
        for at in sorted(self._d.index.own_bodies(session.id, MessagePlaced)):
            event = self._value(at) if at >= min(bodies) else {}
            is_own = invocation_of(event) == invocation and event["author"] == reply["author"]
            delta = state_delta_of(event)
            for key, value in list(delta.items()):
                is_output = is_own and spoken(event) and _is_made_of(value, words)
                if is_output or (rewinds_to(event) and (key, value) in outputs):
                    outputs.append((key, value))
                    delta[key] = _without(value, words)
                    self._in_state(session, at, key, value, delta[key])
                    if at not in bodies:
                        self._change(session, at, "messages", event)

    def of_import(self, session: Session, message: JsonObject, quotes: Scrubber | None) -> None:
        """Where its source gives none, an import's title is an excerpt of the first prompt."""
        index, words = self._d.index, text_of(message)
        if index.session(session.family_id).origin not in _TITLED_BY_PROMPT:
            return
        for member in index.members(session.family_id):
            kinds = SessionCreated, SessionUpdated
            for body in [at for kind in kinds for at in index.own_bodies(member, kind)]:
                metadata = as_object((details := self._value(body)).get("metadata"))
                title, records = string(metadata, "title"), as_list(metadata.get("records"))
                lines = map(as_object, [*records, *as_list(metadata.get("titles"))])
                is_given = any(line.get(name) == title for line in lines for name in _TITLE_FIELDS)
                if title and not is_given and all(w in words for w in title.rstrip("…").split()):
                    del metadata["title"]
                    details["title"] = None if details["title"] == title else details["title"]
                if after := quotes and quotes.json(jsontext.encode(records), structure.data):
                    metadata["records"] = jsontext.decode(after)
                if details != self._value(body):
                    self._change(self._d.get(Session, member), body, "details", details)

    def _of_as_agent(self, session: Session, words: str) -> None:
        for body, name in state_names(self._d.index, session.id).items():
            if name == _AS_AGENT:
                state = as_object(as_object(kept := self._value(body)).get("state"))
                parsed = [key for key, value in state.items() if _was_parsed_from(value, words)]
                if parsed:
                    state.update({key: _without(state[key], words) for key in parsed})
                    self._change(session, body, "state", kept)

    def _in_state(self, session: Session, event: int, key: str, old: Any, new: Any) -> None:
        """The value is the first that was set after the event. An odd key is stored with it."""
        for holder in self._holders(session, key):
            for body, name in sorted(state_names(self._d.index, holder.id).items()):
                if body > event and (name == key or "~" in name):
                    value = self._value(body)
                    if value == (old if name == key else {key: old}):
                        self._change(holder, body, "state", new if name == key else {key: new})
                    if name == key or key in as_object(value):
                        break

    def _holders(self, session: Session, key: str) -> Iterator[Session]:
        """A user's and an app's keys have sessions of their own, with a new one after a delete."""
        if not key.startswith(("user:", "app:")):
            yield session
            return
        name = ":".join(["adk_state", *session.id.split(":")[1 : 2 + key.startswith("user:")]])
        with suppress(NotFound):  # An owner's handle does not reach the app's.
            for number in count(1):
                holder = self._d.get(Session, name if number == 1 else f"{name}~{number}")
                if not holder.version:
                    return
                if not holder.purged:
                    yield holder

    def _value(self, body: int) -> Any:
        text = self._changed[body][1] if body in self._changed else self._d.index.text(body)
        return jsontext.decode(text) if text else {}

    def _change(self, keeper: Session, body: int, kind: str, value: Any) -> None:
        self._changed[body], self._keepers[body] = (kind, jsontext.encode(value)), keeper


def _is_made_of(value: Any, words: str) -> bool:
    return words in value if isinstance(value, str) else _was_parsed_from(value, words)


def _was_parsed_from(value: Any, words: str) -> bool:
    """An `output_schema` may add defaults to a reply's JSON, or leave fields out."""
    if not isinstance(value, dict | list):
        return False
    try:
        said = set(_leaves(jsontext.decode(words.strip().strip("`").removeprefix("json"))))
    except ValueError:
        return False
    own = set(_leaves(value))
    return bool(said & own) and (said <= own or own <= said)


def _leaves(value: Any) -> Iterable[Any]:
    if not isinstance(value, dict | list):
        return [] if value is None else [value]
    items = value.values() if isinstance(value, dict) else value
    return [leaf for item in items for leaf in _leaves(item)]


def _without(value: Any, words: str) -> Any:
    return value.replace(words, REDACTED) if isinstance(value, str) else _blanked(value)


def _blanked(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _blanked(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_blanked, value))
    return REDACTED if isinstance(value, str) else None
