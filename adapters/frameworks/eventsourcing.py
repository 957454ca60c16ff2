"""A log as an eventsourcing `Application`, whose notification log a stock `Projection` follows."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from threading import Event
from typing import Any, Self

from eventsourcing.application import Application
from eventsourcing.persistence import (
    ApplicationRecorder,
    Mapper,
    Notification,
    StoredEvent,
    Subscription,
)

import turnlog

__all__ = ["LogApplication"]

_POLL_SECONDS = 0.05


class LogApplication(Application[str]):
    """Reads the log at `TURNLOG_TARGET` in its `env`. Events are `LoggedEvent`s, with their text.

    A projection's `topics` are the names of events. For an encrypted log, subclass this and set
    `encryption`.
    """

    name = "turnlog"
    encryption: turnlog.Encryption | None = None

    def construct_mapper(self) -> Mapper[str]:
        return _AsLogged(self.construct_transcoder())

    def construct_recorder(self) -> ApplicationRecorder:
        if not (target := self.env.get("TARGET") or self.env.get("TURNLOG_TARGET")):
            raise turnlog.InvalidInput("Set TURNLOG_TARGET in `env` to the log's path or URL.")
        self._read = turnlog.open_reader(target, encryption=self.encryption)
        return _Recorder(self._read)

    def close(self) -> None:
        super().close()
        self._read.close()


@dataclass(frozen=True)
class _Logged(Notification):
    event: turnlog.LoggedEvent

    @classmethod
    def of(cls, event: turnlog.LoggedEvent) -> Self:
        return cls(event.stream, event.version, event.name, b"", event.position, event)


class _AsLogged(Mapper[str]):
    def to_domain_event(self, stored_event: Any) -> Any:
        return stored_event.event


class _Recorder(ApplicationRecorder):
    def __init__(self, read: turnlog.ReadOnlyLog) -> None:
        self.read = read

    def select_notifications(
        self,
        start: int | None,
        limit: int,
        stop: int | None = None,
        topics: Sequence[str] = (),
        *,
        inclusive_of_start: bool = True,
    ) -> list[Notification]:
        after, found = max((start or 0) - inclusive_of_start, 0), list[Notification]()
        while len(found) < limit and (stop is None or after < stop):
            if not (page := self.read.events(after=after, bodies=True)):
                break
            wanted = (e for e in page if e.position <= (stop or e.position) and _is_of(topics, e))
            found += map(_Logged.of, islice(wanted, limit - len(found)))
            after = page[-1].position
        return found

    def max_notification_id(self) -> int | None:
        return self.read.position() or None

    def subscribe(self, gt: int | None = None, topics: Sequence[str] = ()) -> "_Following":
        return _Following(self, gt, topics)

    def insert_events(self, stored_events: Sequence[StoredEvent], **_: Any) -> None:
        raise turnlog.InvalidInput("Only a log's commands write its events.")

    def select_events(self, *_: Any, **__: Any) -> list[StoredEvent]:
        raise turnlog.InvalidInput("Use `read.events(session_id=...)` for one session's events.")


class _Following(Subscription[_Recorder]):
    def __init__(self, recorder: _Recorder, gt: int | None, topics: Sequence[str]) -> None:
        super().__init__(recorder, gt, topics)
        self._after, self._due, self._stopping = gt or 0, deque[Notification](), Event()

    def stop(self) -> None:
        super().stop()
        self._stopping.set()

    def __next__(self) -> Notification:
        while not (self._due or self._stopping.is_set()):
            if page := self._recorder.read.events(after=self._after, bodies=True):
                self._due += [_Logged.of(event) for event in page if _is_of(self._topics, event)]
                self._after = page[-1].position
            else:
                self._stopping.wait(_POLL_SECONDS)
        if self._stopping.is_set():
            raise StopIteration
        return self._due.popleft()


def _is_of(topics: Sequence[str], event: turnlog.LoggedEvent) -> bool:
    return not topics or event.name in topics
