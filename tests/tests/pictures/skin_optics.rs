//! Light through a skin, and a skin among other things. Particles are a metre apart.

use glam::{DVec3, Vec3};
use meniscus_frame::color::to_linear;
use meniscus_tests::particles::{ball, csv, lattice, moved};
use meniscus_tests::{Studio, is_red};

use crate::orb_optics::fresnel;

const INDEX: f64 = 1.333;
const IN_THE_DARK: &str =
    "sky = { color = [0, 0, 0], visibility = 1e9 }\nsun.strength = 0\nrender = { bloom = 0, msaa = false }";
const WALL: &str = "shape = 'plane', size = [400, 1, 400], rotation = [90, 0, 0]";

/// The light of a wall whose red is x, whose green is y, and whose blue is 1.
fn write_wall(studio: &Studio) {
    let shade = "vec4 shade(Surface s) { return vec4(0.5 + 0.01 * s.offset.xy, 1, 1); }";
    studio.write("wall.glsl", format!("#include \"frame/material.glsl\"\n{shade}"));
}

#[test]
fn a_slanted_slab_obeys_snell_fresnel_and_beer_lambert() {
    let (mut studio, incidence) = (Studio::default(), 0.8_f64);
    write_wall(&studio);
    let slab: Vec<_> = lattice([60, 30, 12]).iter().map(|point| point.rotate_y(incidence)).collect();
    let scene = format!(
        "camera = {{ position = [0, 0, 90], ortho_height = 16 }}\n{IN_THE_DARK}
        mesh = [{{ {WALL}, position = [0, 0, -40], material.shader = 'wall.glsl' }}]
        {}\ncolor = [0.9, 0.8, 0.7]\ntint_depth = 10",
        studio.skin(&slab)
    );
    let photo = studio.photo(&scene, &[], [33, 33]);

    let refraction = (incidence.sin() / INDEX).asin();
    let way = 12.0 / refraction.cos();
    let kept = (1.0 - fresnel(1.0, INDEX, incidence)).powi(2)
        * to_linear(Vec3::new(0.9, 0.8, 0.7)).as_dvec3().powf(way / 10.0);
    let expected = kept * DVec3::new(0.5 - 0.01 * way * (incidence - refraction).sin(), 0.5, 1.0);
    let light = photo.light[photo.index_of([0.0; 3])].as_dvec3();
    assert!((light / expected).abs_diff_eq(DVec3::ONE, 0.025), "{light} for {expected}");
}

#[test]
fn a_ray_crosses_eight_surfaces() {
    let mut studio = Studio::default();
    let slabs: Vec<_> =
        (0..4).flat_map(|slab| moved(&lattice([24, 24, 6]), [0.0, 0.0, -14.0 * f64::from(slab)])).collect();
    let scene = format!(
        "camera = {{ position = [0, 0, 90], ortho_height = 4 }}\n{IN_THE_DARK}
        mesh = [{{ {WALL}, position = [0, 0, -60], unlit = true, color = [1, 1, 1] }}]\n{}\ncolor = [1, 1, 1]\nior = 1.5",
        studio.skin(&slabs)
    );
    let photo = studio.photo(&scene, &[], [9, 9]);
    let surfaces = photo.light[40].x.ln() / 0.96_f32.ln();
    assert!((surfaces - 8.0).abs() < 0.2, "{surfaces}");
}

#[test]
fn a_camera_inside_sees_the_sky_through_snells_window_and_a_mirror_beyond() {
    let mut studio = Studio::default();
    let scene = format!(
        "camera = {{ position = [0, -3, 0], target = [0, 0, 1e-6], fov = 130 }}\nsky.color = [1, 1, 1]\nsun.strength = 0
        render = {{ bloom = 0, msaa = false }}\n{}\ncolor = [0.01, 1, 1]\ntint_depth = 30",
        studio.skin(&moved(&lattice([40, 16, 40]), [0.0, -8.0, 0.0]))
    );
    let photo = studio.photo(&scene, &[], [48, 48]);
    let critical = INDEX.recip().asin();
    // Red fades along the way in the liquid, which is far longer for a ray that is mirrored.
    let red_per_metre = f64::from(to_linear(Vec3::splat(0.01)).x).powf(1.0 / 30.0);
    let mut sides = [0, 0];
    for (((_, direction), point), light) in photo.rays().zip(photo.points()).zip(&photo.light) {
        let (angle, point) = (direction.angle_between(DVec3::Y), point.unwrap());
        let direct = red_per_metre.powf(point.distance(-3.0 * DVec3::Y));
        assert!(point.y.abs() < 0.15);
        if angle < critical - 0.1 {
            let expected = direct * (1.0 - fresnel(INDEX, 1.0, angle));
            assert!((f64::from(light.x) - expected).abs() < 0.04, "{light} for {expected}");
            sides[0] += 1;
        } else if angle > critical + 0.03 {
            assert!(f64::from(light.x) < 0.2 * direct && light.y > 0.9, "{light} at {angle}");
            sides[1] += 1;
        }
    }
    assert!(sides.iter().all(|count| *count > 300));
}

#[test]
fn a_bubble_shows_as_a_gap_in_the_liquid() {
    let mut studio = Studio::default();
    for radius in [3.0, 6.0] {
        let hollow: Vec<_> = lattice([30, 30, 24]).into_iter().filter(|point| point.length() > radius).collect();
        let scene = format!(
            "camera = {{ position = [0, 0, 90], ortho_height = 21 }}\nsky = {{ color = [1, 1, 1], visibility = 1e9 }}\nsun.strength = 0
            {}\nior = 1\ncolor = [0.5, 0.5, 0.5]\ntint_depth = 24",
            studio.skin(&hollow)
        );
        let photo = studio.photo(&scene, &[], [21, 21]);
        let way = |x| 24.0 * photo.light[photo.index_of([x, 0.0, 0.0])].x.ln() / to_linear(Vec3::splat(0.5)).x.ln();
        let gap = f64::from(way(9.0) - way(0.0));
        let shrinkage = radius - gap / 2.0;
        assert!((way(9.0) - 24.0).abs() < 0.4 && (0.0..1.5).contains(&shrinkage), "{gap} for {radius}");
    }
}

#[test]
fn an_attribute_colours_each_side_and_mixes_between() {
    let mut studio = Studio::default();
    studio.write("two.csv", csv(&lattice([30, 12, 8]), ",heat", |point| vec![point.x.signum()]));
    let scene = "camera = { position = [0, 0, 90], ortho_height = 31 }\nsky = { color = [1, 1, 1], visibility = 1e9 }\nsun.strength = 0
        [[orbs]]\nfile = 'two.csv'\nkernel = 'skin'\ncolor_by = 'heat'\ncolors = [[1, 0, 0], [0, 0, 1]]
        style = 'stylized'\nrim = { bias = 0, scale = 0 }";
    let photo = studio.photo(scene, &[], [31, 31]);
    for (x, expected, room) in [(-6.0, Vec3::X, 0.01), (6.0, Vec3::Z, 0.01), (0.0, Vec3::new(0.5, 0.0, 0.5), 0.1)] {
        assert!(photo.light[photo.index_of([x, 0.0, 0.0])].abs_diff_eq(expected, room), "at {x}");
    }
}

#[test]
fn a_ball_focuses_the_sun_within_its_shadow_and_a_pool_lets_it_through() {
    let mut studio = Studio::default();
    let stage = "camera = { position = [0, -20, 60], target = [0, -20.01, 0], fov = 60 }\nsky.color = [0, 0, 0]
        sun = { elevation = 90, color = [1, 1, 1], strength = 1 }\nrender = { bloom = 0, shadow_size = 64 }";
    let mut floor_under = |points: &[DVec3], height: f64| {
        let floor =
            format!("mesh = [{{ shape = 'plane', position = [0, {height}, 0], size = [99, 1, 99], roughness = 1 }}]");
        let scene = format!("{stage}\n{floor}\n{}\ncolor = [1, 1, 1]", studio.skin(points));
        let camera = [format!("camera.position=[0, {}, 30]", height + 3.0), format!("camera.target=[0, {height}, 0]")];
        let photo = studio.photo(&scene, &[&camera[0], &camera[1], "camera.ortho_height=6"], [320, 64]);
        [0.0, 6.0].map(|x| {
            photo.light[photo.index_of([x, height, 0.0])].y / photo.light[photo.index_of([14.0, height, 0.0])].y
        })
    };
    // Light is gathered at the level of the lowest particles, so a few lie beside the ball's focus, two radii down.
    let [focus, beside] = floor_under(&[ball(8.0, 1), moved(&lattice([4, 1, 4]), [0.0, -14.0, -16.0])].concat(), -14.6);
    assert!(focus > 8.0 && beside < 0.3, "{focus} and {beside}");
    let [under_pool, _] = floor_under(&lattice([20, 6, 20]), -9.0);
    assert!((0.9..1.2).contains(&under_pool), "{under_pool}");
}

#[test]
fn a_skin_shows_in_the_water_and_through_it() {
    let mut studio = Studio::default();
    let balls = [moved(&ball(6.0, 2), [-20.0, 7.0, -60.0]), moved(&ball(5.0, 3), [20.0, -8.0, 40.0])].concat();
    let scene = format!(
        "camera = {{ position = [0, 1.6, 9], fov = 60 }}\nsky.color = [0.5, 0.5, 0.5]
        water = [{{ waves.amplitude = 0, ripples.strength = 0, absorption = [0, 0, 0], turbidity = 0.05, deep = [0, 0, 0], foam.distance = 0 }}]
        {}\nscale = 0.1\nstyle = 'stylized'\ncolor = [1, 0, 0]\nrim.scale = 0",
        studio.skin(&balls)
    );
    let photo = studio.photo(&scene, &[], [128, 96]);
    assert!(is_red(photo.color_at([-2.0, -0.7, -6.0])), "the reflection");
    assert!(is_red(photo.color_through_water([2.0, -0.8, 4.0])), "the sunken ball");
}

#[test]
fn a_skin_follows_orbs_that_the_gpu_moves() {
    let text =
        "camera = { position = [0, 0, 9], ortho_height = 8 }\n[[orbs]]\nscatter = { count = 200, extent = [1, 1, 1] }
        position = [0, 3, 0]\nradius = 0.1\nkernel = 'skin'\nstyle = 'stylized'
        motion = { gravity = [0, -2, 0], cohesion = 0, merging = 0, drag = 0 }";
    let photo = Studio::default().photo(text, &["still=2"], [48, 48]);
    let seen: Vec<_> = photo.points().flatten().collect();
    assert!(seen.len() > 20 && seen.iter().all(|point| point.distance(-DVec3::Y) < 0.85), "{seen:?}");
}
