//! Content with a clock of its own, for a player that has none.

use std::sync::Arc;

use glam::DVec3;
use meniscus_frame::Stage;
use meniscus_gpu::Shaders;
use meniscus_graph::{Executor, Graph};

use super::bridge::Bridge;
use crate::Result;
use crate::clock::{Lockstep, Moment, World};
use crate::content::Content;
use crate::interface::Interface;
use crate::loader::Loader;
use crate::surface::{self, Request, Surface};

pub(crate) struct SelfTimed {
    content: Box<dyn Content>,
    lockstep: Lockstep,
    bridge: Bridge,
    moment: Option<Moment>,
    shown: World,
}

impl SelfTimed {
    pub fn new(mut content: Box<dyn Content>, loader: &mut Loader) -> Result<Self> {
        let mut world = World::new(&loader.liquids);
        let simulation = content.join(loader, &mut world)?;
        let lockstep = Lockstep::new(simulation.into_iter().collect(), world.clone());
        Ok(Self { content, lockstep, bridge: Bridge::for_cells(loader, |_| true), moment: None, shown: world })
    }
}

impl Content for SelfTimed {
    fn outline(&self) -> Vec<DVec3> {
        self.content.outline()
    }

    fn catch_up(&mut self, graph: &mut Graph, time: f64) -> Result<bool> {
        let target = self.lockstep.phase_at(time)?;
        let moment = match self.moment.take().filter(|moment| moment.phase <= target) {
            Some(moment) => self.moment.insert(moment),
            None => self.moment.insert(self.lockstep.start(graph)?),
        };
        self.lockstep.advance(moment, graph, target, 1)?;
        self.shown = self.lockstep.shown(moment, time);
        self.bridge.fill_cells(&self.shown);
        Ok(self.content.catch_up(graph, time)? && moment.phase == target)
    }

    fn interact(&mut self, user: &mut dyn Interface) {
        self.lockstep.interact(user);
        self.content.interact(user);
    }

    fn stage(&mut self, graph: &mut Graph, stage: &mut Stage) -> Result<()> {
        self.content.show(&self.bridge.with_cells(self.shown.clone()), graph, stage)
    }

    fn surface(
        &mut self,
        executor: &mut Executor,
        shaders: &Arc<Shaders>,
        request: &Request,
    ) -> std::result::Result<Option<Surface>, surface::Error> {
        self.content.surface(executor, shaders, request)
    }
}
