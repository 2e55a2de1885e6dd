//! Every pipeline that the built-in scenes and their techniques use, found without a device.

use std::collections::HashSet;
use std::sync::Arc;

use glam::UVec2;
use meniscus_frame::Transport;
use meniscus_gpu::{Capabilities, Format, ImageDesc, Program, Raster, Shader, TargetFormats};

use crate::{Library, Result, Shot, Source, builtin};

/// High enough for bloom to have two levels.
const SIZE: UVec2 = UVec2::new(192, 108);
/// Late enough for simulations to have taken a step.
const TIME: f64 = 0.1;

/// Techniques that no built-in scene has by default.
const VARIANTS: [(&str, &[&str]); 9] = [
    ("splash", &["orbs.0.workload.count=1000", "orbs.0.colors=['#ff0000']"]),
    ("cloud", &["orbs.0.workload.count=100", "orbs.0.colors=['#ff0000']"]),
    ("cloud", &["orbs.0.workload.count=600000", "orbs.0.colors=['#ff0000']"]),
    ("orb_pool", &["orbs.0.kernel=mesh"]),
    ("orb_pool", &["orbs.0.kernel=march", "orbs.0.style=stylized", "render.msaa=false"]),
    ("orb_pool", &["orbs.0.kernel=trace", "orbs.0.colors=['#ff0000']"]),
    ("orb_pool", &["mesh.1.opacity=0.5"]),
    ("underwater", &["water.0.tessellation=false", "water.0.foam.noise=procedural", "render.defer=false"]),
    ("underwater", &["mesh.1.opacity=0.5"]),
];

/// The same for rays. Each of these is a window's frame, with layers.
const TRACED_VARIANTS: [(&str, &[&str]); 6] = [
    ("glass_of_water", &["render.quality=reference", "light=[{}]", "render.fuse_legs=true"]),
    ("splash", &["render.quality=traced", "orbs.0.workload.count=1000", "render.fuse_legs=true"]),
    ("splash", &["render.quality=reference", "orbs.0.workload.count=1000", "render.fuse_legs=true"]),
    ("underwater", &["render.quality=traced", "mesh.1.opacity=0.5"]),
    ("river_demo", &["render.quality=traced", "river.0.style=pbr"]),
    ("buoyancy_demo", &["render.quality=traced"]),
];

/// A program, and its state unless it is a compute program.
pub type Recipe = (Arc<Program>, Option<(Raster, TargetFormats)>);

/// Each pipeline once, in the order of the programs' names.
pub fn pipelines(library: &mut Library, mut capabilities: Capabilities) -> Result<Vec<Recipe>> {
    // Nothing is run, so no scene is too large.
    (capabilities.memory, capabilities.largest_buffer) = (u64::MAX, u64::MAX);
    let (mut recipes, mut shot) = (Vec::new(), Shot::new(SIZE, TIME));
    shot.inspect = Some("depth".into());
    let own = || builtin::all().map(|scene| (scene.name, &[][..]));
    let drawn = own().chain(VARIANTS).map(|scene| (scene, Some(Transport::Captured)));
    for ((name, changes), transport) in drawn.chain(own().chain(TRACED_VARIANTS).map(|scene| (scene, None))) {
        let mut source = Source::find(name.as_ref(), library)?;
        source.overrides = changes.iter().map(|change| change.parse().expect("it is KEY=VALUE")).collect();
        let mut scene = library.load(source)?;
        (shot.transport, shot.live, shot.layers) = (transport, true, true);
        if transport.is_none() {
            if scene.transport(&shot) == Transport::Captured {
                continue;
            }
            // Things must have moved for the passes that follow motion to appear.
            scene.rehearse(capabilities, &Shot { time: TIME / 2.0, ..shot.clone() })?;
        }
        let (mut graph, picture) = scene.rehearse(capabilities, &shot)?;
        for (format, size) in [Format::Bgra8, Format::Bgra8Srgb].into_iter().flat_map(|it| [(it, SIZE), (it, 2 * SIZE)])
        {
            let mut window = graph.image("window", ImageDesc::new(size, format));
            meniscus_frame::present(&mut graph, Some(picture.display), &mut window);
        }
        recipes.extend(graph.pipelines());
        graph.compile(Default::default())?;
    }
    let flatten = Shader::new("graph/flatten.comp").define("FORMAT", "r32f").flag("MSAA", true);
    let for_files = [Shader::new("liquid/adopt.comp"), Shader::new("liquid/faces.comp").flag("ADOPTED", true)];
    let rare =
        [&[flatten][..], &["rays/defocus.comp", "rays/join.comp", "liquid/between.comp"].map(Shader::new)].concat();
    let for_hosts = ["host/read.comp", "host/shade.comp"].map(Shader::new);
    let for_hosts = [&for_hosts[..], &[Shader::new("frame/fullscreen.vert").then("host/write.frag")]].concat();
    for shader in meniscus_compute::orbs::mesh::shaders().iter().chain(&rare).chain(&for_files).chain(&for_hosts) {
        library.shaders.program(shader).map_err(|error| crate::Error::System(error.to_string()))?;
    }
    // These include the passes that start a simulation, which no frame has.
    let computing = library.shaders.programs().into_iter().filter(|program| program.workgroup_size().is_some());
    recipes.extend(computing.map(|program| (program, None)));

    let mut seen = HashSet::new();
    recipes.retain(|(program, state)| seen.insert((Arc::as_ptr(program), *state)));
    recipes.sort_by(|(a, _), (b, _)| a.name().cmp(b.name()));
    Ok(recipes)
}
