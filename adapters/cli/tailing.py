"""`tail`: a conversation as it is being written."""

import json
import sys
from itertools import takewhile
from typing import Annotated

import typer

from turnlog import BlockingReader, Entry, Role, Turn, TurnStatus
from turnlog.adapters.cli.messages import (
    facts_of,
    say_entry,
    say_heading,
    say_part,
    say_speaker,
    say_turn,
)
from turnlog.adapters.cli.opening import reading
from turnlog.adapters.cli.terminal import LogArgument, SessionArgument, say
from turnlog.adapters.report.wording import counted
from turnlog.domain.dialects import PartKind, display_of, text_of

_PAGE = 20


def tail(
    log: LogArgument,
    session: SessionArgument,
    limit: Annotated[
        int,
        typer.Option("--limit", "-n", min=0, metavar="N", help="Start with the last N messages."),
    ] = 10,
) -> None:
    """Print a session's last messages, then each new one, and replies as they stream.

    It runs until Ctrl-C, or until the session is deleted.
    """
    with reading(log, session=session) as read:
        say_heading(read.session(session))
        follower = _Tail(read, session, limit)
        try:
            while True:
                seen = read.position()
                follower.catch_up()
                sys.stdout.flush()
                next(read.follow(after=seen, session_id=session))
        finally:
            follower.end_line()


class _Tail:
    """Entry ids only rise, so the last one printed says what is new, even after a rewind.

    The exception is a leading system message that a save replaced, whose id is a later one.
    """

    def __init__(self, read: BlockingReader, session_id: str, limit: int) -> None:
        self._read, self._id = read, session_id
        latest = read.entries(session_id, limit=limit + 1)
        skips = len(latest) > limit and latest[0].id == min(entry.id for entry in latest)
        self._last = latest[0] if skips else None
        self._length = self._last.index + 1 if self._last else 0
        self._turn: Turn | None = None  # As its heading last described it.
        self._cursor: str | None = None  # In that turn's stream.
        self._passed = 0  # How many of that stream's messages lie before the cursor.
        self._reply = _StreamedReply()

    def catch_up(self) -> None:
        """Print what is stored, and then what a running turn writes, until it ends or pauses."""
        session, new = self._read.session(self._id), self._unseen()
        if (kept := new[0].index if new else session.messages) < self._length:
            if new or self._read.session(self._id).messages == kept:
                self._reply.end_line()
                say((f"\n── rewound to {counted(kept, 'message')}", "cyan"))
                self._length = kept
        for entry in new:
            self._say(entry)
        if self._turn is None and not new and session.active_turn_id:
            self._enter(session.active_turn_id)
        self._say_status()
        if self._turn and self._turn.status is TurnStatus.RUNNING:
            self._stream(self._turn.id)

    def end_line(self) -> None:
        """So that an error or the shell's prompt does not continue a reply."""
        self._reply.end_line()

    def _stream(self, turn_id: str) -> None:
        sys.stdout.flush()
        outputs = self._read.entries(self._id, turn_id=turn_id)[1:]
        printed = sum(not self._is_new(entry) for entry in outputs)
        for chunk in self._read.stream(self._id, turn_id, after=self._cursor):
            self._cursor = chunk.cursor
            if chunk.kind == "message":
                self._passed += 1
                if self._passed > printed and (new := self._unseen()):
                    self._say(new[0])
            elif chunk.kind == "delta" and self._passed >= printed:
                self._reply.add(chunk.data)
            sys.stdout.flush()

    def _is_new(self, entry: Entry) -> bool:
        return self._last is None or entry.id > self._last.id

    def _unseen(self) -> list[Entry]:
        found = self._read.entries(self._id, limit=_PAGE)
        while found and found[0].index and self._is_new(found[0]):
            if not (earlier := self._read.entries(self._id, before=found[0].index, limit=200)):
                break
            found = earlier + found
        return list(takewhile(self._is_new, reversed(found)))[::-1]

    def _say(self, entry: Entry) -> None:
        if entry.turn_id != (self._turn and self._turn.id):
            self._say_status()
            self._enter(entry.turn_id)
        if not self._reply.is_completed_by(entry):
            say_entry(entry)
        self._last, self._length = entry, entry.index + 1

    def _enter(self, turn_id: str | None) -> None:
        self._reply.end_line()
        self._turn = None if turn_id is None else self._read.turn(self._id, turn_id)
        self._cursor, self._passed, self._reply = None, 0, _StreamedReply()
        say_turn(self._turn, self._id)

    def _say_status(self) -> None:
        """Say how the turn stands, if that changed, but only once its last message is printed."""
        if self._turn is None:
            return
        turn = self._read.turn(self._id, self._turn.id)
        is_behind = turn.status is not TurnStatus.RUNNING and (turn.end or 0) > self._length
        if turn.status is not self._turn.status and not is_behind:
            self._reply.end_line()
            self._turn = turn
            say_turn(turn, self._id)


class _StreamedReply:
    """The deltas printed since the last assistant message."""

    def __init__(self) -> None:
        self._text = ""
        self._has_heading = self._in_line = False

    def add(self, delta: object) -> None:
        if not self._has_heading:
            say_speaker(Role.ASSISTANT, "streaming")
            self._has_heading = True
        if not isinstance(delta, str):
            self.end_line()
            say(("  " + json.dumps(delta, ensure_ascii=False), "dim"))
            return
        self._text += delta
        for number, line in enumerate(delta.replace("\r\n", "\n").split("\n")):
            if number:
                say()
                self._in_line = False
            if line:
                say(line if self._in_line else f"  {line}", end="")
                self._in_line = True

    def end_line(self) -> None:
        if self._in_line:
            say()
        self._in_line = False

    def is_completed_by(self, entry: Entry) -> bool:
        """If the entry's words are those that were streamed, print only the rest of it."""
        self.end_line()
        self._has_heading = False
        if entry.role is not Role.ASSISTANT or not (words := text_of(entry.message)):
            return False
        streamed, self._text = self._text, ""
        if words != streamed:
            return False
        for part in display_of(entry.message).parts:
            if part.kind is not PartKind.WORDS:
                say_part(part)
        say((f"↳ {facts_of(entry)}", "dim"))
        return True
