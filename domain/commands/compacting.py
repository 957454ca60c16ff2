"""Recording a summary that stands in for the start of a transcript."""

from turnlog.domain.aggregates.session_events import TranscriptCompacted
from turnlog.domain.commands.copying import ended_span
from turnlog.domain.commands.turn_rules import is_same
from turnlog.domain.deciding.decision import Command, Decision, Result
from turnlog.domain.deciding.index import Span
from turnlog.domain.deciding.keys import Effect
from turnlog.domain.errors import Conflict, InvalidInput
from turnlog.domain.values.baselines import Baseline
from turnlog.domain.values.messages import Message


class Compact(Command[Result]):
    emits = (TranscriptCompacted,)

    summary: str
    turn_id: str
    baseline: Baseline | None = None

    def effects(self) -> list[Effect]:
        return [Effect(TranscriptCompacted, {"turn_id": self.turn_id}, self.summary)]

    def decide(self, d: Decision) -> Result:
        session = d.writable(self.subject)
        message = Message.stored(self.summary)
        if message.calls or message.answers:
            raise InvalidInput("summary_message must be neither a tool call nor a tool result.")
        existing = d.index.summary(session.id, self.turn_id)
        if existing and is_same(d, existing.position, self.summary):
            return Result(created=False)
        covers = self._covers(d, ended_span(d, session, self.turn_id))
        if existing and existing.covers == covers:
            raise Conflict(
                f"There is another summary through turn {self.turn_id!r}. "
                "Keep it, or summarise through a later turn."
            )
        d.emit(
            session,
            TranscriptCompacted,
            turn_id=self.turn_id,
            covers=covers,
            in_turn=session.active is not None,
            body=self.summary,
        )
        return Result(created=True)

    def _covers(self, d: Decision, span: Span) -> int:
        """How many messages were summarised, provided that none of them has changed since."""
        read, lowest_cut_of = self.baseline, d.index.lowest_cut_of(self.subject, self.turn_id)
        if read is None or read.revision is None:
            changed, covers = lowest_cut_of > 0, span.end
        else:
            cut = d.index.lowest_cut_since(self.subject, read.revision)
            covers = min(span.end, read.length)
            changed = cut is not None and cut < min(max(span.end, lowest_cut_of), read.length)
            changed = changed or self._parts_a_call(d, covers, span.end)
        if changed or covers <= span.start:
            raise Conflict(
                f"The transcript through turn {self.turn_id!r} has changed. Read the baseline "
                "and then the transcript, summarise again, and pass that baseline."
            )
        return covers

    def _parts_a_call(self, d: Decision, covers: int, end: int) -> bool:
        """Whether a result came meanwhile, which without its call would leave the context."""
        if covers == end:
            return False
        since = [Message.stored(text.json) for text in d.index.messages(self.subject, covers, end)]
        calls = {call_id for message in since for call_id in message.calls}
        return any(not calls.issuperset(message.answers) for message in since)
