//! Water that is shaded once in each pixel, against the same shaded as it is drawn.

use glam::{UVec2, Vec3};
use meniscus_gpu::Capabilities;
use meniscus_player::{Scene, Shot};
use meniscus_tests::Studio;

const LAKE: &str = "camera = { position = [0, 3, 7], target = [0, 0, 0] }
    render.shadow_size = 256
    water = [{ size = [14, 14], waves = { amplitude = 0.2, wavelength = 4 } }]
    mesh = [{ shape = 'plane', position = [0, -1, 0], size = [30, 1, 30], finish = 'checker' }, { color = '#ff0000' }]";
const RIVER: &str =
    "river=[{ points = [[-9, 0.9, -6], [-4, 0.7, 0], [-1, 0.1, 3]], width = 3, whitewater = [1, 1, 0] }]";

fn deferred_passes(scene: Scene, capabilities: Capabilities) -> usize {
    let plan = scene.plan(capabilities, &Shot::new(UVec2::splat(96), 0.0)).unwrap();
    plan.resources.iter().filter(|it| &*it.name == "records").count()
}

#[test]
fn it_gives_the_same_picture_in_each_style_and_under_whatever_is_drawn_later() {
    let mut studio = Studio::default();
    let cases: [&[&str]; 9] = [
        &[],
        &["render.msaa=false"],
        &["water.0.style=toon"],
        &["water.0.style=watercolor", "water.0.tessellation=false"],
        &["camera={ position = [0, -0.6, 5], target = [0, 1, 0] }"],
        &["camera.ortho_height=8", "mesh.1.opacity=0.5"],
        &[RIVER],
        &[RIVER, "river.0.style=watercolor", "water.0.style=toon", "mesh.1.opacity=0.5"],
        &["orbs=[{ spheres = [[1.5, 1, 2, 0.6]] }]"],
    ];
    for changes in cases {
        let scene = studio.load(LAKE, changes);
        assert_eq!(deferred_passes(scene, Capabilities::DESKTOP), 1 + usize::from(changes.contains(&RIVER)));
        let [deferred, drawn] = ["render.defer=true", "render.defer=false"]
            .map(|defer| studio.photo(LAKE, &[changes, &[defer]].concat(), [128, 96]).colors);
        let mean_gap =
            |a: &[Vec3], b: &[Vec3]| a.iter().zip(b).map(|(a, b)| a.distance(*b)).sum::<f32>() / a.len() as f32;
        let (gap, to_neighbor) = (mean_gap(&drawn, &deferred), mean_gap(&drawn, &drawn[1..]));
        assert!(gap < 0.3 * to_neighbor, "{gap} with {changes:?}, where a shift by one pixel gives {to_neighbor}");
    }
}

#[test]
fn a_kit_a_small_pond_and_a_style_of_ones_own_are_shaded_as_they_are_drawn() {
    let mut studio = Studio::default();
    assert_eq!(deferred_passes(studio.load(LAKE, &[]), Capabilities::DESKTOP.portable()), 0);
    assert_eq!(deferred_passes(studio.load(LAKE, &["water.0.size=[1, 1]"]), Capabilities::DESKTOP), 0);
    let own = "#include \"water/core.glsl\"\nvec3 style(Water point) { return vec3(0.0, 0.0, dFdx(gl_FragCoord.x)); }";
    studio.library.shaders.add_source("water/toon.frag", own);
    let photo = studio.photo(LAKE, &["water.0.style=toon"], [64, 64]);
    assert!(photo.light_at([0.0, 0.0, 2.5]).abs_diff_eq(Vec3::Z, 1e-3));
}

#[test]
fn a_rippled_mirror_is_half_as_wide_and_shows_a_thing_in_the_same_place() {
    let mut studio = Studio::default();
    let mut redness = |changes: &[&str]| {
        let raised = [
            "mesh.1.position=[0, 1.2, 0]",
            "mesh.1.unlit=true",
            "camera.position=[0, 1, 7]",
            "water.0.waves.amplitude=0",
        ];
        let changes = [&raised, changes].concat();
        let plan = studio.load(LAKE, &changes).plan(Capabilities::DESKTOP, &Shot::new([61, 541].into(), 0.0)).unwrap();
        let mirror = plan.resources.iter().find(|it| &*it.name == "reflection").map(|it| format!("{:?}", it.shape));
        let light = studio.photo(LAKE, &changes, [61, 541]).light;
        let is_red = |pixel: &usize| *pixel > 61 * 290 && light[*pixel].x > 1.3 * light[*pixel].z;
        let rows = Vec::from_iter((0..light.len()).filter(is_red).map(|pixel| (pixel / 61) as f64));
        (mirror.unwrap().contains("271"), rows.len() as f64, rows.iter().sum::<f64>() / rows.len() as f64)
    };
    let [half, whole, calm] =
        [&[][..], &["render.reflection_scale=1"], &["water.0.ripples.strength=0"]].map(&mut redness);
    assert!(half.0 && !whole.0 && !calm.0);
    assert!(
        whole.1 > 300.0 && (half.1 / whole.1 - 1.0).abs() < 0.05 && (half.2 - whole.2).abs() < 1.0,
        "{half:?}, {whole:?}"
    );
}
