//! Loads a scene's lands and meshes, which all packs then share.

use meniscus_pack::{At, Ground, Groups, Loader, Owner, Pack, Result};
use serde_json::Value;

use crate::settings::Settings;

/// Rivers cut the land before it has a mesh, and meshes stand on what is left.
pub fn furnish(settings: &Settings, scene: &Value, packs: &[Pack], loader: &mut Loader) -> Result<()> {
    loader.groups = Groups::new(&settings.group)?;
    loader.ground = Ground::survey(&settings.land, loader)?;
    packs.iter().try_for_each(|pack| pack.shape(scene, loader))?;
    Ground::build(loader)?;
    for (number, mesh) in settings.mesh.iter().enumerate() {
        let (solids, warnings) = (loader.solids.len(), loader.warnings.len());
        mesh.load(loader).at(number).at("mesh")?;
        loader.solids[solids..].iter_mut().for_each(|solid| solid.owner = Some(Owner::new("mesh", number)));
        loader.warnings[warnings..].iter_mut().for_each(|it| *it = it.clone().at(number).at("mesh"));
    }
    Ok(())
}
