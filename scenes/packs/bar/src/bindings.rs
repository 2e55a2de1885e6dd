//! A glass's contents as the numbers that its shaders take.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec4, FloatExt, Vec3};
use meniscus_graph::Bindings;

use crate::contents::{Band, Contents};
use crate::cup::ML_PER_CUBIC_METRE;
use crate::score::Score;
use crate::script::{DROP_FALL, STREAM_FALL};
use crate::settings::BarSettings;

/// `MAX_BANDS` in `bar/glass.glsl`.
const MAX_BANDS: usize = 8;
/// The surface's height over its width, and the limits of that height in metres.
const SURFACE_HEIGHT: (f64, [f64; 2]) = (0.18, [0.002, 0.024]);
/// The share by which that height breathes, and how fast, in radians a second.
const BREATH: [f64; 2] = [0.06, 1.7];
/// How far over the cup things are let go, in metres.
pub const DROP_HEIGHT: f64 = 0.045;
/// The seconds in which ripples die away, a glass mists up, and a bottle comes or goes.
const RIPPLE_LIFE: f64 = 0.9;
const MISTING_TIME: f64 = 1.5;
pub const BOTTLE_TIME: f64 = 0.15;
/// In metres.
const PUDDLE_DEPTH: f64 = 0.004;
pub const MAX_PUDDLE: f64 = 0.09;

fn share(part: f64, whole: f64) -> f64 {
    (part / whole).clamp(0.0, 1.0)
}

/// The values of every card's shader, but for the switches.
pub fn of(contents: &Contents, bar: &BarSettings, position: DVec2, time: f64) -> Bindings {
    let (profile, light) = (&contents.cup.profile, &bar.light);
    let (row, (aspect, [least, most])) = (profile.row(contents.level), SURFACE_HEIGHT);
    let surface_height = (aspect * 2.0 * row.radius).clamp(least, most) * (1.0 + BREATH[0] * (BREATH[1] * time).sin());
    let lamp = DVec2::from(light.position) + DVec2::from(light.swing) * (TAU * time / light.period).sin();
    let puddle = (contents.spilled / ML_PER_CUBIC_METRE / PUDDLE_DEPTH / PI).sqrt();
    let bands = mixed(&contents.bands, MAX_BANDS);
    let head = |band: &Band| band.drink.foam * (band.top - profile.floor) * band.ml / contents.held;

    (contents.cup.bindings.clone().and(&ice(contents, time)).and(&stream(contents, time)))
        .value("surface_center", DVec2::new(row.center, contents.level))
        .value("surface_radii", DVec2::new(row.radius, surface_height / 2.0))
        .value("band_count", bands.len() as u32)
        .array("band_colors", bands.iter().map(|band| Vec3::from(band.drink.color.0).extend(band.drink.opacity as f32)))
        .array("band_shapes", bands.iter().map(|band| DVec4::new(band.top, band.drink.fizz, 0.0, 0.0)))
        .value("strength", bar.refraction.strength)
        .value("edge_power", bar.refraction.edge_power)
        .value("lamp", lamp - position)
        .value("target", profile.height_at(contents.line.unwrap_or(1.0)))
        .value("is_on_line", Score::of(contents).is_on_line)
        .value("head", contents.bands.iter().map(head).sum::<f64>())
        .value("chill", contents.chilled.map_or(0.0, |since| share(time - since, MISTING_TIME)))
        .value("puddle", puddle.min(MAX_PUDDLE))
        .value("garnish", contents.garnish.1 as u32)
        .value("garnish_lift", DROP_HEIGHT * (1.0 - share(time - contents.garnish.0, DROP_FALL / 2.0).powi(2)))
}

/// At most `limit` bands: the thinnest pairs of neighbours become their mixtures.
pub fn mixed(bands: &[Band], limit: usize) -> Vec<Band> {
    let mut bands = bands.to_vec();
    while bands.len() > limit {
        let pair = |index: &usize| bands[*index].ml + bands[index + 1].ml;
        let index = (0..bands.len() - 1).min_by(|a, b| pair(a).total_cmp(&pair(b))).unwrap_or(0);
        let (lower, upper) = (bands.remove(index), &mut bands[index]);
        upper.ml += lower.ml;
        let mixture = Vec3::from(upper.drink.color.0).lerp(lower.drink.color.0.into(), (lower.ml / upper.ml) as f32);
        upper.drink.color.0 = mixture.into();
    }
    bands
}

fn ice(contents: &Contents, time: f64) -> Bindings {
    let (ice, start) = (&contents.ice, contents.cup.corners[1].y + DROP_HEIGHT);
    let lift = ice.lift(contents.level);
    let cubes = ice.cubes.iter().enumerate().map(|(index, cube)| {
        let y = start.lerp(cube.rest.y + lift + ice.edge / 2.0, cube.fall * cube.fall);
        let rocking = 0.05 * share(lift, ice.edge / 4.0) * (1.3 * time + 2.4 * index as f64).sin();
        DVec4::new(cube.rest.x, y, rocking + 0.8 * (1.0 - cube.fall), share(cube.fall, 0.2))
    });
    Bindings::new().array("cubes", cubes).value("cube_count", ice.cubes.len() as u32).value("edge", ice.edge)
}

fn stream(contents: &Contents, time: f64) -> Bindings {
    let since_splash = contents.last_cube.map_or(-1.0, |start| time - start - 0.8 * DROP_FALL);
    let splash = if since_splash < 0.0 { 0.0 } else { 1.0 - share(since_splash, RIPPLE_LIFE) };
    let (start, seconds, color) =
        contents.last_pour.map_or((time, 0.0, [0.0; 3]), |(start, pour)| (start, pour.seconds, pour.drink.color.0));
    let since_end = time - start - seconds;
    // A pour that follows another at once finds the bottle already there.
    let since_first = time - contents.pouring_since.unwrap_or(time);
    let stir = share(since_first - STREAM_FALL, 0.1) * (1.0 - share(since_end - STREAM_FALL, RIPPLE_LIFE));
    let bottle = share(since_first, BOTTLE_TIME) * (1.0 - share(since_end - STREAM_FALL, BOTTLE_TIME));
    let ends = [since_end, since_first].map(|since| share(since, STREAM_FALL));
    Bindings::new()
        .value("stir", stir.max(splash))
        .value("bottle", bottle)
        .value("stream", DVec2::from(ends))
        .value("stream_color", Vec3::from(color))
        .value("spout_height", contents.cup.corners[1].y + DROP_HEIGHT)
}
