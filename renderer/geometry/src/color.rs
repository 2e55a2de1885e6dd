//! The sRGB transfer function. Files and screens use sRGB; light is linear.

use glam::Vec3;

/// The linear light of an sRGB colour.
pub fn to_linear(srgb: Vec3) -> Vec3 {
    srgb.map(|c| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) })
}

/// The sRGB colour of linear light.
pub fn to_srgb(linear: Vec3) -> Vec3 {
    linear.map(|c| if c <= 0.003_130_8 { c * 12.92 } else { 1.055 * c.powf(1.0 / 2.4) - 0.055 })
}
