//! The content that packs load.

use std::sync::Arc;

use glam::{DVec3, Vec3};
use meniscus_frame::Stage;
use meniscus_gpu::Shaders;
use meniscus_graph::{Executor, Graph};

use crate::Result;
use crate::clock::{Simulation, World};
use crate::interface::Interface;
use crate::loader::Loader;
use crate::points::Points;
use crate::surface::{self, Request, Surface};

/// The running part of a scene that one pack has loaded.
pub trait Content {
    /// Points that an automatic camera should keep in view.
    fn outline(&self) -> Vec<DVec3> {
        Vec::new()
    }

    /// Adds its state to the world, and returns the simulation that changes it, if it has one. Every pack has loaded
    /// by now, so the loader has all the solids and liquids.
    fn join(&mut self, _loader: &mut Loader, _world: &mut World) -> Result<Option<Box<dyn Simulation>>> {
        Ok(None)
    }

    /// Reads the user's input and draws gizmos. Only the viewer calls it, once before each frame.
    fn interact(&mut self, _user: &mut dyn Interface) {}

    /// Puts itself on the stage as it is in `world`, and adds any passes that its draws depend on.
    fn show(&mut self, _world: &World, graph: &mut Graph, stage: &mut Stage) -> Result<()> {
        stage.unbatch();
        self.stage(graph, stage)
    }

    /// Stands in for [`Self::show`], with no world, and with every mesh of the scene in [`Stage::draws`].
    fn stage(&mut self, _graph: &mut Graph, _stage: &mut Stage) -> Result<()> {
        Ok(())
    }

    /// Moves a simulation of its own towards `time`, which may lie behind it, and says whether it got there. It is
    /// called with new graphs until it arrives. It gets no checkpoints, and is not told if a graph is dropped.
    #[deprecated = "return a `Simulation` from `join`"]
    fn catch_up(&mut self, _graph: &mut Graph, _time: f64) -> Result<bool> {
        Ok(true)
    }

    /// Its liquid as a closed mesh, if it has such a liquid. Its simulation has reached the request's time.
    fn surface(
        &mut self,
        _executor: &mut Executor,
        _shaders: &Arc<Shaders>,
        _request: &Request,
    ) -> std::result::Result<Option<Surface>, surface::Error> {
        Ok(None)
    }

    /// Takes new particles for a name in [`Loader::points`], and says whether it has. Content that would have to be loaded
    /// again says no.
    #[doc(hidden)]
    fn replace_points(&mut self, _name: &str, _points: &Points) -> Result<bool> {
        Ok(false)
    }

    /// Between the particles that it simulates, if it does, once they have been made.
    #[doc(hidden)]
    fn spacing(&self) -> Option<f64> {
        None
    }

    /// The place and the velocity of each particle that it simulates, after the last step: of its liquid, or else of
    /// its whitewater.
    #[doc(hidden)]
    fn particles(
        &mut self,
        _executor: &mut Executor,
        _shaders: &Arc<Shaders>,
        _is_whitewater: bool,
    ) -> meniscus_graph::Result<Vec<[Vec3; 2]>> {
        Ok(Vec::new())
    }
}
