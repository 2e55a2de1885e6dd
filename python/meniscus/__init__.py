"""Liquids on the GPU: NumPy particles in, pictures and meshes out.

Lengths are metres, times are seconds, and y is up.
"""

from numpy.typing import ArrayLike

from . import _native
from ._results import Mesh, Particles, Picture, Probe
from ._scene import DEFAULT_SIZE, Keys, Scene

__all__ = ["Mesh", "Particles", "Picture", "Probe", "Scene", "device", "mesh", "render", "scenes"]
__version__ = _native.VERSION


def render(
    positions: ArrayLike,
    *,
    radii: ArrayLike | None = None,
    values: ArrayLike | None = None,
    keys: Keys | None = None,
    size: tuple[int, int] = DEFAULT_SIZE,
    samples: int | None = None,
) -> Picture:
    """Draws particles as water on a floor. For many frames, a `Scene` is quicker, and holds its camera still."""
    return Scene.from_particles(positions, radii=radii, values=values, keys=keys).render(size=size, samples=samples)


def mesh(
    positions: ArrayLike,
    *,
    radii: ArrayLike | None = None,
    values: ArrayLike | None = None,
    keys: Keys | None = None,
    cell: float | None = None,
) -> Mesh:
    """The closed surface of particles, cut with cells of this width."""
    return Scene.from_particles(positions, radii=radii, values=values, keys=keys).mesh(cell=cell)


def device(choice: str | int | None = None, *, validate: bool = False) -> str:
    """The name of the device in use. Before the first picture or mesh, it can choose one by number or part of its name.

    With `validate`, any message of the Vulkan validation layer is an error.
    """
    return _native.open_device(None if choice is None else str(choice), validate)


def scenes() -> list[str]:
    """The names of the built-in scenes."""
    return _native.scenes()
