"""MiniLM in ONNX Runtime. The export ends at the last layer, so NumPy does the pooling."""

import os
from functools import cache

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download

from benchmarks.inputs import Array


@cache
def session() -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = int(os.environ.get("OMP_NUM_THREADS", "0"))  # it would count the machine's cores
    path = hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx")
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


def embeddings(ids: Array, mask: Array) -> Array:
    (hidden,) = session().run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)})
    pooled = np.einsum("bse,bs->be", hidden, mask.astype(np.float32))  # the mean's divisor cancels
    return pooled / np.linalg.norm(pooled, axis=1, keepdims=True)
