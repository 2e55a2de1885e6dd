//! The skin: one smooth body over a solver's particles, as a sparse field. `docs/skin.md` gives the method.

mod census;
mod layout;
mod spacing;

use glam::{DVec3, Vec4};

use self::census::Room;
pub use self::layout::{Blur, FIRST_CLAIMS, Layout, MAX_BLUR_RADIUS, NODES, TEXELS, TINT_TEXELS, bulk};
use super::Survey;

/// How [`Kernel::Skin`](super::Kernel::Skin) turns particles into a body.
///
/// A particle of the survey's typical radius stands for a cube of liquid as wide as the spacing. Others stand for
/// more or less, by the cube of their radius.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Skin {
    /// Between particles at rest, in metres: the cube root of the volume that each stands for.
    pub spacing: f32,
    /// How widely faces and sheets are smoothed, from 0 to [`Self::MAX_SMOOTHNESS`].
    pub smoothness: f32,
    /// Voxels in a spacing.
    pub detail: f32,
    room: Option<Room>,
}

impl Skin {
    /// The radius of a ball that holds one particle's liquid, over the spacing.
    pub const RADIUS_PER_SPACING: f32 = 0.62;
    /// Any wider blur would not fit the memory that a workgroup shares.
    pub const MAX_SMOOTHNESS: f32 = 1.25;
    /// The most bricks of 512 voxels in one skin. They take 12 kB each.
    pub const MAX_BRICKS: u32 = 1 << 19;

    /// The usual smoothness and detail. Until it is [fitted](Self::fitted), it takes room for the survey's bounds.
    pub fn new(spacing: f32) -> Self {
        Self { spacing, smoothness: 1.0, detail: 1.0, room: None }
    }

    /// The spacing of particles, from their density where they are bulk liquid. `None` if all are in one place.
    pub fn spacing_of(positions: &[DVec3]) -> Option<f64> {
        spacing::estimate(positions)
    }

    /// The same skin with just the room that these particles need at its present spacing and detail.
    pub fn fitted(self, spheres: &[Vec4]) -> Self {
        Self { room: Some(Room::counted(spheres, self.voxel())), ..self }
    }

    /// The same skin with room for so many bricks, for particles that only the GPU sees.
    #[doc(hidden)]
    pub fn with_room(self, bricks: u32) -> Self {
        Self { room: Some(Room { bricks, pages: bricks / 8 + 64 }), ..self }
    }

    #[doc(hidden)]
    pub fn voxel(&self) -> f32 {
        self.spacing / self.detail
    }

    /// How many bricks it needs.
    #[doc(hidden)]
    pub fn bricks(&self, survey: &Survey) -> u32 {
        self.room(survey).bricks
    }

    fn room(&self, survey: &Survey) -> Room {
        self.room.unwrap_or_else(|| Room::expected(survey, self.voxel()))
    }
}
