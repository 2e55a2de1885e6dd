//! The `[[liquid]]` tables of a scene: incompressible liquid, simulated on the GPU and drawn by the skin.
//! `docs/liquid.md` gives the method.

mod bending;
mod body;
mod design;
mod figure;
mod fill;
mod lake;
mod model;
mod settings;
mod solids;
mod solver;
mod space;
mod stepping;
mod table;
mod taps;
mod thinning;

use meniscus_pack::{Content, Pack, at_most, each};

use crate::body::Body;
use crate::settings::Settings;
#[doc(hidden)]
pub use crate::solver::{Aeration, Glimpse};

/// Each has a grid and a skin of its own.
const MAX_LIQUIDS: usize = 8;

/// The pack that claims `liquid`.
pub fn pack() -> Pack {
    let load = |settings: Settings, loader: &mut _| {
        at_most(MAX_LIQUIDS, "liquid", &settings.liquid)?;
        let mut numbers = 0..;
        each("liquid", &settings.liquid, |liquid| {
            Ok(Box::new(Body::load(liquid, numbers.next().unwrap_or_default(), loader)?) as Box<dyn Content>)
        })
    };
    Pack::new(load).naming_meshes(&["liquid.*.ignore.*"])
}
