"""Times, as the sources spell them."""

import re
from datetime import UTC, datetime

_GO_ZONE = re.compile(r" ([+-]\d{4}) .*")  # As in "2025-01-02 03:04:05 +0100 CET".
_MILLISECONDS_FROM = 10**11  # As seconds, this would be past the year 5000.


def time_of(value: object) -> datetime | None:
    """The time in an ISO text or a Unix number, if there is one. No zone means UTC."""
    try:
        if isinstance(value, str) and not value.replace(".", "", 1).isdigit():
            time = datetime.fromisoformat(_GO_ZONE.sub(r"\1", value.strip()))
        elif isinstance(value, str | int | float) and not isinstance(value, bool):
            number = float(value)
            seconds = number / 1000 if number >= _MILLISECONDS_FROM else number
            time = datetime.fromtimestamp(seconds, UTC)
        else:
            return None
    except (ValueError, OverflowError, OSError):
        return None
    if not 1970 < time.year < 9999:  # Go and Unix write their zero for "never set".
        return None
    return time if time.tzinfo else time.replace(tzinfo=UTC)
