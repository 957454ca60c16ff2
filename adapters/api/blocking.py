"""The log and its readers without `await`. Each method is derived from the async one."""

import functools
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, AbstractContextManager
from datetime import datetime
from typing import Any, Concatenate, Self, cast

from turnlog.adapters.actors.engine import Settings
from turnlog.adapters.api.input_writer import BlockingInputWriter
from turnlog.adapters.api.log import Log, start
from turnlog.adapters.api.reader import Reader
from turnlog.adapters.api.turn_block import (
    BlockingTurn,
    BlockingTurnBlock,
    OpenTurn,
    TurnBlock,
)
from turnlog.adapters.api.views import Views
from turnlog.adapters.api.waiters import (
    P,
    blocking,
    blocking_iterator,
    blocking_waiter,
    drive,
)
from turnlog.adapters.encryption.settings import Encryption
from turnlog.adapters.sql.opening import LEASE, TIMEOUT, open_for_reading
from turnlog.adapters.sql.targets import Target
from turnlog.domain.values.limits import Limits


def _entered(
    method: Callable[Concatenate[Any, P], AbstractAsyncContextManager[OpenTurn]],
) -> Callable[Concatenate[Any, P], AbstractContextManager[BlockingTurn]]:
    @functools.wraps(method)
    def call(self: Any, /, *args: P.args, **kwargs: P.kwargs) -> BlockingTurnBlock:
        return BlockingTurnBlock(cast("TurnBlock", method(self._async, *args, **kwargs)))

    return call


class BlockingReader:
    """`Reader` without `await`. Threads may share it."""

    def __init__(self, reader: Reader) -> None:
        self._async = reader

    def at(self, position_or_time: int | datetime) -> "BlockingReader":
        """The same readers, as of a position or of a time with a zone."""
        return BlockingReader(self._async.at(position_or_time))

    follow = blocking_iterator(Reader.follow)
    stream = blocking_iterator(Reader.stream)
    transcript = blocking(Reader.transcript)
    context = blocking(Reader.context)
    entries = blocking(Reader.entries)
    baseline = blocking(Reader.baseline)
    turn = blocking(Reader.turn)
    alternatives = blocking(Reader.alternatives)
    requests = blocking(Reader.requests)
    state = blocking(Reader.state)
    usage = blocking(Reader.usage)
    export_owner = blocking(Reader.export_owner)
    turns = blocking(Reader.turns)
    scratchpad = blocking(Reader.scratchpad)
    scratchpads = blocking(Reader.scratchpads)
    session = blocking(Reader.session)
    sessions = blocking(Reader.sessions)
    family = blocking(Reader.family)
    children = blocking(Reader.children)
    copies = blocking(Reader.copies)
    search = blocking(Reader.search)
    catalog = blocking(Reader.catalog)
    recovery = blocking(Reader.recovery)
    input = blocking(Reader.input)
    creation = blocking(Reader.creation)
    workspaces = blocking(Reader.workspaces)
    position = blocking(Reader.position)
    events = blocking(Reader.events)
    seal = blocking(Reader.seal)
    sign = blocking(Reader.sign)
    prove = blocking(Reader.prove)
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
    """`Log` without `await`, or a runner. Threads may share it. Close it, or use it in a `with`."""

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

    def for_owner(self, owner: str) -> "BlockingLog":
        """The same log, as one owner may see and change it."""
        return BlockingLog(self._async.for_owner(owner))

    turn = _entered(Log.turn)
    finishing = _entered(Log.finishing)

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
    purge_owner = blocking(Log.purge_owner)
    expire = blocking(Log.expire)
    redact = blocking(Log.redact)
    redact_text = blocking(Log.redact_text)
    hold = blocking(Log.hold)
    release = blocking(Log.release)
    select_version = blocking(Log.select_version)
    put_state = blocking(Log.put_state)
    annotate = blocking(Log.annotate)
    record_request = blocking(Log.record_request)
    emit = blocking(Log.emit)
    cancel_turn = blocking(Log.cancel_turn)
    add_usage = blocking(Log.add_usage)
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
    enable_search_index = blocking(Log.enable_search_index)
    run_projection = blocking(Log.run_projection)
    rebuild = blocking(Log.rebuild)


def open_blocking(
    target: Target,
    *,
    recover: bool = True,
    limits: Limits | None = None,
    timeout: float = TIMEOUT,
    lease: float = LEASE,
    recover_every: float | None = None,
    encryption: Encryption | None = None,
) -> BlockingLog:
    """Open a log for code that does not await. The arguments are those of `open`."""
    settings = Settings(timeout, lease, recover, recover_every, encryption)
    return BlockingLog(drive(start(target, blocking_waiter, limits, settings)))


def open_reader(
    target: Target, *, timeout: float = TIMEOUT, encryption: Encryption | None = None
) -> ReadOnlyLog:
    """Open the readers alone. This never creates, recovers or changes a log."""
    return ReadOnlyLog(
        Reader(Views(open_for_reading(target, timeout, encryption)), blocking_waiter)
    )
