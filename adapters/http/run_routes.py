"""The routes that start, follow and stop a reply."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Any, Literal

from ag_ui.core import RunAgentInput, ToolMessage, UserMessage
from fastapi import APIRouter, Header, Response
from sse_starlette import EventSourceResponse

import turnlog
from turnlog.adapters.http import ag_ui
from turnlog.adapters.http.chats import Chats, Own, Place
from turnlog.adapters.http.protocol import Encoder, Resumed, events_of
from turnlog.adapters.http.refusals import Refusal
from turnlog.adapters.http.vercel import ChatRequest, VercelEncoder
from turnlog.domain.commands.drafts import first_turn_id
from turnlog.domain.dialects.fields import as_object
from turnlog.domain.values.ids import derive_id
from turnlog.domain.values.jsontext import JsonObject

Protocol = Literal["vercel", "ag-ui"]
KEEP_ALIVE_SECONDS, SLOWEST_SEND_SECONDS = 10, 60
_ENDING_SECONDS = 2  # To tell a client that its reply outlasted the drain.
_UNDER_WAY = (turnlog.TurnStatus.QUEUED, turnlog.TurnStatus.RUNNING)

router = APIRouter()


@router.post("/chat")
async def chat(chats: Own, request: ChatRequest) -> Response:
    """Send, regenerate, edit or answer, as `useChat` does, and stream the reply."""
    last, session_id = request.messages[-1], await chats.selected_unless_new(request.id)
    is_regenerate = request.trigger == "regenerate-message"
    if last.role == "assistant" and not is_regenerate:
        place, after = await _answer(chats, session_id, last.id, last.approvals(), last.results())
        return _stream(chats, place, VercelEncoder(place.turn_id), after)
    if last.role != "user":
        raise Refusal(400, "invalid", "The last message must be the user's.")
    message = last.as_input()
    if not (session_id and (is_regenerate or request.message_id == last.id)):
        place = await chats.send(request.id, session_id, last.id, message)
    elif (turn := await chats.turn_of(session_id, last.id)) is None:
        if await chats.first_sent(request.id, last.id):
            raise turnlog.Conflict("This message is in another version.")
        place = await chats.send(request.id, session_id, last.id, message)
    elif is_regenerate:
        is_running = turn.status in _UNDER_WAY and (turn.id != last.id or turn.start is None)
        place = (
            Place(session_id, turn.id) if is_running else await chats.retry(session_id, turn, None)
        )
    elif await chats.input_of(turn) == message:
        place = Place(session_id, turn.id)
    else:
        place = await chats.retry(session_id, turn, message)
    return _stream(chats, place, VercelEncoder(place.turn_id))


@router.post("/ag-ui")
async def run(chats: Own, request: RunAgentInput) -> Response:
    """Run as AG-UI's `HttpAgent` asks. The same last message under a new `runId` regenerates."""
    chat_id, after = request.thread_id, Resumed()
    session_id = await chats.selected_unless_new(chat_id)
    asked = [(n, m) for n, m in enumerate(request.messages) if isinstance(m, UserMessage)]
    if not asked:
        raise Refusal(400, "invalid", "There is no message from the user.")
    at, last = asked[-1]
    if request.resume or isinstance(request.messages[-1], ToolMessage):
        approvals = {
            each.interrupt_id: each.status == "resolved"
            and as_object(each.payload).get("approved") is True
            for each in request.resume or ()
        }
        tools = (m.model_dump() for m in request.messages[at:] if isinstance(m, ToolMessage))
        results = {each["tool_call_id"]: each["content"] for each in tools}
        place, after = await _answer(chats, session_id, last.id, approvals, results)
    else:
        place = await _run(chats, request, session_id, last.id, ag_ui.as_input(last))
    return _stream(chats, place, ag_ui.AgUiEncoder(place.turn_id, chat_id, request.run_id), after)


@router.get("/chat/{id}/stream", responses={204: {"description": "Nothing runs."}})
async def resume(
    chats: Own,
    id: str,
    protocol: Protocol = "vercel",
    last_event_id: Annotated[str | None, Header()] = None,
) -> Response:
    """Follow the reply that is being written, from its start or after `Last-Event-ID`."""
    after = Resumed.named_by(last_event_id) if last_event_id else Resumed()
    if (session_id := await chats.selected_unless_new(id)) is None:
        return Response(status_code=204)
    if not (turn_id := after.turn_id):
        session = await chats.read.session(session_id)
        coming = (
            [session.active_turn_id] if session.active_turn_id else await chats.queued(session_id)
        )
        if not coming or session.state is turnlog.SessionState.WAITING:
            return Response(status_code=204)
        turn_id = coming[0]
    await chats.read.turn(session_id, turn_id)
    encoder = (
        VercelEncoder(turn_id) if protocol == "vercel" else ag_ui.AgUiEncoder(turn_id, id, turn_id)
    )
    return _stream(chats, Place(session_id, turn_id), encoder, after)


@router.post("/chat/{id}/stop", status_code=204)
async def stop(chats: Own, id: str) -> None:
    """Stop the reply that is being written. What it has said is kept, and queued messages go on."""
    await chats.stop(await chats.selected(id), queued_too=False)


async def _run(
    chats: Chats,
    request: RunAgentInput,
    session_id: str | None,
    message_id: str,
    message: JsonObject,
) -> Place:
    """A run's id is kept as its turn's message id, or names the version that it made."""
    run_id, version_id = (
        derive_id(kind, request.thread_id, request.run_id, message_id)
        for kind in ("run", "version")
    )
    if not (session_id and (turn := await chats.turn_of(session_id, message_id))):
        return await chats.send(request.thread_id, session_id, message_id, message, run_id)
    first = Place(session_id, turn.id)
    if turn.start is not None:
        [original, *_] = await chats.read.alternatives(session_id, turn.id)
        first = Place(original.session_id, original.turn_id)
    if turn.start is None or (await chats.read.turn(*first)).message_id == run_id:
        return first
    with suppress(turnlog.NotFound):
        return Place((await chats.read.session(version_id)).id, first_turn_id(version_id))
    edit = await _edit(chats, session_id, turn, message)
    return await chats.retry(session_id, turn, edit, version_id)


async def _edit(
    chats: Chats, session_id: str, turn: turnlog.Turn, message: JsonObject
) -> JsonObject | None:
    """None for a regenerate, whose input comes from the log.

    Only other text marks an edit. Where an input was redacted, that may be the text that went,
    from a client that has not heard of it.
    """
    versions = await chats.read.alternatives(session_id, turn.id)
    inputs = {
        each.turn_id: await chats.entry_of(each.session_id, each.turn_id) for each in versions
    }
    if inputs[turn.id].redacted or inputs[turn.id].message == message:
        return None
    if any(each.redacted for each in inputs.values()):
        if not any(each.message == message for each in inputs.values()):
            raise turnlog.Conflict("A version of this message was removed. Send a new message.")
    return message


async def _answer(
    chats: Chats,
    session_id: str | None,
    message_id: str,
    decisions: Mapping[str, bool],
    outputs: Mapping[str, Any],
) -> tuple[Place, Resumed]:
    """Take only what answers a pause, and stream from there: the client has the rest."""
    if not (session_id and (turn := await chats.turn_of(session_id, message_id))):
        raise turnlog.NotFound("There is no such turn.")
    pauses = await chats.pauses(turn)
    for number, pause in reversed(list(enumerate(pauses, 1))):
        mark = f"{number}:"
        approvals = {
            id.removeprefix(mark): yes for id, yes in decisions.items() if id.startswith(mark)
        }
        results = {id: output for id, output in outputs.items() if id in pause.client_calls}
        if approvals or results:
            answer: dict[str, Any] = {"approvals": approvals, "results": results}
            await chats.runner.answer(
                session_id, turn.id, pause=number, owner=chats.owner, **answer
            )
            entries = await chats.read.entries(session_id, turn_id=turn.id)
            before = [entry.id for entry in entries[1:] if entry.id < pause.position]
            return Place(session_id, turn.id), Resumed(max(before, default=0))
    raise Refusal(409, "conflict", "This reply is not waiting for that answer.")


def _stream(chats: Chats, place: Place, encoder: Encoder, after: Resumed | None = None) -> Response:
    """When the server is told to end, the runner drains, and the stream stays open for that."""
    return event_source(
        events_of(chats, place, encoder, after or Resumed()),
        encoder.headers,
        shutdown_event=chats.runner._closing,
        shutdown_grace_period=chats.runner._options.drain + _ENDING_SECONDS,
    )


def event_source(events: Any, headers: Mapping[str, str], **options: Any) -> Response:
    """A client that stops reading is dropped, and can resume."""
    return EventSourceResponse(
        events,
        headers={"cache-control": "no-cache, no-store, no-transform", **headers},
        ping=KEEP_ALIVE_SECONDS,
        sep="\n",
        send_timeout=SLOWEST_SEND_SECONDS,
        **options,
    )
