import pytest

import tdsl
from tdsl.backends.cpu.building import builds
from tests.backends.cpu.runtime.conftest import cache_dir, installed_core, python
from tests.reliability.gates import Gate, until

__all__ = ["cache_dir", "installed_core", "python"]


@pytest.fixture
def gate(tmp_path, cache_dir, monkeypatch):
    """An empty cache and a gated compiler, for this process and those that it starts."""
    made = Gate(tmp_path).install()
    monkeypatch.setenv("TDSL_CC", str(made.cc))
    with tdsl.config.override(cc=made.cc):
        yield made
    made.open()
    until(lambda: not (builds._queue or builds._running))
