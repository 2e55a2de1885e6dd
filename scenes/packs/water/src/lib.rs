//! Lakes, seas and rivers: the `[[water]]`, `[[river]]`, `[[mask]]` and `[wind]` tables of a scene.
//!
//! One core finds the waves, the depth and the foam. Each style is a thin fragment shader over it.

mod body;
mod environment;
mod floor;
mod look;
mod mask;
mod ocean;
mod outline;
mod relief;
mod rings;
mod river;
mod sea;
mod settings;
mod shore;
mod textures;
mod underwater;
mod volume;
mod wash;

use std::sync::Arc;

use meniscus_numbers::water::sea::check_keys;
use meniscus_pack::{At, Content, Loader, Owner, Pack, Problem, Result, Sight, at_most, each};
use serde::Deserialize;

use crate::body::Body;
use crate::environment::Environment;
use crate::settings::{BodySettings, Settings};

const MAX_BODIES: usize = 256;

/// The pack that claims `water`, `river`, `mask` and `wind`, and the model nodes with the property `meniscus_water`.
pub fn pack() -> Pack {
    Pack::new(load).shaping(shape).naming_meshes(&["water.*.node", "mask.*.mesh"])
}

fn shape(scene: &serde_json::Value, loader: &mut Loader) -> Result<()> {
    if !loader.ground.has_land() {
        return Ok(());
    }
    river::shape(&Settings::deserialize(scene).map_err(Problem::new)?, loader)
}

fn load(settings: Settings, loader: &mut Loader) -> Result<Vec<Box<dyn Content>>> {
    at_most(MAX_BODIES, "water", &settings.water)?;
    check_keys(&settings.wind).at("wind")?;
    let environment = Arc::new(Environment::load(&settings, loader)?);
    let mut bodies = each("water", &settings.water, |body| {
        let node = body.node.as_ref().map(|name| loader.take_solids(name).at("node")).transpose()?;
        Body::load(body, node.as_deref(), &environment, loader)
    })?;

    let tagged: Vec<_> = loader.solids.extract_if(.., |solid| body::is_tagged(solid)).collect();
    for node in tagged.chunk_by(|a, b| a.instance == b.instance && a.names == b.names) {
        bodies.push(Body::load(&BodySettings::default(), Some(node), &environment, loader).at("mesh")?);
    }
    let rivers = river::load(&settings, &mut bodies, &environment, loader)?;
    body::settle(&mut bodies, &loader.solids);
    loader.liquids.extend(bodies.iter().map(Body::liquid));
    for (number, body) in bodies.iter().enumerate().take(settings.water.len()) {
        loader.pickable.push((Owner::new("water", number), body.liquid()));
        loader.sights.push(Sight::new("water", number, body.crests()));
    }

    // A river fades out over the lake that it joins, so it is drawn later.
    let bodies = bodies.into_iter().map(|body| Box::new(body) as _);
    Ok(bodies.chain(rivers.into_iter().map(|river| Box::new(river) as _)).collect())
}
