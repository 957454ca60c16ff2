"""A generated ChatGPT export of any size. The same size always gives the same file."""

import json
import random
import uuid
from pathlib import Path

_WORDS = (  # noqa: SIM905
    "the a of to and in for with plan train ticket museum river coffee morning budget code test "
    'function table query result café naïve 東京 🙂 "quoted" answer because then first second\n'
).split(" ")
_START = 1_700_000_000


def write_chatgpt_export(path, megabytes):
    """Write at least `megabytes` million bytes, and return how many conversations that took.

    A conversation has 2 to 20 turns. One turn in twenty was edited, and one regenerated.
    """
    chance = random.Random(0)
    with Path(path).open("w", encoding="ascii") as file:
        size, number = file.write("["), 0
        while size < megabytes * 10**6:
            number += 1
            size += file.write(", " * (number > 1) + json.dumps(_conversation(chance, number)))
        file.write("]")
    return number


def _conversation(chance, number):
    time, mapping = _START + number * 3600, {}

    def new_id():
        return str(uuid.UUID(int=chance.getrandbits(128)))

    def add(parent, role=None, words=0):
        node_id = new_id()
        text = " ".join(chance.choices(_WORDS, k=chance.randint(words // 4, words)))
        message = role and _message(node_id, role, text, time + len(mapping))
        mapping[node_id] = {"id": node_id, "message": message, "parent": parent, "children": []}
        if parent:
            mapping[parent]["children"].append(node_id)
        return node_id

    last = add(add(None), "system")
    for _ in range(chance.randint(2, 20)):
        luck = chance.random()
        if luck < 0.05:
            add(add(last, "user", 60), "assistant", 400)
        question = add(last, "user", 60)
        if luck > 0.95:
            add(question, "assistant", 400)
        last = add(question, "assistant", 400)
    return {
        "title": f"Conversation {number}",
        "create_time": time,
        "update_time": time + len(mapping),
        "mapping": mapping,
        "current_node": last,
        "conversation_id": new_id(),
        "is_archived": False,
    }


def _message(node_id, role, text, time):
    return {
        "id": node_id,
        "author": {"role": role, "name": None, "metadata": {}},
        "create_time": time + 0.25,
        "update_time": None,
        "content": {"content_type": "text", "parts": [text]},
        "status": "finished_successfully",
        "end_turn": role == "assistant" or None,
        "weight": 1.0,
        "metadata": {"model_slug": "example", "message_type": None, "citations": []},
        "recipient": "all",
    }
