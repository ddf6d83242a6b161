"""What a run measured on each row, what follows from it, and its JSON file."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path


@dataclass
class Figures:
    flops: float
    read: int  # bytes
    written: int
    seconds: dict[str, float] = field(default_factory=dict)  # by contender
    faults: dict[str, str] = field(default_factory=dict)  # by contender; one at fault has no time
    bandwidth: float = 0  # the machine's, in bytes a second at this row's footprint
    peak_flops: float = 0

    @property
    def fastest_peer(self) -> str | None:
        return min((name for name in self.seconds if name != "tdsl"), key=self.seconds.__getitem__, default=None)

    @property
    def score(self) -> float | None:
        """The fastest peer's time over tdsl's."""
        if self.fastest_peer is None or "tdsl" not in self.seconds:
            return None
        return self.seconds[self.fastest_peer] / self.seconds["tdsl"]

    @property
    def memory_seconds(self) -> float:
        return (self.read + self.written) / self.bandwidth

    @property
    def arithmetic_seconds(self) -> float:
        return self.flops / self.peak_flops

    def record(self, contender: str, seconds: float) -> None:
        self.seconds[contender] = min(seconds, self.seconds.get(contender, seconds))

    def disqualify(self, contender: str, fault: Exception) -> None:
        self.seconds.pop(contender, None)
        self.faults[contender] = f"{type(fault).__name__}: {fault}"

    def borrow(self, earlier: "Figures", contender: str) -> None:
        if contender in earlier.seconds:
            self.seconds[contender] = earlier.seconds[contender]
        if contender in earlier.faults:
            self.faults[contender] = earlier.faults[contender]


def save(path: Path, suite: str, figures: Mapping[str, Figures]) -> None:
    rows = {name: asdict(row) for name, row in figures.items()}
    path.write_text(json.dumps({"suite": suite, "rows": rows}, indent=1), encoding="utf-8")


def load(path: Path, suite: str) -> dict[str, Figures]:
    saved = json.loads(path.read_bytes())
    if saved["suite"] != suite:
        raise ValueError(f"it holds the {saved['suite']} suite, not {suite}")
    return {name: Figures(**row) for name, row in saved["rows"].items()}
