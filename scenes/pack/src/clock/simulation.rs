//! The rule by which a state changes.

use std::ops::Range;

use meniscus_gpu::Capabilities;
use meniscus_graph::Graph;

use super::world::World;
use crate::Result;
use crate::interface::Interface;

/// The clock's unit, in seconds.
pub const TICK: f64 = 1.0 / 120.0;
/// In steps. It keeps a frame's time on its own step in spite of rounding.
const ALLOWANCE: f64 = 1e-6;

/// When a simulation steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pace {
    /// The length of a step.
    pub ticks: u32,
    /// Whether it takes each step as soon as that begins, and so runs ahead of the frame, which it interpolates to.
    /// Otherwise it takes each as that ends, and finds where those that lead are going.
    pub leads: bool,
    /// The most steps that one submission should hold.
    pub most_at_once: u32,
}

impl Pace {
    /// Steps of this many ticks, each taken as it ends.
    pub fn new(ticks: u32) -> Self {
        Self { ticks, leads: false, most_at_once: 60 }
    }

    /// The length of a step.
    pub fn seconds(self) -> f64 {
        f64::from(self.ticks.max(1)) * TICK
    }

    /// How many steps have been taken for a frame at `time`.
    pub fn steps_for(self, time: f64) -> u32 {
        let steps = time / self.seconds();
        (if self.leads { (steps - ALLOWANCE).ceil() } else { steps + ALLOWANCE }) as u32
    }

    /// How far through its last step a frame at `time` lies, from 0 to 1, if it leads.
    #[doc(hidden)]
    pub fn share_at(self, time: f64) -> f64 {
        (time / self.seconds() + 1.0 - f64::from(self.steps_for(time))).clamp(0.0, 1.0)
    }
}

/// One step that is being taken.
#[non_exhaustive]
pub struct Step<'a> {
    /// Takes its passes.
    pub graph: &'a mut Graph,
    /// Takes its changes.
    pub world: &'a mut World,
    /// How many steps this simulation has taken before.
    pub number: u32,
    /// When it begins, in seconds.
    pub time: f64,
}

/// Something that changes the world in fixed steps. A step must depend on nothing but the world and its time, unless
/// the user is steering.
pub trait Simulation {
    /// What messages call the things that it moves, such as `bodies`.
    fn name(&self) -> &str;

    /// When it steps.
    fn pace(&self) -> Pace;

    /// Sizes it for the device, or refuses that. It is called before any use of its state, and again at will.
    fn prepare(&self, _device: Capabilities) -> Result<()> {
        Ok(())
    }

    /// Adds the passes that fill its lasting resources for time zero. The world is as every pack joined it.
    fn start(&self, _graph: &mut Graph, _world: &World) -> Result<()> {
        Ok(())
    }

    /// The only stretch of time whose steps a frame at `time` depends on, if it only decorates pictures and forgets its
    /// past. The clock may then leave out the other steps.
    #[doc(hidden)]
    fn window(&self, _time: f64) -> Option<Range<f64>> {
        None
    }

    /// Adds the steps of a window that reaches back past time zero. It follows [`Self::start`] if none are left out.
    #[doc(hidden)]
    fn lead_in(&self, _graph: &mut Graph) {}

    /// Takes one step.
    fn step(&self, step: Step) -> Result<()>;

    /// Changes a copy of the world to what a frame at `time` should show, as by interpolating between two steps.
    fn show(&self, _world: &mut World, _time: f64) {}

    /// Reads the user's input for the steps to come, and draws gizmos. Only the viewer calls it.
    fn interact(&mut self, _user: &mut dyn Interface) {}

    /// Whether that input changes the next step. What follows from such a step is never kept as a checkpoint.
    fn is_steered(&self) -> bool {
        false
    }
}
