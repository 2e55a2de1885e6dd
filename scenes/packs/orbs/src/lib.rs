//! The `[[orbs]]` tables of a scene: blended spheres from a list, a particle file or a sequence of files, at rest or
//! in motion.

mod group;
mod motion;
mod neighbors;
mod particles;
mod playback;
mod sequence;
mod snapshot;
mod workload;

use std::path::Path;

use meniscus_pack::{Content, Loader, Pack, Sight, at_most, each};

use crate::group::OrbGroup;
use meniscus_numbers::orbs::settings::Settings;

/// Each group has passes of its own over the whole picture.
const MAX_GROUPS: usize = 64;

/// The pack that claims `orbs`, and opens particle files.
pub fn pack() -> Pack {
    let load = |settings: Settings, loader: &mut Loader| {
        at_most(MAX_GROUPS, "orbs", &settings.orbs)?;
        let groups =
            each("orbs", &settings.orbs, |orbs| Ok(Box::new(OrbGroup::load(orbs, loader)?) as Box<dyn Content>))?;
        if !loader.solids.is_empty() {
            let still = groups.iter().enumerate().filter(|(number, _)| settings.orbs[*number].motion.is_none());
            loader.sights.extend(still.map(|(number, group)| Sight::new("orbs", number, group.outline())));
        }
        Ok(groups)
    };
    Pack::new(load).opening(scene_for_file)
}

fn scene_for_file(file: &Path) -> Option<String> {
    // A JSON string is also a TOML string.
    let name = serde_json::Value::from(file.to_string_lossy());
    particles::is_particle_file(file)
        .then(|| format!("version = 1\nfloor = true\nrender.quality = \"traced\"\n\n[[orbs]]\nfile = {name}\nkernel = \"auto\"\nsmooth = 1.0\n"))
}
