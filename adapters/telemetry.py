"""Spans and metrics for OpenTelemetry. They carry ids, counts and error codes, never stored text.

This module never imports OpenTelemetry first. A program that has set a provider has imported it
already, so one that has not pays a few microseconds at most for each call here.
"""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from contextvars import ContextVar
from functools import cache
from typing import TYPE_CHECKING, TypeGuard

from turnlog.domain.errors import TurnlogError

if TYPE_CHECKING:
    from opentelemetry.trace import Span, Tracer, TracerProvider

_NO_SPAN = nullcontext()
_LONGEST_ID = 256
_SECONDS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30)
_COMMANDS = (1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024)
_OF_NO_SESSION = ("recover", "_creation", "_workspace")  # How such commands' names end.
_entered: ContextVar[None] = ContextVar("turnlog_span")

backlogs: set[Callable[[], int]] = set()
"""For each open log, what counts the commands that were sent to it and are not yet answered."""


def span(
    name: str, session_id: object = None, turn_id: object = None
) -> AbstractContextManager[None]:
    """A span `turnlog.NAME` under the caller's current one, and itself current inside the block.

    Enter it in the caller's task or thread. Of an exception it records the code or the type alone,
    since a message or a traceback can quote a conversation.
    """
    tracer = _tracer()
    return _NO_SPAN if tracer is None else _span(tracer, name, session_id, turn_id)


def committed(seconds: float, commands: int, conflicts: int = 0) -> None:
    """Record one commit: its time, its group's size, and how many decisions were out of date."""
    if "opentelemetry.metrics" in sys.modules and (instruments := _instruments()):
        instruments.duration.record(seconds)
        instruments.group_size.record(commands)
        instruments.conflicts.add(conflicts)


@contextmanager
def _span(tracer: "Tracer", name: str, session_id: object, turn_id: object) -> Iterator[None]:
    from opentelemetry.trace import StatusCode

    ids = {"gen_ai.conversation.id": session_id, "turnlog.turn.id": turn_id}
    attributes = {key: value for key, value in ids.items() if _is_id(value)}
    current = tracer.start_span(
        f"turnlog.{name}", attributes=None if name.endswith(_OF_NO_SESSION) else attributes
    )
    try:
        with _as_current(current):
            yield
    except Exception as error:
        kind = error.code if isinstance(error, TurnlogError) else type(error).__qualname__
        current.set_attribute("error.type", kind)
        current.set_status(StatusCode.ERROR)
        raise
    finally:
        current.end()


@contextmanager
def _as_current(current: "Span") -> Iterator[None]:
    """A block in a generator can be closed by another task, which has no context to restore.

    OpenTelemetry would log an error there, so a variable of our own tells whether it is the same.
    """
    from opentelemetry import context, trace

    entered, attached = _entered.set(None), context.attach(trace.set_span_in_context(current))
    try:
        yield
    finally:
        with suppress(ValueError):
            _entered.reset(entered)
            context.detach(attached)


def _is_id(value: object) -> TypeGuard[str]:
    """A span starts before its arguments are checked, and a misplaced one could be a message."""
    return isinstance(value, str) and len(value) <= _LONGEST_ID and value.isprintable()


class _Instruments:
    """They do nothing until the program sets a meter provider, and report to it from then on."""

    def __init__(self) -> None:
        from opentelemetry.metrics import Observation, get_meter

        meter = get_meter("turnlog")
        self.duration = meter.create_histogram(
            "turnlog.commit.duration",
            "s",
            "The time of a commit, with its wait for the log's lock",
            explicit_bucket_boundaries_advisory=_SECONDS,
        )
        self.group_size = meter.create_histogram(
            "turnlog.commit.group_size",
            "{command}",
            "The commands that shared a commit",
            explicit_bucket_boundaries_advisory=_COMMANDS,
        )
        self.conflicts = meter.create_counter(
            "turnlog.commit.conflicts",
            "{conflict}",
            "Decisions that were out of date at their commit, and were made again",
        )
        meter.create_observable_up_down_counter(
            "turnlog.commands.waiting",
            [lambda _: [Observation(sum(count() for count in backlogs.copy()))]],
            "{command}",
            "Commands sent and not yet answered",
        )


@cache
def _instruments() -> _Instruments | None:
    try:
        return _Instruments()
    except TypeError:  # Another package brought an OpenTelemetry older than the extra asks for.
        return None


def _tracer() -> "Tracer | None":
    # Another thread may be in the middle of importing it.
    provider = getattr(sys.modules.get("opentelemetry.trace"), "get_tracer_provider", None)
    return None if provider is None else _tracer_of(provider())


@cache
def _tracer_of(provider: "TracerProvider") -> "Tracer | None":
    from opentelemetry.trace import NoOpTracerProvider, ProxyTracerProvider

    idle = isinstance(provider, ProxyTracerProvider | NoOpTracerProvider)
    return None if idle else provider.get_tracer("turnlog")


os.register_at_fork(after_in_child=backlogs.clear)  # A child has none of its parent's commands.
