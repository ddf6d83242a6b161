"""Puts an array in memory in each way that a caller may, between canaries and pages that cannot be touched."""

import ctypes
import math
import mmap

import numpy as np

LAYOUTS = {"C": 12, "fortran": 2, "permuted": 1, "strided": 2, "padded": 1, "reversed": 2, "broadcast": 1}
LAYOUTS |= {"unaligned": 0.5, "big-endian": 0.5}
_CANARY = 0x7B  # a large finite number in every type
_PROT_NONE = 0

_protect = ctypes.CDLL(None).mprotect
_protect.argtypes = [ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int]


class Placed:
    """`array` holds `values`. `variant` chooses an axis, and which end of the memory lies against a closed page."""

    def __init__(self, values, layout="C", variant=0):
        axis, shape, dtype = variant // 2 % max(values.ndim, 1), list(values.shape), values.dtype
        order, key = list(range(values.ndim)), [slice(None)] * values.ndim
        match layout if values.ndim else None:
            case "fortran":
                order.reverse()
            case "permuted":
                order.append(order.pop(axis))
            case "strided":
                shape[axis], key[axis] = 2 * shape[axis], slice(1, None, 2)
            case "padded":
                shape[-1], key[-1] = shape[-1] + 3, slice(3, None)
            case "reversed":
                key[axis] = slice(None, None, -1)
            case "broadcast":
                shape[axis] = min(shape[axis], 1)
        if layout == "big-endian" and dtype.name != "bfloat16":
            dtype = dtype.newbyteorder(">")
        size, slip = math.prod(shape) * dtype.itemsize, int(layout == "unaligned")
        self.memory = _fenced(size + slip)
        start = slip if variant % 2 else len(self.memory) - size - slip
        whole = self.memory[start : start + size].view(dtype).reshape([shape[each] for each in order])
        self._view = whole.transpose(np.argsort(order))[(*key, ...)]
        self._view[...] = values[(*map(slice, self._view.shape), ...)]
        self._before = self.memory.copy()
        self.array = np.broadcast_to(self._view, values.shape) if layout == "broadcast" else self._view

    def is_untouched(self):
        return np.array_equal(self.memory, self._before)

    def has_its_canaries(self):
        """Whether only the array's own elements have changed."""
        now = self.memory.copy()
        offset = self._view.ctypes.data - self.memory.ctypes.data
        if self._view.size:
            elements = (*self._view.shape, self._view.itemsize), np.uint8
            strides = (*self._view.strides, 1)
            np.ndarray(*elements, now, offset, strides)[...] = np.ndarray(*elements, self._before, offset, strides)
        return np.array_equal(now, self._before)


def _fenced(size):
    page = mmap.PAGESIZE
    memory = np.frombuffer(mmap.mmap(-1, (size // page + 3) * page, flags=mmap.MAP_PRIVATE), np.uint8)
    for fence in (memory[:page], memory[-page:]):
        assert _protect(fence.ctypes.data, page, _PROT_NONE) == 0
    memory[page:-page] = _CANARY
    return memory[page:-page]
