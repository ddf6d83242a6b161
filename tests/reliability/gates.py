"""A C compiler that starts only when a test lets it, so that no test of waiting needs a clock."""

import shlex
import time
from pathlib import Path

from tdsl.backends.cpu.building import compiler
from tests.backends.cpu.runtime.launches import script_as_compiler


class Gate:
    def __init__(self, folder):
        self.folder = Path(folder)
        self.cc = self.folder / "gated cc"

    def install(self):
        here, real = shlex.quote(str(self.folder)), shlex.join(compiler.find().command)
        waits = f"echo $$ >> {here}/started; while [ ! -e {here}/open ]; do sleep 0.02; done"
        script_as_compiler(self.cc, f'{waits}; exec {real} "$@"')
        (self.folder / "started").touch()
        return self

    def open(self):
        (self.folder / "open").touch()

    @property
    def started(self):
        """The process of each run of the compiler so far."""
        return list(map(int, (self.folder / "started").read_text().split()))


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)


def runs(kernel, *arguments):
    return kernel.explain(*arguments).rpartition("runs: ")[2]


def until_compiled(kernel, *arguments):
    until(lambda: runs(kernel, *arguments) == "compiled")
