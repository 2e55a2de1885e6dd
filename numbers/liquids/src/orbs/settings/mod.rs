//! The keys of an `[[orbs]]` table.

mod motion;

use meniscus_keys::{ANYWHERE, Color, choices, settings};

pub use self::motion::{AttractorSettings, EmitterSettings, MotionSettings};
use super::{Kernel, Look, Skin, Style, Survey};

/// The most orbs in one group.
pub const MAX_ORBS: usize = 20_000_000;

choices! {
    pub enum KernelName { Hybrid, March, Trace, Mesh, Skin, Auto }
    pub enum WorkloadKind { Cloud, Stream, Splash }
    pub enum Flaw { None, Stray, Spread }
    pub enum StyleName { Clear, Stylized }
    pub enum Up { Y, Z }
}

settings! {
    pub struct Settings {
        /// Groups of orbs. Those of one group blend.
        orbs: Vec<Orbs> = Vec::new();
    }

    pub struct Orbs {
        /// A PLY, VTK, VTU, bgeo, NPY or CSV file of particles. A `*` or `####` in its name stands for the number of a frame.
        file: Option<String> = None;
        /// Orbs as `[x, y, z, radius]`.
        spheres: Vec<[f64; 4]> = Vec::new(), ANYWHERE, "m";
        /// Orbs strewn at random round `position`, with radii within 30% of `radius`.
        scatter: Option<Scatter> = None;
        /// The generated orbs of a benchmark.
        workload: Option<Workload> = None;
        /// The radius of particles that have none. Without this it comes from their spacing.
        radius: Option<f64> = None, 1e-9..=1e6, "m";
        /// How far beyond its radius an orb acts; 0 gives hard spheres. Without this it is the mean radius.
        blend: Option<f32> = None, 0.0..=1e6, "m";
        /// How the surface is found. `skin` is one smooth body over a solver's particles. `auto` is that for particles
        /// with no radii, `radius` or `blend`, and else `hybrid`. `mesh` draws a sphere for each orb, for comparison.
        kernel: KernelName = KernelName::Hybrid;
        /// How `skin` makes its body.
        skin: SkinSettings = SkinSettings::default();
        /// Particles that whiten a skin.
        foam: FoamSettings = FoamSettings::default();
        /// The most steps that a ray of `march` takes.
        steps: u32 = 64, 1.0..=1024.0;
        /// Runs a job even if each frame takes seconds.
        allow_slow: bool = false;
        /// Moves the whole group.
        position: [f64; 3] = [0.0; 3], ANYWHERE, "m";
        /// Scales the source's positions and radii.
        scale: f64 = 1.0, 1e-9..=1e9;
        /// The source's upward axis.
        up: Up = Up::Y;
        /// How many files of a sequence play in a second.
        fps: f64 = 60.0, 0.001..=10_000.0, "Hz";
        /// Evens out positions and normals, so that orbs read as one body. A skin has no need of it.
        smooth: f32 = 0.0, 0.0..=1.0;
        /// Clear liquid, or a cheaper look of diffuse light that fades to the background at the rim.
        style: StyleName = StyleName::Clear;
        /// What white light becomes after `tint_depth`; or the stylised look's diffuse colour.
        color: Color = Color([0.66, 0.87, 0.93]);
        /// The thickness that gives `color`. Without this it grows with the group's volume.
        tint_depth: Option<f32> = None, 1e-6..=1e6, "m";
        /// Colours for the orbs in turn, in place of `color`. With `color_by`, the ramp from low to high.
        colors: Vec<Color> = Vec::new();
        /// An attribute of the particles, such as `velocity`, whose size picks their colour.
        color_by: Option<String> = None;
        /// The attribute's values at the ends of the ramp. Without this they come from the particles.
        color_range: Option<[f64; 2]> = None, -1e30..=1e30;
        /// The index of refraction.
        ior: f32 = 1.333, 1.0..=3.0;
        /// How many further orbs a ray may pass through or be mirrored in. Without this it is 2, and 3 for a skin,
        /// whose rays then cross 8 surfaces after the first.
        bounces: Option<u32> = None, 0.0..=8.0;
        /// Noise that disturbs the normal.
        wobble: Wobble = Wobble::default();
        /// The stylised look's `saturate(bias + scale * (1 + I.N)^power)`.
        rim: Rim = Rim::default();
        /// Whether it casts a shadow.
        shadow: bool = true;
        /// Sets the orbs moving. Its positions are the world's.
        motion: Option<MotionSettings> = None;
    }

    pub struct SkinSettings {
        /// Between particles at rest, after `scale`. Without this it comes from their density, or a PLY's `comment spacing 0.01`.
        spacing: Option<f32> = None, 1e-9..=1e6, "m";
        /// How widely faces and sheets are smoothed. Drops and rims keep their shapes.
        smoothness: f32 = 1.0, 0.0..=Skin::MAX_SMOOTHNESS as f64;
        /// Voxels in a spacing. Less is faster and smoother; more shows finer ripples, and single particles.
        detail: f32 = 1.0, 0.25..=1.5;
    }

    pub struct FoamSettings {
        /// A file or a sequence of foam, bubbles and spray, in the same space as the liquid's particles.
        file: Option<String> = None;
        /// How much each hides. At 1, one in each cube of the liquid's spacing is thick foam.
        amount: f64 = 1.0, 1e-6..=8.0;
        /// Without a `file`, foam is born of the velocities in the liquid's own files. This multiplies how much, and 0 gives none.
        births: f32 = 1.0, 0.0..=100.0;
        /// About how long that lasts. A frame of a sequence reads the files of twice this time before it.
        lifetime: f32 = 1.0, 0.001..=3600.0, "s";
    }

    pub struct Scatter {
        /// How many there are.
        count: u32 = 1000, 0.0..=MAX_ORBS as f64;
        /// The size of the ellipsoid that holds their centres.
        extent: [f64; 3] = [2.0; 3], 0.0..=1e6, "m";
        /// Chooses their places.
        seed: u32 = 1;
    }

    pub struct Workload {
        /// A mist that fills 5% of a box, a coiled rope that is 60% full, or a pool with a crown, as dense as a liquid.
        kind: WorkloadKind = WorkloadKind::Cloud;
        /// How many orbs share that volume.
        count: u32 = 1000, 1.0..=MAX_ORBS as f64;
        /// Moves one orb a kilometre away, or spreads the radii a hundredfold.
        flaw: Flaw = Flaw::None;
        /// Sends from 90% to all of them to the GPU anew in every frame.
        upload: bool = false;
    }

    pub struct Wobble {
        /// How far it tilts the normal.
        amplitude: f32 = 0.0, 0.0..=1.0;
        /// Its cells in a metre. Without this a cell is about one orb wide.
        frequency: Option<f32> = None, 0.001..=10_000.0, "1/m";
        /// Its cells that pass in a second.
        speed: f64 = 0.5, 0.0..=20.0, "Hz";
    }

    pub struct Rim {
        /// The share of background at the centre.
        bias: f32 = 0.05, -1.0..=1.0;
        /// How much more there is at the rim.
        scale: f32 = 1.0, 0.0..=10.0;
        /// Higher keeps it nearer the rim.
        power: f32 = 2.0, 0.01..=20.0;
    }
}

impl Orbs {
    /// `None` for sphere meshes.
    #[doc(hidden)]
    pub fn kernel(&self, is_skin: bool) -> Option<Kernel> {
        match self.kernel {
            KernelName::Skin | KernelName::Auto if is_skin => Some(Kernel::Skin),
            KernelName::Hybrid | KernelName::Skin | KernelName::Auto => Some(Kernel::Hybrid),
            KernelName::Mesh => None,
            KernelName::March => Some(Kernel::March { steps: self.steps }),
            KernelName::Trace => Some(Kernel::Trace),
        }
    }

    #[doc(hidden)]
    pub fn wants_skin(&self, has_radii: bool) -> bool {
        let has_size = has_radii || self.radius.is_some() || self.blend.is_some();
        self.kernel == KernelName::Skin || (self.kernel == KernelName::Auto && !has_size && self.motion.is_none())
    }

    #[doc(hidden)]
    pub fn has_own_colors(&self) -> bool {
        !self.colors.is_empty() || self.color_by.is_some()
    }

    #[doc(hidden)]
    pub fn look(&self, survey: &Survey, skin: Option<Skin>) -> Look {
        let radius = skin.map_or(survey.typical_radius, |skin| Skin::RADIUS_PER_SPACING * skin.spacing);
        // Most of a splash is shallow, so a skin takes its colour sooner.
        let depth_per_side = if skin.is_some() { 0.45 } else { 0.6 };
        let Rim { bias, scale, power } = self.rim;
        Look {
            style: if self.style == StyleName::Clear { Style::Clear } else { Style::Stylized { bias, scale, power } },
            color: if self.has_own_colors() { Color::WHITE } else { self.color }.linear(),
            tint_depth: self.tint_depth.unwrap_or(radius * (depth_per_side * (survey.count as f32).cbrt()).max(3.0)),
            refractive_index: self.ior,
            bounces: self.bounces.unwrap_or(if skin.is_some() { 3 } else { 2 }),
            wobble_amplitude: self.wobble.amplitude,
            wobble_frequency: self.wobble.frequency.unwrap_or(0.5 / radius),
            wobble_speed: self.wobble.speed,
            shadow: self.shadow,
            ..Look::default()
        }
    }
}
