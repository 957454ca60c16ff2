"""How much one command may carry."""

from dataclasses import dataclass, fields

from turnlog.domain.errors import InvalidInput, LimitExceeded

_DEEPEST = 500  # Python's own JSON reader recurses, and must be able to read what is stored.


@dataclass(frozen=True, kw_only=True)
class Limits:
    """The limits of one open log. Sizes are bytes of UTF-8 JSON."""

    message_bytes: int = 16 * 2**20
    command_bytes: int = 64 * 2**20
    command_messages: int = 250_000
    nesting: int = 100
    queued_turns: int = 64

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if type(value) is not int or value < 1:
                raise InvalidInput(f"Limits.{field.name} must be a whole number above 0.")
        if self.nesting > _DEEPEST:
            raise InvalidInput(f"Limits.nesting must be at most {_DEEPEST}.")


def exceeded(limits: Limits, name: str, what: str) -> LimitExceeded:
    """The error for `what` being past the limit called `name`."""
    return LimitExceeded(
        f"{what} is past the limit {name}={getattr(limits, name)}. "
        f"Send less, or open the log with a higher Limits({name}=...)."
    )
