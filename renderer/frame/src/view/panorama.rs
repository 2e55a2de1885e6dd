//! A sky from an equirectangular image: blurred for rough mirrors, summed for matt surfaces, and with its sun apart.

use std::f32::consts::{PI, TAU};

use glam::{IVec2, Quat, UVec2, Vec3, Vec4};
use half::f16;
use meniscus_gpu::{Format, ImageDesc};
use meniscus_graph::{Asset, Bindings};

use crate::textures::texture;

/// A wider image is halved until it fits.
const MOST_COLUMNS: u32 = 4096;
/// The harmonics are summed over a level about this wide.
const HARMONIC_COLUMNS: u32 = 128;
/// The sun lies within the first of these angles of the brightest place. The sky out to the second stands in for it.
const SUN_REACH: [f32; 2] = [0.07, 0.12];
/// A brighter spot is no sun unless it gives this share of what the whole sky gives a matt ball.
const LEAST_SUN: f32 = 0.04;
const LUMINANCE: Vec3 = Vec3::new(0.2126, 0.7152, 0.0722);

/// A sky from an image. Clones are cheap.
#[derive(Clone, Debug)]
pub struct Panorama {
    image: Asset,
    /// As `ambient_from_image` in `frame/sky.glsl` takes them.
    harmonics: [Vec3; 9],
    sun: Option<(Vec3, Vec3)>,
    bearing: f32,
}

struct Level {
    size: UVec2,
    texels: Vec<Vec3>,
}

impl Panorama {
    /// `texels` are linear light from the top left, with the bearing `bearing` in the middle: radians from -z towards +x.
    ///
    /// # Panics
    /// If there are none, or not as many as `size` says.
    pub fn new(name: &str, size: UVec2, mut texels: Vec<Vec3>, bearing: f32) -> Self {
        assert!(
            !texels.is_empty() && texels.len() == size.element_product() as usize,
            "`{name}` does not match its size"
        );
        texels.iter_mut().for_each(|texel| *texel = texel.map(|part| if part > 0.0 { part.min(1e9) } else { 0.0 }));
        let mut level = Level { size, texels };
        while level.size.max_element() > MOST_COLUMNS {
            level = level.halved();
        }
        let turn = Quat::from_rotation_y(-bearing);
        let sun = level.take_sun().map(|(direction, color)| (turn * direction, color));

        let desc = ImageDesc::new(level.size, Format::Rgba16Float).with_mips();
        let levels =
            Vec::from_iter(std::iter::successors(Some(level), |it| Some(it.halved())).take(desc.levels as usize));
        let encode = |texel: &Vec3| texel.min(Vec3::splat(f16::MAX.into())).extend(1.0).to_array().map(f16::from_f32);
        let encoded = Vec::from_iter(levels.iter().flat_map(|level| &level.texels).map(encode));
        let small = levels.iter().find(|level| level.size.x <= HARMONIC_COLUMNS).unwrap_or(&levels[0]);
        Self { image: Asset::texture(name, desc, &encoded), harmonics: small.harmonics(turn), sun, bearing }
    }

    /// The direction and the light of the sun that was found in it and taken out, as [`Lighting`](super::Lighting) has them.
    pub fn sun(&self) -> Option<(Vec3, Vec3)> {
        self.sun
    }
}

pub(crate) fn bindings(panorama: Option<&Panorama>) -> Bindings {
    Bindings::new()
        .value("has_sky_image", panorama.is_some())
        .value("sky_turn", panorama.map_or(0.0, |it| -it.bearing / TAU))
        .array("sky_harmonics", panorama.into_iter().flat_map(|it| it.harmonics).map(|part| Vec4::from((part, 0.0))))
        .read("sky_image", panorama.map_or(texture::white(), |it| &it.image))
}

impl Level {
    /// Each texel's direction and solid angle.
    fn directions(&self) -> impl Iterator<Item = (Vec3, f32)> + use<> {
        let size = self.size.as_vec2();
        let bearings = Vec::from_iter((0..self.size.x).map(|x| (TAU * ((x as f32 + 0.5) / size.x - 0.5)).sin_cos()));
        (0..self.size.y).flat_map(move |row| {
            let (level, up) = (PI * (row as f32 + 0.5) / size.y).sin_cos();
            let area = 2.0 * level * (PI / 2.0 / size.y).sin() * TAU / size.x;
            bearings.clone().into_iter().map(move |(east, north)| (Vec3::new(level * east, up, -level * north), area))
        })
    }

    /// A cubic spline over 4x4 texels, each by its solid angle, which keeps the light and shows no blocks.
    fn halved(&self) -> Self {
        const WEIGHTS: [f32; 4] = [1.0, 3.0, 3.0, 1.0];
        let (size, own) = ((self.size / 2).max(UVec2::ONE), self.size.as_ivec2());
        let areas = Vec::from_iter((0..own.y).map(|row| (PI * (row as f32 + 0.5) / own.y as f32).sin()));
        let texel = |at: UVec2| {
            let tap = |tap: UVec2| {
                let place = (2 * at + tap).as_ivec2() - IVec2::ONE;
                let (column, row) = (place.x.rem_euclid(own.x), place.y.clamp(0, own.y - 1));
                let weight = WEIGHTS[tap.x as usize] * WEIGHTS[tap.y as usize] * areas[row as usize];
                weight * self.texels[(row * own.x + column) as usize].extend(1.0)
            };
            let sum: Vec4 = texture::positions(UVec2::splat(4)).map(tap).sum();
            sum.truncate() / sum.w
        };
        Self { size, texels: texture::positions(size).map(texel).collect() }
    }

    /// Cuts the brightest place down to the sky round it, and returns the direction and light of what it cut off.
    fn take_sun(&mut self) -> Option<(Vec3, Vec3)> {
        let lit = || {
            self.directions()
                .zip(&self.texels)
                .map(|((direction, area), texel)| (direction, area, texel.dot(LUMINANCE)))
        };
        let (brightest, _, most) =
            lit().filter(|(direction, ..)| direction.y > 0.0).max_by(|a, b| a.2.total_cmp(&b.2))?;
        let [near, far] = SUN_REACH.map(f32::cos);
        // A sun that was clipped is a plateau, whose brightest place may be anywhere on it.
        let plateau = lit().filter(|(direction, _, light)| direction.dot(brightest) > far && *light > 0.5 * most);
        let peak = plateau.map(|(direction, area, _)| area * direction).sum::<Vec3>().try_normalize()?;
        let ring = lit().filter(|(direction, ..)| (far..near).contains(&direction.dot(peak)));
        let (light, area) = ring.fold((0.0, 0.0), |sum, (_, area, light)| (sum.0 + area * light, sum.1 + area));
        let (ceiling, whole) = (2.0 * light / area, lit().map(|(_, area, light)| area * light).sum::<f32>());

        let excess = |direction: Vec3, texel: Vec3| match direction.dot(peak) >= near {
            true => texel * (1.0 - ceiling / texel.dot(LUMINANCE)).max(0.0),
            false => Vec3::ZERO,
        };
        let (mut aim, mut color) = (Vec3::ZERO, Vec3::ZERO);
        for ((direction, area), texel) in self.directions().zip(&self.texels) {
            color += area * excess(direction, *texel) / PI;
            aim += area * excess(direction, *texel).dot(LUMINANCE) * direction;
        }
        let aim = aim.try_normalize().filter(|_| color.dot(LUMINANCE) > LEAST_SUN * whole / (4.0 * PI))?;
        self.directions().zip(&mut self.texels).for_each(|((direction, _), texel)| *texel -= excess(direction, *texel));
        Some((aim, color))
    }

    /// Each has its norm squared, and the share of its band that a matt surface keeps: 1, 2/3 and 1/4.
    fn harmonics(&self, turn: Quat) -> [Vec3; 9] {
        const SCALES: [f32; 9] = [1.0, 2.0, 2.0, 2.0, 3.75, 3.75, 3.75, 0.3125, 0.9375];
        // Whole texels of a tiny image would stand for too few directions.
        let size = UVec2::new(HARMONIC_COLUMNS, HARMONIC_COLUMNS / 2) * 2;
        let fine = Self { size, texels: Vec::new() };
        let mut sums = [Vec3::ZERO; 9];
        for ((direction, area), at) in fine.directions().zip(texture::positions(size)) {
            let (own, Vec3 { x, y, z }) = (at * self.size / size, turn * direction);
            let light = self.texels[(own.y * self.size.x + own.x) as usize] * area / (4.0 * PI);
            let terms = [1.0, x, y, z, x * y, y * z, z * x, 3.0 * y * y - 1.0, x * x - z * z];
            (0..9).for_each(|index| sums[index] += SCALES[index] * terms[index] * light);
        }
        sums
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sun_is_found_where_it_was_put_with_its_light_and_an_even_sky_has_none() {
        let size = UVec2::new(512, 256);
        let directions = || Level { size, texels: Vec::new() }.directions().map(|(direction, _)| direction);
        let (sun, radius) = (Vec3::new(0.6, 0.48, -0.64), 0.04_f32);
        let texels = directions().map(|it| Vec3::splat(if it.distance(sun) < radius { 5000.0 } else { 0.5 }));
        let panorama = Panorama::new("sky", size, texels.collect(), PI / 2.0);
        let (direction, color) = panorama.sun().unwrap();
        assert!(direction.distance(Vec3::new(0.64, 0.48, 0.6)) < 0.003, "{direction}");
        assert!((color.x / (5000.0 * radius * radius) - 1.0).abs() < 0.05, "{color}");
        assert!(
            (panorama.harmonics[0].x - 0.5).abs() < 0.002
                && panorama.harmonics[1..].iter().all(|it| it.x.abs() < 0.002)
        );
        assert_eq!(
            Panorama::new("sky", size, directions().map(|it| Vec3::splat(1.0 + it.y)).collect(), 0.0).sun(),
            None
        );
    }
}
