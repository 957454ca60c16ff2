"""Two windows on one conversation, through a crash.

    python docs/examples/two_windows.py [PATH_OR_URL]

The left window is a process of its own, and is killed in the middle of sending. The right one
finds what both had typed, and sends it. Without an argument the log is a temporary file.
"""

import asyncio
import os
import signal
import sys
import tempfile
from uuid import uuid4

import turnlog


async def left_window(target: str, session_id: str) -> None:
    async with turnlog.open(target) as log:
        unsent = await log.read.input(session_id)
        async with log.input_writer(session_id, revision=unsent.revision) as writer:
            for typed in ("Plan", "Plan a weekend", "Plan a weekend in Lisbon"):
                writer.set({"text": typed})
        await log.begin_submission(session_id, "left-1", revision=writer.revision)
        os.kill(os.getpid(), signal.SIGKILL)  # Before it could admit the turn.


async def right_window(target: str) -> None:
    session_id = f"trip-{uuid4()}"
    async with turnlog.open(target) as log:
        await log.create_session(session_id)
        writer = log.input_writer(session_id, revision=0)

        left = await asyncio.create_subprocess_exec(sys.executable, __file__, target, session_id)
        print("The left window ended with", signal.Signals(-await left.wait()).name)

        writer.set({"text": "Is it warm in May?"})  # It has not seen what the left one saved.
        await writer.aclose()
        unsent = await log.read.input(session_id)
        while unsent.submission.status == "pending":  # A database server notices a moment later.
            await asyncio.sleep(0.05)
            unsent = await log.read.input(session_id)
        print("Unsent:", unsent.content["text"])
        print("Conflict copy:", unsent.conflicts[0].content["text"])
        await show_recovery(log, session_id)

        # Nothing is resent by itself. Here the user chooses to send both texts.
        await log.settle_submission(session_id, unsent.submission.id, accepted=False)
        await send(log, session_id, "right-1")
        await log.restore_input(session_id, unsent.conflicts[0].id)
        await send(log, session_id, "right-2")

        for message in await log.read.transcript(session_id):
            print(f"{message['role']}: {message['content']}")
        await show_recovery(log, session_id)


async def send(log: turnlog.Log, session_id: str, submission_id: str) -> None:
    unsent = await log.read.input(session_id)
    if unsent.needs_review:  # A product shows the conversation, and waits for the user.
        print("Reviewed before sending:", unsent.content["text"])
        await log.acknowledge_input(session_id, revision=unsent.revision)
    await log.begin_submission(session_id, submission_id, revision=unsent.revision)
    message = {"role": "user", "content": unsent.content["text"]}
    async with log.turn(session_id, submission_id, message, message_id=submission_id):
        await log.append(session_id, [{"role": "assistant", "content": "Noted."}])


async def show_recovery(log: turnlog.Log, session_id: str) -> None:
    rows = [row for row in await log.read.recovery() if row.session_id == session_id]
    print("To settle:", ", ".join(f"{row.kind} ({row.action})" for row in rows) or "nothing")


if __name__ == "__main__":
    match sys.argv[1:]:
        case [target, session_id]:
            asyncio.run(left_window(target, session_id))
        case [target]:
            asyncio.run(right_window(target))
        case _:
            with tempfile.TemporaryDirectory() as folder:
                asyncio.run(right_window(f"{folder}/chat.db"))
