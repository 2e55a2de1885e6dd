//! What lives in the main world: the components, the scene file and the mirrors' cameras.

mod camera;
mod file;
mod keys;
pub(crate) mod mirror;
pub(crate) mod orbs;
mod sky;
pub(crate) mod water;

use bevy::camera::CameraUpdateSystems;
use bevy::camera::visibility::VisibilitySystems;
use bevy::prelude::*;

pub use self::camera::{LiquidCamera, ToneCurve};
pub use self::file::{LiquidScene, SceneFile};
pub use self::keys::Error;
pub use self::orbs::{Orbs, Particles};
pub use self::sky::Sky;
pub use self::water::{SurfacePoint, Water};

/// The moment that the liquids show.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct LiquidTime {
    /// It advances with Bevy's virtual time, and may be set.
    pub seconds: f64,
    /// Whether it stands still.
    pub is_paused: bool,
}

pub(crate) fn plugin(app: &mut App) {
    let placed = (
        orbs::follow_poses,
        mirror::follow_cameras.before(CameraUpdateSystems).before(VisibilitySystems::UpdateFrusta),
    );
    app.init_resource::<LiquidTime>()
        .init_asset::<SceneFile>()
        .init_asset_loader::<file::Loader>()
        .add_systems(PreUpdate, (tick, file::spawn_contents))
        .add_systems(PostUpdate, (placed.after(TransformSystems::Propagate), camera::share_depth).chain());
}

fn tick(mut clock: ResMut<LiquidTime>, time: Res<Time>) {
    if !clock.is_paused {
        clock.seconds += time.delta_secs_f64();
    }
}

/// Bevy's glam is another release than Meniscus's.
pub(crate) fn precise(vector: Vec3) -> glam::DVec3 {
    vector.to_array().map(f64::from).into()
}

pub(crate) fn rounded(vector: glam::DVec3) -> Vec3 {
    vector.as_vec3().to_array().into()
}
