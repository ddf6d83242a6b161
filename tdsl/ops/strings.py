"""Splitting, joining, hashing and rewriting strings."""

import re
from itertools import chain, pairwise
from typing import Any

import numpy as np

from tdsl.errors import ArgumentError, DTypeError, ShapeError
from tdsl.ops.structure import row_splits, rows_and_places, splits_of
from tdsl.shapes.parsing import IntOrInts, Shape, integer, one_or_more
from tdsl.tensors.converting import INT64, STRING, as_tensor
from tdsl.tensors.declaring import op
from tdsl.tensors.opaque import values_of
from tdsl.tensors.tensor import Tensor, TensorLike, wrap


@op()
def string_split(x: TensorLike, delimiter: str, skip_empty: bool = True) -> tuple[Tensor, Tensor, Tensor]:
    """The tokens of a vector of strings, as sparse `(indices, values, shape)`.

    Each character of `delimiter` separates, and `""` splits into characters. An empty string never gives a token.
    """
    texts = _vector(x, "x")
    if _text(delimiter, "delimiter"):
        split = re.compile(f"[{re.escape(delimiter)}]").split
        rows = [[token for token in split(text) if token or not skip_empty] if text else [] for text in texts]
    else:
        rows = [list(text) for text in texts]
    tokens, splits = _ragged(rows)
    shape = np.array([len(rows), max(map(len, rows), default=0)], INT64)
    return wrap(np.column_stack(rows_and_places(values_of(splits)))), tokens, wrap(shape)


@op("string_n_grams")
def string_ngrams(
    data: TensorLike,
    splits: TensorLike,
    ngram_widths: IntOrInts,
    separator: str = " ",
    left_pad: str = "",
    right_pad: str = "",
    pad_width: int = 0,
    preserve_short_sequences: bool = False,
) -> tuple[Tensor, Tensor]:
    """`(ngrams, splits)` of ragged rows of tokens, ordered by row, then width, then position.

    Each side of a row gets `min(pad_width, width - 1)` pad tokens, or `width - 1` if `pad_width` is negative. With
    `preserve_short_sequences`, a row that has tokens but no n-gram gives one, of the whole padded row.
    """
    tokens, bounds = _vector(data, "data"), row_splits(splits, "splits").tolist()
    if bounds[-1] != len(tokens):
        raise ShapeError(f"splits end at {bounds[-1]}, but data holds {len(tokens)} strings")
    widths = [integer(width, "each of ngram_widths", least=1) for width in one_or_more(ngram_widths, "ngram_widths")]
    join, pad_width = _text(separator, "separator").join, integer(pad_width, "pad_width")
    left, right = [_text(left_pad, "left_pad")], [_text(right_pad, "right_pad")]

    def ngrams(row: list[str]) -> list[str]:
        found: list[str] = []
        for width in widths:
            pads = width - 1 if pad_width < 0 else min(pad_width, width - 1)
            padded = left * pads + row + right * pads
            found += [join(padded[start : start + width]) for start in range(len(padded) - width + 1)]
        if preserve_short_sequences and row and not found:
            return [join(left * pad_width + row + right * pad_width)]
        return found

    return _ragged([ngrams(tokens[start:stop]) for start, stop in pairwise(bounds)])


@op()
def string_to_hash_bucket_fast(x: TensorLike, num_buckets: int) -> Tensor:
    """FarmHash's Fingerprint64 of each string's UTF-8 bytes, modulo `num_buckets`, as TensorFlow computes it."""
    (texts, shape), num_buckets = _strings(x, "x"), integer(num_buckets, "num_buckets", least=1)
    if num_buckets > 2**63:
        raise ArgumentError(f"num_buckets is {num_buckets}, but can be at most 2**63")
    try:
        from farmhash import Fingerprint64
    except ImportError:
        raise ArgumentError("hashing needs FarmHash, which is not installed", hint="pip install cityhash") from None
    return wrap(np.array([Fingerprint64(text.encode()) % num_buckets for text in texts], INT64).reshape(shape))


@op()
def static_regex_replace(x: TensorLike, pattern: str, rewrite: str, replace_global: bool = True) -> Tensor:
    r"""Replaces each match of `pattern`, or only the first. The syntax is that of Python's `re`: `\1`, not `$1`."""
    (texts, shape), pattern, rewrite = _strings(x, "x"), _text(pattern, "pattern"), _text(rewrite, "rewrite")
    try:
        replace = re.compile(pattern).sub
        replaced = [replace(rewrite, text, 0 if replace_global else 1) for text in texts]
    except (re.error, IndexError) as error:  # an unknown group name is an IndexError
        raise ArgumentError(f"cannot replace {pattern!r} by {rewrite!r}: {error}") from None
    return wrap(np.array(replaced, STRING).reshape(shape))


def _strings(given: TensorLike, what: str) -> tuple[list[str], Shape]:
    x = as_tensor(given)
    if x.size and x.dtype.kind != "T":
        raise DTypeError(f"{what} must hold strings, not {x.type}")
    return values_of(x).reshape(-1).tolist(), x.shape


def _vector(given: TensorLike, what: str) -> list[str]:
    texts, shape = _strings(given, what)
    if len(shape) != 1:
        raise ShapeError(f"{what} must be a vector of strings, but its shape is {shape}")
    return texts


def _text(value: Any, what: str) -> str:
    if not isinstance(value, str):
        raise ArgumentError(f"{what} must be a str, not {value!r}")
    return value


def _ragged(rows: list[list[str]]) -> tuple[Tensor, Tensor]:
    """`(values, splits)`."""
    lengths = np.array([len(row) for row in rows], INT64)
    return wrap(np.array(list(chain.from_iterable(rows)), STRING)), wrap(splits_of(lengths))
