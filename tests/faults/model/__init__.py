"""What the log should do, in plain Python with no database, cache or concurrency.

Each rule has the name and arguments of the log's method. It changes the state and returns the
fields that the answer must have, or raises `Refused` before it has changed anything.
"""

from tests.faults.model.copies import CopyRules
from tests.faults.model.creations import CreationRules
from tests.faults.model.inputs import InputRules
from tests.faults.model.sessions import SessionRules
from tests.faults.model.transcripts import TranscriptRules
from tests.faults.model.turns import TurnRules


class Model(SessionRules, TurnRules, TranscriptRules, CopyRules, InputRules, CreationRules):
    def apply(self, host, name, arguments, answer=None):
        self.host, self._answer = host, answer
        return getattr(self, name)(**arguments)
