//! Floating things: the `[[body]]` and `[floating]` tables of a scene.
//!
//! rapier moves the bodies and makes them collide. The water's forces come from the same surface queries that users
//! have, so bodies ride the waves that are drawn.

mod body;
mod fleet;
mod floating;
mod helm;
mod hull;
mod kelvin;
mod overlay;
mod physics;
mod pressed;
mod settings;
mod wake;
mod water;

use meniscus_pack::{At, Content, Loader, Pack, Problem, Result, each};
use serde::Deserialize;

use crate::fleet::Fleet;
use crate::settings::Settings;

/// The pack that claims `body` and `floating`.
pub fn pack() -> Pack {
    Pack::new(load).marking(mark).naming_meshes(&["body.*.carries.*", "body.*.mesh"])
}

fn mark(scene: &serde_json::Value, loader: &mut Loader) -> Result<()> {
    let settings = Settings::deserialize(scene).map_err(Problem::new)?;
    let mark = |body: &settings::BodySettings| {
        for (key, name) in [("mesh", &body.mesh)].into_iter().chain(body.carries.iter().map(|name| ("carries", name))) {
            if loader.solids_named(name).at(key)?.iter().any(|solid| solid.is_loose) {
                return Err(Problem::new(format!(
                    "`{name}` already moves, by its keys or as part of a body. Move it in one way"
                ))
                .at(key));
            }
            for solid in loader.solids.iter_mut().filter(|solid| solid.names.contains(name)) {
                (solid.is_loose, solid.is_vessel) = (true, body.open && key == "mesh");
            }
        }
        Ok(())
    };
    each("body", &settings.body, mark).map(drop)
}

fn load(settings: Settings, loader: &mut Loader) -> Result<Vec<Box<dyn Content>>> {
    Ok(if settings.body.is_empty() { Vec::new() } else { vec![Box::new(Fleet::load(settings, loader)?)] })
}
