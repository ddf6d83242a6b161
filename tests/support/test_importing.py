"""The hook that imports one module after another."""

import importlib
import importlib.machinery
import importlib.util
import sys

import pytest

from tdsl.support.importing import import_after


@pytest.fixture(autouse=True)
def modules(tmp_path, monkeypatch):
    (tmp_path / "awaited.py").write_text("VALUE = 5")
    (tmp_path / "follower.py").write_text("from awaited import VALUE")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "meta_path", list(sys.meta_path))
    yield
    for name in ("awaited", "follower"):
        sys.modules.pop(name, None)


def test_it_waits_for_the_import_and_not_for_a_search():
    import_after("awaited", "follower")
    assert importlib.util.find_spec("awaited").loader.get_source("awaited") == "VALUE = 5"
    assert not {"awaited", "follower"} & sys.modules.keys()
    awaited = importlib.import_module("awaited")
    assert sys.modules["follower"].VALUE == 5
    assert type(awaited.__loader__) is type(awaited.__spec__.loader) is importlib.machinery.SourceFileLoader


def test_it_does_not_wait_for_a_module_that_is_loaded():
    importlib.import_module("awaited")
    import_after("awaited", "follower")
    assert sys.modules["follower"].VALUE == 5


def test_a_missing_or_blocked_module_stays_so(monkeypatch):
    import_after("never_installed", "follower")
    assert importlib.util.find_spec("never_installed") is None
    monkeypatch.setitem(sys.modules, "awaited", None)
    import_after("awaited", "follower")
    assert "follower" not in sys.modules
