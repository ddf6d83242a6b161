import pytest

import tdsl


@pytest.fixture(autouse=True)
def numpy_backend():
    """These tests are about the interface, so only one that names Cython waits for a compiler."""
    with tdsl.config.override(backend="numpy"):
        yield
