//! What a content pack is written against.
//!
//! A [`Pack`] claims some top-level keys of the scene file. Its [`settings!`] define them once, for the parser, the
//! inspector, the JSON Schema and the reference. From them it loads [`Content`], which fills each frame's stage.
//! Content that moves by steps joins the [`clock`].

mod cells;
pub mod clock;
mod contain;
mod content;
mod custom;
#[doc(hidden)]
pub mod drafts;
pub mod files;
mod footing;
mod groups;
mod images;
mod interface;
mod land;
mod lattice;
mod liquid;
mod loader;
mod mesh;
mod model;
mod overhead;
mod pack;
mod panorama;
mod parameter;
mod points;
mod pushes;
mod released;
mod solid;
pub mod surface;
pub mod table;
mod track;
mod wash;

#[doc(hidden)]
pub use cells::{Wake, Wakes};
pub use contain::{contain, guarded};
pub use content::Content;
pub use custom::CustomShader;
#[doc(hidden)]
pub use footing::Footing;
#[doc(hidden)]
pub use groups::{GroupSettings, Groups, turn};
pub use images::{Texels, decode as decode_image};
pub use interface::{Grip, Interface, Press};
#[doc(hidden)]
pub use land::{Ground, LandSettings, Section, smooth_min};
#[doc(hidden)]
pub use lattice::{areas_round, points_under};
pub use liquid::{Liquid, SurfacePoint, highest_surface};
pub use loader::{Cache, Loader};
pub use meniscus_keys::{ANYWHERE, At, Color, Problem, Result, at_most, choices, each, schema, settings, suggestion};
#[doc(hidden)]
pub use mesh::Shape as ShapeName;
pub use mesh::{FinishName, MeshSettings};
pub use pack::Pack;
pub use parameter::Parameter;
pub use points::{NamedPoints, Points};
#[doc(hidden)]
pub use pushes::{Push, Pushes};
#[doc(hidden)]
pub use released::Bridge;
pub use solid::Solid;
#[doc(hidden)]
pub use solid::{Owner, Sight};
pub use track::Track;
#[doc(hidden)]
pub use wash::Wash;

/// The released name of the cell in [`Solid::motion`].
#[deprecated = "use `World::placement` and `World::place`"]
pub type Motion = cells::PlacementCell;
