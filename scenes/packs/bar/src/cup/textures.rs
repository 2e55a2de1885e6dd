//! A cup as its shaders read it.

use glam::{DVec2, DVec4, FloatExt, IVec2, UVec2, Vec4};
use image::RgbaImage;
use meniscus_frame::texture;
use meniscus_graph::Bindings;

use super::{CupFile, Profile};

/// How many pixels the drink reaches under the line, so that filtering opens no gap.
const OVERLAP: u32 = 1;
const PROFILE_TEXELS: u32 = 256;
/// The lowest share of the sprite, in which its foot is measured.
const FOOT_SHARE: f64 = 0.06;

pub fn bindings(sprite: &RgbaImage, mask: &RgbaImage, profile: &Profile, [low, high]: [DVec2; 2]) -> Bindings {
    let size = UVec2::from(sprite.dimensions());
    let place = |at: UVec2| {
        DVec2::new(low.x, high.y) + (at.as_dvec2() + 0.5) * high.y / f64::from(size.y) * DVec2::new(1.0, -1.0)
    };

    // Growing the mask undoes its erosion, except in sharp corners. The profile has those.
    let masked = mask.pixels().map(|pixel| pixel[1] > 127 && pixel[3] > 127).collect();
    let grown = [IVec2::X, IVec2::Y].into_iter().fold(masked, |pixels: Vec<_>, axis| grow(&pixels, size, axis));
    let is_in_profile = |point: DVec2| {
        let row = profile.row(point.y);
        (profile.floor..=profile.top).contains(&point.y) && (point.x - row.center).abs() <= row.radius
    };
    let cavity: Vec<_> = texture::positions(size)
        .zip(grown)
        .map(|(at, is_masked)| [255 * u8::from(is_masked || is_in_profile(place(at))); 4])
        .collect();

    let rows = texture::generate("cup.profile", UVec2::new(1, PROFILE_TEXELS), |at| {
        let row = profile.row(profile.floor.lerp(profile.top, (f64::from(at.y) + 0.5) / f64::from(PROFILE_TEXELS)));
        Vec4::new(row.center as f32, row.radius as f32, 0.0, 0.0)
    });
    let drawn = sprite.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 60).map(|(x, y, _)| place(UVec2::new(x, y)));
    let foot_radius = drawn.filter(|point| point.y < FOOT_SHARE * high.y).map(|point| point.x.abs());

    let total = |of: fn(&[u8; 4]) -> f64| sprite.pixels().map(|pixel| of(&pixel.0) * f64::from(pixel[3])).sum::<f64>();

    Bindings::new()
        .value("darkness", 1.0 - total(|pixel| pixel[1].into()) / total(|_| 255.0).max(1.0))
        .read("sprite_map", &crate::pencil::premultiplied("cup.sprite", sprite))
        .read("cavity_map", &texture::data("cup.cavity", size, &cavity))
        .read("profile_map", &rows)
        .value("sprite_box", DVec4::new(low.x, low.y, high.x, high.y))
        .value("bottom", profile.floor)
        .value("brim", profile.brim)
        .value("top", profile.top)
        .value("widest", profile.widest)
        .value("foot_radius", foot_radius.fold(profile.widest / 4.0, f64::max))
}

fn grow(pixels: &[bool], size: UVec2, axis: IVec2) -> Vec<bool> {
    let (reach, last) = ((CupFile::INSET + OVERLAP) as i32, size.as_ivec2() - 1);
    let is_set = |at: IVec2| pixels[at.clamp(IVec2::ZERO, last).dot(IVec2::new(1, size.x as i32)) as usize];
    texture::positions(size).map(|at| (-reach..=reach).any(|step| is_set(at.as_ivec2() + step * axis))).collect()
}
