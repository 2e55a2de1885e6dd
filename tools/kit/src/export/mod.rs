//! Records a frame, and writes its kit.

mod folder;
mod ids;
mod mask;
mod page;
mod passes;
mod pipelines;
mod resources;
mod shaders;
mod uniforms;
mod vectors;

use std::fmt;
use std::path::{Path, PathBuf};

use meniscus_frame::Transport;
use meniscus_graph::Executor;
use meniscus_graph::recording::Recording;
use meniscus_player::{Error, FRAME_RATE, Result, Scene, Shot};

use self::folder::Folder;
use self::passes::Describer;
use crate::manifest::{self, Manifest};
use crate::pixels::MAX_SIDE;

/// A frame's images and data are all in memory at once.
const MAX_GIBIBYTES: u64 = 4;
const PLAIN_ALTERNATIVES: [&str; 2] = [
    "WebGPU has no tessellation, so any surface that would use it is a mesh here, raised in its vertex shader.",
    "naga cannot translate gl_SampleMask, so any composite that would write it runs once for each sample here.",
];

/// What [`export`] wrote.
#[derive(Debug)]
#[non_exhaustive]
pub struct Exported {
    /// The page that walks through the frame.
    pub page: PathBuf,
    /// How many passes the frame has.
    pub passes: usize,
    /// How many shaders they use.
    pub shaders: usize,
    /// Where the kit differs from what `render` runs, and any shader that does not translate.
    pub notes: Vec<String>,
}

/// Writes the kit of one shot into `folder`. It replaces an earlier kit there, but no file that a user has added or
/// changed.
pub fn export(scene: &mut Scene, executor: &mut Executor, shot: &Shot, folder: &Path) -> Result<Exported> {
    if shot.size.max_element() > MAX_SIDE {
        return Err(Error::Input(format!("a kit's pictures have at most {MAX_SIDE} pixels a side. Lower `--size`")));
    }
    let draft = Folder::begin(folder)?;
    let was_portable = std::mem::replace(&mut executor.portable, true);
    let recording = record(scene, executor, shot);
    executor.portable = was_portable;
    let recording = recording?;

    let adapter = executor.device().adapter().clone();
    let mut describer = Describer::new(&recording, &adapter, &draft);
    let passes = describer.passes()?;
    let Describer { resources, mut pipelines, uniforms, samplers, .. } = describer;
    let vectors = vectors::write(executor, &mut pipelines.shaders)?;
    let resources = resources.write_initial()?;
    let manifest = Manifest {
        format: manifest::FORMAT,
        version: manifest::version_for(&resources, &passes),
        scene: Path::new(&scene.source().name).file_name().unwrap_or_default().to_string_lossy().into(),
        scene_file: draft.write("source/scene.toml", scene.source().edited_text()?)?,
        liquid_mask: mask::write(&recording, &draft)?,
        size: shot.size.into(),
        time: shot.time,
        device: format!("{}, {}", adapter.name, adapter.driver),
        notes: PLAIN_ALTERNATIVES.map(String::from).into_iter().chain(pipelines.shaders.failures).collect(),
        passes,
        pipelines: pipelines.table,
        shaders: pipelines.shaders.table,
        resources,
        samplers,
        uniform_file: uniforms::FILE,
        uniforms: uniforms.finish(&draft)?,
        vectors,
    };
    draft.write(page::FILE, page::html(&manifest))?;
    draft.write(manifest::FILE, manifest.to_json())?;
    draft.finish()?;
    let Manifest { passes, shaders, notes, .. } = manifest;
    Ok(Exported { page: folder.join(page::FILE), passes: passes.len(), shaders: shaders.len(), notes })
}

fn record(scene: &mut Scene, executor: &mut Executor, shot: &Shot) -> Result<Recording> {
    let shot = &mut shot.clone();
    shot.transport = Some(Transport::Captured);
    // Simulations first run up to the frame before, so that the kit holds the steps of one frame.
    let mut before = shot.clone();
    before.time -= FRAME_RATE.recip();
    if before.time >= 0.0 {
        let (graph, _) = scene.declare(executor, &before)?;
        executor.run(graph)?;
    }
    let (mut graph, picture) = scene.declare(executor, shot)?;
    graph.keep(picture.display);
    let needed = graph.recording_bytes().div_ceil(1 << 30);
    if needed > MAX_GIBIBYTES {
        let problem = format!("this frame's images take {needed} GiB, and a kit holds at most {MAX_GIBIBYTES}");
        return Err(Error::Input(format!("{problem}. Lower `--size`")));
    }
    Ok(executor.record(graph)?)
}

impl fmt::Display for Exported {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(formatter, "{} passes and {} shaders. Start at {}", self.passes, self.shaders, self.page.display())?;
        self.notes.iter().try_for_each(|note| writeln!(formatter, "note: {note}"))
    }
}
