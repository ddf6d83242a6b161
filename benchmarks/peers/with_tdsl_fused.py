"""The rows as a NumPy user writes them, for `tdsl.fuse`. No op counts bits or runs a general scan."""

from typing import Any

import numpy as np

import tdsl


def iou(a: Any, b: Any) -> Any:
    def area(box: Any) -> Any:
        return (box[:, 2] - box[:, 0]) * (box[:, 3] - box[:, 1])

    low = np.maximum(a[:, None, :2], b[None, :, :2])
    high = np.minimum(a[:, None, 2:], b[None, :, 2:])
    both = (high - low).clip(0, None).prod(-1)
    return both / (area(a)[:, None] + area(b) - both)


def pool_normalize(h: Any, m: Any) -> Any:
    return mean_pool(h, m).normalize(2, -1)


def upsample_argmax(x: Any) -> Any:
    return x.interpolate((512, 512)).argmax(0)


def mean_pool(h: Any, m: Any) -> Any:
    return (h * m[:, :, None].astype(h.dtype)).sum(1) / m.sum(1, keepdims=True).astype(h.dtype)


def embed_one(h: Any, m: Any) -> Any:
    p = mean_pool(h, m)
    return p / np.sqrt((p**2).sum(1, keepdims=True))


def layer_norm(x: Any, g: Any, c: Any) -> Any:
    centred = x - x.mean(1, keepdims=True)
    return centred / np.sqrt((centred**2).mean(1, keepdims=True) + 1e-5) * g + c


def softmax(x: Any) -> Any:
    p = np.exp(x - x.max(1, keepdims=True))
    return p / p.sum(1, keepdims=True)


def bias_gelu(x: Any, c: Any) -> Any:
    z = x + c
    return 0.5 * z * (1 + tdsl.erf(z * 0.7071067811865476))


def cross_entropy(x: Any, y: Any) -> Any:
    top = x.max(1)
    return np.log(np.exp(x - top[:, None]).sum(1)) + top - x[np.arange(len(y)), y]


def nearest_l1(a: Any, b: Any) -> Any:
    return abs(a[:, None] - b).sum(2).argmin(1)


def gaussian_sum(x: Any, y: Any, w: Any) -> Any:
    return np.exp(-((x[:, None] - y) ** 2).sum(2)) @ w


def laplacian(x: Any) -> Any:
    return x[:-2, 1:-1] + x[2:, 1:-1] + x[1:-1, :-2] + x[1:-1, 2:] - 4 * x[1:-1, 1:-1]


def depthwise(x: Any, w: Any) -> Any:
    rows, columns = x.shape[1] - 2, x.shape[2] - 2
    return sum(x[:, r : r + rows, s : s + columns] * w[r, s] for r in range(3) for s in range(3))


def embedding_bag(table: Any, ids: Any) -> Any:
    return table[ids].mean(1)


def segment_sum(x: Any, seg: Any) -> Any:
    return x.unsorted_segment_sum(seg, 1024)


def image_normalize(img: Any, mu: Any, sd: Any) -> Any:
    return ((img.astype(np.float32) / 255 - mu) / sd).transpose(0, 3, 1, 2)


def linear_relu(x: Any, w: Any, c: Any) -> Any:
    return np.maximum(x @ w.T + c, 0)


def maxsim(q: Any, d: Any) -> Any:
    return (q @ d.swapaxes(1, 2)).max(2).sum(1)


def attention(q: Any, k: Any, v: Any) -> Any:
    s = q @ k.swapaxes(1, 2) / 8
    p = np.exp(s - s.max(2, keepdims=True))
    return p @ v / p.sum(2, keepdims=True)


def tiny_add(a: Any, b: Any) -> Any:
    return a + b
