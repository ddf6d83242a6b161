"""Writes the golden files again. Read `git diff tests/golden` before committing them."""

from tests.golden.generating import FOLDERS, generated, path_of
from tests.golden.programs import PROGRAMS

for backend in FOLDERS:
    for stale in path_of("", backend).parent.iterdir():
        stale.unlink()
    for name in PROGRAMS:
        path_of(name, backend).write_text(generated(name, backend), encoding="utf-8")
