#!/usr/bin/env python3
"""Compares each quality with Mitsuba 3 on matt, glass, wave and caustic cases, and prints the mean FLIP of each.

    pip install mitsuba flip-evaluator numpy OpenEXR
    tools/against_mitsuba.py [--meniscus BINARY] [--seed N] [--keep FOLDER]

Each case is written twice, as a scene and for Mitsuba, so that neither reads the other's description.
"""

import argparse
import itertools
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import flip_evaluator
import mitsuba
import numpy as np
import OpenEXR
from numpy.typing import NDArray

mitsuba.set_variant("scalar_rgb")
mitsuba.set_log_level(mitsuba.LogLevel.Error)

Array = NDArray[Any]
Vector = Sequence[float]

WIDTH, HEIGHT = 320, 180
TRUE_SAMPLES = 1024
QUALITIES = {"captured": 1, "traced": 1, "reference": 256}
WATER, GLASS = 1.333, 1.5
# The share of the light that the standard material's gloss takes. Fully rough, it is nearly matt.
GLOSS = 0.04


def to_linear(srgb: Vector) -> Array:
    color = np.asarray(srgb)
    return np.where(color > 0.04045, ((color + 0.055) / 1.055) ** 2.4, color / 12.92)


def to_srgb(light: Array) -> Array:
    light = light.clip(0, 1)
    return np.where(light > 0.0031308, 1.055 * light ** (1 / 2.4) - 0.055, 12.92 * light).astype(np.float32)


def spectrum(light: Array) -> dict[str, Any]:
    return {"type": "rgb", "value": light.tolist()}


def interface(inside: float, outside: float = 1.0) -> dict[str, Any]:
    return {"type": "dielectric", "int_ior": inside, "ext_ior": outside}


@dataclass
class Case:
    """A scene for each renderer. Only its clear things count, or with `ptracer` all but those."""

    camera: Vector
    target: Vector
    sky: Vector = (0.7, 0.8, 0.9)
    sun: str = "{ strength = 0 }"
    integrator: str = "path"
    tables: str = ""
    solids: list[Any] = field(default_factory=list)
    clear: list[Any] = field(default_factory=list)

    def add_box(self, position: Vector, size: Vector, color: Vector, is_lit: bool) -> None:
        self.tables += f"[[mesh]]\nposition = {list(position)}\nsize = {list(size)}\ncolor = {list(color)}\n"
        self.tables += "roughness = 1\n" if is_lit else "unlit = true\n"
        place = mitsuba.ScalarTransform4f().translate(list(position)).scale([side / 2 for side in size])
        albedo = is_lit * (GLOSS + (1 - GLOSS) * to_linear(color))
        box = {"type": "cube", "to_world": place, "bsdf": {"type": "diffuse", "reflectance": spectrum(albedo)}}
        self.solids.append(box if is_lit else {**box, "glow": {"type": "area", "radiance": spectrum(to_linear(color))}})

    def add_tiles(self, random: np.random.Generator, height: float, side: float, is_lit: bool) -> None:
        for x, z in itertools.product(range(-5, 6), repeat=2):
            self.add_box((side * x, height - 0.05, side * z), (side, 0.1, side), paint(random), is_lit)

    def add_ball(self, center: Vector, radius: float) -> None:
        self.tables += f"[[orbs]]\nspheres = [{[*center, radius]}]\nblend = 0\ncolor = [1, 1, 1]\n"
        self.clear.append({"type": "sphere", "center": list(center), "radius": radius, "bsdf": interface(WATER)})

    def add_sheet(self, points: Array, normals: Array, bsdf: dict[str, Any]) -> None:
        """Gives Mitsuba alone a grid of points, which faces the way of the cross product of its two axes."""
        rows, columns = points.shape[:2]
        first = np.arange(rows * columns).reshape(rows, columns)[:-1, :-1].reshape(-1, 1)
        faces = first + np.array([0, columns, 1, 1, columns, columns + 1])
        properties = mitsuba.Properties()
        properties["bsdf"] = mitsuba.load_dict(bsdf)
        mesh = mitsuba.Mesh("sheet", rows * columns, faces.size // 3, props=properties, has_vertex_normals=True)
        data = mitsuba.traverse(mesh)
        data["vertex_positions"], data["faces"] = points.astype(np.float32).ravel(), faces.astype(np.uint32).ravel()
        data.update()
        data["vertex_normals"] = normals.astype(np.float32).ravel()
        data.update()
        self.clear.append(mesh)

    def add_spun(self, profile: Sequence[tuple[float, float]], bsdf: dict[str, Any]) -> None:
        """The same for a profile of radii and heights, with the outside on its right."""
        turns = np.linspace(0, 2 * np.pi, 241)

        def ring(radius: float, height: float) -> Array:
            return np.stack([radius * np.cos(turns), np.full_like(turns, height), radius * np.sin(turns)], -1)

        for start, end in itertools.pairwise(profile):
            along = np.subtract(end, start) / np.hypot(*np.subtract(end, start))
            self.add_sheet(np.stack([ring(*start), ring(*end)]), np.stack([ring(along[1], -along[0])] * 2), bsdf)

    def scene(self) -> str:
        view = f"camera = {{ position = {list(self.camera)}, target = {list(self.target)}, fov = 35 }}"
        return f"{view}\nsky = {{ color = {list(self.sky)}, visibility = 1e9 }}\nsun = {self.sun}\n{self.tables}"

    def truth(self) -> tuple[Array, Array]:
        """Mitsuba's light, and the pixels that count."""
        sensor = {
            "type": "perspective",
            "fov": 35,
            "fov_axis": "y",
            "to_world": mitsuba.ScalarTransform4f().look_at(list(self.camera), list(self.target), [0, 1, 0]),
            "film": {"type": "hdrfilm", "width": WIDTH, "height": HEIGHT, "rfilter": {"type": "box"}},
        }
        sky = [{"type": "constant", "radiance": spectrum(to_linear(self.sky))}] if any(self.sky) else []

        def render(things: list[Any], integrator: dict[str, Any], samples: int) -> Array:
            named = {f"thing{number}": thing for number, thing in enumerate([sensor, integrator, *sky, *things])}
            return np.array(mitsuba.render(mitsuba.load_dict({"type": "scene", **named}), spp=samples))

        everything = self.solids + self.clear
        light = render(everything, {"type": self.integrator, "max_depth": 64, "rr_depth": 64}, TRUE_SAMPLES)
        near, far = (render(things, {"type": "depth"}, 16)[..., 0] for things in (everything, self.solids))
        return light, (abs(near - far) > 1e-4) == (self.integrator == "path")


def paint(random: np.random.Generator) -> Vector:
    return [round(float(channel), 3) for channel in random.uniform(0.2, 0.9, 3)]


def matt(random: np.random.Generator, _: Callable[[Case, Array], Array]) -> Case:
    """A ball of water in a corner, all lit by the sky."""
    case = Case((0.5, 2.0, 5.0), (0.0, 0.8, 0.0))
    case.add_tiles(random, 0.0, 1.5, is_lit=True)
    case.add_box((0.0, 1.0, -2.0), (6.0, 2.0, 0.2), paint(random), is_lit=True)
    case.add_box((-1.8, 1.0, 0.0), (0.2, 2.0, 3.8), paint(random), is_lit=True)
    case.add_ball((0.0, 1.05, 0.0), 1.0)
    return case


def glass(random: np.random.Generator, _: Callable[[Case, Array], Array]) -> Case:
    """Water in a glass, with a rod in it. Mitsuba is told the media on both sides of each surface."""
    case = Case((0.0, 3.0, 5.0), (0.0, 1.1, 0.0))
    case.add_tiles(random, 0.0, 1.5, is_lit=False)
    case.add_box((0.3, 1.6, 0.0), (0.15, 2.0, 0.15), paint(random), is_lit=False)
    outside = [(0.0, 0.1), (0.8, 0.1), (1.0, 2.1), (0.9, 2.1), (0.84, 1.5)]
    wetted = [(0.84, 1.5), (0.73, 0.4), (0.0, 0.4)]
    for profile, index in (outside + wetted[1:], GLASS), ([(0.0, 1.5), *wetted], WATER):
        case.tables += f"[[mesh]]\nshape = 'lathe'\nprofile = {np.array(profile).tolist()}\n"
        case.tables += f"transmission = 1\nior = {index}\n"
    case.add_spun(outside, interface(GLASS))
    case.add_spun(wetted, interface(GLASS, WATER))
    case.add_spun([(0.84, 1.5), (0.0, 1.5)], interface(WATER))
    return case


def waves(random: np.random.Generator, probe: Callable[[Case, Array], Array]) -> Case:
    """Clear waves over tiles, round two posts. Mitsuba gets their shape from the CPU's twin of the shader."""
    case = Case((0.0, 3.0, 4.5), (0.0, 0.0, 0.0))
    case.add_tiles(random, -1.0, 2.0, is_lit=False)
    for x, z in (-1.5, -1.0), (1.2, 0.5):
        case.add_box((x, 0.0, z), (0.4, 2.0, 0.4), paint(random), is_lit=False)
    case.tables += """[[water]]
        endless = true
        waves = { count = 4, amplitude = 0.12, wavelength = 2.5 }
        ripples.strength = 0
        foam = { distance = 0, crests = 0 }
        absorption = [0, 0, 0]
        turbidity = 0
    """
    ground = np.stack(np.meshgrid(*[np.linspace(-11, 11, 551)] * 2), -1)
    found = probe(case, ground.reshape(-1, 2)).reshape(*ground.shape[:2], -1)
    case.add_sheet(np.insert(ground, 1, found[..., 0], axis=-1), found[..., 1:4], interface(WATER))
    return case


def caustic(random: np.random.Generator, _: Callable[[Case, Array], Array]) -> Case:
    """The sun through two balls on to a floor and a block. Mitsuba starts from the sun, and cannot show the balls."""
    case = Case((0.0, 3.5, 3.5), (-0.6, 0.0, 0.0), sky=(0.0, 0.0, 0.0), integrator="ptracer")
    case.sun = "{ elevation = 45, azimuth = 90, color = [1, 1, 1], strength = 0.6 }"
    sun = {"type": "directional", "direction": [-1, -1, 0], "irradiance": spectrum(np.full(3, 0.6 * np.pi))}
    case.solids.append(sun)
    case.add_box((-0.5, -0.05, 0.0), (5.0, 0.1, 3.5), paint(random), is_lit=True)
    case.add_box((-1.3, 0.2, -0.8), (0.8, 0.4, 1.0), paint(random), is_lit=True)
    case.add_ball((0.4, 1.0, 0.6), 0.5)
    case.add_ball((0.6, 1.6, -0.8), 0.45)
    return case


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--meniscus", default="meniscus", help="the binary to use")
    parser.add_argument("--seed", type=int, default=1, help="chooses the colours")
    parser.add_argument("--keep", type=Path, help="an existing folder for the scenes and pictures")
    arguments = parser.parse_args()

    def run(*words: object) -> str:
        return subprocess.run(
            [arguments.meniscus, *map(str, words)], check=True, stdout=subprocess.PIPE, text=True
        ).stdout

    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)

        def probe(case: Case, points: Array) -> Array:
            """The height and the normal of the water over each point."""
            (folder / "probed.toml").write_text(case.scene())
            np.savetxt(folder / "points.csv", points, "%.4f", ",", header="x,z", comments="")
            rows = run("probe", folder / "probed.toml", "--points", folder / "points.csv").splitlines()
            return np.loadtxt(rows[1:], delimiter=",")[:, 2:6]

        print("case", *QUALITIES, sep="\t")
        for make in matt, glass, waves, caustic:
            case, scene = make(np.random.default_rng(arguments.seed), probe), folder / f"{make.__name__}.toml"
            scene.write_text(case.scene())
            light, counts = case.truth()
            mitsuba.Bitmap(light).write(str(scene.with_suffix(".exr")))
            errors = []
            for quality, samples in QUALITIES.items():
                picture = folder / f"{make.__name__}_{quality}.exr"
                settings = ["--set", f"render.quality={quality}", "--set", f"render.samples={samples}"]
                run("render", scene, "-o", picture, "--size", f"{WIDTH}x{HEIGHT}", *settings)
                drawn = OpenEXR.File(str(picture)).channels()["RGB"].pixels
                error = flip_evaluator.evaluate(to_srgb(light), to_srgb(drawn), "LDR", applyMagma=False)[0]
                errors.append(f"{error.reshape(counts.shape)[counts].mean():.3f}")
            print(make.__name__, *errors, sep="\t", flush=True)


if __name__ == "__main__":
    main()
