//! The keys of a `[[river]]` table.

use glam::DVec3;
use meniscus_pack::{ANYWHERE, At, Color, FinishName, Problem, Result, choices, settings};

use super::{LookSettings, UnderwaterSettings, WaveKind, WaveSettings};

const MAX_POINTS: usize = 1000;

choices! {
    pub enum Flow { Course, Wind }
}

settings! {
    pub struct RiverSettings {
        /// Points of its calm surface's middle, from the source down. A smooth curve runs through them.
        points: Vec<[f64; 3]> = vec![[-8.0, 0.0, 0.0], [0.0, 0.0, 3.0], [8.0, 0.0, 0.0]], ANYWHERE, "m";
        /// In place of those, points as `[x, z]`. It then lies on the `land`, never climbs, and ends in the first water that it meets.
        plan: Vec<[f64; 2]> = Vec::new(), ANYWHERE, "m";
        /// For each point, the offset of its downstream Bézier handle; the other is opposite. Zero is automatic.
        handles: Vec<[f64; 3]> = Vec::new(), ANYWHERE, "m";
        /// How wide it is.
        width: f64 = 2.0, 0.01..=5000.0, "m";
        /// One for each point, in place of `width`.
        widths: Vec<f64> = Vec::new(), 0.01..=5000.0, "m";
        /// Above 0, it is a body of water this deep, with sides and a bottom.
        thickness: f64 = 0.0, 0.0..=1000.0, "m";
        /// One for each point, in place of `thickness`.
        thicknesses: Vec<f64> = Vec::new(), 0.0..=1000.0, "m";
        /// How fast it runs where it is level and of its mean width.
        speed: f64 = 1.0, 0.01..=50.0, "m/s";
        /// One for each point, in place of `speed`.
        speeds: Vec<f64> = Vec::new(), 0.01..=50.0, "m/s";
        /// For each point, a colour that multiplies the water's.
        tints: Vec<Color> = Vec::new();
        /// For each point, how much of the surface is foam, beside what slopes and rocks make.
        whitewater: Vec<f64> = Vec::new(), 0.0..=1.0;
        /// Whether it flows along its course, or the way that the wind blows.
        flow: Flow = Flow::Course;
        /// How much foam gathers at its banks and trails behind rocks.
        trails: f64 = 1.0, 0.0..=2.0;
        /// Multiplies the spray and mist of its falls, in realistic water. Without this it is 1 in a `land`, and else 0.
        spray: Option<f64> = None, 0.0..=10.0;
        /// Whether it mirrors the scene as well as the sky. Without this it does if it has a `plan`, or falls by less than 0.3 m.
        reflection: Option<bool> = None;
        /// A sine along the river, and simplex noise. The current carries both.
        waves: RiverWaves = RiverWaves::default();
        /// How it looks from within.
        underwater: UnderwaterSettings = UnderwaterSettings::default();
        /// What it cuts into a `land`.
        channel: ChannelSettings = ChannelSettings::default();
        /// A generated bed and banks, for a scene with no land.
        banks: BankSettings = BankSettings::default();
        ..look: LookSettings;
    }

    pub struct RiverWaves {
        /// The height of the highest possible crest; 0 is a flat surface.
        amplitude: f64 = 0.04, 0.0..=10.0, "m";
        /// The length of the sine.
        wavelength: f64 = 2.0, 0.05..=2000.0, "m";
        /// The share of the amplitude that is noise.
        noise: f64 = 0.65, 0.0..=1.0;
        /// Their speed through the water, as a share of what deep water gives.
        speed: f64 = 0.2, 0.0..=10.0;
    }

    pub struct ChannelSettings {
        /// The depth of its bed in the middle. Without this it grows with the width.
        depth: Option<f64> = None, 0.01..=1000.0, "m";
        /// How steep the sides of its valley are, where it cuts through high ground.
        sides: f64 = 36.0, 5.0..=80.0, "°";
        /// How far up from its mouth a `plan` lies level with the water that it joins. Without this it is three widths.
        estuary: Option<f64> = None, 0.0..=1e6, "m";
        /// Multiplies the height of the steps in which a `plan` goes down steep ground. With 0 it slides.
        falls: f64 = 1.0, 0.0..=10.0;
    }

    pub struct BankSettings {
        /// Without this, a river with no thickness cuts into any land, and has banks if the scene has no fixed mesh.
        enabled: Option<bool> = None;
        /// How far the land reaches from the water. The first river with banks sets this and the look for all.
        width: f64 = 8.0, 0.1..=5000.0, "m";
        /// How far the land rises over the water.
        height: f64 = 0.6, 0.01..=1000.0, "m";
        /// The depth of the bed in the middle.
        depth: f64 = 0.8, 0.01..=1000.0, "m";
        /// The colour of the bed and the shore.
        bed: Color = Color::hex(0xc9b68e);
        /// The colour of the land.
        color: Color = Color::hex(0x6f8a45);
        /// The second colour of its pattern.
        accent: Color = Color::hex(0x6b7048);
        /// Its pattern.
        finish: FinishName = FinishName::Rock;
        /// Chooses its hills.
        seed: u32 = 1;
    }
}

impl RiverSettings {
    /// The lists that have an item for each point, by their keys.
    pub fn lists(&self) -> [(&'static str, serde_json::Value); 6] {
        use meniscus_pack::schema::to_value;
        [
            ("handles", to_value(&self.handles)),
            ("widths", to_value(&self.widths)),
            ("thicknesses", to_value(&self.thicknesses)),
            ("speeds", to_value(&self.speeds)),
            ("tints", to_value(&self.tints)),
            ("whitewater", to_value(&self.whitewater)),
        ]
    }

    /// The key that gives its points.
    pub fn way(&self) -> &'static str {
        if self.plan.is_empty() { "points" } else { "plan" }
    }

    /// Those points. A plan's are level.
    pub fn knots(&self) -> Vec<DVec3> {
        match self.plan.is_empty() {
            true => self.points.iter().map(|point| DVec3::from(*point)).collect(),
            false => self.plan.iter().map(|&[x, z]| DVec3::new(x, 0.0, z)).collect(),
        }
    }

    pub fn check(&self) -> Result<()> {
        if !self.plan.is_empty() && self.points != Self::default().points {
            return Err(Problem::new("a river has `points` or a `plan`. Remove one").at("plan"));
        }
        let points = self.knots().len();
        if points > MAX_POINTS {
            let message = format!("a river can have {MAX_POINTS} points, and this has {points}. Join several rivers");
            return Err(Problem::new(message).at(self.way()));
        }
        for (key, list) in self.lists() {
            let items = list.as_array().map_or(0, Vec::len);
            if items != 0 && items != points {
                return Err(
                    Problem::new(format!("this has {items} items. Give one for each of the {points} points")).at(key)
                );
            }
        }
        Ok(())
    }

    pub fn width_at(&self, point: usize) -> f64 {
        self.widths.get(point).copied().unwrap_or(self.width)
    }
}

impl From<&RiverWaves> for WaveSettings {
    fn from(&RiverWaves { amplitude, wavelength, noise, speed }: &RiverWaves) -> Self {
        let mut waves = Self::default();
        (waves.kind, waves.amplitude, waves.wavelength) = (WaveKind::Sine, amplitude, wavelength);
        (waves.noise, waves.speed) = (Some(noise), speed);
        waves
    }
}
