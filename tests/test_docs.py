"""Runs the Python blocks of the README and the manual: each page in one namespace, in a folder of its own."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
BLOCK = re.compile(r"^( *)```python\n(.*?)^\1```", re.MULTILINE | re.DOTALL)


def script_of(page):
    """The page with all but its Python blocks blanked, so that a traceback's line numbers are the page's."""
    text = page.read_text(encoding="utf-8")
    lines = [""] * (text.count("\n") + 1)
    for block in BLOCK.finditer(text):
        for number, line in enumerate(block[2].splitlines(), text.count("\n", 0, block.start(2))):
            lines[number] = line.removeprefix(block[1])
    return "\n".join(lines)


PAGES = [page for page in [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/*.md"))] if script_of(page).strip()]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    script = script_of(page)
    for module in re.findall(r"^(?:import|from) (torch|jax|dask|pandas|xarray|PIL)\b", script, re.MULTILINE):
        pytest.importorskip(module)
    (tmp_path / "page.py").write_text(script, encoding="utf-8")
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=":")
    # In a process of its own, because a page may change settings or define ops.
    done = subprocess.run([sys.executable, "page.py"], cwd=tmp_path, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr
