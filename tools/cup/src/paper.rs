//! Lifts pencil lines off paper, however that is lit.

use glam::{FloatExt, Vec3, Vec4};
use image::RgbaImage;

use crate::grid::{Grid, quantile};
use crate::key::is_green;

/// Half the width of the thickest line, as a share of the image's longer side. Anything wider is a shadow.
const LINE_RADIUS: f32 = 0.014;
/// How much darker than the paper's own grain a line is: at least this share, and this many times the grain's spread.
const LEAST_CONTRAST: f32 = 0.05;
const GRAIN_FACTOR: f32 = 5.0;
/// Graphite, in sRGB.
const LEAD: Vec3 = Vec3::new(0.2, 0.15, 0.12);
/// The differences between channels from which a line counts as coloured, and as wholly so.
const CHROMA: [f32; 2] = [0.12, 0.3];
/// The same for an area, as a share of its brightest channel. Shadows on paper are a little coloured too.
const PAINT_CHROMA: [f32; 2] = [0.2, 0.35];

pub struct Marks {
    /// The share of each channel that the pencil leaves of the paper's light.
    shades: Grid<Vec3>,
    /// The same against the paper's typical colour, which keeps what is wider than a line.
    tints: Grid<Vec3>,
    /// The darkness of bare paper, that from which a pixel may be part of a line, and that of the firmest lines.
    grain: f32,
    faintest: f32,
    firmest: f32,
}

fn darkness(shade: Vec3) -> f32 {
    1.0 - shade.min_element()
}

impl Marks {
    pub fn on(drawing: &RgbaImage) -> Self {
        let pixels = Grid::of(drawing);
        let is_screen = 2 * pixels.cells.iter().filter(|pixel| is_green(**pixel)).count() > pixels.cells.len();
        let light = pixels.map(|pixel| {
            let [r, g, b, a] = pixel.map(|channel| f32::from(channel) / 255.0);
            Vec3::ONE.lerp(Vec3::new(r, g, b), if is_screen && is_green(pixel) { 0.0 } else { a })
        });
        let light = light.blend(1, |before, middle, after| (before + 4.0 * middle + after) / 6.0);
        // A closing wipes out what is thin and dark, and keeps the edges of shadows and of the sheet where they are.
        let radius = 2 + (LINE_RADIUS * light.size.max_element() as f32) as i32;
        let paper = light.spread(radius, Vec3::max).spread(radius, Vec3::min);
        // The offset keeps a camera's noise in the dark from passing for lines.
        let shades = Grid::from_fn(light.size, |at| (light[at] + 0.2) / (paper[at] + 0.2));

        let [low, grain] = [0.2, 0.5].map(|share| quantile(shades.cells.iter().copied().map(darkness), share));
        let faintest = grain + LEAST_CONTRAST.max(GRAIN_FACTOR * (grain - low));
        let firmest = quantile(shades.cells.iter().copied().map(darkness), 0.999).max(faintest);
        let typical = Vec3::from([0, 1, 2].map(|channel| quantile(paper.cells.iter().map(|it| it[channel]), 0.5)));
        Self { tints: light.map(|light| light / typical.max(Vec3::splat(0.05))), shades, grain, faintest, firmest }
    }

    /// The marks that have at least this share of the firmest ones' contrast.
    pub fn lines(&self, firmness: f32) -> Grid<bool> {
        let threshold = self.grain.lerp(self.firmest, firmness).max(self.faintest);
        self.shades.map(|shade| darkness(shade) > threshold)
    }

    /// The marks next to `lines` on a transparent ground, with the firmer of them opaque, and any paint `within`.
    pub fn sprite(&self, lines: &Grid<bool>, within: &Grid<bool>) -> RgbaImage {
        let [weakest, typical] =
            [0.0, 0.6].map(|share| quantile(lines.pixels().map(|at| darkness(self.shades[at])), share));
        let (near, clear) = (lines.grown(2), self.grain.midpoint(weakest));
        let sprite = Grid::from_fn(lines.size, |at| {
            let shade = self.shades[at];
            let alpha = f32::inverse_lerp(clear, typical, darkness(shade)).min(1.0);
            let (tint, [plain, painted]) = (self.tints[at], PAINT_CHROMA);
            let paint = f32::inverse_lerp(plain, painted, 1.0 - tint.min_element() / tint.max_element().max(1e-3));
            if within[at] && paint > 0.0 && darkness(tint) > darkness(shade) + plain / 2.0 {
                return (255.0 * tint.extend(paint).min(Vec4::ONE)).to_array().map(|channel| channel as u8);
            }
            if !near[at] || alpha <= 0.0 {
                return [0; 4];
            }
            let pigment = 0.75 * (shade - shade.min_element()) / darkness(shade);
            let colored = f32::inverse_lerp(CHROMA[0], CHROMA[1], shade.max_element() - shade.min_element());
            (255.0 * LEAD.lerp(pigment, colored.clamp(0.0, 1.0)).extend(alpha)).to_array().map(|channel| channel as u8)
        });
        sprite.image()
    }
}
