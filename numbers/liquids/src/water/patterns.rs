//! The texels of the water's textures. Each tiles.

use std::f32::consts::TAU;

use glam::{IVec2, UVec2, Vec2, Vec3, Vec4};
use meniscus_geometry::noise::{fbm, random};
use meniscus_geometry::positions;

const SIDE: u32 = 256;
const SIZE: UVec2 = UVec2::splat(SIDE);
/// Photons along each side of a texel of the caustics.
const PHOTONS_PER_SIDE: u32 = 2;
/// How strongly the caustics' ripples focus: near 1, their lines are just closing into a net.
const FOCUS: f32 = 1.12;
/// Blue light bends a little more than red.
const DISPERSION: [f32; 3] = [0.96, 1.0, 1.04];

pub struct Pattern {
    pub size: UVec2,
    /// Row by row.
    pub texels: Vec<Vec4>,
}

impl Pattern {
    fn new(size: UVec2, texel: impl Fn(UVec2) -> Vec4) -> Self {
        Self { size, texels: positions(size).map(texel).collect() }
    }
}

fn uv(texel: UVec2) -> Vec2 {
    texel.as_vec2() / SIDE as f32
}

/// Perlin noise from 0 to 1, stretched so that its peaks are lines.
pub fn foam() -> Pattern {
    let noise = |uv: Vec2| fbm(uv * Vec2::new(1.0, 2.0), 5, 2, 11);
    Pattern::new(SIZE, |texel| Vec4::splat((0.5 + 0.95 * noise(uv(texel))).clamp(0.05, 0.98)))
}

/// Two smooth noises about 0.5.
pub fn distortion() -> Pattern {
    Pattern::new(SIZE / 2, |texel| {
        Vec4::from([12, 13, 12, 13].map(|seed| 0.5 + 0.4 * fbm(2.0 * uv(texel), 4, 1, seed)))
    })
}

/// How near each point is to a wall between bubbles, for large bubbles and for small, and the height of billows.
pub fn lace() -> Pattern {
    Pattern::new(SIZE, |texel| {
        let warped = uv(texel) + 0.03 * Vec2::new(fbm(uv(texel), 9, 2, 14), fbm(uv(texel), 9, 2, 15));
        Vec4::new(bubble_wall(warped, 8), bubble_wall(warped, 27), billows(warped), 1.0)
    })
}

/// The patterns of `sea/froth.glsl`: billows, a net of holes, streaks and grain, each spread evenly from 0 to 1.
pub fn froth() -> Pattern {
    let patterns = |texel: UVec2| {
        let uv = uv(texel) / 2.0;
        let swirl = |cells, seed| Vec2::new(fbm(uv, cells, 3, seed), fbm(uv, cells, 3, seed + 1));
        let (warped, patchy) = (uv + 0.07 * swirl(4, 20) + 0.014 * swirl(17, 22), fbm(uv, 5, 4, 24));
        let [large, middling, small] = [7, 19, 47].map(|cells| bubble_wall(warped, cells));
        let net = large + (0.55 + 0.5 * patchy) * middling + 0.3 * small + 0.45 * patchy;
        [fbm(warped, 6, 6, 25) - 0.15 * middling, net, -fbm(warped, 5, 4, 26).abs(), fbm(uv, 48, 3, 27)]
    };
    let mut texels = Vec::from_iter(positions(2 * SIZE).map(patterns));
    for pattern in 0..4 {
        let mut ranked = Vec::from_iter(texels.iter_mut().map(|texel| &mut texel[pattern]));
        ranked.sort_unstable_by(|a, b| a.total_cmp(b));
        ranked.into_iter().enumerate().for_each(|(rank, value)| *value = rank as f32 / (4 * SIDE * SIDE) as f32);
    }
    Pattern::new(2 * SIZE, |texel| texels[(2 * SIDE * texel.y + texel.x) as usize].into())
}

/// Domes on domes, about 0, with sharp creases between them.
fn billows(uv: Vec2) -> f32 {
    let domes = |cells: i32| {
        let dome = |(index, distance): (u32, f32)| {
            let radius = 0.65 + 0.35 * random(28, index);
            radius * (1.0 - (distance / radius).powi(2)).max(0.0).powf(0.7)
        };
        seeds_round(uv, cells).map(dome).fold(0.0, f32::max) - 0.6
    };
    1.2 * domes(5) + 0.6 * domes(11) + 0.28 * domes(25)
}

/// The nine nearest seeds of a tiling lattice: the number of each, and its distance in cells.
fn seeds_round(uv: Vec2, cells: i32) -> impl Iterator<Item = (u32, f32)> {
    let point = uv * cells as f32;
    (0..9).map(move |n| {
        let cell = point.floor().as_ivec2() + IVec2::new(n % 3, n / 3) - 1;
        let index = cell.rem_euclid(IVec2::splat(cells)).dot(IVec2::new(1, cells)) as u32;
        (index, point.distance(cell.as_vec2() + Vec2::new(random(16, index), random(17, index))))
    })
}

/// From 0 at the seed of a Voronoi cell to 1 at its wall. The ratio of distances rounds the cells' corners.
fn bubble_wall(uv: Vec2, cells: i32) -> f32 {
    let (mut nearest, mut second) = (f32::MAX, f32::MAX);
    for (_, distance) in seeds_round(uv, cells) {
        (nearest, second) = (nearest.min(distance), distance.clamp(nearest, second));
    }
    (0.55 * (nearest / second).powi(3) + 0.6 * nearest.powi(2) + 0.15 * nearest).min(1.0)
}

/// Light on a bed as a multiple of its mean: photons refracted by a patch of ripples, and counted where they land.
pub fn caustics() -> Pattern {
    let ripple = |index: u32| {
        let cycles = (Vec2::from_angle(2.4 * index as f32) * (3.6 + 6.0 * random(18, index).powi(2))).round();
        (TAU * cycles, TAU * random(19, index))
    };
    let ripples: Vec<_> = (0..20).map(ripple).collect();
    let strength = FOCUS * (2.0 / ripples.len() as f32).sqrt();

    let mut light = vec![Vec3::ZERO; (SIDE * SIDE) as usize];
    let index = |texel: IVec2| texel.rem_euclid(SIZE.as_ivec2()).dot(IVec2::new(1, SIDE as i32)) as usize;
    for start in positions(SIZE * PHOTONS_PER_SIDE).map(|photon| uv(photon) / PHOTONS_PER_SIDE as f32) {
        let slope: Vec2 =
            ripples.iter().map(|(wave, phase)| (wave.dot(start) + phase).cos() * wave / wave.length_squared()).sum();
        for (channel, bending) in DISPERSION.into_iter().enumerate() {
            let landing = (start + strength * bending * slope) * SIDE as f32;
            for corner in positions(UVec2::splat(2)).map(|corner| landing.floor() + corner.as_vec2()) {
                light[index(corner.as_ivec2())][channel] += (1.0 - (landing - corner).abs()).element_product();
            }
        }
    }
    Pattern::new(SIZE, |texel| (light[index(texel.as_ivec2())] / PHOTONS_PER_SIDE.pow(2) as f32).extend(1.0))
}
