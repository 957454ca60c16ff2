"""turnlog: an event-sourced conversation core for Python agent products.

The names in `__all__` are the public surface, with the modules of `turnlog.adapters.frameworks`.
Everything else may change in any release.

The names load together when the first is used, so that `turnlog --help` need not load the core.
"""

import typing as _typing

if _typing.TYPE_CHECKING:
    from turnlog.adapters.public import *  # noqa: F403
else:

    def _load():
        from turnlog.adapters import public

        globals().update({name: getattr(public, name) for name in ["__all__", *public.__all__]})
        return globals()

    def __getattr__(name):
        if (name == "__all__" or not name.startswith("_")) and name in _load():
            return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return list(_load())
