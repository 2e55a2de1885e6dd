//! The water's formulas and features.

use glam::{DVec2, Vec3, Vec3Swizzles};
use meniscus_tests::{Studio, is_red};

const FROM_ABOVE: &str = "camera = { position = [0, 20, 0], ortho_height = 8 }\n";
const SHALLOW: Vec3 = Vec3::new(0.10, 0.84, 0.92);
const DEEP: Vec3 = Vec3::new(0.02, 0.26, 0.60);

fn bed(depth: f64) -> String {
    format!("[[mesh]]\nshape = 'plane'\nposition = [0, {}, 0]\nsize = [90, 1, 90]\ncolor = [1, 1, 1]\n", -depth)
}

#[test]
fn toon_colour_is_the_written_mix_by_vertical_depth_even_on_waves() {
    let mut studio = Studio::default();
    for (depth, camera, amplitude) in
        [(2.5, FROM_ABOVE, 0.0), (9.0, FROM_ABOVE, 0.0), (3.0, "camera.position = [0, 4, 6]\n", 0.3)]
    {
        let photo = studio.photo(
            &format!("{camera}{}[[water]]\nstyle = 'toon'\nwaves.amplitude = {amplitude}", bed(depth)),
            &["render.msaa=false", "water.0.size=[80,80]"],
            [32, 32],
        );
        let expected = SHALLOW.lerp(DEEP, (depth as f32 / 5.0).min(1.0));
        assert!(photo.colors[256..].iter().all(|color| color.abs_diff_eq(expected, 0.012)), "{depth} m");
    }
}

#[test]
fn contact_foam_is_solid_then_broken_then_gone_from_each_source_of_noise() {
    let mut studio = Studio::default();
    image::RgbImage::from_fn(8, 8, |x, _| image::Rgb([32 * x as u8; 3]))
        .save(studio.folder().join("ramp.png"))
        .unwrap();
    for source in ["water.0.foam.noise=texture", "water.0.foam.noise=procedural", "water.0.foam.texture=ramp.png"] {
        let cover = [0.002, 0.26, 1.3].map(|depth| {
            let photo =
                studio.photo(&format!("{FROM_ABOVE}{}[[water]]\nstyle = 'toon'", bed(depth)), &[source], [64, 64]);
            photo.colors.iter().filter(|color| color.x > 0.6).count() as f32 / 4096.0
        });
        assert!(cover[0] == 1.0 && (0.2..0.8).contains(&cover[1]) && cover[2] == 0.0, "{source}: {cover:?}");
    }
}

#[test]
fn still_water_absorbs_by_beer_lambert_and_reflects_by_schlick() {
    let mut studio = Studio::default();
    let water = "sun = { elevation = 90, strength = 0 }
        [[water]]\nwaves.amplitude = 0\nripples.strength = 0\nturbidity = 0\nabsorption = [0.4, 0.1, 0.02]\nsize = [900, 900]\n";
    let photo =
        studio.photo(&format!("{FROM_ABOVE}sky.color = [0, 0, 0]\n{water}{}unlit = true", bed(2.0)), &[], [8, 8]);
    assert!(photo.light[0].abs_diff_eq(0.98 * (-4.0 * Vec3::new(0.4, 0.1, 0.02)).exp(), 0.01), "{}", photo.light[0]);

    let photo = studio.photo(
        &format!("camera.position = [0, 2, 5]\nsky.color = [1, 1, 1]\n{water}"),
        &["water.0.deep=[0,0,0]"],
        [16, 32],
    );
    for ((_, direction), light) in photo.rays().zip(&photo.light).skip(64) {
        let schlick = 0.02 + 0.98 * (1.0 + direction.normalize().y).powi(5);
        assert!((f64::from(light.y) - schlick).abs() < 0.02, "{light} for {schlick}");
    }
}

#[test]
fn each_feature_changes_the_picture() {
    let mut studio = Studio::default();
    image::RgbImage::from_fn(8, 8, |x, y| image::Rgb([32 * x as u8, 32 * y as u8, 255]))
        .save(studio.folder().join("map.png"))
        .unwrap();
    let scene = format!(
        "camera.position = [0, 1.6, 4]\nsun = {{ elevation = 25, azimuth = 0 }}\nrender.shadow_size = 256\n{}finish = 'checker'
        [[mesh]]\nposition = [1, 0.3, 0]\n[[water]]\nwaves = {{ amplitude = 0.3, wavelength = 4, steepness = 1 }}",
        bed(1.0)
    );
    let pbr = [
        "refraction=0",
        "glint=0",
        "glow=0",
        "rain=1",
        "reflection=false",
        "caustics.strength=0",
        "caustics.texture=map.png",
    ];
    let more = [
        "ripples.strength=0",
        "ripples.texture=map.png",
        "foam.crests=0",
        "foam.distance=0",
        "waves.kind=sine",
        "waves.count=16",
    ];
    let paint = ["bleed=0", "ramp=['#ff0000', '#000000']", "foam.distortion_texture=map.png"];
    for (style, changes) in [("pbr", &pbr[..]), ("pbr", &more), ("watercolor", &paint)] {
        let style = format!("water.0.style={style}");
        let plain = studio.photo(&scene, &[&style], [96, 54]);
        for change in changes {
            assert!(
                studio.photo(&scene, &[&style, &format!("water.0.{change}")], [96, 54]).changed(&plain).len() > 5,
                "{change}"
            );
        }
    }
}

#[test]
fn the_wind_steers_the_waves() {
    let scene = Studio::default().load("wind.direction = 90\n[[water]]\nwaves.count = 1", &[]);
    let height = |x, z, time| scene.surface(DVec2::new(x, z), time).unwrap().height;
    let speed = (9.81 * 6.0 / std::f64::consts::TAU).sqrt();
    assert!(
        (height(1.0, 0.0, 0.0) - height(1.0 + speed, 4.0, 1.0)).abs() < 1e-5
            && height(1.0, 0.0, 0.0) != height(2.0, 0.0, 0.0)
    );
    assert_eq!(scene.surface(DVec2::new(15.1, 0.0), 0.0), None);
}

#[test]
fn bodies_at_different_heights_each_lie_at_their_own() {
    let scene = format!(
        "{FROM_ABOVE}water = [{{ style = 'toon', position = [2, 1, 0], size = [2, 2], deep = [1, 0, 0] }}, {{ style = 'toon' }}]"
    );
    let photo = Studio::default().photo(&scene, &["water.0.shallow=[1,0,0]"], [32, 32]);
    for (point, color) in photo.points().zip(&photo.colors) {
        let point = point.expect("water fills the picture");
        let is_upper = (point.xz() - 2.0 * DVec2::X).abs().max_element() < 1.0;
        assert!((point.y - f64::from(is_upper)).abs() < 1e-3 && is_red(*color) == is_upper);
    }
}

#[test]
fn a_mask_keeps_water_out_of_its_volume_only() {
    let mut studio = Studio::default();
    let scene = format!(
        "{FROM_ABOVE}{}[[mesh]]\nname = 'bubble'\nshape = 'sphere'\nsize = [5, 5, 5]\nposition = [0, 1.5, 0]
        [[water]]\nstyle = 'toon'\n[[mask]]\nmesh = 'bubble'",
        bed(3.0)
    );
    for point in studio.photo(&scene, &[], [64, 64]).points() {
        let point = point.expect("water or the bed fills the picture");
        // The sphere meets the water in a circle of radius 2.
        let beyond = point.xz().length() - 2.0;
        assert!(beyond.abs() < 0.04 || (point.y > -1.0) == (beyond > 0.0));
    }
}

#[test]
fn from_below_the_sky_shows_through_a_window_97_degrees_across() {
    let scene =
        "camera = { position = [0, -1, 0], target = [0, 0, 0], fov = 130 }\nsky.color = [1, 0, 0]\nsun.strength = 0
        [[water]]\nwaves.amplitude = 0\nripples.strength = 0\nunderwater = { wobble = 0, vignette = 0 }";
    let photo = Studio::default().photo(scene, &[], [96, 96]);
    for ((_, direction), color) in photo.rays().zip(&photo.colors) {
        let beyond = direction.normalize().y.acos().to_degrees() - 48.6;
        assert!(beyond.abs() < 1.5 || (color.x > 0.4) == (beyond < 0.0), "{color} at {beyond}");
    }
}

#[test]
fn a_rolled_camera_on_the_waterline_is_split_along_the_real_waves() {
    let mut studio = Studio::default();
    let text = "sky.color = [1, 0, 0]\n[[water]]\nendless = true\nturbidity = 50\nwaves = { amplitude = 0.4, steepness = 0.8 }";
    for time in [0.0, 0.7, 1.5] {
        let height = studio.load(text, &[]).surface(DVec2::new(0.0, -0.3), time).unwrap().height;
        let camera =
            format!("camera={{ position = [0, {height}, 0], target = [0, {height}, -1], roll = 35, near = 0.3 }}");
        let mut scene = studio.load(text, &[&camera]);
        let photo = studio.shoot(&mut scene, [64, 64], time);
        let clear = studio.load(text, &[&camera, "water.0.underwater.enabled=false"]);
        let clear = studio.shoot(&mut { clear }, [64, 64], time);

        let mut counts = [0, 0];
        for (index, (origin, direction)) in photo.rays().enumerate() {
            let lens = origin + 0.3 * direction;
            let above = lens.y - scene.surface(lens.xz(), time).unwrap().height;
            if above.abs() > 0.005 {
                let is_untouched = photo.light[index].abs_diff_eq(clear.light[index], 1e-3);
                assert!(
                    if above > 0.0 { is_untouched } else { !is_red(photo.colors[index]) },
                    "{above} m above at {time} s"
                );
                counts[usize::from(above > 0.0)] += 1;
            }
        }
        assert!(counts[0] > 500 && counts[1] > 500);
    }
}
