//! The keys of a `[[water]]` table.

mod waves;

use meniscus_keys::{ANYWHERE, Color, choices, settings};

pub use self::waves::{Swell, WaveKind, WaveSettings, Wind, heading_of};

choices! {
    pub enum Style { Pbr, Toon, Watercolor }
    pub enum NoiseSource { Texture, Procedural }
}

settings! {
    pub struct BodySettings {
        /// The middle of its calm surface.
        position: [f64; 3] = [0.0; 3], ANYWHERE, "m";
        /// Its extents along x and z.
        size: [f64; 2] = [30.0, 30.0], 0.001..=1e5, "m";
        /// Turns those about y. The waves keep to the wind.
        rotation: f64 = 0.0, -3600.0..=3600.0, "°";
        /// Runs to the horizon, in place of `size`.
        endless: bool = false;
        /// A mesh or a model's node that gives its outline and height, in place of `position` and `size`.
        node: Option<String> = None;
        /// How far down it reaches. Less than the default, or over a fixed mesh, it is a tank with sides.
        depth: f64 = 1000.0, 0.001..=1e5, "m";
        /// Whether it mirrors the scene as well as the sky.
        reflection: bool = true;
        /// Its waves. Without this table, toon water is flat and the other styles have the defaults.
        waves: Option<WaveSettings> = None;
        /// How it looks from within.
        underwater: UnderwaterSettings = UnderwaterSettings::default();
        ..look: LookSettings;
    }

    pub struct LookSettings {
        /// Without this it is `pbr`, or what the node's `meniscus_water` says.
        style: Option<Style> = None;
        /// The colour at no depth.
        shallow: Color = Color([0.10, 0.84, 0.92]);
        /// The colour at `max_distance`.
        deep: Color = Color([0.02, 0.26, 0.60]);
        /// The depth at which the colour is `deep`.
        max_distance: f32 = 5.0, 0.001..=1000.0, "m";
        /// How fast red, green and blue light are absorbed.
        absorption: [f32; 3] = [0.42, 0.065, 0.04], 0.0..=100.0, "1/m";
        /// How fast the water's own colour hides the bed.
        turbidity: f32 = 0.11, 0.0..=100.0, "1/m";
        /// How far ripples shift what is under them, in `captured`. Under 1, calm water shifts it less too.
        refraction: f32 = 1.0, 0.0..=5.0;
        /// The strength of the sun's highlight.
        glint: f32 = 1.0, 0.0..=10.0;
        /// The strength of the light through backlit crests.
        glow: f32 = 1.0, 0.0..=10.0;
        /// How hard it rains on the water.
        rain: f32 = 0.0, 0.0..=1.0;
        /// The washes of `watercolor`, from the shallows down: 2 to 8 colours.
        ramp: Vec<Color> = [0xd9f0e4, 0x9fdcd8, 0x66bdd0, 0x4597c2, 0x3a6fae].map(Color::hex).to_vec();
        /// How far noise disturbs the bands of `watercolor`.
        bleed: f32 = 0.22, 0.0..=2.0;
        /// Wind ripples, which only tilt the normal. A `spectrum` has its own instead.
        ripples: RippleSettings = RippleSettings::default();
        /// Foam at contacts and on crests.
        foam: FoamSettings = FoamSettings::default();
        /// Focused light on the bed.
        caustics: CausticSettings = CausticSettings::default();
        /// Divides the surface on the GPU. Where this is off or absent, a finer mesh stands in.
        tessellation: bool = true;
        /// The shortest edge that tessellation makes at a grazing view, and the step of a spectrum's relief for rays.
        edge_pixels: f32 = 7.0, 1.0..=100.0, "pixels";
    }

    pub struct RippleSettings {
        /// Their typical slope.
        strength: f32 = 0.11, 0.0..=1.0;
        /// The length of the longest.
        wavelength: f64 = 1.6, 0.05..=100.0, "m";
        /// A tiling normal map to use in their place.
        texture: Option<String> = None;
    }

    pub struct FoamSettings {
        /// The depth at which contact foam has thinned to lines; 0 for none.
        distance: f32 = 0.4, 0.0..=100.0, "m";
        /// Its colour.
        color: Color = Color::WHITE;
        /// The width of one tile of its noise.
        scale: f32 = 5.0, 0.01..=500.0, "m";
        /// The half-width of its edge, in units of the noise.
        softness: f32 = 0.02, 0.001..=0.5;
        /// How far a second noise warps the first, in tiles.
        distortion: f32 = 0.27, 0.0..=2.0;
        /// How much forms on sharp crests. At the default, a `spectrum` has the whitecaps that its wind really gives.
        crests: f32 = 0.6, 0.0..=2.0;
        /// Noise from textures, or computed in the shader.
        noise: NoiseSource = NoiseSource::Texture;
        /// A tiling image whose red is the noise, in place of the generated one.
        texture: Option<String> = None;
        /// A tiling image whose red and green are the warp, in place of the generated one.
        distortion_texture: Option<String> = None;
    }

    pub struct CausticSettings {
        /// Their contrast; 0 for none.
        strength: f32 = 1.0, 0.0..=4.0;
        /// The width of one tile of their pattern.
        scale: f32 = 3.6, 0.01..=500.0, "m";
        /// The depth over which they fade to about a third.
        depth: f32 = 5.0, 0.01..=1000.0, "m";
        /// A tiling image of bright lines on black, in place of the generated one.
        texture: Option<String> = None;
    }

    pub struct UnderwaterSettings {
        /// Whether it has fog when seen from within or from the side, and the effects below.
        enabled: bool = true;
        /// How much the picture sways.
        wobble: f32 = 1.0, 0.0..=10.0;
        /// How much its corners darken.
        vignette: f32 = 0.4, 0.0..=1.0;
        /// The strength of shafts of sunlight.
        shafts: f32 = 1.0, 0.0..=10.0;
    }
}

impl BodySettings {
    /// Its `waves`, or those that a style has without them.
    pub fn waves_in(&self, style: Style) -> WaveSettings {
        let unasked =
            || WaveSettings { amplitude: if style == Style::Toon { 0.0 } else { 0.2 }, ..WaveSettings::default() };
        self.waves.clone().unwrap_or_else(unasked)
    }

    /// What multiplies the cover of a spectrum's whitecaps.
    pub fn whitecap_gain(&self) -> f64 {
        f64::from(self.look.foam.crests / FoamSettings::default().crests)
    }
}
