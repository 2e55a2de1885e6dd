//! Draws round glassware from slightly above. Places are in millimetres from the middle of the foot, with y up.

use glam::{UVec2, Vec2, Vec4};
use image::RgbaImage;
use meniscus_bar::pencil::{Sheet, arc};

pub const PIXELS_PER_MM: f32 = 5.0;
/// The height of a level circle over its width.
const TILT: f32 = 0.18;
const MARGIN: f32 = 14.0;

const KEY: Vec4 = Vec4::new(0.33, 0.68, 0.33, 1.0);
const GLASS: Vec4 = Vec4::new(0.98, 0.96, 0.82, 0.33);
pub const LEAD: Vec4 = Vec4::new(0.17, 0.11, 0.09, 1.0);
pub const CHALK: Vec4 = Vec4::new(1.0, 0.98, 0.93, 1.0);

pub struct Easel {
    sheet: Sheet,
    foot: Vec2,
}

/// Part of the level circle through `point`, between two angles in turns: 0 is the right, and 0.25 the front.
pub fn ring(point: Vec2, turns: [f32; 2]) -> Vec<Vec2> {
    arc(point.with_x(0.0), point.x * Vec2::new(1.0, -TILT), turns)
}

pub fn mirrored(path: &[Vec2]) -> Vec<Vec2> {
    path.iter().rev().map(|point| point.with_x(-point.x)).collect()
}

/// The outline of what a wall, given on the right from the top down, sweeps out.
pub fn turned(wall: &[Vec2]) -> Vec<Vec2> {
    [ring(wall[0], [0.5, 1.0]), wall.to_vec(), ring(wall[wall.len() - 1], [0.0, 0.5]), mirrored(wall)].concat()
}

impl Easel {
    /// With room for what reaches this far to the left, to the right and up.
    pub fn new(left: f32, right: f32, height: f32) -> Self {
        let size: UVec2 = (PIXELS_PER_MM * (Vec2::new(left + right, height) + 2.0 * MARGIN)).as_uvec2();
        Self { sheet: Sheet::new(size), foot: Vec2::new(left, height) + MARGIN }
    }

    pub fn image(&self) -> RgbaImage {
        self.sheet.image()
    }

    pub fn stroke(&mut self, path: &[Vec2], color: Vec4, width: f32) {
        self.sheet.stroke(&self.pixels(path), color, width * PIXELS_PER_MM);
    }

    /// A firm line, and a light one that searched for it.
    pub fn outline(&mut self, path: &[Vec2]) {
        self.stroke(path, LEAD.with_w(0.5), 0.5);
        self.stroke(path, LEAD, 0.85);
    }

    pub fn fill(&mut self, polygon: &[Vec2], color: Vec4) {
        self.sheet.fill(&self.pixels(polygon), |_| color);
    }

    pub fn glass(&mut self, polygon: &[Vec2]) {
        self.fill(polygon, GLASS);
    }

    pub fn shade(&mut self, polygon: &[Vec2]) {
        self.sheet.hatch(&self.pixels(polygon), LEAD.with_w(0.7), 1.25 * PIXELS_PER_MM);
    }

    /// A vessel between two walls that start level, with its cavity green and its lip in front of that.
    pub fn vessel(&mut self, outer: &[Vec2], inner: &[Vec2]) {
        self.glass(&turned(outer));
        self.fill(&turned(inner), KEY);
        self.stroke(&turned(inner), LEAD, 0.6);
        let glint = Vec::from_iter(outer.iter().map(|point| point.with_x(1.2 - point.x)));
        self.stroke(&glint, CHALK.with_w(0.85), 0.9);
        self.stroke(&ring(inner[inner.len() - 1] + Vec2::new(0.0, -1.2), [0.08, 0.45]), CHALK.with_w(0.9), 1.0);
        self.outline(&turned(outer));

        self.stroke(&ring(outer[0].midpoint(inner[0]) + 0.4 * Vec2::Y, [0.5, 1.0]), CHALK.with_w(0.8), 0.55);
        let under_lip = outer[0] - Vec2::Y;
        self.fill(&[ring(inner[0], [0.0, 0.5]), ring(under_lip, [0.5, 0.0])].concat(), Vec4::new(0.9, 0.86, 0.78, 1.0));
        self.stroke(&ring(inner[0], [0.0, 0.5]), LEAD, 0.5);
        self.stroke(&ring(under_lip, [0.0, 0.5]), LEAD, 0.55);
    }

    fn pixels(&self, path: &[Vec2]) -> Vec<Vec2> {
        path.iter().map(|point| PIXELS_PER_MM * (self.foot + point.with_y(-point.y))).collect()
    }
}
