//! The frames of one case, and what their timestamps add up to.

use std::sync::Arc;
use std::time::Instant;

use meniscus_gpu::Device;
use meniscus_graph::{Executor, Outcome};
use meniscus_player::{FRAME_RATE, Result, Scene, Shot};

use crate::results::{Cost, Memory, Timed};
use crate::statistics::Statistics;

pub(crate) const BUILD_AND_SURFACE: &str = "orb build + surface";
pub(crate) const ORB_PASSES: &str = "orb passes";
pub(crate) const SOLVER: &str = "solver";
/// A frame of rays has this total too.
const ALL_PASSES: &str = "all passes";

/// Each total, and the beginnings of the names of its passes.
const TOTALS: [(&str, &[&str]); 6] = [
    (BUILD_AND_SURFACE, &["orbs.build", "orbs.surface"]),
    (ORB_PASSES, &["orbs.build", "orbs.surface", "orbs.shade", "orbs.upload"]),
    (SOLVER, &["liquid."]),
    ("cascades + foam", &["sea.waves", "sea.folds", "sea.foam"]),
    ("relief", &["sea.relief"]),
    ("all spray", &["sea.spray", "spray"]),
];

/// A scene with an executor of its own, so that its memory and pipelines stay in place between its turns.
pub(crate) struct Runner {
    pub scene: Scene,
    pub executor: Executor,
    pub shot: Shot,
    free: Vec<Sample>,
    isolated: Vec<Sample>,
}

pub(crate) struct Sample {
    pub outcome: Outcome,
    declare_ms: f64,
    pub wall_ms: f64,
}

impl Runner {
    pub fn new(scene: Scene, shot: Shot, device: &Arc<Device>) -> Result<Self> {
        let mut executor = Executor::new(device.clone())?;
        // A pass that is split leaves the GPU idle between its parts. The forecast guards against the watchdog here.
        executor.longest_submission = None;
        Ok(Self { scene, executor, shot, free: Vec::new(), isolated: Vec::new() })
    }

    /// Runs the shot's frame to its end.
    pub fn frame(&mut self) -> Result<Sample> {
        let started = Instant::now();
        let (mut graph, picture) = self.scene.declare(&mut self.executor, &self.shot)?;
        graph.keep(picture.display);
        let declared = started.elapsed();
        let outcome = self.executor.run(graph)?;
        let waited = started.elapsed() - declared - outcome.record_time;
        Ok(Sample { outcome, declare_ms: 1e3 * declared.as_secs_f64(), wall_ms: 1e3 * waited.as_secs_f64() })
    }

    /// Times the next two frames. The first runs freely. In the second each pass waits for the one before, so that
    /// none leaks into another's time.
    pub fn take_turn(&mut self) -> Result<()> {
        for isolate in [false, true] {
            self.executor.isolate_passes = isolate;
            self.shot.time += 1.0 / FRAME_RATE;
            let sample = self.frame()?;
            if isolate { &mut self.isolated } else { &mut self.free }.push(sample);
        }
        self.executor.isolate_passes = false;
        Ok(())
    }

    pub fn forget_samples(&mut self) {
        self.free.clear();
        self.isolated.clear();
    }

    /// `None` if the device gave no timestamps.
    pub fn cost(&self, predicted_ms: Option<f64>) -> Option<Cost> {
        let median = |of: fn(&Sample) -> f64| Statistics::of(self.free.iter().map(of)).map(|it| it.median_ms);
        let passes = || self.isolated.iter().flat_map(|sample| &sample.outcome.passes);
        let mut names = Vec::new();
        for pass in passes() {
            if !names.contains(&&*pass.name) {
                names.push(&*pass.name);
            }
        }
        let total = |(name, prefixes): &(&str, &[&str])| {
            let belongs = |pass: &str| prefixes.iter().any(|prefix| pass.starts_with(prefix));
            // That pass holds the orbs' surface and the meshes' together.
            let is_partial = belongs("orbs.surface") && names.contains(&"rays.search");
            self.sum(name, belongs).filter(|_| !is_partial && names.iter().any(|name| belongs(name)))
        };
        let all_passes = self.sum(ALL_PASSES, |_| true).filter(|_| names.contains(&"rays.shade"));
        let frames: Vec<_> = self.free.iter().filter_map(|sample| sample.outcome.frame_ms()).collect();
        Some(Cost {
            frames: self.free.len() as u32,
            rejected_samples: (self.free.len() - frames.len() + passes().filter(|it| it.span.is_none()).count()) as u32,
            frame: Timed { name: "frame".into(), time: Statistics::of(frames)? },
            passes: names.iter().filter_map(|name| self.sum(name, |pass| pass == *name)).collect(),
            totals: TOTALS.iter().filter_map(total).chain(all_passes).collect(),
            predicted_ms,
            declare_ms: median(|sample| sample.declare_ms)?,
            record_ms: median(|sample| 1e3 * sample.outcome.record_time.as_secs_f64())?,
            wall_ms: median(|sample| sample.wall_ms)?,
            memory: self.free.last()?.memory(),
        })
    }

    /// The sum in each frame of the passes that `belongs` picks. A frame that lacks one of their times is left out.
    fn sum(&self, name: &str, belongs: impl Fn(&str) -> bool) -> Option<Timed> {
        let in_frame = |sample: &Sample| {
            let passes = sample.outcome.passes.iter().filter(|pass| belongs(&pass.name));
            passes.map(|pass| Some(pass.span?.duration_ms)).sum::<Option<f64>>()
        };
        Some(Timed { name: name.into(), time: Statistics::of(self.isolated.iter().filter_map(in_frame))? })
    }
}

impl Sample {
    pub fn memory(&self) -> Memory {
        let Outcome { transient_bytes, stored_bytes, buffer_bytes, bytes_saved_by_aliasing, .. } = self.outcome;
        Memory {
            total: transient_bytes + stored_bytes,
            buffers: buffer_bytes,
            saved_by_aliasing: bytes_saved_by_aliasing,
        }
    }
}
