"""The log and its readers without `await`. Each method is derived from the async one."""

from collections.abc import Iterator
from contextlib import AbstractAsyncContextManager, AbstractContextManager, contextmanager
from datetime import datetime
from typing import Any, Self

from turnlog.adapters.audit.feed import LoggedEvent
from turnlog.adapters.embedding.input_writer import BlockingInputWriter
from turnlog.adapters.embedding.log import Log, start
from turnlog.adapters.embedding.methods.turns import OpenTurn
from turnlog.adapters.embedding.reader import Reader
from turnlog.adapters.embedding.views import Views
from turnlog.adapters.embedding.waiters import blocking, blocking_waiter, drive
from turnlog.adapters.sql.opening import TIMEOUT, Target, open_for_reading
from turnlog.domain.jsontext import JsonMapping
from turnlog.domain.limits import Limits


class BlockingReader:
    """`Reader` without `await`. Threads may share it."""

    def __init__(self, reader: Reader) -> None:
        self._async = reader

    def at(self, position_or_time: int | datetime) -> "BlockingReader":
        """The same readers, as of a position or of a time with a zone."""
        return BlockingReader(self._async.at(position_or_time))

    def follow(self, *, after: int = 0, bodies: bool = False) -> Iterator[LoggedEvent]:
        """Yield every event after a position, once and in order, then wait for more."""
        events: Any = self._async.follow(after=after, bodies=bodies)
        try:
            while True:
                yield drive(events.__anext__())
        finally:
            drive(events.aclose())

    transcript = blocking(Reader.transcript)
    context = blocking(Reader.context)
    entries = blocking(Reader.entries)
    baseline = blocking(Reader.baseline)
    turns = blocking(Reader.turns)
    scratchpad = blocking(Reader.scratchpad)
    scratchpads = blocking(Reader.scratchpads)
    session = blocking(Reader.session)
    sessions = blocking(Reader.sessions)
    family = blocking(Reader.family)
    children = blocking(Reader.children)
    copies = blocking(Reader.copies)
    catalog = blocking(Reader.catalog)
    recovery = blocking(Reader.recovery)
    input = blocking(Reader.input)
    creation = blocking(Reader.creation)
    workspaces = blocking(Reader.workspaces)
    position = blocking(Reader.position)
    events = blocking(Reader.events)
    seal = blocking(Reader.seal)
    verify = blocking(Reader.verify)
    export = blocking(Reader.export)
    backup = blocking(Reader.backup)


class ReadOnlyLog(BlockingReader):
    """What `open_reader` gives: the readers alone. Close it, or use it in a `with`."""

    def close(self) -> None:
        self._async._views.close()
        self._async._views.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class BlockingLog:
    """`Log` without `await`. Threads may share it. Close it, or use it in a `with`."""

    def __init__(self, log: Log) -> None:
        self._async = log
        self.read = BlockingReader(log.read)
        self.scope, self.batch, self.stats = log.scope, log.batch, log.stats

    def on_behalf_of(self, principal: str) -> "BlockingLog":
        """The same log, recording with each event whom it was written for."""
        return BlockingLog(self._async.on_behalf_of(principal))

    def input_writer(self, session_id: str, *, revision: int) -> BlockingInputWriter:
        """A writer that saves this session's input as it is typed, starting from `revision`."""
        return BlockingInputWriter(self._async.input_writer(session_id, revision=revision))

    def turn(
        self,
        session_id: str,
        turn_id: str,
        message: JsonMapping,
        *,
        message_id: str | None = None,
        queue: bool = False,
        key: str | None = None,
    ) -> AbstractContextManager[OpenTurn]:
        """Admit a turn, and if that started it, end it however the block is left."""
        turn = self._async.turn(
            session_id, turn_id, message, message_id=message_id, queue=queue, key=key
        )
        return _entered(turn)

    def finishing(self, session_id: str, turn_id: str) -> AbstractContextManager[OpenTurn]:
        """End, as `turn` does, a turn that this caller has already started."""
        return _entered(self._async.finishing(session_id, turn_id))

    def close(self) -> None:
        """Answer the commands already sent, save pending input, and cancel running turns."""
        drive(self._async._close())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        drive(self._async._close(error))

    create_session = blocking(Log.create_session)
    spawn_child = blocking(Log.spawn_child)
    update_session = blocking(Log.update_session)
    archive = blocking(Log.archive)
    restore = blocking(Log.restore)
    delete = blocking(Log.delete)
    purge = blocking(Log.purge)
    admit_turn = blocking(Log.admit_turn)
    finish_turn = blocking(Log.finish_turn)
    pause_turn = blocking(Log.pause_turn)
    resume_turn = blocking(Log.resume_turn)
    retract_turn = blocking(Log.retract_turn)
    start_queued_turn = blocking(Log.start_queued_turn)
    append = blocking(Log.append)
    record = blocking(Log.record)
    rewind = blocking(Log.rewind)
    compact = blocking(Log.compact)
    save_transcript = blocking(Log.save_transcript)
    stamp_transcript = blocking(Log.stamp_transcript)
    think = blocking(Log.think)
    branch = blocking(Log.branch)
    retry = blocking(Log.retry)
    copy_for_retry = blocking(Log.copy_for_retry)
    abandon_copy = blocking(Log.abandon_copy)
    keep_branch = blocking(Log.keep_branch)
    discard_branch = blocking(Log.discard_branch)
    save_input = blocking(Log.save_input)
    restore_input = blocking(Log.restore_input)
    discard_input = blocking(Log.discard_input)
    acknowledge_input = blocking(Log.acknowledge_input)
    begin_submission = blocking(Log.begin_submission)
    settle_submission = blocking(Log.settle_submission)
    register_workspace = blocking(Log.register_workspace)
    merge_workspace = blocking(Log.merge_workspace)
    remove_workspace = blocking(Log.remove_workspace)
    reserve_creation = blocking(Log.reserve_creation)
    run_creation = blocking(Log.run_creation)
    retry_creation = blocking(Log.retry_creation)
    dismiss_creation = blocking(Log.dismiss_creation)
    commit = blocking(Log.commit)
    recover = blocking(Log.recover)
    dismiss_call = blocking(Log.dismiss_call)
    rebuild = blocking(Log.rebuild)


@contextmanager
def _entered(turn: AbstractAsyncContextManager[OpenTurn]) -> Iterator[OpenTurn]:
    opened = drive(turn.__aenter__())
    try:
        yield opened
    except BaseException as error:
        drive(turn.__aexit__(type(error), error, error.__traceback__))
        raise
    drive(turn.__aexit__(None, None, None))


def open_blocking(
    target: Target, *, recover: bool = True, limits: Limits | None = None, timeout: float = TIMEOUT
) -> BlockingLog:
    """Open a log for code that does not await. The arguments are those of `open`."""
    return BlockingLog(drive(start(target, blocking_waiter, limits, timeout, recover)))


def open_reader(target: Target, *, timeout: float = TIMEOUT) -> ReadOnlyLog:
    """Open the readers alone. This never creates, recovers or changes a log."""
    return ReadOnlyLog(Reader(Views(open_for_reading(target, timeout)), blocking_waiter))
