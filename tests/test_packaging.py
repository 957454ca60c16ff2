"""The wheel, the sdist and a git URL each give a package that works outside the checkout."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.conftest import skip_without
from tests.sizes import size
from tests.support import PROJECT
from tests.test_docs import PAGES, examples

USERS_PROGRAM = """
import turnlog

async def main() -> None:
    async with turnlog.open("chat.db") as log:
        reveal_type((await log.admit_turn("s", "t", {})).status)

reveal_type(turnlog.open_blocking("chat.db").think("s", "why", agent="a").thoughts)
turnlog.open_reader("chat.db").transcript("s", limit="ten")
"""


def run(*command, cwd, site=None, check=True):
    """With `site`, that folder comes ahead of the editable install of this checkout."""
    env = os.environ | ({"PYTHONPATH": str(site)} if site else {})
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
    assert not (check and done.returncode), done.stdout + done.stderr
    return done.stdout


def install(kind, folder):
    if kind == "git":
        skip_without("git", shutil.which("git"))
        repository = folder / "repository"
        repository.mkdir()
        for name in ("turnlog", "domain", "projections", "adapters"):
            shutil.copytree(PROJECT / name, repository / name, symlinks=True)
        for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
            shutil.copy(PROJECT / name, repository)
        git = ("git", "-c", "user.name=test", "-c", "user.email=test@example.com")
        for step in (("init",), ("add", "."), ("commit", "--no-gpg-sign", "-m", "Snapshot")):
            run(*git, *step, cwd=repository)
        source = f"git+{repository.as_uri()}"
    else:
        run(
            sys.executable,
            "-m",
            "hatchling",
            "build",
            "-t",
            kind,
            "-d",
            folder / "dist",
            cwd=PROJECT,
        )
        (source,) = (folder / "dist").iterdir()
    offline = ("--no-deps", "--no-index", "--no-build-isolation", "--no-compile")
    run(sys.executable, "-m", "pip", "install", *offline, "--target", "site", source, cwd=folder)
    return folder / "site"


@pytest.mark.parametrize(
    "kind", size(["sdist", "git"], ["wheel", "sdist", "git"])
)  # Each is a wheel.
def test_an_installed_package_runs_the_readme_and_the_command_line(kind, tmp_path):
    site = install(kind, tmp_path)
    assert {p.name for p in site.iterdir() if p.suffix != ".dist-info"} == {"bin", "turnlog"}
    where = "import turnlog.domain.errors as module; print(module.__file__)"
    assert run(sys.executable, "-c", where, cwd=tmp_path, site=site).startswith(str(site))

    run(sys.executable, "-c", examples(PAGES[0])[0], cwd=tmp_path, site=site)

    assert "tram 28" in run(site / "bin/turnlog", "list", "chat.db", cwd=tmp_path, site=site)
    run(site / "bin/turnlog", "report", "chat.db", "-o", "report.html", cwd=tmp_path, site=site)
    assert "To Alfama?" in (tmp_path / "report.html").read_text()


def test_a_users_mypy_sees_the_types(tmp_path):
    site = install("wheel", tmp_path)
    (tmp_path / "program.py").write_text(USERS_PROGRAM)
    said = run(sys.executable, "-m", "mypy", "program.py", cwd=tmp_path, site=site, check=False)
    assert 'TurnStatus"' in said
    assert 'list[str]"' in said.replace("builtins.", "")
    assert 'Argument "limit"' in said
    assert "Found 1 error" in said
