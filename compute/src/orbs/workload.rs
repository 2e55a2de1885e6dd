//! What a ray costs at the worst, and refusing jobs past all reason.

use glam::UVec2;
use meniscus_gpu::Capabilities;

use super::{FEW, Group, Kernel, Skin, Style};

/// About two seconds of a mid-range desktop GPU. The executor keeps each submission short, but not the wait.
const MAX_TESTS: f64 = 4e11;
/// About a minute of a software device.
const MAX_SOFTWARE_TESTS: f64 = 4e10;
/// lavapipe silently ends a shader's loops after this many rounds in all.
const MAX_SOFTWARE_ROUNDS: f64 = 65_535.0;
/// How many times a ray of `hybrid` reads a crowded cell, or one of `trace` every orb, to cross the surface.
const READS_PER_CROSSING: f64 = 3.0;

/// What a ray of `hybrid` does to find one crossing where no cell is crowded, as a number of tests of an orb.
const GRID_TESTS: f64 = 1000.0;
/// What a ray does in a skin, as a number of tests of an orb.
const SKIN_TESTS: f64 = 300.0;

/// A job whose every frame would take seconds, or whose shaders the driver would cut short.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TooSlow {
    /// `march` or `trace` has too many orbs.
    #[error(
        "this kernel tests every orb for every ray, and {count} orbs at {}x{} would be very slow on this device. \
         Use the `hybrid` kernel, or at most {most} orbs",
        size.x, size.y
    )]
    EveryOrb {
        /// How many there are.
        count: u32,
        /// The picture's size.
        size: UVec2,
        /// How many would do.
        most: u32,
    },
    /// `hybrid` has too many orbs in one place.
    #[error("about {0} orbs overlap in one place, which would be very slow. Use a smaller `radius` and `blend`")]
    Crowded(u32),
    /// A skin's particles lie so far apart for their spacing that it needs more than [`Skin::MAX_BRICKS`].
    #[error(
        "the particles are spread over more than {} bricks of 8 voxels a side. \
         Lower `skin.detail`, raise `skin.spacing`, or use the `hybrid` kernel",
        Skin::MAX_BRICKS
    )]
    Scattered,
}

impl Group {
    /// How many times a ray reads each orb that it meets.
    fn reads(&self) -> f64 {
        let crossings = if self.look.style == Style::Clear { 3.0 } else { 1.0 };
        match self.kernel {
            // Most rays need far fewer steps than the limit.
            Kernel::March { steps } => f64::from(steps).min(0.4 * f64::from(steps) + 8.0) * crossings,
            _ => READS_PER_CROSSING * crossings,
        }
    }

    pub(super) fn tests_per_ray(&self) -> f64 {
        match self.kernel {
            Kernel::Skin => SKIN_TESTS,
            Kernel::Hybrid if self.survey.count <= FEW => self.reads() * f64::from(self.survey.densest),
            Kernel::Hybrid => GRID_TESTS.max(self.reads() * f64::from(self.survey.densest)),
            _ => self.reads() * f64::from(self.survey.count),
        }
    }

    /// Checks that a picture of this size is reasonable to ask of a device.
    pub fn check_workload(&self, size: UVec2, device: Capabilities) -> Result<(), TooSlow> {
        let pixels = f64::from(size.x) * f64::from(size.y);
        let per_pixel =
            if device.software { (MAX_SOFTWARE_TESTS / pixels).min(MAX_SOFTWARE_ROUNDS) } else { MAX_TESTS / pixels };
        let most = (per_pixel / self.reads()) as u32;
        match self.kernel {
            Kernel::Hybrid if self.survey.densest > most => Err(TooSlow::Crowded(self.survey.densest)),
            Kernel::Skin if self.skin.bricks(&self.survey) > Skin::MAX_BRICKS => Err(TooSlow::Scattered),
            Kernel::March { .. } | Kernel::Trace if self.survey.count > most => {
                Err(TooSlow::EveryOrb { count: self.survey.count, size, most })
            }
            _ => Ok(()),
        }
    }
}
