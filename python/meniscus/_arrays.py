"""From whatever users have to the arrays that the native module takes."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native


def _floats(name: str, given: ArrayLike) -> NDArray[Any]:
    """A contiguous array of float32 or float64."""
    array = np.asarray(given)
    if array.dtype.kind not in "fiu":
        raise TypeError(f"{name} must be real numbers, not {array.dtype}")
    if np.ma.is_masked(given):
        raise ValueError(f"{name} has masked entries. Leave those out, or fill them in")
    return np.require(array, np.float32 if array.dtype == np.float32 else np.float64, ["C", "A"])


def numbers(name: str, given: ArrayLike) -> NDArray[Any]:
    """The same, all finite."""
    array = _floats(name, given)
    if not np.isfinite(array).all():
        place = tuple(np.argwhere(~np.isfinite(array))[0])
        index = f"[{', '.join(map(str, place))}]" if place else ""
        raise ValueError(f"{name}{index} is {array[place]}. Leave it out, or mend what made it")
    return array


def particles(positions: ArrayLike, radii: ArrayLike | None, values: ArrayLike | None) -> _native.Particles:
    centres = _floats("positions", positions)
    if centres.ndim != 2 or centres.shape[1] != 3:
        is_transposed = centres.ndim == 2 and centres.shape[0] == 3
        remedy = "Give `positions.T`" if is_transposed else "Give x, y and z for each particle"
        raise ValueError(f"positions must have the shape (N, 3), not {centres.shape}. {remedy}")
    sizes = _one_each("radii", radii, len(centres))
    if (sizes < 0).any():
        raise ValueError(f"radii[{sizes.argmin()}] is {sizes.min()}. Make it 0 or more")
    if values is not None and np.ndim(values) == 2:
        values = np.linalg.norm(numbers("values", values), axis=1)
    return _native.Particles(centres, sizes, _one_each("values", values, len(centres)))


def _one_each(name: str, given: ArrayLike | None, count: int) -> NDArray[np.float64]:
    if given is None:
        return np.empty(0)
    array = numbers(name, given)
    if array.shape not in [(), (count,), (count, 1)]:
        raise ValueError(f"{name} must be one number, or have the shape ({count},), not {array.shape}")
    return np.ascontiguousarray(np.broadcast_to(array.ravel(), count), np.float64)
