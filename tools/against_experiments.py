#!/usr/bin/env python3
"""Plots the solver against experiments and theory, and prints each figure over its known value.

pip install matplotlib numpy
tools/against_experiments.py [--meniscus BINARY] [-o FILE.svg]
"""

import argparse
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
# From a scene and its last frame to each frame's rows of x, y, z, vx, vy and vz.
Simulate = Callable[[str, int], list[Array]]

G = 9.81
FRAME_RATE = 60
OURS: dict[str, Any] = {"color": "#1673b8", "label": "Meniscus"}
KNOWN: dict[str, Any] = {"color": "#222222", "linestyle": "--", "linewidth": 1}


def simulator(meniscus: str) -> Simulate:
    def simulate(scene: str, last: int) -> list[Array]:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            (folder / "scene.toml").write_text(scene)
            command = [meniscus, "simulate", f"{name}/scene.toml", "-o", f"{name}/####.ply", "--frames", f"0..{last}"]
            subprocess.run(command, check=True)
            bodies = [file.read_bytes().split(b"end_header\n", 1)[1] for file in sorted(folder.glob("*.ply"))]
        return [np.frombuffer(body, "<f4").reshape(-1, 6).astype(float) for body in bodies]

    return simulate


def times_of(frames: list[Array]) -> Array:
    return np.arange(len(frames)) / FRAME_RATE


def period_of(swing: Array) -> float:
    before = np.flatnonzero(swing[:-1] * swing[1:] < 0)
    crossings = (before + swing[before] / (swing[before] - swing[before + 1])) / FRAME_RATE
    periods = (len(crossings) - 1) // 2
    return float(crossings[2 * periods] - crossings[0]) / periods


def plot_swing(axes: Any, swing: Array, period: float, source: str) -> float:
    periods = np.arange(len(swing)) / FRAME_RATE / period
    axes.plot(periods, swing / swing[0], **OURS)
    axes.plot(periods, np.cos(2 * np.pi * periods), label=source, **KNOWN)
    axes.set(xlabel="time in theory's periods", ylabel="swing", ylim=(-1.1, 1.7))
    return period_of(swing) / period


def column(simulate: Simulate, axes: Any) -> str:
    frames = simulate(
        """[[liquid]]
        spacing = 0.01
        tank = { position = [1.2, 0.5, 0], size = [2.4, 1, 0.08] }
        fill = [{ position = [0.2, 0.4, 0], size = [0.4, 0.8, 0.08] }]""",
        31,
    )
    times, fronts = times_of(frames) * np.sqrt(2 * G / 0.4), [(frame[:, 0].max() + 0.005) / 0.4 for frame in frames]
    measured = np.array([[1.19, 1.98, 3.33], [1.44, 2.33, 4.11]])
    axes.plot(times, fronts, **OURS)
    axes.plot(*measured, "o", color=KNOWN["color"], label="Martin and Moyce")
    axes.set(title="A column collapses", xlabel="t √(2g / a)", ylabel="front / a")
    return f"front {np.round(np.interp(measured[0], times, fronts) / measured[1], 3)}"


def sloshing(simulate: Simulate, axes: Any) -> str:
    frames = simulate(
        """[[liquid]]
        spacing = 0.02
        tank = { position = [0, 0.3, 0], size = [1, 0.6, 0.12] }
        fill = [{ position = [0, -0.675, 0], size = [3, 2, 1], rotation = [0, 0, 5] }]""",
        260,
    )
    depth, swing = len(frames[0]) * 0.02**3 / 0.12, np.array([frame[:, 0].mean() for frame in frames])
    ratio = plot_swing(axes, swing, 2 * np.pi / np.sqrt(np.pi * G * np.tanh(np.pi * depth)), "linear waves")
    axes.set(title="A tank sloshes")
    left = swing[round(3 * FRAME_RATE * period_of(swing))] / swing[0]
    return f"sloshing period {ratio:.3f}, with {left:.2f} of the swing left after three"


def drop(simulate: Simulate, axes: Any) -> str:
    frames = simulate(
        """[[liquid]]
        spacing = 0.001
        gravity = [0, 0, 0]
        fill = [{ shape = "sphere", size = [0.035, 0.0305, 0.0305] }]""",
        75,
    )
    cubed_radius = 0.75 * len(frames[0]) * 0.001**3 / np.pi
    swing = np.array([frame[:, 0].var() - frame[:, 1].var() for frame in frames])
    axes.set(title="A drop wobbles")
    ratio = plot_swing(axes, swing, 2 * np.pi * np.sqrt(1000 * cubed_radius / (8 * 0.072)), "Rayleigh")
    return f"drop period {ratio:.3f}"


def drain(simulate: Simulate, axes: Any) -> str:
    frames = simulate(
        """mesh = [{ shape = "plane", position = [-0.56, 0, 0] }, { shape = "plane", position = [0.56, 0, 0] }]
        [[liquid]]
        spacing = 0.01
        tank = { position = [0, 0.2, 0], size = [1.2, 1, 0.04] }
        fill = [{ position = [0, 0.3, 0], size = [1.2, 0.6, 0.04] }]
        drain = [{ position = [0, -0.25, 0], size = [1, 0, 1] }]""",
        140,
    )[20:]
    heads = np.array([2 * frame[frame[:, 1] > 0, 1].mean() + 0.15 for frame in frames])
    speeds = np.array([-frame[abs(frame[:, 1] + 0.15) < 0.05, 4].mean() for frame in frames])
    axes.plot(heads, speeds, **OURS)
    axes.plot(heads, np.sqrt(2 * G * heads), label="Torricelli", **KNOWN)
    axes.set(title="A tank drains", xlabel="head, m", ylabel="jet, m/s", ylim=(0, 4))
    return f"jet speed {np.mean(speeds / np.sqrt(2 * G * heads)):.3f}"


def floating(simulate: Simulate, axes: Any) -> str:
    frames = simulate(
        """body = [{ mesh = "box", density = 500 }]
        mesh = [{ name = "box", position = [0.013, 0.4, 0.007], size = [0.3, 0.2, 0.3], rotation = [0, 20, 0] }]
        [[liquid]]
        spacing = 0.02
        tank = { position = [0, 0.4, 0], size = [0.6, 0.8, 0.6] }
        fill = [{ position = [0, 0.14, 0], size = [0.6, 0.28, 0.6] }]""",
        300,
    )
    # The liquid under the middle of the box reaches up to it.
    columns = [frame[(np.hypot(frame[:, 0], frame[:, 2]) < 0.09) & (frame[:, 1] < 0.3), 1] for frame in frames]
    draughts = 0.28 + 0.09 * 0.1 / 0.36 - 2 * np.array([heights.mean() for heights in columns])
    axes.plot(times_of(frames), 100 * draughts, **OURS)
    axes.axhline(10, label="Archimedes", **KNOWN)
    axes.set(title="A box floats", xlabel="time, s", ylabel="draught, cm", ylim=(0, 20))
    return f"draught {draughts[-120:].mean() / 0.1:.3f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--meniscus", default="meniscus")
    parser.add_argument("-o", "--output", default="liquid_checks.svg")
    arguments = parser.parse_args()

    plt.rcParams.update({"svg.fonttype": "none", "font.size": 9, "axes.spines.top": False, "axes.spines.right": False})
    figure, panels = plt.subplots(2, 3, figsize=(10, 5.6), layout="constrained")
    for case, axes in zip([column, sloshing, drop, drain, floating], panels.flat, strict=False):
        print(case(simulator(arguments.meniscus), axes))
        axes.legend(frameon=False)
    panels.flat[-1].axis("off")
    figure.savefig(arguments.output, metadata={"Date": None})


if __name__ == "__main__":
    main()
