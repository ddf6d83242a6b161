import json
import shlex

import pytest
from click.testing import CliRunner

from tdsl.cli.commands import commands


class Shell:
    """Runs `tdsl ...` in this process. Any exception that would be a traceback fails the test."""

    def __call__(self, line, stdin=None, status=0):
        result = CliRunner().invoke(commands, shlex.split(line), input=stdin, prog_name="tdsl", catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    def run(self, line, **options):
        return self(f"run {line} --backend numpy", **options)

    def json(self, line, **options):
        return json.loads(self.run(f"{line} --json", **options).stdout)

    def error(self, line, status=1, **options):
        result = self.run(line, status=status, **options)
        assert result.stdout == ""
        return result.stderr


@pytest.fixture
def shell():
    return Shell()


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path
