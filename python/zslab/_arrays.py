"""Arrays on their way to and from the Rust code."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def as_array(values: Any) -> NDArray[Any]:
    """Also takes a PyTorch tensor that is on another device, has gradients, or is in bfloat16."""
    if hasattr(values, "detach"):
        tensor = values.detach().cpu()
        values = tensor.float() if tensor.is_floating_point() else tensor
    return np.asarray(values)


def packed(name: str, values: Any) -> tuple[bytes, int]:
    array = as_array(values)
    if array.ndim != 2 or array.dtype.kind not in "biuf":
        raise ValueError(f"{name}: found {array.dtype} of shape {array.shape}, but expected a matrix of numbers.")
    return array.astype(np.float32).tobytes(), array.shape[1]


def unpacked(matrix: tuple[bytes, int]) -> NDArray[np.float32]:
    data, width = matrix
    return np.frombuffer(data, np.float32).reshape(-1, width).copy()


def unpacked_labels(data: bytes) -> NDArray[np.int64]:
    return np.frombuffer(data, np.uint8).astype(np.int64)
