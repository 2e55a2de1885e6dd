"""Draws a running NumPy simulation: a fountain that sways, and falls into a pool.

python fountain.py FOLDER [FRAMES] [WIDTH]
"""

import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import meniscus

SPACING = 0.012
NOZZLE_RADIUS = 0.05
SPEED = 3.6
GRAVITY = np.array([0.0, -9.81, 0.0])
# The jet moves on by one spacing in a step.
STEP = SPACING / SPEED
STEPS_IN_A_FRAME = 5
POOL_RADIUS, POOL_DEPTH = 0.8, 0.05

Rows = NDArray[np.float64]


def disc(radius: float) -> Rows:
    side = np.arange(-radius, radius, SPACING)
    x, z = (axis.ravel() for axis in np.meshgrid(side, side))
    is_within = np.hypot(x, z) < radius
    return np.column_stack([x[is_within], np.zeros(is_within.sum()), z[is_within]])


def step(positions: Rows, velocities: Rows, time: float) -> tuple[Rows, Rows]:
    """Each particle flies freely, from the nozzle until it is back in the pool."""
    born = disc(NOZZLE_RADIUS) + [0.0, POOL_DEPTH, 0.0]
    aim = [0.45 * np.cos(9.0 * time), SPEED, 0.45 * np.sin(9.0 * time)]
    positions = np.vstack([positions, born])
    velocities = np.vstack([velocities, aim + born * [2.0, 0.0, 2.0]]) + STEP * GRAVITY
    positions += STEP * velocities
    is_aloft = positions[:, 1] > POOL_DEPTH
    return positions[is_aloft], velocities[is_aloft]


def main(folder: Path, frames: int = 120, width: int = 1280) -> None:
    pool = np.vstack([disc(POOL_RADIUS) + [0.0, y, 0.0] for y in np.arange(0.0, POOL_DEPTH, SPACING)])
    keys = {"orbs.0.skin.spacing": SPACING, "camera.position": [0, 0.9, 2.3], "camera.target": [0, 0.3, 0]}
    scene = meniscus.Scene.from_particles(pool, keys=keys)
    positions, velocities = np.empty((0, 3)), np.empty((0, 3))
    for frame in range(frames):
        for number in range(frame * STEPS_IN_A_FRAME, (frame + 1) * STEPS_IN_A_FRAME):
            positions, velocities = step(positions, velocities, number * STEP)
        scene.set_particles(np.vstack([pool, positions]))
        scene.render(size=(width, width * 9 // 16)).save(folder / f"fountain_{frame:04}.png")


if __name__ == "__main__":
    main(Path(sys.argv[1]), *map(int, sys.argv[2:]))
