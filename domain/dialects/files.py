"""The file behind an attachment, however its dialect holds it."""

import base64
import binascii
import mimetypes
import re
from typing import NamedTuple

from turnlog.domain.dialects.fields import objects, string
from turnlog.domain.values.jsontext import JsonObject

MEDIA = ("image", "audio", "video", "document", "file", "screenshot", "binary", "media")

_TYPES = mimetypes.MimeTypes().types_map[True] | {".webp": "image/webp", ".md": "text/markdown"}
_TYPES |= {".wav": "audio/wav", ".flac": "audio/flac", ".ogg": "audio/ogg"}
_STARTS = {"iVBOR": "image/png", "/9j/": "image/jpeg", "R0lGO": "image/gif"}
_STARTS |= {"JVBER": "application/pdf"}
_TEXT_TYPES = re.compile(r"text/.*|application/(.*\+)?(json|xml|csv|javascript|(x-)?yaml)")
_HOLDERS = (
    *("data", "base64", "file_data", "bytes", "value", "result", "image", "audio", "file"),
    *("url", "image_url", "file_url", "file_uri", "fileUri", "uri"),
)
_ADDRESS = re.compile(r"[a-z][a-z0-9+.-]{1,15}://")
_STANDARD = str.maketrans("-_", "+/", "\r\n")


class File(NamedTuple):
    """`held` is the string that the message holds: base64 `data`, an `url`, or the text itself."""

    media_type: str
    name: str = ""
    held: str = ""
    data: str = ""
    url: str = ""

    @property
    def medium(self) -> str:
        return self.media_type.partition("/")[0]

    @property
    def is_text(self) -> bool:
        return _TEXT_TYPES.fullmatch(self.media_type) is not None

    @property
    def address(self) -> str:
        return self.url or f"data:{self.media_type};base64,{self.data}"

    def content(self) -> bytes:
        try:
            return base64.b64decode(self.data + "==")
        except (binascii.Error, ValueError):
            return self.data.encode(errors="replace")

    def text(self) -> str:
        return self.content().decode(errors="replace") if self.data else self.held


def file_in(block: JsonObject, medium: str) -> File:
    """One that only its provider can fetch, by an id, has neither `data` nor `url`."""
    places = [block]
    for place in places:  # It grows as it is walked.
        places += objects(list(place.values()))[: 8 - len(places)]

    def field(*names: str) -> str:
        return next(filter(None, (string(place, *names) for place in places)), "")

    name, held = field("filename", "title", "name", "display_name", "displayName"), field(*_HOLDERS)
    media_type = field("media_type", "mediaType", "mime_type", "mimeType").partition(";")[0]
    data = url = ""
    if held.startswith("data:") and ";base64," in held[:200]:
        header, _, data = held.partition(",")
        media_type = header[5:].partition(";")[0] or media_type
    elif _ADDRESS.match(held):
        url = held
    elif any(place.get("type") == "text" for place in places[1:]) or not held:
        held = held or field("text")
        media_type = media_type or ("text/plain" if held else "")
    else:
        data = held
    suffixes = [field("format", "output_format"), name, url.partition("?")[0]]
    guesses = [_TYPES.get(f".{each.rpartition('.')[2].lower()}") for each in suffixes]
    guesses.append(_STARTS.get(data[:5]) or _STARTS.get(data[:4]))
    guesses.append("image/jpeg" if medium in ("image", "screenshot") else None)
    if not media_type or media_type.endswith("*"):
        media_type = next(filter(None, guesses), "application/octet-stream")
    return File(media_type, name, held, data.translate(_STANDARD), url)
