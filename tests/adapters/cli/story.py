"""A small log with one of each kind of session."""

from contextlib import suppress

import turnlog
from tests.support import assistant, call, result, system, user


def exchange(log, session_id, turn_id):
    with log.turn(session_id, turn_id, user(f"ask {turn_id}")):
        log.append(session_id, [assistant(f"answer {turn_id}")])


def tell_story(target):
    """`trip` has a child, a retry and a branch. `shelved` is archived."""
    with turnlog.open_blocking(target) as log:
        log.create_session("shelved", title="Old plans", owner="u2")
        log.archive("shelved")
        log.create_session("trip", title="Lisbon", owner="u1")
        log.append("trip", [system("be brief")])
        with log.turn("trip", "t1", user("ask t1")):
            log.append("trip", [call("c1")])
            log.think("trip", "check the dates", agent="planner")
            log.spawn_child("trip", "scout", agent="weather")
            exchange(log, "scout", "k1")
            log.append("trip", [result("c1", "sunny"), assistant("answer t1")])
        log.compact("trip", user("the summary"), through_turn="t1")
        exchange(log, "trip", "t2")
        log.branch("trip", "t1", "side")
        again = log.retry("trip", "t2", "trip-2")
        log.append("trip-2", [assistant("a better answer")])
        log.finish_turn("trip-2", again.turn_id, usage={"output_tokens": 1234})
    return target


def tell_mishaps(target):
    """`chat` has a turn with two recorded requests and a failed call, then one that fails."""
    use = {"type": "tool_use", "id": "u1", "name": "book", "input": {"hotel": "Ritz"}}
    refusal = {"type": "tool_result", "tool_use_id": "u1", "is_error": True, "content": "no rooms"}
    settings = {"model": "small-1", "instructions": "sell rooms"}
    with turnlog.open_blocking(target) as log:
        log.create_session("chat", owner="u1")
        with log.turn("chat", "t1", user("my password is hunter2")):
            log.record_request("chat", log.read.context("chat"), settings=settings)
            log.append("chat", [assistant([use]) | {"model": "small-1-0301"}, user([refusal])])
            log.record_request(
                "chat", [*log.read.context("chat"), user("a hint")], settings=settings
            )
            log.append("chat", [assistant("it is full")], notes=[{"model": "small-1-0302"}])
        with suppress(TimeoutError), log.turn("chat", "t2", user("try another")) as turn:
            turn.emit("Let me s")
            raise TimeoutError
    return target
