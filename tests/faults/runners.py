"""The commands that a runner sends, as methods with plain arguments."""

import json

from turnlog.adapters.api.handle import BUILDERS
from turnlog.domain.commands import assigning
from turnlog.domain.values.assignment import Assignment

_NEVER = 1e10  # The seconds for which a turn may be idle. Only `give_up` says that they are over.


class RunnerCommands:
    def __init__(self, log):
        self._log = log

    def ensure_session(self, **fields):
        return self._send(assigning.EnsureSession, **fields)

    def send_turn(self, runner, attempts, when_busy, is_closing, **admission):
        admit = BUILDERS[type(self._log).admit_turn](self._log, **admission)
        assigned = Assignment(runner=runner, attempts=attempts, idle=_NEVER)
        fields = dict(admit) | {"assigned": assigned, "queue": when_busy != "refuse"}
        return self._log._send(
            assigning.SendTurn(**fields, when_busy=when_busy, is_closing=is_closing)
        )

    def start_sent(self, **fields):
        return self._send(assigning.StartSent, **fields)

    def ask_for_answer(self, **fields):
        return self._send(assigning.AskForAnswer, **fields)

    def answer_pause(self, outputs, **fields):
        return self._send(assigning.AnswerPause, outputs=json.dumps(outputs), **fields)

    def close_declined(self, **fields):
        return self._send(assigning.CloseDeclined, **fields)

    def take_over(self, **fields):
        return self._send(assigning.TakeOver, **fields)

    def give_up(self, **fields):
        return self._send(assigning.GiveUp, **fields)

    def _send(self, kind, session_id, **fields):
        return self._log._send(kind(subject=session_id, **fields))
