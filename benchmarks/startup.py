"""`tdsl run` as a whole process beside the same job as a Numba script, with empty caches and with warm ones."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from benchmarks import suites
from benchmarks.compare import progress
from benchmarks.markdown import figure, table, verdict
from benchmarks.verify import WrongResult
from benchmarks.workers import ROOT

SAMPLE = ROOT / "examples" / "minilm.npz"
TOLERANCE = 2e-6
MOST = {"empty": 1, "warm": 1 / 3}  # of Numba's time


def run(tdsl: Sequence[str], rounds: int) -> tuple[str, bool]:
    """The table, and whether both bounds hold. `tdsl` is the command that starts it."""
    program = str(suites.load("forward").row("mean_pool").program)
    commands = {  # each lacks only its output file
        "tdsl": [*tdsl, "run", program, f"h={SAMPLE}:last_hidden_state", f"m={SAMPLE}:attention_mask", "-o"],
        "numba": [sys.executable, str(Path(__file__).with_name("numba_pooling.py")), str(SAMPLE)],
    }
    times: dict[tuple[str, str], list[float]] = {(name, caches): [] for name in commands for caches in MOST}
    for number in range(1, rounds + 1):
        progress(f"round {number} of {rounds}")
        for name, command in commands.items():
            with tempfile.TemporaryDirectory() as folder:
                times[name, "empty"].append(_seconds(name, command, Path(folder), "auto"))
                _seconds(name, command, Path(folder), "wait")  # so small a job does not wait for a build by itself
                times[name, "warm"].append(_seconds(name, command, Path(folder), "auto"))
    best = {key: min(seconds) for key, seconds in times.items()}
    ratios = {caches: best["tdsl", caches] / best["numba", caches] for caches in MOST}
    met = {caches: ratios[caches] <= most for caches, most in MOST.items()}
    text = table(
        ["caches", *commands, "ratio", "at most", "met"],
        ([c, *map(figure, (best["tdsl", c], best["numba", c], ratios[c], MOST[c])), verdict(met[c])] for c in MOST),
    )
    return f"Seconds to pool the MiniLM sample, as a whole process.\n\n{text}", all(met.values())


def _seconds(name: str, command: Sequence[str], folder: Path, build: str) -> float:
    output = folder / "pooled.npy"
    environment = os.environ | dict.fromkeys(["TDSL_CACHE_DIR", "NUMBA_CACHE_DIR"], str(folder / "cache"))
    environment["TDSL_BUILD"] = build
    start = time.perf_counter()
    subprocess.run([*command, output], env=environment, cwd=ROOT, stdout=subprocess.DEVNULL, check=True)
    seconds = time.perf_counter() - start
    with np.load(SAMPLE) as sample:
        error = np.abs(np.load(output) - sample["pooled"]).max()
    if not error <= TOLERANCE:
        raise WrongResult(f"{name} is {error:.2g} from the sample's own pooling")
    output.unlink()
    return seconds
