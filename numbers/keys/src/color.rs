//! Colours as scene files write them.

use glam::Vec3;
use meniscus_geometry::color::to_linear;
use serde::{Deserialize, Serialize};

/// An sRGB colour, each channel from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Written")]
pub struct Color(pub [f32; 3]);

#[derive(Deserialize)]
#[serde(untagged)]
enum Written {
    Channels([f32; 3]),
    Hex(String),
}

impl Color {
    /// Full white.
    pub const WHITE: Self = Self([1.0; 3]);

    /// The colour `0xrrggbb`.
    pub fn hex(rgb: u32) -> Self {
        let [_, channels @ ..] = rgb.to_be_bytes();
        Self(channels.map(|channel| f32::from(channel) / 255.0))
    }

    /// Its linear light.
    pub fn linear(self) -> Vec3 {
        to_linear(self.0.into())
    }
}

impl TryFrom<Written> for Color {
    type Error = &'static str;

    fn try_from(written: Written) -> Result<Self, Self::Error> {
        match written {
            Written::Channels(channels) => channels.iter().all(|c| (0.0..=1.0).contains(c)).then_some(Self(channels)),
            Written::Hex(text) => {
                let digits = text.trim().strip_prefix('#').filter(|digits| digits.len() == 6);
                digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()).map(Self::hex)
            }
        }
        .ok_or("not a colour")
    }
}
