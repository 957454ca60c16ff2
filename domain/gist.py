"""Former names of the display interface in `turnlog.domain.dialects`."""

from turnlog.domain.dialects import Part, is_prompt, text_of
from turnlog.domain.dialects import PartKind as Kind
from turnlog.domain.dialects import display_of as gist_of

__all__ = ["Kind", "Part", "gist_of", "is_prompt", "text_of"]
