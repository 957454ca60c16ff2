"""How a directory names a workspace."""

import os
import re
from typing import TypeAlias

from turnlog.domain.errors import InvalidInput

Directory: TypeAlias = str | os.PathLike[str]

_UNFIT = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_LONGEST = 1024


def check_directory(directory: object, field: str = "directory") -> str:
    """The absolute path. Links are not followed, since other machines may not have them."""
    given = os.fspath(directory) if isinstance(directory, str | os.PathLike) else None
    path = os.path.abspath(given) if given and isinstance(given, str) else ""  # noqa: PTH100
    if not path or _UNFIT.search(path) or len(path.encode()) > _LONGEST:
        raise InvalidInput(
            f"{field} must be a path of at most {_LONGEST} bytes without control characters."
        )
    return path
