//! A scene's liquids, as other programs take them.

use std::sync::Arc;

use glam::Vec3;
use meniscus_graph::Executor;
use meniscus_pack::surface::{self, Request, Surface};
use meniscus_pack::{Points, Problem};

use super::Scene;
use crate::error::{Error, Result};
use crate::shot::{FRAME_RATE, check_time};

impl Scene {
    /// All its orbs and skins as one closed mesh.
    pub fn mesh(&mut self, executor: &mut Executor, request: &Request) -> Result<Surface> {
        self.reach(executor, request.time)?;
        let mut surfaces = Vec::new();
        for content in &mut self.contents {
            surfaces.extend(content.surface(executor, &self.shaders, request).map_err(|error| match error {
                surface::Error::Input(problem) => self.source.locate(&problem),
                surface::Error::Graph(error) => error.into(),
                other => Error::System(other.to_string()),
            })?);
        }
        let remedy = "Give a particle file, or a scene with `[[orbs]]` or `[[liquid]]`";
        let nothing = || self.source.locate(&Problem::new(format!("there is no liquid to mesh. {remedy}")));
        surfaces.into_iter().reduce(Surface::join).ok_or_else(nothing)
    }

    /// Gives new particles to the orbs or the skin whose `file` names some of [`Source::points`](crate::Source::points).
    /// As in a sequence of files, the camera, the floor, the radius and the spacing stay. Returns `false`, and changes
    /// nothing, if there is no such group or it has `motion`.
    pub fn replace_points(&mut self, name: &str, points: Arc<Points>) -> Result<bool> {
        let mut is_taken = false;
        for content in &mut self.contents {
            is_taken |= content.replace_points(name, &points)?;
        }
        self.source.points.extend(is_taken.then(|| (name.into(), points)));
        Ok(is_taken)
    }

    /// The place and the velocity of each particle of its simulated liquids, in a frame.
    pub fn particles(&mut self, executor: &mut Executor, frame: u32) -> Result<Vec<[Vec3; 2]>> {
        self.simulated(executor, frame, false)
    }

    /// The same for their spray, foam and bubbles, which thin out as they fade.
    pub fn whitewater(&mut self, executor: &mut Executor, frame: u32) -> Result<Vec<[Vec3; 2]>> {
        self.simulated(executor, frame, true)
    }

    fn simulated(&mut self, executor: &mut Executor, frame: u32, is_whitewater: bool) -> Result<Vec<[Vec3; 2]>> {
        self.check_simulates()?;
        self.reach(executor, f64::from(frame) / FRAME_RATE)?;
        let mut particles = Vec::new();
        for content in &mut self.contents {
            particles.append(&mut content.particles(executor, &self.shaders, is_whitewater)?);
        }
        Ok(particles)
    }

    /// That of all its simulated liquids, if they have one.
    pub(crate) fn spacing(&self) -> Option<f64> {
        let mut spacings = self.contents.iter().filter_map(|content| content.spacing());
        spacings.next().filter(|first| spacings.all(|other| other == *first))
    }

    pub(crate) fn check_simulates(&self) -> Result<()> {
        let nothing =
            || Problem::new("there is nothing to simulate. Give a scene with `[[liquid]]`, such as `dam_break`");
        self.value["liquid"].get(0).map(drop).ok_or_else(|| self.source.locate(&nothing()))
    }

    fn reach(&mut self, executor: &mut Executor, time: f64) -> Result<()> {
        check_time(time)?;
        if self.clock.lockstep.only_decorates() && !self.clock.lockstep.is_empty() {
            return Ok(());
        }
        let graph = self.advance(executor, time)?;
        Ok(executor.submit_aside(graph)?)
    }
}
