//! Drinks in a glass: the `[bar]` table of a scene.
//!
//! A glass is a stack of flat cards, each with one small shader. What it holds is a pure function of its script and
//! the time, and playing only adds to that script. One level drives the drawing, the line, the spill and the score.

mod bindings;
mod card;
mod contents;
mod cup;
mod directions;
mod drinks;
mod glass;
mod ice;
pub mod pencil;
mod play;
mod room;
mod score;
mod script;
mod settings;

use std::sync::Arc;

use meniscus_pack::{At, Content, Loader, Pack, Result, each};

use crate::cup::Cup;
pub use crate::cup::CupFile;
use crate::glass::Glass;
use crate::room::Room;
use crate::settings::{BarSettings, Settings};

/// The pack that claims `bar`.
pub fn pack() -> Pack {
    Pack::new(|settings: Settings, loader| settings.bar.map_or(Ok(Vec::new()), |bar| load(bar, loader).at("bar")))
}

fn load(bar: BarSettings, loader: &mut Loader) -> Result<Vec<Box<dyn Content>>> {
    bar.check()?;
    loader.is_flat = true;
    let (foam, bar) = (pencil::foam::load(bar.foam.as_deref(), loader).at("foam")?, Arc::new(bar));
    let glasses = each("glass", &bar.glass, |glass| Glass::load(glass, &bar, &foam, loader))?;
    let is_played = bar.glass.iter().any(|glass| glass.playable);
    let cups = each("cups", if is_played { &bar.cups } else { &[] }, |name| Cup::load(name, loader))?;
    let room = bar.room.enabled.then(|| Box::new(Room::new(&bar.room)) as _);
    Ok(room.into_iter().chain(glasses.into_iter().map(|glass| Box::new(glass.offer(&cups)) as _)).collect())
}
