"""Seeded damage to JSON values and to bytes. TURNLOG_FUZZ_EXAMPLES asks for more of it."""

import copy
import os
import random
from contextlib import contextmanager

ODD_VALUES = [
    *(None, True, False, 0, 1, -1, 2**31, 2**62, 2**63, -(2**63), 10**30, 0.5, 1e308, float("nan")),
    *("", " ", "\0", "\n", "\ud800", "é😀", "x" * 300, "0", "²", "{", "9999-12-31T23:59:59-23:00"),
    *([], {}, [None], [[]], [{}], {"": None}, {"role": "user"}, {"type": []}, ["a", 1]),
]
ODD_BYTES = [b"\0", b"\n", b"\r", b'"', b"\\", b"{", b"]", b",", b"\xff", b"\\ud800", b"NaN", b"-"]


def examples(usual):
    return max(usual, int(os.environ.get("TURNLOG_FUZZ_EXAMPLES", 0)))


@contextmanager
def seeded(seed):
    """A source of chance. A failure names the seed that repeats it."""
    try:
        yield random.Random(seed)
    except BaseException as failure:
        failure.add_note(f"The seed was {seed}.")
        raise


def spoil_value(chance, value):
    """A copy of a list or an object, with a few parts replaced, dropped, doubled or moved."""
    value = copy.deepcopy(value)
    for _ in range(chance.choice([1, 1, 2, 4])):
        if not (places := list(_places(value))):
            break
        (holder, key), (other, other_key) = chance.choice(places), chance.choice(places)
        namesakes = [each[key] for each, name in places if name == key]
        match chance.randrange(7):
            case 0:
                del holder[key]
            case 1 if isinstance(holder, list):
                holder.insert(chance.randint(0, len(holder)), copy.deepcopy(holder[key]))
            case 2:
                holder[key] = copy.deepcopy(other[other_key])
            case 3:
                holder[key] = copy.deepcopy(chance.choice(namesakes))
            case _:
                holder[key] = copy.deepcopy(chance.choice(ODD_VALUES))
    return value


def spoil_bytes(chance, data):
    data = bytearray(data)
    for _ in range(chance.choice([1, 1, 2, 8])):
        at = chance.randint(0, len(data))
        stretch = slice(at, at + chance.choice([1, 2, 10, 200]))
        match chance.randrange(8):
            case 0:
                del data[at:]
            case 1:
                del data[stretch]
            case 2:
                data[at:at] = data[stretch]
            case 3 | 4:
                data[at:at] = chance.choice(ODD_BYTES)
            case _:
                data[at : at + 1] = chance.randbytes(1)
    return bytes(data)


def _places(value):
    keys = (
        range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ()
    )
    for key in keys:
        yield value, key
        yield from _places(value[key])
