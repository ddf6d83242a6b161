"""Run-time errors, so that every back end reports them in the same words."""

from tdsl.errors import BoundsError, DTypeError, Span
from tdsl.ir.index import Tensor

# Sentinel for a subscript that was cast from a NaN. It is outside every axis, and no float converts to it.
NAN_SUBSCRIPT = -(2**62) - 1
# And for one that breaks a rule of ranges in this step of a loop.
UNFIT_SUBSCRIPT = NAN_SUBSCRIPT - 1
NAN_HINT = "to skip it, put pad(...) around the element; or test for it: (0 if isnan(v) else int64(v))"
RANK_HINT = "to count from the other end, write min for max, or max for min"


def out_of_bounds(tensor: Tensor, axis: int, value: int, length: int, span: Span | None) -> BoundsError:
    if value == NAN_SUBSCRIPT:
        return BoundsError(f"the subscript of {tensor.label} on axis {axis} is cast from NaN", span, hint=NAN_HINT)
    if value == UNFIT_SUBSCRIPT:
        message = (
            f"in a step of the loop, the subscript does not fit {tensor.label}, whose axis {axis} is {length} long"
        )
        hint = "merged parts must multiply to that length, and an index whose coefficient is 0 needs an upper bound"
        return BoundsError(message, span, hint=hint)
    hint = "to allow that, put pad(...) around the element, or edge(...) around the subscript"
    if value < 0:
        hint = "a computed subscript does not count from the end: for that write wrap(...), or skip it with pad(...)"
    return BoundsError(
        f"subscript {value} is outside {tensor.label}, whose axis {axis} is {length} long", span, hint=hint
    )


def negative_rank(rank: int, span: Span | None) -> BoundsError:
    return BoundsError(f"a rank counts from 0, and this one is {rank}", span, hint=RANK_HINT)


def negative_power(exponent: int, span: Span | None) -> DTypeError:
    return DTypeError(
        f"an integer cannot be raised to the negative power {exponent}",
        span,
        hint="cast the base first, as in float64(a) ** b",
    )
