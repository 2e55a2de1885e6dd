//! The example's host, which has validation on and fails at any message, even as its device closes.

#![allow(unsafe_code, clippy::unwrap_used)]

#[path = "../examples/host/pipelines.rs"]
mod pipelines;
#[path = "../examples/host/renderer.rs"]
mod renderer;
#[path = "../examples/host/vulkan.rs"]
mod vulkan;

use meniscus_embed::glam::{DVec3, UVec2};
use meniscus_embed::{Camera, Depth, Frame, Kernel, Library, Scene, Source};

use crate::renderer::{Picture, Renderer};

type Change = fn(&mut Frame);

const SIZE: UVec2 = UVec2::new(96, 54);
const STANDARD: Depth = Depth::Standard { far: 500.0 };
const REVERSED: Depth = Depth::Reversed { far: f64::INFINITY };

fn scene(text: &str) -> Scene {
    Library::default().load(Source::from_text(text)).unwrap()
}

fn no_particles(frame: &mut Frame) {
    frame.particles.clear();
}

fn drawn(text: Option<&str>, depth: Depth, change: Change) -> (Picture, Camera) {
    let mut renderer = Renderer::new(SIZE, depth).unwrap();
    renderer.draw(text.map(scene).as_mut(), 0.0, change).unwrap();
    let camera = renderer.camera;
    (renderer.finish().unwrap(), camera)
}

/// The point of the world that a pixel's depth stands for.
fn point_at(camera: Camera, range: Depth, pixel: usize, stored: f32) -> DVec3 {
    let depth = match range {
        Depth::Standard { far } => camera.near * far / (far - f64::from(stored) * (far - camera.near)),
        _ => camera.near / f64::from(stored),
    };
    let place =
        (UVec2::new(pixel as u32 % SIZE.x, pixel as u32 / SIZE.x).as_dvec2() + 0.5 - SIZE.as_dvec2() / 2.0) / 27.0;
    camera.position + depth * (camera.rotation * DVec3::new(0.35_f64.tan() * place.x, -0.35_f64.tan() * place.y, -1.0))
}

#[test]
fn an_empty_scene_leaves_the_frame_as_it_was() {
    for range in [STANDARD, REVERSED] {
        let [(before, _), (after, _)] = [None, Some("")].map(|text| drawn(text, range, no_particles));
        assert!(before.depth == after.depth && before.color == after.color);
    }
}

#[test]
fn water_lies_at_its_level_in_either_kind_of_depth_and_the_hosts_solids_hide_it() {
    for range in [STANDARD, REVERSED] {
        let (before, camera) = drawn(None, range, no_particles);
        let (after, _) =
            drawn(Some("render.msaa = false\nwater = [{ size = [12, 12], style = 'toon' }]"), range, no_particles);
        let mut wet = 0;
        for (pixel, (&was, &is)) in std::iter::zip(&before.depth, &after.depth).enumerate() {
            if was == is {
                assert_eq!(before.color[pixel], after.color[pixel]);
                continue;
            }
            assert!(
                point_at(camera, range, pixel, is).y.abs() < 0.005 && point_at(camera, range, pixel, was).y < 0.005
            );
            wet += 1;
        }
        assert!(wet > before.depth.len() / 3, "{wet}");
    }
}

#[test]
fn the_hosts_particles_are_drawn_where_its_own_pass_put_them_and_cast_a_shadow() {
    let bead = |index: u32| {
        let along = f64::from(index) / 63.0;
        let (sine, cosine) = (10.0 * along).sin_cos();
        (DVec3::new((1.2 - 0.5 * along) * cosine, 2.4 * along, (1.2 - 0.5 * along) * sine), 0.2 - 0.12 * along)
    };
    let (before, camera) = drawn(None, REVERSED, no_particles);
    let changes: [(Change, f64); 2] = [
        (|frame| frame.particles[0].blend = 0.0, 0.002),
        (|frame| (frame.particles[0].kernel, frame.particles[0].radius) = (Kernel::Skin, 0.2), 0.2),
    ];
    for (change, tolerance) in changes {
        let (after, _) = drawn(Some("render.msaa = false"), REVERSED, change);
        let (covered, open): (Vec<_>, Vec<_>) =
            (0..after.depth.len()).partition(|&it| after.depth[it] != before.depth[it]);
        for &pixel in &covered {
            let point = point_at(camera, REVERSED, pixel, after.depth[pixel]);
            let gap =
                (0..64).map(bead).map(|(center, radius)| point.distance(center) - radius).fold(f64::MAX, f64::min);
            assert!(gap.abs() < tolerance, "{gap} at {point}");
        }
        let shaded = open.iter().filter(|&&it| after.color[it][0].saturating_add(10) < before.color[it][0]).count();
        assert!(covered.len() > 100 && shaded > 20, "{} and {shaded}", covered.len());
    }
}

#[test]
fn a_simulation_is_the_same_in_the_hosts_frames_as_after_catching_up() {
    let text = "orbs = [{ position = [0, 2, 0], scatter.count = 12, radius = 0.25, motion.gravity = [0, -4, 0] }]";
    let [played, jumped, still] = [&[0.0, 0.1, 0.2, 0.3, 0.6][..], &[0.6], &[0.0]].map(|times| {
        let (mut renderer, mut scene) = (Renderer::new(SIZE, STANDARD).unwrap(), scene(text));
        if let [only] = times {
            // SAFETY: no frame has been recorded.
            unsafe { renderer.guest.catch_up(&mut scene, *only) }.unwrap();
        }
        times.iter().for_each(|&time| renderer.draw(Some(&mut scene), time, no_particles).unwrap());
        renderer.finish().unwrap()
    });
    assert!(played.depth == jumped.depth && played.color == jumped.color && played.depth != still.depth);
    assert!(played.passes.iter().any(|pass| &*pass.name == "orbs.surface" && pass.span.is_some()));
}

#[test]
fn what_cannot_be_recorded_is_refused_and_the_next_frame_is_whole() {
    let mut floating = scene(
        "liquid = [{ spacing = 0.1, tank = { position = [0, 0.5, 0] }, fill = [{ position = [0, 0.2, 0], size = [1, 0.4, 1] }] }]
        mesh = [{ name = 'crate', position = [0, 0.5, 0], size = [0.3, 0.3, 0.3] }]
        body = [{ mesh = 'crate' }]",
    );
    let mut renderer = Renderer::new(SIZE, STANDARD).unwrap();
    let faults: [(Change, &str); 3] = [
        (|frame| frame.depth_range = Depth::Standard { far: 0.0 }, "near and far"),
        (|frame| frame.particles[0].radius = f32::NAN, "radius over 0"),
        (no_particles, "`catch_up`"),
    ];
    for (fault, words) in faults {
        let message = renderer.draw(Some(&mut floating), 0.05, fault).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
    // SAFETY: every frame has been submitted.
    unsafe { renderer.guest.catch_up(&mut floating, 0.05) }.unwrap();
    renderer.draw(Some(&mut floating), 0.05, no_particles).unwrap();
    assert!(renderer.finish().unwrap().passes.iter().any(|pass| pass.name.starts_with("orbs.shade")));
}
