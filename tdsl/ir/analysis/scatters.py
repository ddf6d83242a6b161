"""A scatter as rows: which of its subscripts choose a row of the target, and which run along it."""

from tdsl.ir.index import Index, Literal, Range, Update


def row_axes(update: Update) -> int:
    """How many of the target's first axes choose the row: 1 in y[at[n],e] += x[n,e]."""
    subscripts = update.subscripts
    for axis, at in reversed(list(enumerate(subscripts))):
        chooses = not isinstance(at, Index | Literal) or any(at in each.free for each in subscripts[:axis])
        if chooses or axis in update.unproven:
            return axis + 1
    return 0


def columns_of(update: Update) -> list[Range]:
    """The ranges that run along a row."""
    return [r for at in update.subscripts[row_axes(update) :] for r in update.ranges if r.index == at]


def positions_of(update: Update) -> list[Range]:
    """The ranges that are not columns."""
    columns = columns_of(update)
    return [r for r in update.ranges if r not in columns]
