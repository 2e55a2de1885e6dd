//! Generated pencil drawing: the style of the shipped cups, the foam and the lettering.
//!
//! Places are in pixels from the top left. Colours are sRGB with straight alpha.

pub(crate) mod foam;
pub(crate) mod lettering;

use std::f32::consts::PI;

use glam::{IVec2, UVec2, Vec2, Vec4};
use image::RgbaImage;
use meniscus_frame::noise::{perlin, random};
use meniscus_frame::texture;
use meniscus_graph::Asset;

/// A period that noise never reaches on a sheet.
const NO_PERIOD: i32 = 1 << 16;
/// The scan lines in each pixel of a fill.
const FILL_SAMPLES: i32 = 4;

/// A transparent sheet. What runs off one edge comes back at the other, so that a pattern tiles.
pub struct Sheet {
    size: UVec2,
    /// Premultiplied.
    texels: Vec<Vec4>,
    strokes: u32,
}

impl Sheet {
    /// A blank sheet.
    pub fn new(size: UVec2) -> Self {
        Self { size, texels: vec![Vec4::ZERO; size.element_product() as usize], strokes: 0 }
    }

    /// Draws a line that wavers, swells, thins at its ends and catches on the paper's tooth.
    pub fn stroke(&mut self, path: &[Vec2], color: Vec4, width: f32) {
        self.strokes += 1;
        let (seed, length) = (self.strokes, path.windows(2).map(|ends| ends[0].distance(ends[1])).sum::<f32>());
        let (mut dabs, mut travelled) = (Vec::new(), 0.0);
        for ends in path.windows(2) {
            let steps = ends[0].distance(ends[1]).ceil();
            for step in 0..steps as u32 {
                travelled += ends[0].distance(ends[1]) / steps;
                let drift = |scale: f32, lane| perlin(Vec2::new(travelled / (scale * width), lane), NO_PERIOD, seed);
                let center = ends[0].lerp(ends[1], step as f32 / steps)
                    + 0.4 * width * Vec2::new(drift(16.0, 0.4), drift(16.0, 7.4));
                let taper = (travelled.min(length - travelled) / (4.0 * width)).clamp(0.0, 1.0);
                let radius = width / 2.0 * (0.55 + 0.45 * taper) * (1.0 + 0.45 * drift(11.0, 3.4));
                let corner = (center - radius - 1.0).floor().as_ivec2();
                for at in texture::positions(UVec2::splat(2 * radius as u32 + 4)).map(|at| corner + at.as_ivec2()) {
                    let cover = (radius + 0.5 - center.distance(at.as_vec2() + 0.5)).min(1.0);
                    dabs.extend((cover > 0.0).then(|| (self.index(at), cover)));
                }
            }
        }
        // A stroke darkens each pixel once, however many of its dabs touch it.
        dabs.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
        dabs.dedup_by_key(|dab| dab.0);
        for (index, cover) in dabs {
            self.cover(index, color, cover * (1.0 - 0.45 * random(0, index as u32).powi(2)));
        }
    }

    /// Fills a polygon with the colour that `paint` gives for each place.
    pub fn fill(&mut self, polygon: &[Vec2], paint: impl Fn(Vec2) -> Vec4) {
        let low = polygon.iter().fold(Vec2::MAX, |low, point| low.min(*point)).floor().as_ivec2();
        let high = polygon.iter().fold(Vec2::MIN, |high, point| high.max(*point)).ceil().as_ivec2();
        for y in low.y..high.y {
            let lines = (0..FILL_SAMPLES).map(|line| y as f32 + (line as f32 + 0.5) / FILL_SAMPLES as f32);
            let spans: Vec<_> = lines.flat_map(|y| spans(polygon, y)).collect();
            for at in (low.x..high.x).map(|x| IVec2::new(x, y)) {
                let overlap =
                    |[left, right]: &[f32; 2]| (right.min(at.x as f32 + 1.0) - left.max(at.x as f32)).max(0.0);
                let cover = spans.iter().map(overlap).sum::<f32>() / FILL_SAMPLES as f32;
                self.cover(self.index(at), paint(at.as_vec2() + 0.5), cover);
            }
        }
    }

    /// Shades a polygon with slanted strokes that are `spacing` apart.
    pub fn hatch(&mut self, polygon: &[Vec2], color: Vec4, spacing: f32) {
        let (turn, back) = (Vec2::from_angle(0.3 * PI), Vec2::from_angle(-0.3 * PI));
        let turned: Vec<_> = polygon.iter().map(|point| turn.rotate(*point)).collect();
        let [low, high] =
            [f32::min, f32::max].map(|pick| turned.iter().map(|point| point.y).reduce(pick).unwrap_or(0.0));
        for line in 0..((high - low) / spacing) as u32 {
            let y = low + spacing * (line as f32 + 0.3 + 0.4 * random(self.strokes, 0));
            for ends in spans(&turned, y) {
                let pressure = 0.55 + 0.45 * random(self.strokes, 1);
                self.stroke(
                    &ends.map(|x| back.rotate(Vec2::new(x, y))),
                    color.with_w(color.w * pressure),
                    0.36 * spacing,
                );
            }
        }
    }

    /// What has been drawn.
    pub fn image(&self) -> RgbaImage {
        RgbaImage::from_fn(self.size.x, self.size.y, |x, y| {
            let texel = self.texels[(y * self.size.x + x) as usize];
            let straight = (texel / texel.w.max(1e-6)).with_w(texel.w);
            (255.0 * straight).round().to_array().map(|channel| channel as u8).into()
        })
    }

    fn index(&self, at: IVec2) -> usize {
        at.rem_euclid(self.size.as_ivec2()).as_uvec2().dot(UVec2::new(1, self.size.x)) as usize
    }

    fn cover(&mut self, index: usize, color: Vec4, cover: f32) {
        self.texels[index] = self.texels[index].lerp(color.with_w(1.0), color.w * cover);
    }
}

/// The points of an ellipse between two angles, which are in turns, clockwise from the right.
pub fn arc(center: Vec2, radii: Vec2, [from, to]: [f32; 2]) -> Vec<Vec2> {
    let angle = |step: u8| 2.0 * PI * (from + (to - from) * f32::from(step) / 48.0);
    (0..=48).map(|step| center + radii * Vec2::from_angle(angle(step))).collect()
}

/// A path with its corners cut until it is smooth. Its ends stay.
pub fn rounded(path: &[Vec2]) -> Vec<Vec2> {
    (0..3).fold(path.to_vec(), |path, _| {
        let cuts = path.windows(2).flat_map(|ends| [0.25, 0.75].map(|share| ends[0].lerp(ends[1], share)));
        path.first().copied().into_iter().chain(cuts).chain(path.last().copied()).collect()
    })
}

/// The stretches of the line at `y` that lie inside a polygon.
fn spans(polygon: &[Vec2], y: f32) -> Vec<[f32; 2]> {
    let edges = polygon.iter().zip(polygon.iter().cycle().skip(1)).filter(|(a, b)| (a.y <= y) != (b.y <= y));
    let mut crossings: Vec<_> = edges.map(|(a, b)| a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y)).collect();
    crossings.sort_by(f32::total_cmp);
    crossings.as_chunks().0.to_vec()
}

/// An image as cards paint with it: in sRGB, and premultiplied so that filtering leaves no fringe.
pub(crate) fn premultiplied(name: &str, image: &RgbaImage) -> Asset {
    let texel = |&[r, g, b, a]: &[u8; 4]| [r, g, b, 255].map(|it| ((u16::from(it) * u16::from(a) + 127) / 255) as u8);
    texture::data(name, image.dimensions().into(), &Vec::from_iter(image.as_raw().as_chunks().0.iter().map(texel)))
}
