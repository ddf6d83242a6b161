"""Prints each requirement in pyproject.toml, pinned to its lower bound, for `make test-lowest`."""

import re
import tomllib
from pathlib import Path

config = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))
extras = config["project"]["optional-dependencies"]
del extras["lint"]
for group in config["build-system"]["requires"], config["project"]["dependencies"], *extras.values():
    for requirement in group:
        pinned, count = re.subn(r"^([^;]*?)>=", r"\1==", requirement)
        if not count:
            raise SystemExit(f"{requirement} has no lower bound in pyproject.toml")
        print(pinned)
