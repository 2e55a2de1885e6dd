"""The installed wheel, with validation on."""

import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

import meniscus

SIZE = (32, 24)
DRAWN = {"render.quality": "captured"}
ABOVE = {**DRAWN, "camera": {"position": [0, 50, 0.001], "target": [0, 0, 0], "ortho_height": 40}}
COMMAND = Path(sys.executable).with_name("meniscus")
TANK = """[[liquid]]
spacing = 0.05
tank = { position = [0, 5, 0], size = [1, 10, 1] }
fill = [{ shape = "box", position = [0, 8, 0], size = [0.4, 0.4, 0.4] }]"""


def block(side=12):
    return np.mgrid[:side, :side, :side].reshape(3, -1).T


@pytest.fixture(autouse=True, scope="session")
def validated():
    assert meniscus.device(validate=True)


def test_an_array_gives_the_picture_that_the_command_makes_of_its_file(tmp_path):
    np.save(tmp_path / "block.npy", block().astype(float))
    arguments = "render block.npy -o file.png --size 32x24 --set render.samples=2".split()
    subprocess.run([COMMAND, *arguments], cwd=tmp_path, check=True)
    picture = meniscus.render(block(), size=SIZE, samples=2)
    picture.save(tmp_path / "array.png")
    decode = "ffmpeg -v error -i - -f rawvideo -pix_fmt rgb24 -".split()
    for png in [(tmp_path / "file.png").read_bytes(), (tmp_path / "array.png").read_bytes(), picture._repr_png_()]:
        assert subprocess.check_output(decode, input=png) == np.asarray(picture).tobytes()
    assert picture.pixels.shape == (24, 32, 3) and picture.pixels.std() > 5


def test_a_mesh_holds_the_particles_volume_whatever_their_type_and_strides(tmp_path):
    points = block()
    mesh = meniscus.mesh(points)
    volume = np.linalg.det(mesh.vertices[mesh.triangles].astype(float)).sum() / 6
    assert volume == pytest.approx(len(points), rel=0.12)
    assert (((mesh.vertices - 5.5) * mesh.normals).sum(axis=1) > 0).all()
    wide = np.repeat(points.astype(np.float32), 2, axis=1)
    for other in [points.astype(">f8"), np.asfortranarray(points, np.float16), wide[:, ::2], points.tolist()]:
        assert np.array_equal(meniscus.mesh(other).vertices, mesh.vertices)
    mesh.save(tmp_path / "block.ply")
    assert f"element face {len(mesh.triangles)}".encode() in (tmp_path / "block.ply").read_bytes()


def test_new_particles_move_under_a_camera_that_stays():
    scene = meniscus.Scene.from_particles([[0, 0, 0]], radii=4, keys={**DRAWN, "floor": False})
    before = scene.render(size=(33, 33), depth=True).depth
    scene.set_particles([[0, 0, 0]], radii=[2.0])
    after = scene.render(size=(33, 33), depth=True).depth
    assert after.min() - before.min() == pytest.approx(2, abs=0.03) and after[0, 0] == np.inf
    scene.set_particles(np.empty((0, 3)))
    assert np.isinf(scene.render(size=SIZE, depth=True).depth).all()


def test_a_skin_casts_its_shadow_where_it_has_gone():
    keys = {"camera": ABOVE["camera"], "sun.elevation": 45, "orbs.0.skin.spacing": 1, "floor": False}
    keys["mesh"] = [{"position": [0, -3, 0], "size": [200, 1, 200]}]
    moved = meniscus.Scene.from_particles(block(8) - [70, 0, 0], keys=keys)
    moved.set_particles(block(8))
    truth = meniscus.render(block(8), keys=keys, size=SIZE, samples=2).pixels.astype(int)
    assert abs(moved.render(size=SIZE, samples=2).pixels - truth).mean() < 0.3


def test_particles_join_any_scene_and_their_values_colour_them():
    scene = meniscus.Scene.from_text("[[mesh]]\nposition = [0, -9, 0]", ABOVE)
    scene.set_particles([[-9, 0, 0], [9, 0, 0]], radii=3, values=[[0, 0, 0], [3, 4, 0]])
    scene["orbs.0.colors"] = ["#ff0000", "#0000ff"]
    mesh = scene.mesh(cell=0.5)
    assert np.allclose(mesh.attributes["color"][:, 2], mesh.vertices[:, 0] > 0, atol=0.01)
    assert scene["orbs.0.kernel"] == "auto" and "#0000ff" in scene.toml


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"positions": block().T}, r"\(3, 1728\). Give `positions.T`"),
        ({"positions": [1, 2, 3]}, r"\(N, 3\)"),
        ({"positions": [[0, 0, 0], [0, np.nan, 0]]}, r"positions\[1, 1\] is nan"),
        ({"positions": np.ma.masked_equal(block(), 3)}, "masked"),
        ({"positions": block(), "radii": [1, 2]}, r"shape \(1728,\)"),
        ({"positions": block(), "radii": -1}, "0 or more"),
        ({"positions": block() * 1e20}, "coordinate"),
        ({"positions": block(), "size": (0, 5)}, "size"),
        ({"positions": block(), "keys": {"orbs.0.kernal": "skin"}}, "kernel"),
        ({"positions": block(), "keys": {"sun.strength": np.float32("nan")}}, "sun.strength"),
    ],
)
def test_bad_input_names_its_cause(arguments, words):
    with pytest.raises(ValueError, match=words):
        meniscus.render(**arguments)


def test_a_wrong_key_changes_nothing_and_the_probe_agrees_with_the_picture():
    scene = meniscus.Scene.from_text("[[water]]\nsize = [20, 20]\nwaves.amplitude = 0", ABOVE)
    scene["water.0.position"] = np.array([0, 1.5, 0])
    with pytest.raises(ValueError, match="toon"):
        scene.set({"water.0.position": [0, 9, 0], "water.0.style": "tone"})
    probe = scene.probe([[0], [50]], [0, 1, 2])
    assert np.allclose(probe.height[0], 1.5) and np.isnan(probe.height[1]).all()
    assert np.allclose(probe.normal[0], [0, 1, 0]) and probe.flow.shape == (2, 3, 3)
    assert np.isnan(probe.ground).all() and np.allclose(probe.depth[0], 1000)
    picture = scene.render(size=SIZE, depth=True, radiance=True)
    assert picture.depth[12, 16] == pytest.approx(48.5, abs=0.01) and picture.radiance.shape == (24, 32, 3)
    timings = scene.timings(size=SIZE, frames=1)
    assert timings["water.pbr"] > 0 and list(timings)[-1] == "tonemap"


def test_a_liquid_falls_freely_and_ctrl_c_stops_it_while_other_threads_run():
    scene = meniscus.Scene.from_text(TANK)
    # A shell starts a background job with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer's thread needs the GIL to send its signal.
    threading.Timer(1.0, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        scene.simulate(200_000)
    _, velocities = scene.simulate(12)
    assert velocities.mean(axis=0) == pytest.approx([0, -9.81 * 0.2, 0], abs=0.05)


def test_a_transparent_scene_has_alpha_and_saves_a_video(tmp_path):
    scene = meniscus.Scene.from_particles([[0, 0, 0]], radii=1, keys={"render.transparent": True, "floor": False})
    alpha = scene.render(size=SIZE, samples=1).pixels[..., 3]
    assert (alpha[0, 0], alpha[12, 16]) == (0, 255)
    scene.save(tmp_path / "a.mov", frames=range(0, 6, 2), size=SIZE, samples=1)
    assert "nb_frames=3" in subprocess.check_output(["ffprobe", "-show_streams", tmp_path / "a.mov"], text=True)


def test_the_command_keeps_its_exit_codes_and_the_example_runs(tmp_path):
    assert "lagoon" in meniscus.scenes()
    assert subprocess.run([COMMAND, "check", "no_such_scene"]).returncode == 2
    example = Path(__file__).parents[1] / "examples" / "fountain.py"
    subprocess.run([sys.executable, example, tmp_path, "2", "32"], check=True)
    first, second = (it.read_bytes() for it in sorted(tmp_path.iterdir()))
    assert first != second
