import pytest

import tdsl


@pytest.fixture(autouse=True)
def without_compiling():
    """The tape and the protocols are the same on every back end."""
    with tdsl.config.override(backend="numpy"):
        yield
