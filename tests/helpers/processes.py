"""Fixtures for tests that start fresh processes."""

import os
import shutil
import subprocess
import sys
import textwrap

import pytest

from tdsl import settings
from tdsl.backends.cpu import target
from tdsl.backends.cpu.building import core, extension
from tests.backends.cpu.runtime.launches import ROOT


class Python:
    """Runs scripts in fresh processes. A keyword sets an environment variable, or with None removes it."""

    def __init__(self, folder, path):
        self.folder, self.path, self.started = folder, path, []

    def start(self, script, **variables):
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, self.path))} | variables
        process = subprocess.Popen(
            [sys.executable, "-c", textwrap.dedent(script)],
            cwd=self.folder,
            env={name: str(value) for name, value in environment.items() if value is not None},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.started.append(process)
        return process

    def finish(self, process):
        output, errors = process.communicate(timeout=180)
        assert process.returncode == 0, errors
        return output.strip()

    def __call__(self, script, **variables):
        return self.finish(self.start(script, **variables))


@pytest.fixture(scope="session")
def installed_core(tmp_path_factory):
    """A folder for `sys.path` that holds the compiled core, as an installation does. An empty cache then costs less."""
    package = tmp_path_factory.mktemp("installed") / "tdsl"
    package.mkdir()
    core.runtime(), core.shared(), core.handlers(target.current())
    for built in settings.current().cache_dir.glob(f"td_*/_*{extension.SUFFIX}"):
        if "." not in built.parent.name:
            shutil.copy(built, package)
    return package.parent


@pytest.fixture
def python(tmp_path, installed_core):
    runner = Python(tmp_path, [ROOT, installed_core])
    yield runner
    for process in runner.started:
        if process.returncode is None:
            process.kill()
            process.communicate()


@pytest.fixture
def cache_dir(tmp_path, monkeypatch, installed_core):
    """An empty cache, for this process and those that it starts."""
    folder = tmp_path / "cache"
    monkeypatch.setenv("TDSL_CACHE_DIR", str(folder))
    with settings.config.override(cache_dir=folder):
        yield folder
