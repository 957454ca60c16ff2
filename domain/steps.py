"""Cut a stretch of transcript into steps, and repair each so that its provider accepts it.

A step is what a context keeps or drops whole: a message, or a reply with the results of its calls.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from turnlog.domain.dialects import Answer, CallKind, Dialect, Role, dialect_of, is_plain
from turnlog.domain.jsontext import JsonObject
from turnlog.domain.pairing import PairedCall, Pairing

_LOOK_BACK = 1000  # How many messages back a stretch is extended to find a result's call.
_ANSWERED_NEXT = (CallKind.TOOL, CallKind.APPROVAL)


@dataclass(slots=True, eq=False)
class Step:
    messages: list[JsonObject]
    indexes: list[int]  # Where in the transcript its messages came from.
    needs: list["Step"]  # Earlier steps with calls whose late results are in this one.
    certain: bool = True  # If not, reading further back could change it.


class _Read(NamedTuple):
    index: int
    message: JsonObject
    dialect: Dialect
    role: Role


@dataclass(slots=True)
class _Exchange:
    """One reply or other message, and the results that follow it."""

    number: int
    joins: int  # The earliest exchange that must be in the same step.
    certain: bool
    said: list[_Read] = field(default_factory=list)
    results: list[_Read] = field(default_factory=list)
    calls: list[tuple[PairedCall, int]] = field(default_factory=list)  # With a place in `said`.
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
    for index, message in enumerate(messages, start):
        dialect = dialect_of(message)
        if dialect.is_sent(message):
            cutter.add(_Read(index, message, dialect, dialect.role(message)))
    return _steps(cutter.exchanges, running_from)


class _Cutter:
    def __init__(self, start: int, complete: bool) -> None:
        self.exchanges: list[_Exchange] = []
        self._pairing = Pairing()
        self._complete = self._certain = complete
        self._search_until = start if complete else start + _LOOK_BACK
        self._previous: _Read | None = None
        self._plain_input = False

    def add(self, read: _Read) -> None:
        read = self._in_dialect(read)
        follows = self._previous is not None and _may_continue(self._previous, read)
        if self._previous is not None and not follows:
            self._certain = True
        self._previous = read
        if read.role is Role.TOOL:
            self._add_results(read)
        else:
            self._add_said(read, follows)

    def _in_dialect(self, read: _Read) -> _Read:
        """A reply that was cut off is stored as plain text, which some dialects cannot send."""
        if read.role is Role.USER:
            self._plain_input = is_plain(read.message)
        elif self._previous and not self._plain_input and is_plain(read.message):
            previous = self._previous
            if reply := previous.dialect.text_reply(read.message["content"], previous.message):
                return read._replace(message=reply, dialect=previous.dialect)
        return read

    def _add_said(self, read: _Read, follows: bool) -> None:
        earlier, orphans = [], []
        for answer in read.dialect.answers(read.message):  # Of tools that the provider ran.
            if paired := self._pair(read, answer):
                earlier.append(paired.reply)
            elif answer.id:
                orphans.append(answer.block)
        if caller_id := read.dialect.caller(read.message):
            if caller := self._pairing.nearest(caller_id):
                earlier.append(caller.reply)
            else:
                self._missed(read)
        message = read.dialect.without(read.message, orphans)
        if message is None:
            return
        calls = read.dialect.calls(message)
        continues = follows and self.exchanges and _takes(self.exchanges[-1], read)
        exchange = self.exchanges[-1] if continues else self._begin()
        exchange.joins = min([exchange.joins, *earlier])
        for call in calls:
            exchange.calls.append((self._pairing.add(call, exchange.number), len(exchange.said)))
        exchange.said.append(read._replace(message=message) if orphans else read)

    def _add_results(self, read: _Read) -> None:
        """Move each awaited result up to its call. The rest of the message stays where it is."""
        last = self.exchanges[-1] if self.exchanges else None
        here = last if last and last.awaited() else None
        answers = read.dialect.answers(read.message)
        moved: dict[int, list[JsonObject]] = {}
        gone, late, unpaired = [], [], not answers
        for answer in answers:
            paired = self._pair(read, answer)
            if paired is None:
                if answer.id or read.dialect.pairs_by_name:
                    gone.append(answer.block)
                else:
                    unpaired = True
            elif paired.results > 1 or paired.call.kind not in _ANSWERED_NEXT:
                late.append(paired)
            elif here is None or paired.reply != here.number:
                moved.setdefault(paired.reply, []).append(answer.block)
                gone.append(answer.block)
        for number, blocks in moved.items():
            self.exchanges[number].results.append(_only(read, blocks))
        if rest := read.dialect.without(read.message, gone):
            # What is not understood may belong with what came before it, so it stays with that.
            here = here or self._begin(joined=unpaired)
            here.results.append(read._replace(message=rest))
            for paired in late:
                if paired.call.kind is CallKind.SERVER:
                    here.joins = min(here.joins, paired.reply)
                else:
                    here.needs.append(paired.reply)

    def _pair(self, read: _Read, answer: Answer) -> PairedCall | None:
        paired = self._pairing.answer(answer, len(self.exchanges) - 1)
        if paired is None and (answer.kind is CallKind.SERVER or read.dialect.allows_late_results):
            if not (answer.id and self._pairing.nearest(answer.id)):
                self._missed(read)
        return paired

    def _missed(self, read: _Read) -> None:
        """A call that is not in this stretch may be in a longer one."""
        if read.index < self._search_until:
            self._certain = False
            if self.exchanges:
                self.exchanges[-1].certain = False

    def _begin(self, *, joined: bool = False) -> _Exchange:
        number = len(self.exchanges)
        certain = self._certain and (self._complete or number > 0 or not joined)
        self.exchanges.append(_Exchange(number, max(number - joined, 0), certain))
        return self.exchanges[-1]


def _may_continue(previous: _Read, read: _Read) -> bool:
    """Whether two neighbouring messages can be items of one reply."""
    in_reply = (Role.ASSISTANT, Role.OTHER)
    if previous.role not in in_reply or read.role not in in_reply:
        return False
    return previous.dialect.is_item(previous.message) or read.dialect.is_item(read.message)


def _takes(exchange: _Exchange, read: _Read) -> bool:
    """Whether an item continues a reply: after reasoning, or while calls wait for results."""
    if exchange.results or not exchange.said or exchange.said[-1].role in (Role.USER, Role.SYSTEM):
        return False
    ids = {call.id for call in read.dialect.calls(read.message) if call.id}
    if ids and any(paired.call.id in ids for paired, _ in exchange.calls):
        return False
    last = exchange.said[-1]
    if exchange.awaited():
        caller = exchange.said[exchange.calls[-1][1]]
        return caller.dialect.is_item(caller.message)
    if last.dialect.is_reasoning(last.message):
        return True
    reasoned = any(said.dialect.is_reasoning(said.message) for said in exchange.said)
    starts_anew = "role" in last.message and read.dialect.is_reasoning(read.message)
    return reasoned and not starts_anew


def _only(read: _Read, blocks: list[JsonObject]) -> _Read:
    if blocks[0] is read.message:
        return read
    return read._replace(message=read.dialect.with_content(read.message, blocks))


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
        reads = [read for exchange in group for read in (*exchange.said, *exchange.results)]
        needs = [steps[n] for exchange in group for n in exchange.needs if n < group[0].number]
        certain = all(exchange.certain for exchange in group)
        messages = _repaired(group, running_from, is_last=group is groups[-1])
        found.append(Step(messages, [read.index for read in reads], needs, certain))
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
        running = running_from is not None and newest[-1].index >= running_from
        said: list[JsonObject | None] = [read.message for read in exchange.said]
        results = list(exchange.results)
        for paired, place in () if running else exchange.calls:
            if not paired.awaited:
                continue
            read = exchange.said[place]
            result = read.dialect.unknown_result(read.message, paired.call)
            if result is None:
                said[place] = read.dialect.without_call(said[place] or {}, paired.call)
            elif paired.call.kind is CallKind.SERVER:
                from_provider.append(result)
            else:
                results.append(read._replace(message=result))
        messages += _without_idle_reasoning(exchange.said, said, still_writing=running and at_end)
        messages += _gathered(results)
    return messages + from_provider


def _without_idle_reasoning(
    reads: list[_Read], said: list[JsonObject | None], *, still_writing: bool
) -> list[JsonObject]:
    """The items of a reply, less any reasoning that now leads to nothing."""
    kept, leads_on = [], still_writing
    after_reasoning = False
    for read, message in zip(reversed(reads), reversed(said), strict=True):
        if message is None:
            leads_on = leads_on and not after_reasoning
        elif not read.dialect.is_reasoning(read.message):
            kept.append(message)
            leads_on, after_reasoning = True, False
        elif leads_on or read.dialect.sends_lone_reasoning:
            kept.append(message)
            after_reasoning = True
    return kept[::-1]


def _gathered(results: list[_Read]) -> list[JsonObject]:
    """Some providers want all results of a reply in the next message, ahead of any text."""
    lead = next((read for read in results if read.dialect.gathers_results), None)
    if lead is None:
        return [read.message for read in results]
    dialect = lead.dialect
    same = [read.message for read in results if read.dialect is dialect]
    answers = {id(answer.block) for message in same for answer in dialect.answers(message)}
    content = [block for message in same for block in dialect.content(message) or ()]
    content.sort(key=lambda block: id(block) not in answers)
    others = [read.message for read in results if read.dialect is not dialect]
    return [*others, dialect.with_content(lead.message, content) if content else lead.message]
