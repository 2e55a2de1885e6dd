//! The map that shades a land: its normals and its hollows, at all of its detail.

use glam::{DVec3, IVec2, Vec2, Vec3, Vec3Swizzles, Vec4};
use meniscus_frame::texture;
use meniscus_graph::Asset;
use meniscus_props::Heights;
use rayon::prelude::*;

/// What rays have room for.
const MOST_TEXELS: i32 = 4096;
/// Hollows are found on about this many cells, within these numbers of them.
const HOLLOW_CELLS: i32 = 512;
const HOLLOW_RADII: [i32; 2] = [4, 20];

pub fn size(heights: &Heights) -> IVec2 {
    heights.size.min(IVec2::splat(MOST_TEXELS))
}

/// `unit` is the metres in a cell, and in a height of 1.
pub fn survey(heights: &Heights, unit: DVec3) -> Asset {
    let (size, stride) = (size(heights), (heights.size.max_element() / HOLLOW_CELLS).max(1));
    let coarse = Heights::from_fn((heights.size - 1) / stride + 2, |point| heights.at(stride * point));
    let hollows = HOLLOW_RADII.map(|radius| hollows(&coarse, radius));
    let (steps, rise) = ((heights.size - 1).as_vec2() / (size - 1).as_vec2(), (unit.y / unit.xz() / 2.0).as_vec2());
    let texel = |at: IVec2| {
        let point = (at.as_vec2() * steps + 0.5).as_ivec2();
        let fall = rise * Vec2::from(IVec2::AXES.map(|axis| heights.at(point - axis) - heights.at(point + axis)));
        let (normal, place) = (Vec3::new(fall.x, 1.0, fall.y).normalize(), point.as_vec2() / stride as f32);
        let (cell, within) = (place.as_ivec2(), place - place.as_ivec2().as_vec2());
        let corner = |x, y| Vec2::from(hollows.each_ref().map(|hollows| hollows.at(cell + IVec2::new(x, y))));
        let hollow =
            corner(0, 0).lerp(corner(1, 0), within.x).lerp(corner(0, 1).lerp(corner(1, 1), within.x), within.y);
        (127.0 * Vec4::new(normal.x, normal.z, hollow.x, hollow.y) + 128.5).to_array().map(|it| it as u8)
    };
    let mut texels = vec![[0; 4]; size.element_product() as usize];
    texels.par_chunks_mut(size.x as usize).enumerate().for_each(|(row, texels)| {
        (0..).zip(texels).for_each(|(column, own)| *own = texel(IVec2::new(column, row as i32)));
    });
    texture::data("land.survey", size.as_uvec2(), &texels)
}

/// From -1 on a ridge to 1 in a gully, as this land's go.
fn hollows(heights: &Heights, radius: i32) -> Heights {
    let round = heights.blurred(radius);
    let depths = Heights::from_fn(heights.size, |point| round.at(point) - heights.at(point));
    let mean_square =
        depths.values.iter().map(|&depth| f64::from(depth).powi(2)).sum::<f64>() / depths.values.len() as f64;
    let typical = 2.5 * mean_square.sqrt() as f32 + 1e-5;
    Heights::from_fn(depths.size, |point| depths.at(point) / depths.at(point).hypot(typical))
}
