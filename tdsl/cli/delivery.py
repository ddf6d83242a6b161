"""One run's results on their way to the screen, to files and down pipes."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from io import BytesIO
from pathlib import Path

import click
import numpy as np

from tdsl.cli import disk, outputs
from tdsl.cli.drafts import Draft, drafting
from tdsl.cli.formats.base import Array, Results, widened
from tdsl.cli.formats.flat import FlatCodec, Typed
from tdsl.cli.outputs import STDOUT, Destination, naming
from tdsl.cli.wording import described

_SMALLEST_MAPPED = 1 << 24  # bytes; a smaller file is written sooner than a map is flushed


class Delivery(ExitStack):
    """Call `reserve` if the results' types are known, then `write` and `commit`. No file changes before `commit`."""

    def __init__(self, targets: Sequence[Destination]) -> None:
        super().__init__()
        self._targets = targets
        self._drafts: dict[Destination, Draft] = {}
        self._mapped: dict[Destination, dict[str, Array]] = {}
        self._encoded: dict[Destination, BytesIO] = {}

    def reserve(self, types: Mapping[str, Typed]) -> dict[str, Array]:
        """Check the destinations, and make room in the large ones. Gives arrays on disk to compute results in."""
        outputs.check(self._targets, {name: each.shape for name, each in types.items()})
        buffers: dict[str, Array] = {}
        for target in self._targets:
            if not isinstance(codec := target.codec, FlatCodec):
                continue
            layout = codec.layout(target.share(types))
            with naming(target):
                if layout.size < _SMALLEST_MAPPED or target.is_stream():
                    continue
                draft = self._draft(target)
                if (memory := draft.map(layout.size)) is None:
                    continue
                self._mapped[target] = layout.place(memory)
                for name, array in self._mapped[target].items():
                    if name not in buffers:
                        dtype, folder = types[name].dtype, Path(target.path).parent  # the file's dtype may be wider
                        buffers[name] = array if array.dtype == dtype else disk.scratch(array.shape, dtype, folder)
        return buffers

    def write(self, results: Results) -> None:
        outputs.check(self._targets, {name: array.shape for name, array in results.items()})
        for target in self._targets:
            share = target.share(results)
            with naming(target):
                if target in self._mapped:
                    for name, array in self._mapped[target].items():
                        if share[name] is not array:
                            array[...] = share[name]
                elif not target.is_stream():
                    target.codec.write(share, self._draft(target).file, target.extension)
                elif not isinstance(target.codec, FlatCodec):  # which cannot fail halfway, and needs no second copy
                    target.codec.write(share, self._encoded.setdefault(target, BytesIO()), target.extension)
        for target, draft in self._drafts.items():
            with naming(target):
                draft.finish()

    def commit(self, results: Results) -> None:
        for target in self._targets:
            if target not in self._drafts:
                with naming(target), click.open_file(target.path, "ab") as stream:
                    if target in self._encoded:
                        stream.write(self._encoded[target].getbuffer())
                    else:
                        target.codec.write(target.share(results), stream, target.extension)  # type: ignore[arg-type]
                    stream.flush()
        for target, draft in self._drafts.items():
            with naming(target):
                draft.commit()

    def _draft(self, target: Destination) -> Draft:
        if target not in self._drafts:
            if target.makes_folders:
                Path(target.path).parent.mkdir(parents=True, exist_ok=True)
            self._drafts[target] = self.enter_context(drafting(Path(target.path)))
        return self._drafts[target]


def show(results: Results, targets: Sequence[Destination], prefix: str = "") -> None:
    """Say where each result went, and print those that went nowhere."""
    if any(target.path == STDOUT for target in targets):
        return
    for name, array in results.items():
        heading = f"{prefix}{name}: {described(array.dtype, array.shape)}"
        if paths := [click.format_filename(target.path) for target in targets if name in target.share(results)]:
            click.echo(f"{heading} -> {', '.join(paths)}")
        else:
            click.echo(click.style(heading, bold=True))
            click.echo(np.array2string(widened(array), max_line_width=120, separator=", "))
