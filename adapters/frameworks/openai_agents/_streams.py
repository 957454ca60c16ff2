"""What `as_agent` and `run_turn` both take from a run: its deltas, its hooks and its usage."""

from collections.abc import Awaitable, Callable
from contextlib import aclosing
from typing import Any, cast

from agents import RunContextWrapper, RunHooks, RunResultStreaming, RunState, StreamEvent, Usage

import turnlog

_TEXT_DELTAS = ("response.output_text.delta", "response.refusal.delta")


async def follow(
    result: RunResultStreaming,
    turn: turnlog.OpenTurn,
    take: Callable[[StreamEvent], Awaitable[None]] | None = None,
) -> None:
    """Emit the run's text. Its other events go to `take`."""
    async with aclosing(cast("Any", result.stream_events())) as events:
        try:
            async for event in events:
                if event.type == "raw_response_event" and event.data.type in _TEXT_DELTAS:
                    await turn.emit(event.data.delta)
                elif take:
                    await take(event)
        except BaseException:  # Closing the events would otherwise wait for the run to finish.
            result.cancel()
            raise


def hooks_with(theirs: Any, **ours: Callable[[], Awaitable[None]]) -> Any:
    """The caller's hooks, each after ours of the same name."""
    theirs = theirs or RunHooks()

    def joined(name: str) -> Any:
        async def hook(_: object, *arguments: Any, **named: Any) -> None:
            if name in ours:
                await ours[name]()
            await getattr(theirs, name)(*arguments, **named)

        return hook

    names = [name for name in dir(RunHooks()) if name.startswith("on_")]
    return type("Hooks", (type(RunHooks()),), {name: joined(name) for name in names})()


def counts(usage: Usage) -> dict[str, int]:
    return {
        "requests": usage.requests,
        "input_tokens": usage.input_tokens,
        "cached_tokens": usage.input_tokens_details.cached_tokens,
        "output_tokens": usage.output_tokens,
        "reasoning_tokens": usage.output_tokens_details.reasoning_tokens,
        "total_tokens": usage.total_tokens,
    }


def context_of(start: object, given: Any) -> RunContextWrapper[Any]:
    """The wrapper in which the run will count its usage, so that it can be read after an error."""
    if isinstance(start, RunState) and start._context is not None:
        return start._context
    return given if isinstance(given, RunContextWrapper) else RunContextWrapper(given)
