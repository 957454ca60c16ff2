"""The promises of a release, as lines of text: public names, event schemas and migrations.

`python -m tests.releases.surface` adds what is new to the pinned files, and removes nothing.
"""

import ast
import dataclasses
import enum
import hashlib
import inspect
import json
from importlib import import_module
from pathlib import Path

from pydantic import BaseModel

import turnlog
from turnlog.adapters.sql import formats
from turnlog.adapters.sql.migrations import ddl
from turnlog.domain.aggregates.registry import EVENTS

HERE = Path(__file__).parent
FRAMEWORKS = ("openai_agents", "pydantic_ai", "claude_agent", "mcp", "langgraph", "adk")


def api():
    modules = [turnlog, *(import_module(f"turnlog.adapters.frameworks.{f}") for f in FRAMEWORKS)]
    for module in modules:
        for name in module.__all__:
            yield from _describe(f"{module.__name__}.{name}", getattr(module, name))


def command_line():
    from typer.main import get_command

    from turnlog.adapters.cli.app import app

    for name, command in get_command(app).commands.items():
        arguments = [p for p in command.params if p.param_type_name == "argument"]
        yield from (f"turnlog {name} argument {n}: {p.name}" for n, p in enumerate(arguments))
        options = [p for p in command.params if p not in arguments]
        yield from (f"turnlog {name} {flag}" for option in options for flag in option.opts)


def events():
    for kind in EVENTS:
        schema = kind.model_json_schema(mode="serialization")
        fields = {name: _shape(field, schema) for name, field in schema["properties"].items()}
        yield f"{kind.__name__}/{kind.schema_version} {json.dumps(fields, sort_keys=True)}"


def migrations():
    """Those of the released formats, which are the ones with a fixture, and their notation."""
    released = formats.MIGRATIONS[: len(list(HERE.glob("format_*")))]
    for name in (ddl.__name__, *released):
        source = inspect.getsource(import_module(name)).encode()
        yield f"{name.rpartition('.')[2]} {hashlib.sha256(source).hexdigest()}"


PINS = {"api": api, "command_line": command_line, "events": events, "migrations": migrations}


def pinned(name):
    return (HERE / f"{name}.txt").read_text().splitlines()


def _shape(field, schema):
    if "$ref" in field:
        named = schema["$defs"][field["$ref"].rpartition("/")[2]]
        return "|".join(named["enum"]) if "enum" in named else f"({', '.join(named['properties'])})"
    options = field.get("anyOf", [field])
    kinds = "|".join(option.get("type") or _shape(option, schema) for option in options)
    return f"{kinds} = {field['default']}" if "default" in field else kinds


def _describe(name, thing):
    if not isinstance(thing, type):
        yield from _signature(name, thing)
    elif issubclass(thing, enum.Enum):
        yield from (f"{name}.{member.name} = {member.value}" for member in thing)
    elif issubclass(thing, Exception):
        yield f"{name}({thing.__base__.__name__}) code {thing.code}"
    elif issubclass(thing, BaseModel):
        properties = [n for n, p in inspect.getmembers(thing) if isinstance(p, property)]
        own = [n for n in properties if not hasattr(BaseModel, n)]
        yield from (f"{name}.{field}" for field in (*thing.model_fields, *own))
    else:
        if dataclasses.is_dataclass(thing) or ".frameworks." in name:
            yield from _signature(name, thing)
        for node in ast.walk(ast.parse(inspect.getsource(thing))):
            assigned = isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
            if assigned and ast.unparse(node.value) == "self" and node.attr[0] != "_":
                yield f"{name}.{node.attr}"
        for member, value in inspect.getmembers(thing):
            ours = member in vars(thing) or (
                getattr(value, "__module__", None) or "turnlog"
            ).startswith("turnlog")
            if member[0] != "_" and ours:
                yield from _signature(f"{name}.{member}", value)


def _signature(name, function):
    """A line for the name and one for each parameter, so that a new keyword only adds a line."""
    yield f"{name} (async)" if inspect.iscoroutinefunction(function) else name
    if callable(function):
        parameters = [
            p for p in inspect.signature(function).parameters.values() if p.name != "self"
        ]
        for number, parameter in enumerate(parameters):
            place = "*" if parameter.kind is parameter.KEYWORD_ONLY else number
            default = "" if parameter.default is parameter.empty else f"={parameter.default}"
            yield f"{name}({place}: {parameter.name}{default})"


if __name__ == "__main__":
    for pin, describe in PINS.items():
        (HERE / f"{pin}.txt").touch()
        lines = sorted({*pinned(pin), *describe()})
        (HERE / f"{pin}.txt").write_text("".join(f"{line}\n" for line in lines))
