//! The skin over particles whose true shape is known. They are a metre apart, so lengths are also in spacings.

use glam::{DVec2, DVec3};
use meniscus_player::Shot;
use meniscus_tests::particles::{ball, chance, csv, lattice, moved, shaken};
use meniscus_tests::{Photo, Studio};

const PIXELS: usize = 96;
const VIEW: f64 = 24.0;
const PIXEL: f64 = VIEW / PIXELS as f64;

/// The middle of the scene from straight above, or with a `side` of -1 from below.
fn look_down(studio: &mut Studio, points: &[DVec3], side: f64, overrides: &[&str]) -> Photo {
    let scene = format!(
        "camera = {{ position = [0, {}, 1e-6], target = [0, 0, 0], ortho_height = {VIEW} }}
        render = {{ msaa = false, shadow_size = 0 }}\n{}\nstyle = 'stylized'",
        60.0 * side,
        studio.skin(points)
    );
    studio.photo(&scene, overrides, [PIXELS as u32; 2])
}

/// NaN where there is no surface.
fn heights(photo: &Photo) -> Vec<f64> {
    photo.points().map(|point| point.map_or(f64::NAN, |point| point.y)).collect()
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

/// The root mean square of the slope, in degrees.
fn tilt(heights: &[f64]) -> f64 {
    let slope = |at: usize| DVec2::new(heights[at + 1] - heights[at], heights[at + PIXELS] - heights[at]) / PIXEL;
    let inner = (0..heights.len() - PIXELS).filter(|at| at % PIXELS < PIXELS - 1);
    mean(inner.map(|at| slope(at).length_squared())).sqrt().atan().to_degrees()
}

/// Its top is at zero.
fn pool(seed: u32) -> Vec<DVec3> {
    moved(&shaken(&lattice([40, 10, 40]), seed), [0.0, -5.0, 0.0])
}

#[test]
fn calm_pools_are_flat_and_at_their_level_however_clumpy_and_wherever_the_grid_lies() {
    let mut studio = Studio::default();
    for seed in 1..4 {
        let clumpy =
            (0..16_000).map(|index| (chance(seed, index) - DVec3::new(0.5, 1.0, 0.5)) * DVec3::new(40.0, 10.0, 40.0));
        for (points, most_tilt) in [(pool(seed), 1.0), (clumpy.collect(), 4.0)] {
            let top = heights(&look_down(&mut studio, &points, 1.0, &[]));
            let level = mean(top.iter().copied());
            assert!(tilt(&top) < most_tilt && level.abs() < 0.25, "{} degrees at {level}", tilt(&top));
        }
    }
    // The grid is fixed to the particles' median, which those far below hold in place.
    let anchor = moved(&lattice([40, 12, 40]), [0.0, -40.0, 0.0]);
    let [low, high] = [0.0, 0.37].map(|rise| {
        let points = [moved(&pool(4), [0.0, rise, 0.0]), anchor.clone()].concat();
        heights(&look_down(&mut studio, &points, 1.0, &["orbs.0.skin.spacing=1"]))
    });
    assert!(low.iter().zip(high).all(|(low, high)| (high - low - 0.37).abs() < 0.03));
}

#[test]
fn less_smoothness_and_more_detail_each_show_more_of_the_particles() {
    let mut studio = Studio::default();
    // A coarse skin rounds a pool's sides from far away.
    let wide = moved(&shaken(&lattice([64, 16, 64]), 5), [0.0, -8.0, 0.0]);
    let mut tilt_with = |change| tilt(&heights(&look_down(&mut studio, &wide, 1.0, &[change])));
    let settings =
        ["skin.detail=0.5", "skin.smoothness=1.25", "skin.smoothness=1", "skin.detail=1.5", "skin.smoothness=0"];
    let settings = settings.map(|change| format!("orbs.0.{change}"));
    let tilts: Vec<_> = settings.iter().map(|change| tilt_with(change)).collect();
    assert!(tilts.is_sorted() && tilts[4] < 15.0, "{tilts:?}");
}

#[test]
fn rays_that_run_along_the_walls_of_bricks_find_the_surface() {
    let mut studio = Studio::default();
    let skin = studio.skin(&lattice([33, 9, 33]));
    for (offset, lean) in [(0.0, 1e-6), (-4e-4, 1e-6), (4e-4, -1e-6), (-4e-4, 2e-3)] {
        let camera = format!("position = [{offset}, 60, {}], target = [{offset}, 0, {offset}]", offset + lean);
        let scene = format!("camera = {{ {camera}, ortho_height = 17 }}\n{skin}\nskin.spacing = 1");
        let heights = heights(&studio.photo(&scene, &[], [17, 17]));
        assert!(heights.iter().all(|height| (height - 4.5).abs() < 0.2), "{offset}, {lean}: {heights:.2?}");
    }
}

#[test]
fn a_ball_keeps_its_radius() {
    let photo = look_down(&mut Studio::default(), &ball(14.0, 6), 1.0, &[]);
    let radii: Vec<_> = photo.points().flatten().map(DVec3::length).collect();
    assert!(radii.len() > 8000 && radii.iter().all(|radius| (radius - 14.0).abs() < 0.55));
    assert!((mean(radii.into_iter()) - 14.0).abs() < 0.4);
}

#[test]
fn a_stretched_sheet_is_whole_thin_and_smooth() {
    let stretched: Vec<_> = lattice([36, 1, 36]).iter().map(|point| 1.25 * *point).collect();
    let mut studio = Studio::default();
    let [top, bottom] = [1.0, -1.0].map(|side| {
        let points = [shaken(&stretched, 7), moved(&pool(8), [0.0, 5.0 - 17.0 * side, 0.0])].concat();
        heights(&look_down(&mut studio, &points, side, &[]))
    });
    assert!(top.iter().all(|height| (0.0..0.8).contains(height)) && tilt(&top) < 3.0);
    // It has 0.64 particles to the square metre.
    let thickness = mean(top.into_iter()) - mean(bottom.into_iter());
    assert!((thickness - 0.64).abs() < 0.15, "{thickness}");
}

#[test]
fn lone_drops_are_round_and_hold_one_particle_each() {
    let drops: Vec<_> = lattice([3, 1, 3]).iter().enumerate().map(|(index, at)| 8.0 * *at + chance(9, index)).collect();
    let photo =
        look_down(&mut Studio::default(), &[moved(&pool(10), [0.0, -12.0, 0.0]), drops.clone()].concat(), 1.0, &[]);
    for drop in drops {
        let radii: Vec<_> = photo.points().flatten().map(|point| point.distance(drop)).filter(|it| *it < 3.0).collect();
        assert!(radii.len() > 14 && radii.iter().all(|radius| (radius - 0.62).abs() < 0.1), "{radii:?}");
    }
}

#[test]
fn a_drop_keeps_its_size_as_it_nears_a_pool() {
    let mut studio = Studio::default();
    for radius in [1.0, 1.5, 2.2] {
        let mut drop = ball(3.0, 17);
        drop.sort_by(|a, b| a.length().total_cmp(&b.length()));
        drop.truncate((4.19 * f64::powi(radius, 3)) as usize);
        let widths = [9.0, 5.0, 4.5, 4.0, 3.5, 3.0, 2.5].map(|gap| {
            let points = [pool(18), moved(&drop, [0.0, radius + gap, 0.0])].concat();
            let top = heights(&look_down(&mut studio, &points, 1.0, &["orbs.0.skin.spacing=1"]));
            PIXEL * (top.iter().filter(|height| **height > gap).count() as f64 / std::f64::consts::PI).sqrt()
        });
        assert!(widths.iter().all(|width| (width - radius).abs() < 0.25), "{widths:?} for {radius}");
    }
}

#[test]
fn a_slot_four_spacings_wide_stays_open() {
    let apart: Vec<_> = pool(11).iter().map(|point| *point + 2.0 * point.x.signum() * DVec3::X).collect();
    let photo = look_down(&mut Studio::default(), &apart, 1.0, &[]);
    let nearest = photo.points().flatten().map(|point| point.x.abs()).fold(f64::MAX, f64::min);
    assert!((1.0..2.4).contains(&nearest), "{nearest}");
}

#[test]
fn neither_the_particles_order_nor_a_far_stray_changes_a_pixel_or_much_memory() {
    let mut studio = Studio::default();
    let mut photograph = |points: &[DVec3]| {
        let scene = format!("camera.position = [9, 12, 25]\n{}\nskin.spacing = 1\ntint_depth = 9", studio.skin(points));
        let mut scene = studio.load(&scene, &["render.shadow_size=0"]);
        let (mut graph, picture) = scene.declare(&mut studio.executor, &Shot::new([8, 8].into(), 0.0)).unwrap();
        graph.keep(picture.display);
        (studio.executor.run(graph).unwrap().transient_bytes, studio.shoot(&mut scene, [48, 48], 0.0))
    };
    // Strays on either side leave the median, and so the grid, where it was.
    let (points, strays) = (ball(8.0, 12), vec![DVec3::splat(3e5), DVec3::splat(-3e5)]);
    let (memory, plain) = photograph(&points);
    assert!(plain.coverage() > 0.1);
    // With strays a ray sets out from elsewhere, and so finds the surface only as exactly as a filter has it.
    for (other, allowed) in [(points.iter().rev().copied().collect(), 0.0), ([points, strays].concat(), 1.0 / 256.0)] {
        let (other_memory, photo) = photograph(&other);
        assert!(other_memory < 2 * memory, "{other_memory} bytes for {memory}");
        let moves = photo.depths.iter().zip(&plain.depths).map(|(a, b)| (a - b).abs());
        assert!(moves.fold(0.0, f32::max) <= allowed && photo.changed(&plain).is_empty());
    }
}

#[test]
fn a_stray_is_drawn_however_far_from_the_rest() {
    let (mut studio, stray) = (Studio::default(), DVec3::new(40_000.0, 9_000.0, -30_000.0));
    let camera = "camera = { position = [40000, 9000, -29990], target = [40000, 9000, -30000], ortho_height = 2 }";
    let scene = format!("{camera}\n{}", studio.skin(&[ball(8.0, 13), vec![stray]].concat()));
    let seen: Vec<_> = studio.photo(&scene, &[], [24, 24]).points().flatten().collect();
    assert!(seen.len() > 130 && seen.iter().all(|point| (point.distance(stray) - 0.62).abs() < 0.07));
}

#[test]
fn a_drop_that_falls_into_a_pool_changes_no_frame_much_more_than_the_next() {
    let mut studio = Studio::default();
    let (still, drop) = (moved(&shaken(&lattice([24, 8, 24]), 14), [0.0, -4.0, 0.0]), ball(1.5, 15));
    for frame in 0..48 {
        let time = f64::from(frame);
        let points = [moved(&still, [0.03 * time, 0.0, 0.0]), moved(&drop, [0.0, 6.0 - 0.125 * time, 0.0])].concat();
        studio.write(&format!("fall_{frame}.csv"), csv(&points, "", |_| Vec::new()));
    }
    let text = "camera = { position = [0, 8, 16], target = [0, 2, 0] }\nsky.clouds = 0\nrender.bloom = 0\nfloor = true
        sun.azimuth = 150\n[[orbs]]\nfile = 'fall_*.csv'\nkernel = 'skin'";
    let mut scene = studio.load(text, &["render.shadow_size=64"]);
    let photos: Vec<_> = (0..48).map(|frame| studio.shoot(&mut scene, [64, 48], f64::from(frame) / 60.0)).collect();
    let changes: Vec<_> = photos.windows(2).map(|pair| pair[0].difference(&pair[1])).collect();
    for (frame, run) in changes.windows(3).enumerate() {
        assert!(run[1] > 0.0 && run[1] < 0.012 && run[1] < 0.75 * (run[0] + run[2]), "{run:?} at frame {frame}");
    }
}

#[test]
fn a_bare_file_gets_a_skin_unless_its_particles_have_a_size() {
    let mut studio = Studio::default();
    studio.write("plain.csv", csv(&ball(4.0, 16), "", |_| Vec::new()));
    studio.write("sized.csv", csv(&ball(4.0, 16), ",radius", |_| vec![0.5]));
    let mut has_skin = |scene: &str, overrides: &[&str]| {
        let name =
            if scene.ends_with(".csv") { studio.folder().join(scene).display().to_string() } else { scene.into() };
        let plan =
            studio.load(&name, overrides).plan(meniscus_gpu::Capabilities::DESKTOP, &Shot::new([8, 8].into(), 0.0));
        plan.unwrap().passes.iter().any(|pass| &*pass.name == "orbs.build.splat")
    };
    assert!(has_skin("plain.csv", &[]) && has_skin("sized.csv", &["orbs.0.kernel=skin"]));
    assert!(!has_skin("sized.csv", &[]) && !has_skin("plain.csv", &["orbs.0.radius=0.5"]));
    assert!(!has_skin("[[orbs]]\nfile = 'plain.csv'", &[]));
}

#[test]
fn particles_too_scattered_for_their_spacing_are_refused_with_the_remedy() {
    let mut studio = Studio::default();
    let scene =
        studio.load("cloud", &["orbs.0.kernel=skin", "orbs.0.workload.count=100000", "orbs.0.skin.spacing=1e-4"]);
    let refusal = scene.plan(meniscus_gpu::Capabilities::DESKTOP, &Shot::new([8, 8].into(), 0.0)).err().unwrap();
    assert!(refusal.exit_code() == 2 && refusal.to_string().contains("raise `skin.spacing`"), "{refusal}");
}
