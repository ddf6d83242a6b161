"""Gives the session a cache of its own, and rules on tests that need an optional extra."""

import os
import shutil
import tempfile

import pytest


def pytest_configure(config):
    """The environment reaches xdist's workers and every subprocess, so all share one cache."""
    if not os.environ.get("TDSL_CACHE_DIR"):
        folder = os.environ["TDSL_CACHE_DIR"] = tempfile.mkdtemp(prefix="tdsl-tests-")
        config.add_cleanup(lambda: shutil.rmtree(folder, ignore_errors=True))


def _forbid_skip_for_an_import(report):
    """`pytest.importorskip` is the way to need an extra. With _TDSL_REQUIRE_EXTRAS set, it fails instead."""
    is_skip = report.skipped and isinstance(report.longrepr, tuple)
    if is_skip and os.environ.get("_TDSL_REQUIRE_EXTRAS") and "could not import" in report.longrepr[2]:
        report.outcome = "failed"
        report.longrepr = f"every extra is required here, but: {report.longrepr[2]}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _forbid_skip_for_an_import((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _forbid_skip_for_an_import((yield))


@pytest.fixture(scope="session")
def extra():
    """`extra("torch")` gives that module, or skips the test with the reason."""
    return pytest.importorskip
