import pytest

import tdsl
from tdsl.backends.cpu.building import builds
from tests.reliability.gates import Gate, until


@pytest.fixture
def gate(tmp_path, cache_dir, monkeypatch):
    """An empty cache and a gated compiler, for this process and those that it starts."""
    made = Gate(tmp_path).install()
    monkeypatch.setenv("TDSL_CC", str(made.cc))
    with tdsl.config.override(cc=made.cc):
        yield made
    made.open()
    until(lambda: not (builds._queue or builds._running))
