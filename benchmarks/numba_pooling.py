"""Mean pooling as a Numba script, for the start-up comparison: `python numba_pooling.py MODEL.npz POOLED.npy`."""

import sys

import numba
import numpy as np


@numba.njit(parallel=True, cache=True)
def mean_pool(h: np.ndarray, m: np.ndarray) -> np.ndarray:
    out = np.empty((h.shape[0], h.shape[2]), np.float32)
    for b in numba.prange(h.shape[0]):
        count = 0
        for e in range(h.shape[2]):
            out[b, e] = 0
        for s in range(h.shape[1]):
            count += m[b, s]
            for e in range(h.shape[2]):
                out[b, e] += h[b, s, e] * np.float32(m[b, s])
        for e in range(h.shape[2]):
            out[b, e] /= np.float32(count)
    return out


if __name__ == "__main__":
    with np.load(sys.argv[1]) as model:
        np.save(sys.argv[2], mean_pool(model["last_hidden_state"], model["attention_mask"]))
