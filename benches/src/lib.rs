//! The timestamp harness: what each pass of a scene costs on this GPU.

use std::collections::HashMap;
use std::fmt;

use meniscus_gpu::AdapterKind;
use meniscus_graph::{Executor, Outcome};
use meniscus_player::{Error, FRAME_RATE, Result, Scene, Shot};
use serde::Serialize;

/// The version of the JSON that a [`Measurement`] is saved as.
const VERSION: u32 = 1;

/// The GPU time of one scene on one device.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Measurement {
    /// The version of this layout.
    pub version: u32,
    /// The scene's name.
    pub scene: String,
    /// The device's name.
    pub device: String,
    /// Its driver and version.
    pub driver: String,
    /// Whether it is a software device, whose times say nothing of a GPU's.
    pub software: bool,
    /// The picture's width and height.
    pub size: [u32; 2],
    /// How many frames each median is taken over.
    pub frames: u32,
    /// The median GPU time of a whole frame.
    pub frame_ms: f64,
    /// Each pass, in the order of the frame. Passes that share a name are added up.
    pub passes: Vec<PassCost>,
}

/// The GPU time of one pass.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PassCost {
    /// Its name.
    pub name: String,
    /// Its median time when it runs alone.
    pub median_ms: f64,
}

/// Warms up, then times `frames` frames from the shot's time on.
///
/// Frames run in pairs. One runs freely and gives the frame's time. In the other each pass waits for the one before,
/// so that passes do not leak into each other's times.
pub fn measure(scene: &mut Scene, executor: &mut Executor, shot: &Shot, frames: u32) -> Result<Measurement> {
    let mut shot = shot.clone();
    let mut run = |isolate_passes| {
        executor.isolate_passes = isolate_passes;
        let (mut graph, picture) = scene.declare(executor, &shot)?;
        graph.keep(picture.display);
        shot.time += 1.0 / FRAME_RATE;
        Ok::<_, Error>(executor.run(graph)?)
    };
    (0..frames.div_ceil(4) + 1).try_for_each(|_| run(false).map(drop))?;
    let pairs = (0..frames).map(|_| Ok((run(false)?.frame_ms(), run(true)?)));
    let (whole, isolated): (Vec<_>, Vec<_>) = pairs.collect::<Result<_>>()?;
    executor.isolate_passes = false;

    let adapter = executor.device().adapter();
    let no_timestamps = || Error::System(format!("{} gave no timestamps. Choose another with --device", adapter.name));
    Ok(Measurement {
        version: VERSION,
        scene: scene.source().name.clone(),
        device: adapter.name.clone(),
        driver: adapter.driver.clone(),
        software: adapter.kind == AdapterKind::Software,
        size: shot.size.into(),
        frames,
        frame_ms: median(whole.into_iter().flatten().collect()).ok_or_else(no_timestamps)?,
        passes: pass_costs(&isolated),
    })
}

fn pass_costs(outcomes: &[Outcome]) -> Vec<PassCost> {
    let (mut order, mut samples) = (Vec::new(), HashMap::new());
    for (frame, outcome) in outcomes.iter().enumerate() {
        for pass in &outcome.passes {
            let times = samples.entry(&*pass.name).or_insert_with(|| {
                order.push(&*pass.name);
                vec![Some(0.0); outcomes.len()]
            });
            times[frame] = times[frame].zip(pass.span).map(|(sum, span)| sum + span.duration_ms);
        }
    }
    let cost = |name: &str| {
        Some(PassCost { name: name.into(), median_ms: median(samples[name].iter().flatten().copied().collect())? })
    };
    order.into_iter().filter_map(cost).collect()
}

fn median(mut samples: Vec<f64>) -> Option<f64> {
    samples.sort_by(f64::total_cmp);
    Some(samples.get(samples.len() / 2)?.midpoint(samples[(samples.len() - 1) / 2]))
}

impl fmt::Display for Measurement {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([width, height], kind) = (self.size, if self.software { " (software)" } else { "" });
        writeln!(
            out,
            "{} at {width}x{height} on {}{kind}, median of {} frames\n",
            self.scene, self.device, self.frames
        )?;
        for pass in &self.passes {
            writeln!(out, "{:<32}{:>10.3} ms", pass.name, pass.median_ms)?;
        }
        write!(out, "{:<32}{:>10.3} ms", "frame", self.frame_ms)
    }
}
