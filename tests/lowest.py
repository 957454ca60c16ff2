"""Prints the core's dependencies, each pinned to the lowest version that it declares."""

import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text())["project"]
for requirement in project["dependencies"] + project["optional-dependencies"]["postgres"]:
    print(requirement.partition(",")[0].replace(">=", "=="))
