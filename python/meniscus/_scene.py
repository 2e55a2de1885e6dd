"""A loaded scene."""

import json
import math
import os
from collections import defaultdict
from collections.abc import Mapping
from statistics import median
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays, _native
from ._results import Mesh, Particles, Picture, Probe

Keys = Mapping[str, Any]
"""Values by the dotted paths of a scene's keys, such as `{"water.0.style": "toon"}`. None removes a key."""

DEFAULT_SIZE = (1280, 720)
_MAX_FRAMES = 1_000_000
_MAX_COUNT = 2**32 - 1


class Scene:
    """A built-in scene by its name, a .toml file, or a particle or model file."""

    def __init__(self, source: str | os.PathLike[str], keys: Keys | None = None) -> None:
        self._native = _native.Scene(source, None, _as_json(keys or {}), {})

    @classmethod
    def from_text(cls, toml: str, keys: Keys | None = None) -> "Scene":
        """A scene whose paths start at the working folder."""
        return cls._round(_native.Scene("", toml, _as_json(keys or {}), {}))

    @classmethod
    def from_particles(
        cls,
        positions: ArrayLike,
        *,
        radii: ArrayLike | None = None,
        values: ArrayLike | None = None,
        keys: Keys | None = None,
    ) -> "Scene":
        """Particles on a floor under traced light, as one smooth body, or with `radii` as blended orbs.

        `values` colour them by a ramp: a number for each, or a vector such as its velocity.
        """
        particles = {_held_name(0): _arrays.particles(positions, radii, values)}
        own = {"orbs.0.file": _held_name(0), "orbs.0.color_by": None if values is None else "values"}
        # A particle file's name gets the scene that is made for one.
        return cls._round(_native.Scene("particles.npy", None, _as_json({**own, **(keys or {})}), particles))

    @classmethod
    def _round(cls, native: _native.Scene) -> "Scene":
        scene = cls.__new__(cls)
        scene._native = native
        return scene

    @property
    def toml(self) -> str:
        """Its text, with the keys that have been set."""
        return self._native.describe()[1]

    @property
    def still(self) -> float:
        """The time that is taken where none is given."""
        return self._native.describe()[2]

    @property
    def duration(self) -> float:
        """How long it is worth watching."""
        return self._native.describe()[3]

    def __getitem__(self, key: str) -> Any:
        """The value at a dotted path. A key that is left to its default has none."""
        value = json.loads(self._native.describe()[0])
        try:
            for part in key.split("."):
                value = value[int(part)] if isinstance(value, list) else value[part]
        except (LookupError, TypeError, ValueError):
            raise KeyError(key) from None
        return value

    def __setitem__(self, key: str, value: Any) -> None:
        self.set({key: value})

    def set(self, keys: Keys) -> None:
        """Changes keys together, and loads it again. If one is wrong, none changes."""
        self._native.change(_as_json(keys), {})

    def set_particles(
        self, positions: ArrayLike, *, radii: ArrayLike | None = None, values: ArrayLike | None = None, group: int = 0
    ) -> None:
        """Gives particles to the `[[orbs]]` table of this number, or to a new one after the last.

        Later calls keep the camera, the floor, the spacing and the range of colours, until a key is set.
        """
        name, particles = _held_name(group), _arrays.particles(positions, radii, values)
        if values is None and self._native.replace(name, particles):
            return
        groups = json.loads(self._native.describe()[0]).get("orbs", [])
        if not 0 <= group <= len(groups):
            raise ValueError(f"group must be from 0 to {len(groups)}, as the scene has {len(groups)}, not {group}")
        earlier = groups[group] if group < len(groups) else None
        gains_colors = values is not None and "color_by" not in (earlier or {})
        if values is not None and not gains_colors and self._native.replace(name, particles):
            return
        keys: dict[str, Any] = {"file": name, "spheres": None, "scatter": None, "workload": None}
        keys |= {"kernel": "auto", "smooth": 1.0} if earlier is None else {}
        keys |= {"color_by": "values"} if gains_colors else {}
        self._native.change(_as_json({f"orbs.{group}.{key}": it for key, it in keys.items()}), {name: particles})

    def render(
        self,
        time: float | None = None,
        *,
        size: tuple[int, int] = DEFAULT_SIZE,
        samples: int | None = None,
        radiance: bool = False,
        depth: bool = False,
    ) -> Picture:
        """The picture at a time, in any order. `size` is the width and the height."""
        pixels, has_alpha, light, depths = self._native.render(_framing(size, time, samples), radiance, depth)
        shape = (size[1], size[0])
        return Picture(
            pixels.reshape(*shape, 4)[..., : 4 if has_alpha else 3],
            None if light is None else light.reshape(*shape, 3),
            None if depths is None else depths.reshape(shape),
        )

    def save(
        self,
        path: str | os.PathLike[str],
        time: float | None = None,
        *,
        frames: range | None = None,
        size: tuple[int, int] = DEFAULT_SIZE,
        samples: int | None = None,
    ) -> None:
        """Renders a picture, numbered pictures or a video, as `meniscus render` does. Frame n is at n / 60 s."""
        if frames is not None:
            is_sound = 0 < len(frames) <= _MAX_FRAMES and 0 <= frames[0] <= frames[-1] <= _MAX_COUNT
            if not is_sound or time is not None:
                raise ValueError(f"give a time, or a rising range of 1 to {_MAX_FRAMES} frames, such as range(120)")
        self._native.save(path, _framing(size, time, samples), list(frames or []))

    def mesh(self, time: float | None = None, *, cell: float | None = None) -> Mesh:
        """The surface of its particles, orbs and simulated liquids, cut with cells of this width."""
        if cell is not None and not 0 < cell < math.inf:
            raise ValueError(f"cell must be a width above 0, not {cell}")
        return Mesh(self._native.mesh(time, cell))

    def simulate(self, frame: int, *, whitewater: bool = False) -> Particles:
        """Steps its liquids to a frame, at 60 a second, and reads their particles, or those of their whitewater."""
        _check_count("frame", frame, 0)
        rows = self._native.particles(frame, whitewater).reshape(-1, 2, 3)
        return Particles(rows[:, 0], rows[:, 1])

    def probe(self, x: ArrayLike, z: ArrayLike, time: float | None = None) -> Probe:
        """Its seas, lakes and rivers over places on the ground, with no GPU. `x` and `z` broadcast together."""
        places = np.stack(np.broadcast_arrays(_arrays.numbers("x", x), _arrays.numbers("z", z)), axis=-1)
        rows = self._native.probe(places.astype(np.float64).ravel(), time).reshape(*places.shape[:-1], 7)
        ground = self._native.sound(places.astype(np.float64).ravel(), time).reshape(*places.shape[:-1], 2)
        return Probe(rows[..., 0], rows[..., 1:4], rows[..., 4:], ground[..., 0], ground[..., 1])

    def timings(
        self, time: float | None = None, *, size: tuple[int, int] = DEFAULT_SIZE, frames: int = 9
    ) -> dict[str, float]:
        """The median milliseconds on the GPU of each pass of one sample, in order. Time stands still meanwhile."""
        _check_count("frames", frames, 1)
        times: dict[str, list[float]] = defaultdict(lambda: [0.0] * frames)
        for frame, passes in enumerate(self._native.timings(_framing(size, time, None), frames)):
            for name, milliseconds in passes:
                times[name][frame] += milliseconds
        return {name: median(each) for name, each in times.items()}


def _held_name(group: int) -> str:
    return f"<particles {group}>"


def _check_count(name: str, count: int, least: int) -> None:
    if not least <= count <= _MAX_COUNT:
        raise ValueError(f"{name} must be from {least} to {_MAX_COUNT}, not {count}")


def _framing(
    size: tuple[int, int], time: float | None, samples: int | None
) -> tuple[tuple[int, int], float | None, int | None]:
    if np.shape(size) != (2,):
        raise ValueError(f"size must be a width and a height, such as (1920, 1080), not {size!r}")
    for side in size:
        _check_count("a side of size", side, 1)
    if samples is not None:
        _check_count("samples", samples, 1)
    return (size[0], size[1]), time, samples


def _as_json(keys: Keys) -> str:
    def plain(value: Any) -> Any:
        if isinstance(value, np.ndarray | np.generic):
            return value.tolist()
        if isinstance(value, os.PathLike):
            return os.fspath(value)
        raise TypeError(f"no key takes a {type(value).__name__}")

    for key, value in keys.items():
        try:
            json.dumps(value, default=plain, allow_nan=False)
        except (TypeError, ValueError) as error:
            raise type(error)(f"{key}: {error}") from None
    return json.dumps(dict(keys), default=plain)
