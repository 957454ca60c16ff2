"""A small travel assistant on turnlog. Run it as `python demo.py FOLDER`.

Three conversations overlap. In them a planner thinks and delegates, a request arrives twice, a
tool times out, an answer is regenerated, and a branch is taken. The log is then reopened, listed,
verified and written as a report. Last, one conversation is proved, and the proof is checked
without the log. The model follows a script, so no API key or network is needed.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

import trio

import turnlog

Message = dict[str, Any]

think = turnlog.ThinkTool()  # It holds no state, so one serves every conversation.


# The agent: the part to copy.


async def ask(log: turnlog.Log, session_id: str, turn_id: str, question: str) -> None:
    """Handle one request. The client chooses `turn_id`, so sending it again is harmless."""
    async with log.turn(session_id, turn_id, {"role": "user", "content": question}) as turn:
        if turn.started:
            turn.usage = await answer(log, session_id, turn_id)
        else:
            print(f"{session_id}: turn {turn_id} was sent again, and is not run again")


async def regenerate(log: turnlog.Log, session_id: str, turn_id: str, new_id: str) -> None:
    """Answer a turn again, in a new version that never sees the old answer."""
    retry = await log.retry(session_id, turn_id, new_id)
    if retry.created:
        async with log.finishing(new_id, retry.turn_id) as turn:
            turn.usage = await answer(log, new_id, retry.turn_id)


async def answer(log: turnlog.Log, session_id: str, turn_id: str) -> dict[str, int]:
    """Call the model and its tools until it answers in words. Returns the turn's usage."""
    agent = (await log.read.session(session_id)).agent or "planner"
    usage = {"model_calls": 0}
    with log.scope(session_id, agent=agent):  # Says whose scratchpad `think` writes to.
        while True:
            reply = await model(session_id, await log.read.context(session_id))
            usage["model_calls"] += 1
            await log.append(session_id, [reply], turn_id=turn_id)  # On disk before a tool runs.
            if "tool_calls" not in reply:
                print(f"{session_id}: {reply['content']}")
                return usage
            for call in reply["tool_calls"]:
                output = await run_tool(log, session_id, call)
                result = {"role": "tool", "tool_call_id": call["id"], "content": output}
                await log.append(session_id, [result], turn_id=turn_id)


async def run_tool(log: turnlog.Log, session_id: str, call: Message) -> str:
    arguments = json.loads(call["function"]["arguments"])
    match call["function"]["name"]:
        case "think":
            return await think(arguments["thought"])
        case "delegate":
            child_id = f"{session_id}/{arguments['agent']}"
            await log.spawn_child(session_id, child_id, agent=arguments["agent"])
            await ask(log, child_id, call["id"], arguments["task"])
            (last,) = await log.read.transcript(child_id, limit=1)
            return str(last["content"])
        case name:
            raise TimeoutError(f"{name} did not answer")


# The story.


async def lisbon(log: turnlog.Log) -> None:
    await begin(log, "lisbon", "A weekend in Lisbon")
    await ask(log, "lisbon", "t1", "Plan a weekend in Lisbon.")
    await ask(log, "lisbon", "t1", "Plan a weekend in Lisbon.")  # The reply was lost on the way.
    await ask(log, "lisbon", "t2", "Where should we eat on Saturday?")
    await regenerate(log, "lisbon", "t2", "lisbon-v2")
    await log.branch("lisbon", "t1", "sintra")
    await log.update_session("sintra", title="Lisbon, with a day in Sintra")
    await ask(log, "sintra", "t3", "Could we spend Sunday in Sintra instead?")


async def kyoto(log: turnlog.Log) -> None:
    await begin(log, "kyoto", "Kyoto by train")
    await ask(log, "kyoto", "t1", "How do I get from Tokyo to Kyoto?")
    summary = {"role": "user", "content": "So far: the trip is from Tokyo to Kyoto, by Shinkansen."}
    await log.compact("kyoto", summary, through_turn="t1")
    await ask(log, "kyoto", "t2", "Which side has the view of Mount Fuji?")


async def oslo(log: turnlog.Log) -> None:
    await begin(log, "oslo", "A hotel in Oslo")
    try:
        await ask(log, "oslo", "t1", "Book two nights near the opera house.")
    except TimeoutError as error:  # The turn has failed, and the call awaits a check.
        print(f"oslo: {error}")


async def begin(log: turnlog.Log, session_id: str, title: str) -> None:
    await log.create_session(session_id, title=title, owner="user-1")
    await log.append(session_id, [{"role": "system", "content": "You plan trips. Be brief."}])


async def converse(path: Path) -> None:
    async with turnlog.open(path) as log, trio.open_nursery() as nursery:
        for conversation in (lisbon, kyoto, oslo):
            nursery.start_soon(conversation, log)


def review(path: Path) -> None:
    with turnlog.open_reader(path) as read:
        print("\nReopened. The catalog:")
        for item in read.catalog().items:
            print(f"  {item.id:<10} {item.title:<30} {item.messages:>2} messages")
        for row in read.recovery():
            print(f"To settle: {row.kind} in {row.session_id}, with {row.action}")
        verification = read.verify()
    if not verification.ok:
        sys.exit(verification.problem)
    print(f"Verified {verification.events} events. Seal: {verification.seal}")


def prove(path: Path, session_id: str) -> None:
    """Hand over one conversation. Whoever checks it needs only the file and the verifier key."""
    key, proof = path.with_name("demo.key"), path.with_name("proof.jsonl")
    try:
        verifier = turnlog.generate_key(key, origin="example.com/demo")
    except turnlog.Unavailable as error:  # Signing is an optional extra.
        print(f"\nNo proof was made. {error}")
        return
    command("prove", path, session_id, "--key", key, "-o", proof)
    command("check", proof, "--verifier", verifier)


def command(*arguments: str | Path) -> None:
    """Run the `turnlog` command, which opens the log anew in a process of its own."""
    print("\n$ turnlog", *arguments, flush=True)
    subprocess.run([sys.executable, "-m", "turnlog.adapters.cli", *arguments], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Run the turnlog demo.")
    parser.add_argument(
        "folder", type=Path, help="where the log, report and proof are written anew"
    )
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    path, report = folder / "demo.db", folder / "report.html"
    for earlier in ("demo.db", "demo.db-wal", "demo.db-shm", "demo.key", "demo.key.checkpoint"):
        (folder / earlier).unlink(missing_ok=True)

    trio.run(converse, path)
    review(path)
    command("tree", path)
    command("report", path, "-o", report)
    prove(path, "sintra")
    print(f"\nOpen {report.resolve().as_uri()}")


# A stand-in for a model. For each session, it has the replies in the order that they are given.

SCRIPT: dict[str, list[str | tuple[str, dict[str, str]]]] = {
    "lisbon": [
        ("think", {"thought": "The plan depends on the weather, so ask for that first."}),
        ("delegate", {"agent": "weather", "task": "What is the weekend forecast for Lisbon?"}),
        "Walk Alfama on Saturday, in the sun. Keep Belém's museums for Sunday's rain.",
        "Try a seafood hall by the river.",
    ],
    "lisbon/weather": [
        ("think", {"thought": "Give each day, since the planner has to choose between them."}),
        "Saturday is sunny and 21 °C. Sunday has showers.",
    ],
    "lisbon-v2": [
        ("think", {"thought": "Saturday ends in Alfama, so dinner should be within a walk."}),
        "Stay in Alfama: grilled sardines at a tasca, then fado next door.",
    ],
    "sintra": ["Yes. The train from Rossio takes 40 minutes. Bring a raincoat."],
    "kyoto": [
        ("think", {"thought": "The train beats flying here, but check how long it takes."}),
        ("delegate", {"agent": "rail", "task": "Find the fastest train from Tokyo to Kyoto."}),
        "Take the Nozomi Shinkansen. It needs about two and a quarter hours.",
        "The right-hand side. Ask for seat E.",
    ],
    "kyoto/rail": ["The Nozomi, in about 2 h 15 min."],
    "oslo": [("book_hotel", {"near": "Oslo Opera House", "nights": "2"})],
}


async def model(session_id: str, context: list[Message]) -> Message:
    await trio.sleep(0.02)
    reply = SCRIPT[session_id].pop(0)
    if isinstance(reply, str):
        return {"role": "assistant", "content": reply}
    function = {"name": reply[0], "arguments": json.dumps(reply[1])}
    call = {"id": f"call-{len(context)}", "type": "function", "function": function}
    return {"role": "assistant", "content": None, "tool_calls": [call]}


if __name__ == "__main__":
    main()
