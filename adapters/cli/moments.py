"""Moments as people type them: a position, a time or an age."""

import re
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Annotated
from zoneinfo import ZoneInfo

import typer

AtOption = Annotated[
    str | None,
    typer.Option(
        "--at",
        metavar="MOMENT",
        help="Read the log as it was: at a position, at a time with its zone "
        "('2026-03-01 14:30 UTC'), or some time ago ('2h ago').",
    ),
]

_AGO = re.compile(r"([0-9]{1,9}) ?([a-z]+) ago")
_UNITS = ("seconds", "minutes", "hours", "days", "weeks")
_ZONED = re.compile(r"(.*?[0-9]) ?([A-Za-z]{2}[\w/:+-]*|[Zz]|(?<= )[+-][0-9:]+)")
_OFFSET = re.compile(r"(?:UTC|GMT)?([+-])([0-9]{1,2})(?::?([0-9]{2}))?", re.IGNORECASE)
_TIMES = "a time such as '2026-03-01 14:30 UTC', or an age such as '10 minutes ago'"


def parse_moment(typed: str) -> int | datetime:
    if re.fullmatch(r"[0-9]{1,18}", typed.strip()):
        return int(typed)
    return parse_time(typed, "--at", f"a position such as 120, {_TIMES}")


def parse_time(typed: str, option: str, forms: str = _TIMES) -> datetime:
    text = " ".join(typed.split())
    try:
        return (_some_time_ago(text.lower()) or _time(text)).astimezone(UTC)
    except (ValueError, OverflowError):
        why = f"{typed!r} is not a moment. Give {forms}."
    except typer.BadParameter as refusal:
        why = refusal.message
    raise typer.BadParameter(why, param_hint=f"'{option}'")


def _some_time_ago(text: str) -> datetime | None:
    if text == "now":
        return datetime.now(UTC)
    if match := _AGO.fullmatch(text):
        named = match[2].removesuffix("s") or "s"
        for unit in _UNITS:
            if unit.startswith(named) and match[2] != "ms":
                return datetime.now(UTC) - timedelta(**{unit: int(match[1])})
    return None


def _time(text: str) -> datetime:
    match = _ZONED.fullmatch(text)
    time, zone = datetime.fromisoformat(match[1] if match else text), match and match[2]
    if time.tzinfo and zone:
        raise ValueError("two zones")
    if time.tzinfo:
        return time
    if zone is None:
        raise typer.BadParameter(
            f"{text!r} has no time zone. Add one, as in '{text} UTC', '{text} local', "
            f"'{text} +01:00' or '{text} Europe/Lisbon'."
        )
    first, second = (time.replace(tzinfo=_zone(zone), fold=fold) for fold in (0, 1))
    if first.astimezone(UTC) != second.astimezone(UTC):
        raise typer.BadParameter(
            f"The clocks changed around {text!r}. Give an offset, such as +01:00."
        )
    return first


def _zone(name: str) -> tzinfo | None:
    """None stands for the machine's own zone."""
    if name.lower() == "local":
        return None
    if name.upper() in ("UTC", "GMT", "Z"):
        return UTC
    if match := _OFFSET.fullmatch(name):
        return datetime.strptime(f"{match[1]}{match[2]:0>2}{match[3] or '00'}", "%z").tzinfo
    try:
        return ZoneInfo(name)
    except (KeyError, OSError, ValueError):
        raise typer.BadParameter(
            f"{name!r} is not a known time zone. Use UTC, local, an offset such as +01:00, "
            "or a name such as Europe/Lisbon."
        ) from None
