"""`tdsl run` on twenty small shards beside one, as whole processes, with empty caches and with warm ones."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from itertools import product
from pathlib import Path

import numpy as np

from benchmarks import suites
from benchmarks.compare import progress
from benchmarks.markdown import figure, table, verdict
from benchmarks.verify import WrongResult
from benchmarks.workers import ROOT

COUNT = 20
MOST = 2  # times as long as one shard
TOLERANCE = 2e-6
SEQUENCES = {"equal": [32] * COUNT, "different": range(22, 22 + COUNT)}  # each shard is 16 of them, by 384 floats


def run(rounds: int) -> tuple[str, bool]:
    """The table, and whether the bound holds in every row."""
    rows = []
    for (kind, lengths), caches in product(SEQUENCES.items(), ("empty", "warm")):
        progress(f"{kind} lengths, {caches} caches")
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            expected = {f"{number:02}": _save_shard(folder / f"{number:02}.npz", n) for number, n in enumerate(lengths)}
            if caches == "warm":
                _seconds(folder, "*", expected, "wait")  # so small a job does not wait for a build by itself
            times: dict[str, list[float]] = {"00": [], "*": []}
            for _, stem in product(range(rounds), times):
                if caches == "empty":
                    shutil.rmtree(folder / "cache", ignore_errors=True)
                times[stem].append(_seconds(folder, stem, expected, "auto"))
        rows.append((kind, caches, min(times["00"]), min(times["*"])))
    text = table(
        ["lengths", "caches", "one", "twenty", "ratio", "at most", "met"],
        (
            [kind, caches, *map(figure, (one, many, many / one, MOST)), verdict(many <= MOST * one)]
            for kind, caches, one, many in rows
        ),
    )
    return f"Seconds to pool shards, as a whole process.\n\n{text}", all(many <= MOST * one for *_, one, many in rows)


def _save_shard(path: Path, length: int) -> np.ndarray:
    """Gives what pooling it should give."""
    random = np.random.default_rng(list(path.name.encode()))
    h = random.standard_normal((16, length, 384), np.float32)
    m = (np.arange(length) < random.integers(1, length + 1, (16, 1))).astype(np.int64)
    np.savez(path, h=h, m=m)
    return (h * m[..., None]).sum(1) / m.sum(1, keepdims=True)


def _seconds(folder: Path, stem: str, expected: dict[str, np.ndarray], build: str) -> float:
    """`stem` is that of one shard, or * for all."""
    program, shard = str(suites.load("forward").row("mean_pool").program), folder / f"{stem}.npz"
    output = folder / f"{stem.replace('*', '{stem}')}.npy"
    command = [sys.executable, "-m", "tdsl", "run", program, f"h={shard}:h", f"m={shard}:m", "-o", str(output)]
    environment = os.environ | {"TDSL_CACHE_DIR": str(folder / "cache"), "TDSL_BUILD": build}
    start = time.perf_counter()
    subprocess.run(command, env=environment, cwd=ROOT, stdout=subprocess.DEVNULL, check=True)
    seconds = time.perf_counter() - start
    for each in expected if stem == "*" else [stem]:
        result = folder / f"{each}.npy"
        if not (error := np.abs(np.load(result) - expected[each]).max()) <= TOLERANCE:
            raise WrongResult(f"shard {each} is {error:.2g} from NumPy's pooling")
        result.unlink()
    return seconds
