"""A picture as one HTML file. Stored text is escaped, and the file's policy lets nothing load."""

import shlex
from base64 import b64encode
from collections import defaultdict
from functools import partial
from hashlib import sha256
from importlib.resources import files
from urllib.parse import quote

from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup

from turnlog import SessionInfo
from turnlog.adapters.report import lineage, naming, wording
from turnlog.adapters.report.picture import Picture
from turnlog.adapters.report.sheets import Sheet

OPENING = "<!doctype html>\n<!-- A turnlog report. -->\n"


def render(picture: Picture, name: str) -> str:
    style, script = _asset("report.css"), _asset("report.js")
    policy = f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}"
    return OPENING + environment().get_template("report.html").render(
        picture=picture,
        name=name,
        versions=_versions(picture),
        totals_of=naming.totals_of,
        descent=partial(naming.descent_among, sheets=picture.sessions),
        retry_kind=partial(naming.retry_kind, sheets=picture.sessions),
        offshoots=_offshoots(picture),
        omissions=_omissions(picture),
        policy=policy + "; base-uri 'none'; form-action 'none'",
        style=Markup(style),
        script=Markup(script),
    )


def environment() -> Environment:
    templates = Environment(
        loader=FunctionLoader(_asset),
        autoescape=True,
        finalize=_as_text,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(
        advice=wording.advice_on,
        anchor=lambda session_id: "s-" + quote(session_id, safe=""),
        clipped=wording.clipped,
        counted=wording.counted,
        label=wording.label_of,
        number="{:,}".format,
        quoted=shlex.quote,
        relation=lineage.relation_of,
        shortened=wording.shortened,
        state=wording.state_of,
        when=wording.when,
    )
    return templates


def _as_text(value: object) -> object:
    is_stored = isinstance(value, str) and not isinstance(value, Markup)
    return wording.printable(str(value).replace("\r\n", "\n")) if is_stored else value


def _versions(picture: Picture) -> dict[str, list[Sheet]]:
    """The sheets of each family's versions."""
    found = defaultdict(list)
    for sheet in picture.sessions.values():
        if sheet.session.parent_id is None:
            found[sheet.session.family_id].append(sheet)
    return found


def _offshoots(picture: Picture) -> dict[tuple[str | None, str | None], list[SessionInfo]]:
    """The sessions that stem from each session and turn."""
    found = defaultdict(list)
    related = {node.session.id: node.session for tree in picture.trees for node in tree.nodes}
    for session in related.values():
        stem = session.parent_id or session.source_id
        found[stem, session.parent_turn_id or session.source_turn_id].append(session)
    return found


def _omissions(picture: Picture) -> list[str]:
    sheets, counted = picture.sessions.values(), wording.counted
    contexts = picture.contexts.started_from.values()
    requests = picture.contexts.requests.values()
    named = {node.session.id for tree in picture.trees for node in tree.nodes}
    named |= {item.id for item in picture.catalog}
    counts = (
        (picture.conversations - len(picture.catalog), "older conversation", "from the catalog"),
        (len(named - picture.sessions.keys()), "session", "listed without a transcript"),
        (sum(not tree.whole for tree in picture.trees), "tree", "drawn only in part"),
        (sum(sheet.left_out for sheet in sheets), "earlier message", "of long transcripts"),
        (sum(x.excerpt.cut for sheet in sheets for x in sheet.lines), "message", "cut short"),
        (picture.thoughts.left_out.total(), "thought", "not shown"),
        (picture.contexts.left_out, "turn", "without the context at the start"),
        (sum(context.limited for context in contexts), "context", "shown to a limit"),
        (sum(request is None for request in requests), "recorded request", "not shown"),
        (sum(bool(r and r.left_out) for r in requests), "recorded request", "shown to a limit"),
        (picture.unsettled - len(picture.recovery), "row", "of the recovery table"),
    )
    return [f"{counted(count, noun)} {how}" for count, noun, how in counts if count]


def _asset(name: str) -> str:
    return files("turnlog.adapters.report").joinpath("templates", name).read_text("utf-8")


def _digest(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
