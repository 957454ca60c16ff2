"""The names under which a thread's session keeps its state.

State is read in order of name. So a checkpoint's name has its id in a reversed alphabet, which
puts the latest first, and the names of its writes begin with its own. One read finds them all.
"""

from hashlib import sha256
from urllib.parse import quote

from turnlog.adapters.frameworks._names import fit

THREAD = "langgraph/thread"
SHARED = "langgraph/value/"
CHECKPOINTS = "langgraph/checkpoint/"
END = "~"  # It sorts after every character of the reversed alphabet.

_REVERSED = {code: ord("!") + ord("}") - code for code in range(ord("!"), ord("}") + 1)}


def session(thread_id: str) -> str:
    return fit(thread_id, 240)


def namespace(checkpoint_ns: str) -> str:
    return f"{CHECKPOINTS}{checkpoint_ns and _digest(checkpoint_ns)}/"


def checkpoint(checkpoint_ns: str, checkpoint_id: str) -> str:
    plain = quote(checkpoint_id, errors="surrogatepass").replace(END, "%7E")
    return namespace(checkpoint_ns) + plain.translate(_REVERSED) + END


def writes(checkpoint_ns: str, checkpoint_id: str, task_id: str, indexes: list[int]) -> str:
    return checkpoint(checkpoint_ns, checkpoint_id) + _digest(task_id, indexes)


def transcript(checkpoint_ns: str, transcript_id: str) -> str:
    return f"langgraph/transcript/{_digest(checkpoint_ns, transcript_id)}"


def _digest(*parts: object) -> str:
    return sha256(ascii(parts).encode()).hexdigest()[:20]
