//! Copies of earlier moments, within a budget of memory.

use std::sync::Arc;

use meniscus_gpu::Shape;
use meniscus_graph::{Graph, Persistent};
use meniscus_pack::clock::Moment;

/// The least distance from one checkpoint to the next, in phases: half a second.
const SPACING: u32 = 120;
/// However small they are.
const MAX_CHECKPOINTS: usize = 256;

pub struct Checkpoint {
    moment: Moment,
    /// One for each of the world's lasting resources.
    copies: Vec<Persistent<Shape>>,
    bytes: u64,
}

/// In order of time.
#[derive(Default)]
pub struct Checkpoints(Vec<Arc<Checkpoint>>);

impl Checkpoint {
    /// Adds the passes that copy the moment that the GPU is at.
    pub fn take(graph: &mut Graph, moment: &Moment) -> Self {
        let copy = |live: &Persistent<Shape>| {
            let copy = Persistent::new("checkpoint", live.shape());
            copy_lasting(graph, "clock.checkpoint", live, &copy);
            copy
        };
        Self {
            moment: moment.clone(),
            copies: moment.world.on_gpu().iter().map(copy).collect(),
            bytes: moment.world.bytes(),
        }
    }

    /// Adds the passes that put the GPU back at its moment.
    pub fn restore(&self, graph: &mut Graph) -> Moment {
        for (copy, live) in std::iter::zip(&self.copies, self.moment.world.on_gpu()) {
            copy_lasting(graph, "clock.restore", copy, &live);
        }
        self.moment.clone()
    }

    pub fn phase(&self) -> u32 {
        self.moment.phase
    }
}

impl Checkpoints {
    pub fn latest_until(&self, phase: u32) -> Option<&Checkpoint> {
        self.0.iter().rfind(|checkpoint| checkpoint.phase() <= phase).map(Arc::as_ref)
    }

    pub fn wants(&self, now: &Moment, budget: u64) -> bool {
        let last = self.latest_until(now.phase).map_or(0, Checkpoint::phase);
        !now.is_steered && now.phase >= (last + SPACING).max(now.right_from) && now.world.bytes() < budget
    }

    /// These and one more, less those that the budget has no room for.
    pub fn with(&self, newest: Checkpoint, budget: u64) -> Self {
        let (mut all, now) = (self.0.clone(), newest.phase());
        all.insert(all.partition_point(|checkpoint| checkpoint.phase() < now), Arc::new(newest));
        while all.len() > MAX_CHECKPOINTS || all.iter().map(|checkpoint| checkpoint.bytes).sum::<u64>() > budget {
            let phases = Vec::from_iter(all.iter().map(|checkpoint| checkpoint.phase()));
            all.remove(least_missed(&phases, now));
        }
        Self(all)
    }
}

/// The one that would leave the least gap for its distance from `now`. So they stay dense near the present, where the
/// user scrubs, and thin out evenly in the logarithm of the distance.
fn least_missed(phases: &[u32], now: u32) -> usize {
    let loss = |&index: &usize| {
        let before = index.checked_sub(1).map_or(0, |before| phases[before]);
        let after = phases.get(index + 1).unwrap_or(&phases[index]);
        f64::from(after - before) / f64::from(phases[index].abs_diff(now))
    };
    (0..phases.len()).min_by(|a, b| loss(a).total_cmp(&loss(b))).unwrap_or(0)
}

fn copy_lasting(graph: &mut Graph, name: &str, source: &Persistent<Shape>, target: &Persistent<Shape>) {
    let (source, mut target) = (graph.persistent(source), graph.persistent(target));
    graph.copy(name, source, &mut target);
}

#[test]
fn after_an_hour_with_room_for_thirty_going_back_never_costs_more_than_the_way_back() {
    let (mut phases, end) = (Vec::new(), 3600 * 240);
    for now in (SPACING..=end).step_by(SPACING as usize) {
        phases.push(now);
        if phases.len() > 30 {
            phases.remove(least_missed(&phases, now));
        }
    }
    for target in (0..end).step_by(97) {
        let from = phases.iter().rfind(|phase| **phase <= target).unwrap_or(&0);
        assert!(target - from <= SPACING.max(end - target), "{target} is reached from {from}");
    }
}
