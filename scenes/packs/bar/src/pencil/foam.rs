//! The foam's texture: loops of brown pencil on cream paper.

use glam::{UVec2, Vec2, Vec4};
use meniscus_frame::noise::{fbm, random};
use meniscus_frame::texture;
use meniscus_graph::Asset;
use meniscus_pack::{Loader, Result, Texels};

use super::{Sheet, arc};

const SIDE: f32 = 384.0;
const CREAM: Vec4 = Vec4::new(1.0, 0.97, 0.89, 1.0);
const TAN: Vec4 = Vec4::new(0.93, 0.84, 0.66, 1.0);
const LEAD: Vec4 = Vec4::new(0.47, 0.33, 0.2, 0.8);
/// How many bubbles are tried, from the largest radius in pixels down to the smallest.
const BUBBLES: (u32, [f32; 2]) = (260, [24.0, 4.0]);

/// The user's image, or else the generated one.
pub fn load(file: Option<&str>, loader: &mut Loader) -> Result<Asset> {
    match file {
        Some(file) => loader.texture(file, Texels::Color),
        None => Ok(Asset::clone(&*loader.cached("bar.foam", || Ok(generate()))?)),
    }
}

fn generate() -> Asset {
    let size = UVec2::splat(SIDE as u32);
    let mut sheet = Sheet::new(size);
    let square = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| SIDE * corner);
    sheet.fill(&square, |at| CREAM.lerp(TAN, (0.15 + fbm(at / SIDE, 5, 2, 3)).clamp(0.0, 1.0)));

    let (count, [largest, smallest]) = BUBBLES;
    let mut placed: Vec<(Vec2, f32)> = Vec::new();
    for seed in 0..count {
        let center = SIDE * Vec2::new(random(seed, 0), random(seed, 1));
        let radius = smallest + (largest - smallest) * (1.0 - seed as f32 / count as f32).powi(5);
        let apart = |other: Vec2| ((center - other + SIDE / 2.0).rem_euclid(Vec2::splat(SIDE)) - SIDE / 2.0).length();
        if placed.iter().all(|&(other, size)| apart(other) > radius + size) {
            placed.push((center, radius));
            bubble(&mut sheet, center, radius, seed);
        }
    }
    texture::color("bar.foam", size, sheet.image().as_raw().as_chunks().0)
}

/// An open loop, with the larger ones shaded on the side away from the lamp.
fn bubble(sheet: &mut Sheet, center: Vec2, radius: f32, seed: u32) {
    let (radii, start) = (radius * Vec2::new(1.0, 0.9), 0.12 * random(seed, 2) - 0.25);
    sheet.fill(&arc(center, radii, [0.0, 1.0]), |_| Vec4::new(1.0, 1.0, 0.97, 0.7));
    if radius > 9.0 {
        let inner = arc(center - 0.25 * radius, 0.85 * radii, [0.4, -0.15]);
        sheet.hatch(&[arc(center, radii, [-0.15, 0.4]), inner].concat(), LEAD.with_w(0.6), 4.5);
    }
    sheet.stroke(&arc(center, radii, [start, start + 0.6 + 0.35 * random(seed, 3)]), LEAD, 1.6 + radius / 16.0);
}
