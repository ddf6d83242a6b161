"""What only a real process shows: entry points, imports, pipes, a terminal and the manual's examples."""

import os
import pty
import re
import select
import shlex
import subprocess
import sys
import tomllib
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest

from tdsl.version import VERSION

ROOT = Path(__file__).parents[2]
MODULE = [sys.executable, "-m", "tdsl"]


@pytest.fixture(autouse=True)
def environment(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("TDSL_BACKEND", "numpy")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)


def finished(command):
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return done.returncode, done.stdout, done.stderr


def on_a_terminal(command):
    screen, device = pty.openpty()
    shown = b""
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=device, stderr=device):
        os.close(device)
        with suppress(OSError):  # how Linux ends a terminal's output
            while chunk := os.read(screen, 4096):
                shown += chunk
    os.close(screen)
    return shown.decode()


def test_the_three_entry_points_are_one_program():
    module, function = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["scripts"]["tdsl"].split(":")
    script = [sys.executable, "-c", f"from {module} import {function}; {function}()"]
    for start in (script, MODULE, [sys.executable, str(ROOT / "cli.py")]):
        assert finished([*start, "--version"]) == (0, f"tdsl {VERSION}\n", "")
        assert finished([*start, "run", "y[i] = x[i]**2", "x=[1,2,3]", "--json"]) == (0, '{"y": [1, 4, 9]}\n', "")


def test_a_run_imports_only_what_it_needs():
    np.save("x.npy", np.ones(3))
    _, _, log = finished([sys.executable, "-v", "-m", "tdsl", "run", "y[i] = x[i]", "x=x.npy", "-o", "y.npy"])
    imported = set(re.findall(r"^import '([\w.]+)'", log, re.MULTILINE))
    assert np.load("y.npy").tolist() == [1, 1, 1] and "tdsl.cli.formats.npy" in imported
    libraries = {"rich", "PIL", "safetensors", "charset_normalizer", "ml_dtypes", "Cython", "numpy.random"}
    assert not imported & {*libraries, "tdsl.cli.bench", "tdsl.cli.machine", "tdsl.cli.formats.table"}


def test_a_reader_that_leaves_early_causes_no_traceback():
    command = shlex.join([*MODULE, "run", "y[i<300000] = i", "-o", "-", "--format", "csv"])
    assert finished(["sh", "-c", f"{command} | head -n 2"]) == (0, "0\n1\n", "")


def test_a_file_that_the_shell_has_opened_is_added_to_and_not_replaced():
    command = shlex.join([*MODULE, "run", "y = 7", "--format", "csv", "-o"])
    finished(["sh", "-c", f"(echo a; {command} /dev/stdout; {command} /dev/fd/3 3>&1 >/dev/null; echo b) >> log"])
    assert Path("log").read_text() == "a\n7\n7\nb\n"


def test_errors_are_coloured_only_on_a_terminal(monkeypatch):
    command = [*MODULE, "run", "y[i] = x[i] +"]
    assert "\x1b[31m" in on_a_terminal(command)
    status, _, message = finished(command)
    assert status == 1 and message.startswith("ParseError: ") and "\x1b" not in message
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in on_a_terminal(command)


def test_a_long_wait_shows_progress_on_a_terminal():
    os.mkfifo("late")
    # The data come only once the spinner has been seen.
    screen, device = pty.openpty()
    command = [*MODULE, "run", "y = sum_i x[i]", "x=late", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=device) as process:
        os.close(device)
        shown = b""
        while b"reading the inputs" not in shown and select.select([screen], [], [], 30)[0]:
            shown += os.read(screen, 4096)
        Path("late").write_text("1\n2\n")
        assert process.stdout.read() == b'{"y": 3}\n'
    os.close(screen)
    assert b"reading the inputs" in shown


def test_many_files_are_counted_on_a_terminal():
    for stem in "ab":
        np.save(f"{stem}.npy", np.ones(2))
    shown = on_a_terminal([*MODULE, "run", "y[i] = x[i]", "x=*.npy", "-o", "out/{stem}.npy"])
    assert "file 1 of 2\r" in shown and "file 2 of 2\r" in shown and "\rb: y: float64 (2,) -> out/b.npy" in shown


CONSOLE_PAGES = [page for page in sorted(ROOT.glob("docs/*.md")) if b"```console" in page.read_bytes()]


@pytest.mark.parametrize("page", CONSOLE_PAGES, ids=lambda page: page.name)
def test_the_manuals_examples(page):
    """Each `$` line of a console block prints what follows it; `...` stands for anything."""
    blocks = "".join(re.findall(r"```console\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL))
    examples = re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", blocks, re.MULTILINE)
    assert len(examples) == blocks.count("$ ") > 0
    prelude = f'tdsl() {{ {shlex.join(MODULE)} "$@"; }}; unset TDSL_BACKEND; exec 2>&1'
    for command, expected in examples:
        _, shown, _ = finished(["sh", "-c", f"{prelude}\n{command}"])
        assert re.fullmatch(re.escape(expected).replace(re.escape("..."), ".*"), shown, re.DOTALL), (command, shown)
