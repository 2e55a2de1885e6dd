//! What a liquid on the GPU does to the bodies in it, which move on the CPU.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3};
use meniscus_gpu::Shape;
use meniscus_graph::Persistent;

use crate::clock::State;

/// A liquid's mean push on one body over a step, in SI units. It is a `Push` of `liquid/press.comp`.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Push {
    /// Of the pressure.
    pub force: Vec3,
    /// How much of the body is wet.
    pub area: f32,
    /// About the body's pivot.
    pub torque: Vec3,
    /// The viscous force for each metre a second that the body slips through the liquid.
    pub resistance: f32,
    /// The liquid's velocity along the body, times the area.
    pub flow: Vec3,
    /// The liquid's.
    pub density: f32,
}

/// One liquid's pushes in its last step.
#[derive(Clone)]
pub struct Pushes {
    /// Each body's instance, and its pivot as it was placed.
    bodies: Arc<[(usize, DVec3)]>,
    /// A [`Push`] for each, which the liquid writes.
    pub buffer: Persistent<u64>,
    heard: Vec<Push>,
}

impl Pushes {
    /// For at least one body, each an instance and its pivot.
    pub fn new(bodies: Vec<(usize, DVec3)>) -> Self {
        let buffer = Persistent::new("pushes", (bodies.len() * size_of::<Push>()) as u64);
        Self { bodies: bodies.into(), buffer, heard: Vec::new() }
    }

    /// Each instance with its pivot and its push.
    pub fn each(&self) -> impl Iterator<Item = (usize, DVec3, Push)> {
        self.bodies.iter().zip(&self.heard).map(|(&(instance, pivot), push)| (instance, pivot, *push))
    }
}

impl State for Pushes {
    fn on_gpu(&self) -> Vec<Persistent<Shape>> {
        vec![self.buffer.erased()]
    }

    fn report(&self) -> Option<Persistent<u64>> {
        Some(self.buffer.clone())
    }

    fn hear(&mut self, report: &[u8]) {
        self.heard = bytemuck::pod_collect_to_vec(report);
    }

    fn save(&self) -> Option<Vec<u8>> {
        Some(Vec::new())
    }

    fn restore(&mut self, _: &[u8]) -> Option<()> {
        Some(())
    }
}
