"""Text that an import keeps for display, and that must not reach a model."""

from turnlog.domain.dialects.base import REDACTED, Dialect, Role
from turnlog.domain.dialects.fields import as_text
from turnlog.domain.dialects.parts import Part, reasoning_part
from turnlog.domain.values.jsontext import JsonObject

ASIDE = "turnlog.aside"


class Aside(Dialect):
    def recognises(self, message: JsonObject) -> bool:
        return message.get("type") == ASIDE

    def role(self, message: JsonObject) -> Role:
        return Role.ASSISTANT

    def is_sent(self, message: JsonObject) -> bool:
        return False

    def parts(self, message: JsonObject) -> list[Part]:
        return [reasoning_part(as_text(message.get("content")))]

    def redacted(self, message: JsonObject) -> JsonObject:
        return {"type": ASIDE, "role": "assistant", "content": REDACTED}
