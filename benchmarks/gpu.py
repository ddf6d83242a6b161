"""Ten rows on a GPU, beside PyTorch and torch.compile."""

import statistics
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from benchmarks.compare import progress
from benchmarks.markdown import figure, table, verdict
from benchmarks.rows import Row
from benchmarks.suites import forward
from benchmarks.verify import difference

SIZES = {
    "mean_pool": {"b": 512, "s": 256, "e": 768},
    "layer_norm": {"b": 65536, "e": 768},
    "softmax": {"b": 65536, "i": 1024},
    "bias_gelu": {"b": 32768, "e": 1536},
    "cross_entropy": {"b": 4096, "v": 32000},
    "nearest_l1": {"i": 4096, "j": 4096, "k": 64},
    "gaussian_sum": {"i": 32768, "j": 32768},
    "laplacian": {"i": 8192, "j": 8192},
    "embedding_bag": {"v": 500000, "e": 256, "b": 16384, "s": 32},
    "segment_sum": {"n": 1000000, "e": 64},
}
ROWS = [replace(forward.SUITE.row(name), sizes=sizes) for name, sizes in SIZES.items()]
SAMPLES = 30
FLUSHED_BYTES = 2**29  # several times any card's L2 cache
LEAST_MEAN, LEAST_ROW = 1.0, 0.6


def run(rows: Sequence[Row]) -> tuple[str, bool]:
    """The table, and whether every result is right and the bounds are met."""
    import torch

    if not torch.cuda.is_available():
        raise SystemExit("this benchmark needs a GPU, and a build of PyTorch for CUDA")
    flushed = torch.empty(FLUSHED_BYTES, dtype=torch.uint8, device="cuda")
    timed = partial(_median_microseconds, flush=flushed.zero_)
    copied = torch.empty_like(flushed)
    bandwidth = 2 * FLUSHED_BYTES / timed(partial(copied.copy_, flushed))
    lines, scores, faults = [], [], []
    for row in rows:
        progress(row.name)
        times, moved, fault = _measure(row, timed)
        scores.append(min(times[1:]) / times[0])
        lines.append([row.name, *map(figure, [*times, scores[-1]]), f"{moved / times[0] / bandwidth:.0%}"])
        faults += [f"WRONG: {row.name} {fault}"] if fault else []
    mean = statistics.geometric_mean(scores)
    is_met = mean >= LEAST_MEAN and min(scores) >= LEAST_ROW
    text = [
        f"Microseconds on {torch.cuda.get_device_name()}, which copies {figure(bandwidth / 1e3)} GB/s.",
        table(["row", "tdsl", "torch", "torch.compile", "faster peer / tdsl", "of bandwidth"], lines),
        f"Geometric mean {figure(mean)}. At least {LEAST_MEAN}, with no row under {LEAST_ROW}: {verdict(is_met)}",
    ]
    return "\n\n".join([*text, *faults]), is_met and not faults


def _measure(row: Row, timed: Callable[[Callable[[], Any]], float]) -> tuple[list[float], int, str | None]:
    """Each contender's time, the least bytes that must move, and what is wrong with tdsl's result."""
    import torch

    import tdsl
    from tdsl.cli.work import count_work
    from tdsl.kernel import call_for

    assert row.program
    tensors = {name: torch.from_numpy(array).cuda() for name, array in row.arrays(row.sizes).items()}
    kernel, spellings = tdsl.compile(row.program, backend="cuda"), forward.SUITE.spellings("torch", row)
    expected = spellings[row.name](*(x.double() if x.is_floating_point() else x for x in tensors.values()))
    fault = difference(kernel(**tensors).cpu().numpy(), expected.cpu().numpy(), row.tolerance)
    peers = (spellings.values(), [torch.compile(each, dynamic=False) for each in spellings.values()])
    times = [min(timed(partial(each, *tensors.values())) for each in peer) for peer in peers]
    return [timed(partial(kernel, **tensors)), *times], count_work(call_for(kernel, (), tensors).binding).bytes, fault


def _median_microseconds(call: Callable[[], Any], flush: Callable[[], Any]) -> float:
    """By the device's own events, with its cache flushed before each call."""
    import torch

    call()
    events = [[torch.cuda.Event(enable_timing=True) for _ in range(2)] for _ in range(SAMPLES)]
    for start, end in events:
        flush()
        start.record()
        call()
        end.record()
    torch.cuda.synchronize()
    return 1e3 * statistics.median(start.elapsed_time(end) for start, end in events)
