"""Removes each protection in turn from a copy of the repository, and checks that its test then fails."""

import argparse
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from tests.reliability.removals import REMOVALS

ROOT = Path(__file__).parents[2]
_PATIENCE = 240  # seconds: a test that hangs has failed
_TESTS_FAILED = 1
_MOST_KILOBYTES = 12 * 2**20  # a test may lose what kept it within memory


def outcome(folder, tests):
    """pytest's status, or None after a hang. Whatever it started is stopped."""
    pytest = [sys.executable, "-m", "pytest", "-xq", "-p", "no:cacheprovider", *tests]
    command = ["sh", "-c", f'ulimit -v {_MOST_KILOBYTES}; exec "$@"', "sh", *pytest]
    environment = os.environ | {"TDSL_CACHE_DIR": str(folder.parent / "cache"), "PYTHONDONTWRITEBYTECODE": "1"}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=folder, env=environment, start_new_session=True, **quiet) as process:
        try:
            return process.wait(_PATIENCE)
        except subprocess.TimeoutExpired:
            return None
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def is_noticed(folder, removal):
    path = folder / removal.file
    whole = path.read_text()
    path.write_text(whole.replace(removal.old, removal.new))
    status = outcome(folder, [removal.test])
    path.write_text(whole)
    return status is None or status == _TESTS_FAILED or status < 0


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.reliability.protections", description=__doc__)
    parser.add_argument("names", nargs="*", help="only the protections whose name holds one of these")
    wanted = parser.parse_args().names or [""]
    chosen = {name: removal for name, removal in REMOVALS.items() if any(part in name for part in wanted)}
    missed = 0
    with tempfile.TemporaryDirectory(prefix="tdsl-protections-") as parent:
        folder = Path(shutil.copytree(ROOT, Path(parent, "copy"), ignore=shutil.ignore_patterns(".*", "*.so", "*.pyc")))
        for name, removal in chosen.items():
            if outcome(folder, [removal.test]) != 0:
                verdict = "FAILS ANYWAY"
            else:
                verdict = "noticed" if is_noticed(folder, removal) else "NOT NOTICED"
            print(f"{verdict}: {name}", flush=True)
            missed += verdict != "noticed"
    print(f"{len(chosen) - missed} of {len(chosen)} removals fail their test")
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
