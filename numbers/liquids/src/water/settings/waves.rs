//! The keys of waves, and of the wind that raises them.

use glam::DVec2;
use meniscus_keys::{choices, settings};

choices! {
    pub enum WaveKind { Gerstner, Sine, Spectrum }
}

settings! {
    pub struct Wind {
        /// The bearing that it blows towards, from -z towards +x.
        direction: f64 = 150.0, -360.0..=360.0, "°";
        /// At a height of 10 m. Foam drifts at 3% of this.
        speed: f64 = 4.0, 0.0..=50.0, "m/s";
        /// Up to 8 pairs of a time and a speed. A `spectrum` passes from the sea of each to the next, in place of `speed`'s.
        keys: Vec<[f64; 2]> = Vec::new(), 0.0..=1e7;
    }

    pub struct WaveSettings {
        /// Several Gerstner waves, one sine, or a whole sea from its spectrum.
        kind: WaveKind = WaveKind::Gerstner;
        /// How many Gerstner waves there are.
        count: u32 = 3, 1.0..=16.0;
        /// The height of the highest possible crest; 0 is a flat surface. A `spectrum` has `height` instead.
        amplitude: f64 = 0.2, 0.0..=50.0, "m";
        /// The length of the longest wave. A `spectrum` has `period` instead.
        wavelength: f64 = 6.0, 0.05..=2000.0, "m";
        /// How pinched the crests are. Even at 1 they never loop. In a `spectrum`, water goes round in circles at 0.5.
        steepness: f64 = 0.5, 0.0..=1.0;
        /// How far the shorter waves turn from the wind: in a `spectrum`, those of half the peak period.
        spread: f64 = 45.0, 0.0..=180.0, "°";
        /// The share of the amplitude that is simplex noise. Without this it is 0.4 for `sine`, and 0 for `gerstner`.
        noise: Option<f64> = None, 0.0..=1.0;
        /// Multiplies the speed that deep water gives each wave.
        speed: f64 = 1.0, 0.0..=10.0;
        /// A `spectrum`'s significant height, less its swells. Without this and `period`, the wind and `fetch` give both.
        height: Option<f64> = None, 0.0..=30.0, "m";
        /// The period at its peak. Either of these alone gives the other that a wind sea has.
        period: Option<f64> = None, 0.5..=25.0, "s";
        /// How far the wind has blown over water. Without this it is 100 km.
        fetch: Option<f64> = None, 10.0..=1e7, "m";
        /// A measured spectrum, in place of those three: a CSV file with `frequency,density,direction,spread`.
        file: Option<String> = None;
        /// Up to 8 swells from distant weather, on top.
        swells: Vec<Swell> = Vec::new();
        /// Chooses among seas of the same spectrum.
        seed: u32 = 1;
        /// The side of each of its four maps: 256, 512 or 1024. The waves stay the same, but for the finest ripples.
        resolution: u32 = 512, 256.0..=1024.0;
        /// Whether it feels the fixed meshes under it, and breaks on them.
        shore: bool = true;
        /// Multiplies the spray that its breaking crests shed.
        spray: f32 = 1.0, 0.0..=10.0;
    }

    pub struct Swell {
        /// Its significant height.
        height: f64 = 1.0, 0.0..=30.0, "m";
        /// The period at its peak.
        period: f64 = 12.0, 0.5..=25.0, "s";
        /// The bearing that it travels towards, as the wind's is.
        direction: f64 = 150.0, -360.0..=360.0, "°";
        /// How far its waves turn from that.
        spread: f64 = 12.0, 0.0..=180.0, "°";
    }
}

/// The way along a bearing in degrees, as (x, z).
pub fn heading_of(bearing: f64) -> DVec2 {
    DVec2::from_angle(bearing.to_radians()).rotate(DVec2::NEG_Y)
}

impl Wind {
    /// The way that it blows, as (x, z).
    pub fn heading(&self) -> DVec2 {
        heading_of(self.direction)
    }

    /// The velocity of foam on still water.
    pub fn drift(&self) -> DVec2 {
        0.03 * self.speed * self.heading()
    }
}
