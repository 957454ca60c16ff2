"""A search has a short form for `make test`, and with TURNLOG_SOAK=1 a long one."""

import os

IS_SOAK = bool(os.environ.get("TURNLOG_SOAK"))


def size(short, long):
    return long if IS_SOAK else short
