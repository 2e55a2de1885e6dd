//! Keeps a sea from repeating. The plane is cut into winding bands, each of which shows the tile from another place.
//! Two bands meet by weights whose squares sum to 1, so the waves there are as high as anywhere.
//! `sea/patchwork.glsl` is its twin.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::{DVec2, DVec3};

use crate::water::waves::sin_cos;

/// The waves whose sum numbers the bands, in turns for each tile.
const WINDINGS: [DVec2; 3] = [DVec2::new(0.221, 0.072), DVec2::new(-0.063, 0.158), DVec2::new(-0.097, -0.103)];
const WINDING: f64 = 1.1;
/// The share of a band over which it gives way to the next.
const BLENDED: f64 = 0.3;
/// From one band's place in the tile to the next one's.
const STRIDE: DVec2 = DVec2::new(0.754_877_7, 0.569_840_3);

/// One showing of the tile.
#[derive(Clone, Copy)]
pub struct Patch {
    pub uv: DVec2,
    pub weight: f64,
    /// Of the weight, for each tile.
    pub gradient: DVec2,
}

fn phase(winding: usize, point: DVec2) -> f64 {
    TAU * WINDINGS[winding].dot(point) + 2.0 * winding as f64
}

/// Those that show at a point, which is in tiles.
pub fn patches(point: DVec2) -> impl Iterator<Item = Patch> {
    let wound = |winding: usize| {
        let (sine, cosine) = sin_cos(phase(winding, point));
        WINDING * (TAU * cosine * WINDINGS[winding]).extend(sine)
    };
    let band: DVec3 = (0..WINDINGS.len()).map(wound).sum();
    let (number, across) = (band.z.floor(), ((band.z - band.z.floor() - 1.0) / BLENDED + 1.0).max(0.0));
    let (sine, cosine) = sin_cos(FRAC_PI_2 * across * across * (3.0 - 2.0 * across));
    let turning = FRAC_PI_2 * 6.0 * across * (1.0 - across) / BLENDED * band.truncate();
    let patch = |number: f64, weight, gradient| Patch { uv: point + number * STRIDE, weight, gradient };
    [patch(number, cosine, -sine * turning), patch(number + 1.0, sine, cosine * turning)]
        .into_iter()
        .take(1 + usize::from(across > 0.0))
}

/// Each winding's radians for each tile, and its phase at `origin`.
pub fn windings(origin: DVec2) -> [DVec3; 3] {
    [0, 1, 2].map(|winding| (TAU * WINDINGS[winding]).extend(phase(winding, origin).rem_euclid(TAU)))
}
