//! One frame: a [`Stage`] lists what there is to see, and [`Stage::render`] turns it into the passes of a graph.
//!
//! The phases are opaque, copy, transparent and post, after the sun's view and any mirrors. This crate knows nothing
//! of what is drawn. Content arrives as [`Draw`]s, [`Traced`] objects and [`Effect`]s, and meets the frame through
//! the shader interface in `frame/view.glsl`.

pub mod boats;
mod bounds;
mod camera;
mod canvas;
pub mod color;
mod draw;
mod inspect;
mod lighting;
mod lit;
mod mesh;
pub mod noise;
mod phases;
mod post;
mod present;
mod shadow;
pub mod shapes;
mod stage;
mod subdivide;
pub mod texture;
mod traced;
mod veil;
mod view;

pub use bounds::Bounds;
pub use camera::{Camera, Lens};
pub use draw::{Draw, Material, Phase, Plane};
pub use inspect::inspect;
pub use lighting::Lighting;
pub use lit::{Alpha, Finish, Lit};
pub use mesh::{Mesh, MeshData};
pub use post::Effect;
pub use present::present;
pub use stage::{Picture, Quality, Stage};
pub use subdivide::subdivide;
pub use traced::{Hits, Shaded, Traced};
pub use view::View;
