"""Cut a stretch of transcript into steps, and repair each so that its provider accepts it.

A step is what a context keeps or drops whole: a message, or a reply with the results of its calls.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from turnlog.domain.context.in_effect import in_effect
from turnlog.domain.context.pairing import PairedCall, Pairing
from turnlog.domain.context.tidying import tidied, without_last_thinking
from turnlog.domain.dialects import Answer, Call, CallKind, Dialect, Role, is_plain
from turnlog.domain.values.jsontext import JsonObject

_LOOK_BACK = 1000  # How many messages back a stretch is extended to find a result's call.
_ANSWERED_NEXT = (CallKind.TOOL, CallKind.APPROVAL)


@dataclass(slots=True, eq=False)
class Step:
    messages: list[JsonObject]
    indexes: list[int]  # Where in the transcript its messages came from.
    needs: list["Step"]  # Earlier steps with calls whose late results are in this one.
    certain: bool = True  # If not, reading further back could change it.


class _Entry(NamedTuple):
    place: int  # Its index in the transcript.
    message: JsonObject
    dialect: Dialect
    role: Role

    @property
    def is_item(self) -> bool:
        return self.dialect.is_item(self.message)

    @property
    def is_reasoning(self) -> bool:
        return self.dialect.is_reasoning(self.message)


@dataclass(slots=True)
class _Exchange:
    """One reply or other message, and the results that follow it."""

    number: int
    joins: int  # The earliest exchange that must be in the same step.
    certain: bool
    said: list[_Entry] = field(default_factory=list)
    results: list[_Entry] = field(default_factory=list)
    calls: list[tuple[PairedCall, int]] = field(default_factory=list)  # With an index into `said`.
    needs: list[int] = field(default_factory=list)

    def awaited(self) -> list[PairedCall]:
        """The calls whose results must follow this reply."""
        return [c for c, _ in self.calls if c.awaited and c.call.kind in _ANSWERED_NEXT]


def steps_of(
    messages: Sequence[JsonObject],
    *,
    start: int = 0,
    running_from: int | None = None,
    complete: bool = True,
) -> list[Step]:
    """The steps of the messages from index `start` to the end of a transcript.

    From index `running_from` on, a call may still be answered. The stretch is `complete` if
    there is nothing before it to read.
    """
    cutter = _Cutter(start, complete)
    for found in tidied(in_effect(messages, start, complete)):
        cutter.add(_Entry(*found))
    return _steps(cutter.exchanges, running_from)


class _Cutter:
    def __init__(self, start: int, complete: bool) -> None:
        self.exchanges: list[_Exchange] = []
        self._pairing = Pairing()
        self._complete = self._certain = complete
        self._search_until = start if complete else start + _LOOK_BACK
        self._previous: _Entry | None = None
        self._plain_input = False

    def add(self, entry: _Entry) -> None:
        entry = self._in_dialect(entry)
        follows = self._previous is not None and _may_continue(self._previous, entry)
        if self._previous is not None and not follows:
            self._certain = True
        self._previous = entry
        if entry.role is Role.TOOL:
            self._add_results(entry)
        else:
            self._add_said(entry, follows)

    def _in_dialect(self, entry: _Entry) -> _Entry:
        """A reply that was cut off is stored as plain text, which some dialects cannot send."""
        if entry.role is Role.USER:
            self._plain_input = is_plain(entry.message)
        elif self._previous and not self._plain_input and is_plain(entry.message):
            previous = self._previous
            if reply := previous.dialect.text_reply(entry.message["content"], previous.message):
                return entry._replace(message=reply, dialect=previous.dialect)
        return entry

    def _add_said(self, entry: _Entry, follows: bool) -> None:
        earlier, orphans = [], []
        for answer in entry.dialect.answers(entry.message):  # Of tools that the provider ran.
            if paired := self._pair(entry, answer):
                earlier.append(paired.reply)
            elif answer.id:
                orphans.append(answer.block)
        if caller_id := entry.dialect.caller(entry.message):
            if caller := self._pairing.nearest(caller_id):
                earlier.append(caller.reply)
            else:
                self._missed(entry)
        message = entry.dialect.without(entry.message, orphans)
        if message is None:
            return
        calls = entry.dialect.calls(message)
        continues = follows and self.exchanges and _takes(self.exchanges[-1], entry)
        exchange = self._continued(calls) if continues else self._begin()
        exchange.joins = min([exchange.joins, *earlier])
        for call in calls:
            exchange.calls.append((self._pairing.add(call, exchange.number), len(exchange.said)))
        exchange.said.append(entry._replace(message=message) if orphans else entry)

    def _continued(self, calls: list[Call]) -> _Exchange:
        """The last exchange, unless an id comes again: then a new reply began, at its reasoning."""
        old, ids = self.exchanges[-1], {call.id for call in calls if call.id}
        repeated = [item for paired, item in old.calls if paired.call.id in ids]
        if not repeated:
            return old
        since = range(repeated[-1] + 1, len(old.said))
        cut = max((item for item in since if old.said[item].is_reasoning), default=len(old.said))
        new = self._begin()
        old.said, new.said = old.said[:cut], old.said[cut:]
        new.calls = [(paired, item - cut) for paired, item in old.calls if item >= cut]
        old.calls = [(paired, item) for paired, item in old.calls if item < cut]
        for paired, _ in new.calls:
            paired.reply = new.number
        return new

    def _add_results(self, entry: _Entry) -> None:
        """Move each awaited result up to its call. The rest of the message stays where it is."""
        last = self.exchanges[-1] if self.exchanges else None
        here = last if last and last.awaited() else None
        answers = entry.dialect.answers(entry.message)
        moved: dict[int, list[JsonObject]] = {}
        gone, late, unpaired = [], [], not answers
        for answer in answers:
            paired = self._pair(entry, answer)
            if paired is None:
                if answer.id or entry.dialect.pairs_by_name:
                    gone.append(answer.block)
                else:
                    unpaired = True
            elif paired.results > 1 or paired.call.kind not in _ANSWERED_NEXT:
                late.append(paired)
            elif here is None or paired.reply != here.number:
                moved.setdefault(paired.reply, []).append(answer.block)
                gone.append(answer.block)
        for number, blocks in moved.items():
            self.exchanges[number].results.append(_only(entry, blocks))
        if rest := entry.dialect.without(entry.message, gone):
            # What is not understood may belong with what came before it, so it stays with that.
            after_input = last and last.said and last.said[0].role in (Role.USER, Role.SYSTEM)
            if here is None or (unpaired and len(answers) <= 1):
                here = self._begin(joined=unpaired and not after_input)
            here.results.append(entry._replace(message=rest))
            for paired in late:
                if paired.call.kind is CallKind.SERVER:
                    here.joins = min(here.joins, paired.reply)
                else:
                    here.needs.append(paired.reply)

    def _pair(self, entry: _Entry, answer: Answer) -> PairedCall | None:
        paired = self._pairing.answer(answer, len(self.exchanges) - 1)
        if paired is None and not answer.id and answer.name:
            self._missed(entry)
        elif paired is None and answer.id and not self._pairing.nearest(answer.id):
            if answer.kind is CallKind.SERVER or entry.dialect.allows_late_results:
                self._missed(entry)
        return paired

    def _missed(self, entry: _Entry) -> None:
        """A call that is not in this stretch may be in a longer one."""
        if entry.place < self._search_until:
            self._certain = False
            if self.exchanges:
                self.exchanges[-1].certain = False

    def _begin(self, *, joined: bool = False) -> _Exchange:
        number = len(self.exchanges)
        certain = self._certain and (self._complete or number > 0 or not joined)
        self.exchanges.append(_Exchange(number, max(number - joined, 0), certain))
        return self.exchanges[-1]


def _may_continue(previous: _Entry, entry: _Entry) -> bool:
    """Whether two neighbouring messages can be items of one reply."""
    in_reply = (Role.ASSISTANT, Role.OTHER)
    if previous.role not in in_reply or entry.role not in in_reply:
        return False
    return previous.is_item or entry.is_item


def _takes(exchange: _Exchange, entry: _Entry) -> bool:
    """Whether an item continues a reply: after reasoning, or while calls wait for results."""
    if exchange.results or not exchange.said or exchange.said[-1].role in (Role.USER, Role.SYSTEM):
        return False
    last = exchange.said[-1]
    if exchange.awaited():
        return exchange.said[exchange.calls[-1][1]].is_item
    if last.is_reasoning:
        return True
    reasoned = any(said.is_reasoning for said in exchange.said)
    starts_anew = "role" in last.message and entry.is_reasoning
    return reasoned and not starts_anew


def _only(entry: _Entry, blocks: list[JsonObject]) -> _Entry:
    if blocks[0] is entry.message:
        return entry
    return entry._replace(message=entry.dialect.with_content(entry.message, blocks))


def _steps(exchanges: list[_Exchange], running_from: int | None) -> list[Step]:
    groups: list[list[_Exchange]] = []
    for exchange in exchanges:
        group = [exchange]
        while group[0].number > exchange.joins:
            earlier = groups.pop()
            earlier += group
            group = earlier
        groups.append(group)
    steps: dict[int, Step] = {}
    found = []
    for group in groups:
        entries = [entry for exchange in group for entry in (*exchange.said, *exchange.results)]
        needs = [steps[n] for exchange in group for n in exchange.needs if n < group[0].number]
        certain = all(exchange.certain for exchange in group)
        messages = _repaired(group, running_from, is_last=group is groups[-1])
        found.append(Step(messages, [entry.place for entry in entries], needs, certain))
        for exchange in group:
            steps[exchange.number] = found[-1]
    return found


def _repaired(
    group: list[_Exchange], running_from: int | None, *, is_last: bool
) -> list[JsonObject]:
    """A step's messages, with each call of an ended turn answered or left out."""
    messages: list[JsonObject] = []
    from_provider: list[JsonObject] = []
    for exchange in group:
        at_end = is_last and exchange is group[-1]
        # A turn may begin by answering the reply that ended the one before.
        newest = (exchange.results if at_end else []) or exchange.said or exchange.results
        running = running_from is not None and newest[-1].place >= running_from
        said: list[JsonObject | None] = [entry.message for entry in exchange.said]
        results = list(exchange.results)
        for paired, item in () if running else exchange.calls:
            if not paired.awaited:
                continue
            entry = exchange.said[item]
            decisions = [each.message for each in exchange.results]
            result = entry.dialect.denied_result(entry.message, paired.call, decisions)
            result = result or entry.dialect.unknown_result(entry.message, paired.call)
            if result is None:
                rest = entry.dialect.without_call(said[item] or {}, paired.call)
                rest = rest and without_last_thinking(rest)
                said[item] = rest if rest and entry.dialect.is_sent(rest) else None
            elif paired.call.kind is CallKind.SERVER:
                from_provider.append(result)
            else:
                results.append(entry._replace(message=result))
        messages += _without_idle_reasoning(exchange.said, said, still_writing=running and at_end)
        messages += _gathered(results, [paired.call.name for paired, _ in exchange.calls])
    return messages + from_provider


def _without_idle_reasoning(
    entries: list[_Entry], said: list[JsonObject | None], *, still_writing: bool
) -> list[JsonObject]:
    """The items of a reply, less any reasoning that now leads to nothing."""
    kept, leads_on = [], still_writing
    after_reasoning = False
    for entry, message in zip(reversed(entries), reversed(said), strict=True):
        if message is None:
            leads_on = leads_on and not after_reasoning
        elif not entry.is_reasoning:
            kept.append(message)
            leads_on, after_reasoning = True, False
        elif leads_on or entry.dialect.sends_lone_reasoning:
            kept.append(message)
            after_reasoning = True
    return kept[::-1]


def _gathered(results: list[_Entry], tools: list[str]) -> list[JsonObject]:
    """Some providers want all results of a reply in the next message, ahead of any text."""
    lead = next((entry for entry in results if entry.dialect.gathers_results), None)
    if lead is None:
        return [entry.message for entry in results]
    dialect = lead.dialect
    same = [entry.message for entry in results if entry.dialect is dialect]
    answers = [answer for message in same for answer in dialect.answers(message)]
    if dialect.pairs_by_name and len(same) > 1:
        answers = _in_order_of(tools, answers)
    order = {id(answer.block): number for number, answer in enumerate(answers)}
    content = [block for message in same for block in dialect.content(message) or ()]
    content.sort(key=lambda block: order.get(id(block), len(order)))
    others = [entry.message for entry in results if entry.dialect is not dialect]
    return [*others, dialect.with_content(lead.message, content) if content else lead.message]


def _in_order_of(tools: list[str], answers: list[Answer]) -> list[Answer]:
    """Results that may have no ids are put in the order of their calls."""
    ordered, rest = [], list(answers)
    for tool in tools:
        if tool in (names := [answer.name for answer in rest]):
            ordered.append(rest.pop(names.index(tool)))
    return ordered + rest
