"""The manual's examples run, and its links lead somewhere."""

import io
import os
import re
import subprocess
import sys

import pytest

import turnlog
from tests.processes import HostProcess
from tests.sizes import IS_SOAK
from tests.support import PROJECT
from turnlog.domain.aggregates.registry import EVENTS

PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]
RUNNER = """
import ast, asyncio, inspect, sys

code = compile(sys.stdin.read(), sys.argv[1], "exec", flags=ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
if inspect.iscoroutine(pending := eval(code, globals())):
    asyncio.run(pending)
"""


def examples(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


def run_as_main(_, source, name, folder):
    os.chdir(folder)
    sys.argv, sys.stdin = ["-c", name], io.StringIO(source)
    exec(RUNNER, vars(sys.modules["__main__"]))


@pytest.mark.parametrize("page", [p for p in PAGES if examples(p)], ids=lambda page: page.name)
def test_the_examples_of_a_page_run_in_order(page, tmp_path):
    source = "\n".join(examples(page))
    if IS_SOAK:  # In an interpreter that has imported nothing.
        command = [sys.executable, "-c", RUNNER, page.name]
        subprocess.run(command, input=source, cwd=tmp_path, text=True, check=True)
    else:
        with HostProcess(run_as_main, source, page.name, tmp_path) as process:
            process.result()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for path, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        linked = page.parent / path if path else page
        assert linked.exists(), path
        if heading:
            titles = re.findall(r"^#+ (.*)", linked.read_text(), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", t.lower()).replace(" ", "-") for t in titles]


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_the_reference_names_every_method_error_and_event():
    reference = (PROJECT / "docs/reference.md").read_text()
    public = [getattr(turnlog, name) for name in turnlog.__all__]
    errors = [e for e in public if isinstance(e, type) and issubclass(e, turnlog.TurnlogError)]
    names = [name for kind in (turnlog.Log, turnlog.Reader) for name in dir(kind) if name[0] != "_"]
    names += [kind.__name__ for kind in (*EVENTS, *errors)] + [error.code for error in errors]
    assert [name for name in names if not re.search(rf"`{name}[`(]", reference)] == []


def test_the_reference_gives_every_results_fields():
    reference = (PROJECT / "docs/reference.md").read_text()
    for name in set(turnlog.__all__) - {"Result"}:
        for field in set(getattr(getattr(turnlog, name), "model_fields", ())) - {"created"}:
            assert re.search(rf"^\| `{name}` \|.*`{field}`", reference, re.MULTILINE), (name, field)
