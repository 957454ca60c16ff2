"""The example of two windows runs as the manual says."""

import subprocess
import sys

from tests.processes import PATIENCE
from tests.support import PROJECT


def test_both_windows_texts_come_through_the_crash_and_are_sent_once(target):
    command = [sys.executable, PROJECT / "docs/examples/two_windows.py", target]
    printed = subprocess.check_output(command, text=True, timeout=PATIENCE)
    assert printed.splitlines() == [
        "The left window ended with SIGKILL",
        "Unsent: Plan a weekend in Lisbon",
        "Conflict copy: Is it warm in May?",
        "To settle: unknown_submission (settle_submission), input_conflict (restore_input)",
        "Reviewed before sending: Is it warm in May?",
        "user: Plan a weekend in Lisbon",
        "assistant: Noted.",
        "user: Is it warm in May?",
        "assistant: Noted.",
        "To settle: nothing",
    ]
