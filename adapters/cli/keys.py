"""`encrypt` and `rotate`, and the keys that every command finds in the environment."""

import base64
import os
from dataclasses import replace
from typing import Annotated

import typer

import turnlog
from turnlog.adapters.cli.terminal import LogArgument, progress_bar, say

_KEY, _NEW_KEY, _STORE = "TURNLOG_MASTER_KEY", "TURNLOG_NEW_MASTER_KEY", "TURNLOG_KEY_STORE"


def encrypt(
    log: LogArgument,
    take_over: Annotated[
        bool,
        typer.Option(
            "--take-over", help="Make a moved or restored log the one that the store serves."
        ),
    ] = False,
) -> None:
    """Encrypt a log, with TURNLOG_MASTER_KEY and TURNLOG_KEY_STORE. A repeat finishes the work."""
    with progress_bar("Encrypting") as progress:
        backups = turnlog.encrypt_log(
            log, replace(_required(), take_over=take_over), progress=progress
        )
    say("The log is encrypted. Your own earlier backups and exports are not.")
    for name in backups.removed:
        say(f"Removed the backup {name}, which was in the clear.")
    for name in backups.left:
        say(("This backup is in the clear: ", "bold yellow"), name)


def rotate() -> None:
    """Change the key store's master key to TURNLOG_NEW_MASTER_KEY."""
    turnlog.rotate_master_key(_required(), _key_in(_NEW_KEY))
    say(f"The master key is changed. Put the new one in {_KEY}.")


def encryption() -> turnlog.Encryption | None:
    return _required() if os.environ.get(_KEY) or os.environ.get(_STORE) else None


def _required() -> turnlog.Encryption:
    if not os.environ.get(_STORE):
        raise turnlog.InvalidInput(f"Set {_STORE} to the key store's path or URL.")
    return turnlog.Encryption(_key_in(_KEY), os.environ[_STORE])


def _key_in(variable: str) -> bytes:
    try:
        if len(key := base64.b64decode(os.environ.get(variable, ""))) == 32:
            return key
    except ValueError:
        pass
    raise turnlog.InvalidInput(
        f"Set {variable} to 32 bytes in base64, as from `openssl rand -base64 32`."
    )
