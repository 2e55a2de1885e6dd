"""What a scene gives back."""

import os
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _native


@dataclass(frozen=True, eq=False, repr=False)
class Picture:
    """A finished picture, with its top row first. It shows itself in Jupyter, and converts to an array."""

    pixels: NDArray[np.uint8]
    """(height, width, 3) in sRGB, or with straight alpha as a fourth if `render.transparent` is set."""
    radiance: NDArray[np.float32] | None = None
    """(height, width, 3) of linear light, if it was asked for."""
    depth: NDArray[np.float32] | None = None
    """(height, width) of distances along the camera's axis, and infinity for the sky, if it was asked for."""

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a .png or .jpg file."""
        _native.save_picture(np.ascontiguousarray(self.pixels), path)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.pixels, dtype) if copy else np.asarray(self.pixels, dtype)

    def __repr__(self) -> str:
        return f"<Picture {self.pixels.shape[1]}x{self.pixels.shape[0]}>"

    def _repr_png_(self) -> bytes:
        return _native.png(np.ascontiguousarray(self.pixels))


class Mesh:
    """A closed surface, in the world's axes."""

    def __init__(self, surface: _native.Surface) -> None:
        self._surface = surface

    @property
    def vertices(self) -> NDArray[np.float32]:
        """(V, 3)."""
        return self._corners[:, 0]

    @property
    def normals(self) -> NDArray[np.float32]:
        """(V, 3), pointing out of the liquid."""
        return self._corners[:, 1]

    @cached_property
    def triangles(self) -> NDArray[np.uint32]:
        """(T, 3) numbers of vertices, anticlockwise from outside."""
        return self._surface.triangles().reshape(-1, 3)

    @cached_property
    def attributes(self) -> dict[str, NDArray[np.float32]]:
        """What else each vertex has, such as a linear `color`, or a simulated liquid's `velocity`."""
        return {name: values.reshape(-1, width) for name, width, values in self._surface.attributes()}

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a .ply, .obj or .glb file. Changes to the arrays are not in it."""
        self._surface.save(path)

    @cached_property
    def _corners(self) -> NDArray[np.float32]:
        return self._surface.vertices().reshape(-1, 2, 3)

    def __repr__(self) -> str:
        return f"<Mesh of {len(self.triangles)} triangles>"


class Particles(NamedTuple):
    """Those of a simulated liquid. Each array is (N, 3)."""

    positions: NDArray[np.float32]
    velocities: NDArray[np.float32]


class Probe(NamedTuple):
    """The highest water over some places, the ground and the depth between them, and NaN where there is none."""

    height: NDArray[np.float64]
    normal: NDArray[np.float64]
    flow: NDArray[np.float64]
    ground: NDArray[np.float64]
    depth: NDArray[np.float64]
