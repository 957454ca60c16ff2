"""Holds what the readers say against the model."""

from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import pairwise

from tests.faults.calls import Mismatch, require, require_fields
from tests.faults.model.inputs import needs_review
from tests.faults.model.transcripts import context_of
from turnlog import Abandoned, Deleted

EPOCH = datetime.fromtimestamp(0, UTC)


def microseconds(time):
    return (time - EPOCH) // timedelta(microseconds=1)


def compare_session(read, model, session):
    id = session.id.value
    if session.gone:
        return _compare_tombstone(read, session)
    pads = {pad.agent: pad.thoughts for pad in read.scratchpads(id)}
    require(f"{id}'s scratchpads", pads, session.pads)
    if session.state != "bound":
        require(f"{id}'s transcript", read.transcript(id), session.messages)
        compare_entries(read, model, session)
        compare_values(read, session)
        _compare_requests(read, model, session)
        _compare_context(read, session)
        _compare_turns(read, session)
        _compare_details(read, session)
        _compare_input(read, model, session)
    return None


def compare_entries(read, model, session):
    """Gives the entries' ids, which the model knows from then on."""
    found = read.entries(session.id.value)
    require(
        f"{session.id}'s entries",
        [(e.message, e.notes, e.partial, e.redacted) for e in found],
        [(e.message, e.body.notes, e.partial, e.body.redacted) for e in session.entries],
    )
    for entry, expected in zip(found, session.entries, strict=True):
        if model.bodies.setdefault(entry.id, expected.body) is not expected.body:
            raise Mismatch(f"The entry id {entry.id} is used twice")
    return [entry.id for entry in found]


def compare_values(read, session):
    found = {each.name: (each.value, each.version) for each in read.state(session.id.value)}
    require(f"{session.id}'s state", found, session.values)


def compare_everything(read, model):
    found = read.sessions()
    stored = [s for s in model.live() if s.state == "stored"]
    listed = sorted(info.id for info in found if info.state != "draft")
    require("The list of sessions", listed, sorted(s.id.value for s in stored))
    for session in model.live():
        compare_session(read, model, session)
    rows = read.catalog(limit=1000, archived=None).items
    families = {s.family[0] for s in stored if not s.parent and not s.family[0].unkept}
    shown = {r.family_id: (r.id, r.versions, r.tags, microseconds(r.updated_at)) for r in rows}
    require(
        "The catalog's families",
        sorted(r.family_id for r in rows),
        sorted(f.id.value for f in families),
    )
    for f in families:
        versions = sum(s.state == "stored" for s in f.family)
        expected = f.shown.id.value, versions, f.tags, f.active_at
        require(f"The catalog's row of {f.id}", shown[f.id.value], expected)
    tagged = [row.family_id for row in read.catalog(limit=1000, archived=None, tag="a").items]
    require("The catalog by tag", tagged, [row.family_id for row in rows if "a" in row.tags])
    used = {(u.owner, (u.day - EPOCH.date()).days): u.totals["tokens"] for u in read.usage()}
    require("The usage", used, dict(model.usage))
    usable = [d for d, w in model.workspaces.items() if not (w.merged_into or w.removed)]
    require("The workspaces", sorted(read.workspaces()), sorted(usable))
    table = Counter((row.kind.value, row.session_id) for row in read.recovery())
    due = Counter(_needing_recovery(read, model))
    require("What is only in one recovery table", table - due, due - table)


def compare_creation(found, model):
    creation = model.creations[found.id]
    expected = {field: getattr(creation, field) for field in ("session_id", "phase", "failure")}
    expected |= {} if model.is_erased(creation) else {"settings": creation.settings}
    require_fields(found.id, found, expected | {"workspace": creation.workspace.survivor.directory})


def compare_the_past(read, moments):
    for position, session, entries in moments:
        if not session.purged:
            found = read.at(position).transcript(session.id.value)
            require(
                f"{session.id}'s transcript at position {position}",
                found,
                [e.message for e in entries],
            )


def audit(read):
    verification = read.verify()
    require("The problem that verify found", verification.problem, None)
    events = read.events(limit=verification.events + 1)
    require("The positions", [e.position for e in events], list(range(1, read.position() + 1)))
    if any(later.time < earlier.time for earlier, later in pairwise(events)):
        raise Mismatch("The log's time ran backwards")
    return events


def _compare_tombstone(read, session):
    try:
        found = read.transcript(session.id.value)
    except Deleted as error:
        found = type(error)
    require(
        f"{session.id}, which is gone,",
        found,
        Abandoned if session.state == "abandoned" else Deleted,
    )


def _compare_context(read, session):
    context = read.context(session.id.value)
    spoken = [[m for m in each if m["role"] != "tool"] for each in (context, context_of(session))]
    require(f"{session.id}'s context", spoken[0], [_sendable(message) for message in spoken[1]])


def _sendable(message):
    text = message["content"]
    return message | {"content": text and text.replace("\ud800", "\ufffd")}


def _compare_turns(read, session):
    found = [
        (t.id, t.status.value, t.usage, t.reason, t.pauses, t.start)
        for t in read.turns(session.id.value)
    ]
    started = [(e.turn, n) for n, e in enumerate(session.entries) if e.opens]
    unstarted = [(t, None) for t in session.admitted if not (t.host or t.inferred)]
    expected = [
        (t.id, t.status, t.total_usage, t.reason, t.pauses, start)
        for t, start in (*started, *unstarted)
    ]
    found.sort(key=lambda turn: turn[-1] is None)
    require(f"{session.id}'s turns", found[: len(started)], expected[: len(started)])
    waiting = [{str(turn[:2]) for turn in each[len(started) :]} for each in (found, expected)]
    require(f"{session.id}'s turns that never started", *waiting)


def _compare_details(read, session):
    expected = {
        "tags": session.original.tags,
        "owner": session.owner,
        "workspace": session.workspace and session.workspace.survivor.directory,
        "archived": session.root.family[0].archived,
        "root_id": session.root.id,
        "index": session.family.index(session) + 1,
        "active_turn_id": session.active and session.active.id,
        "revision": session.revision,
    }
    require_fields(session.id, found := read.session(session.id.value), expected)
    if found.title not in session.titled.titles:
        require(f"{session.id}'s title", found.title, session.titled.titles)


def _compare_requests(read, model, session):
    """A message that was redacted since must be gone from them, unless it was stored twice."""
    found = read.requests(session.id.value)
    kept = [*(body.message for body in session.included), *session.may_quote]
    require(f"{session.id}'s number of requests", len(found), len(session.requests))
    for request, expected in zip(found, session.requests, strict=True):
        what = f"{session.id}'s request at {request.position}"
        require(f"The turn of {what}", request.turn_id, expected.turn and expected.turn.id)
        require(f"The settings of {what}", request.settings, expected.settings)
        for message, sent in zip(request.messages, expected.messages, strict=True):
            if sent not in model.redacted[expected.redactions :]:
                require(f"A message of {what}", message, sent)
            elif (
                message == sent
                and sent not in kept
                and sent not in model.redacted[: expected.redactions]
            ):
                raise Mismatch(f"{what} still has {sent}, which was redacted")


def _compare_input(read, model, session):
    found, unsent = read.input(session.id.value), session.unsent
    expected = {"content": unsent.content, "revision": unsent.revision}
    require_fields(
        f"{session.id}'s input", found, expected | {"needs_review": needs_review(unsent)}
    )
    copies = [(copy.id, copy.revision, copy.content) for copy in found.conflicts]
    in_order = [
        sorted(each, key=lambda copy: repr(copy[1:])) for each in (copies, unsent.conflicts)
    ]
    require(f"{session.id}'s conflict copies", *in_order)
    sent, due = found.submission, unsent.pending
    require(
        f"{session.id}'s submission",
        sent and (sent.id, sent.content, sent.status == "pending"),
        due and (due.id, due.content, due.host in model.alive),
    )


def _needing_recovery(read, model):
    for session in model.live():
        pending = session.unsent.pending
        attended = None if model.is_unattended(session.active) else session.active
        counts = {
            "orphaned_turn": model.is_unattended(session.active),
            "unknown_tool_call": sum(
                not attended or c.turn is not attended for c in session.open_calls.values()
            ),
            "stalled_queue": bool(session.queue and not session.active),
            "draft_copy": session.state == "draft" and not session.retained,
            "recovery_branch": session.unkept,
            "unknown_submission": bool(pending and pending.host not in model.alive),
            "input_conflict": len(session.unsent.conflicts),
        }
        yield from ((kind, session.id.value) for kind, n in counts.items() for _ in range(n))
    for operation_id, creation in model.creations.items():
        compare_creation(read.creation(operation_id), model)
        if creation.phase == "failed" and not creation.dismissed:
            yield "failed_creation", creation.session_id.value
        if creation.phase in ("reserved", "starting") and creation.host not in model.alive:
            yield "unfinished_creation", creation.session_id.value
