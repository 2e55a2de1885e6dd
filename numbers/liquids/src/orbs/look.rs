//! How a group's surface looks.

use crate::Uniforms;
use glam::{DVec3, Vec3};

/// The wobble circles through the noise, so its offset stays small at any time. This is the radius, in noise cells.
const WOBBLE_ORBIT: f64 = 16.0;

/// The model of light at the surface.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Style {
    /// A clear liquid that refracts, reflects and absorbs.
    #[default]
    Clear,
    /// Diffuse light that gives way to the background by `saturate(bias + scale * (1 + I.N)^power)`.
    #[allow(missing_docs, reason = "the formula names them")]
    Stylized { bias: f32, scale: f32, power: f32 },
}

/// How a group's surface looks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Look {
    /// The model of light.
    pub style: Style,
    /// Linear: what is left of white light after [`Self::tint_depth`], or the stylised look's diffuse colour.
    pub color: Vec3,
    /// In metres.
    pub tint_depth: f32,
    /// The liquid's index of refraction.
    pub refractive_index: f32,
    /// How many further orbs a ray may pass through or be mirrored in.
    pub bounces: u32,
    /// How far noise tilts the normal.
    pub wobble_amplitude: f32,
    /// The noise's cells in a metre.
    pub wobble_frequency: f32,
    /// The noise's cells that pass in a second.
    pub wobble_speed: f64,
    /// Whether edges get four rays. The view must then have four samples.
    pub antialias: bool,
    /// Whether it casts a shadow.
    pub shadow: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            style: Style::Clear,
            color: Vec3::new(0.5, 0.8, 0.9),
            tint_depth: 1.0,
            refractive_index: 1.333,
            bounces: 1,
            wobble_amplitude: 0.0,
            wobble_frequency: 1.0,
            wobble_speed: 0.5,
            antialias: true,
            shadow: true,
        }
    }
}

impl Look {
    /// The uniforms of `orbs/look.glsl`.
    #[doc(hidden)]
    pub fn uniforms(&self, time: f64) -> Uniforms {
        let (sin, cos) = (time * self.wobble_speed / WOBBLE_ORBIT).sin_cos();
        let rim = if let Style::Stylized { bias, scale, power } = self.style { [bias, scale, power] } else { [0.0; 3] };
        Uniforms::new()
            .value("color", self.color)
            .value("tint_depth", self.tint_depth)
            .value("wobble_offset", WOBBLE_ORBIT * DVec3::new(0.6 * sin, -0.8 * sin, cos))
            .value("wobble_amplitude", self.wobble_amplitude)
            .value("wobble_frequency", self.wobble_frequency)
            .value("rim", Vec3::from(rim))
            .value("refractive_index", self.refractive_index)
            .value("bounces", self.bounces)
    }

    /// The share of sunlight that gets through, on the whole.
    #[doc(hidden)]
    pub fn transmission(&self) -> Vec3 {
        if self.style == Style::Clear { self.color.powf(0.3) } else { 0.4 * self.color }
    }
}

/// Packs what an orb can have of its own: a linear colour that multiplies the look's, and a smoothed normal whose
/// length, up to 1, is how far to trust it.
pub fn detail(color: Vec3, smoothed_normal: Vec3) -> [u32; 2] {
    let unsigned = color.to_array().map(|channel| (255.0 * channel.sqrt()).round() as u8);
    let signed = smoothed_normal.to_array().map(|part| (127.0 * part).round() as i8 as u8);
    [unsigned, signed].map(|[x, y, z]| u32::from_le_bytes([x, y, z, 0]))
}
