//! The present moment as bytes, for another run of the same program on the same device.

use meniscus_gpu::Shape;
use meniscus_graph::{Asset, Executor, Result};
use meniscus_pack::clock::{Moment, decode, encode};

use super::Clock;

/// A larger world is not saved.
const MAX_BYTES: u64 = 1 << 30;

/// The phase, each state's part on the CPU, and the contents of each lasting resource.
type Saved = (u32, Vec<Vec<u8>>, Vec<Vec<u8>>);

impl Clock {
    /// `None` if there is nothing to save, or some state cannot be.
    pub fn save(&self, executor: &mut Executor) -> Result<Option<Vec<u8>>> {
        let now = executor.committed(&self.now).filter(|now| !now.is_steered && now.world.bytes() <= MAX_BYTES);
        let Some((states, now)) = now.and_then(|now| Some((now.world.save()?, now))) else { return Ok(None) };
        let mut graph = self.graph(executor);
        let handles = Vec::from_iter(now.world.on_gpu().iter().map(|resource| graph.persistent(resource)));
        let tickets = Vec::from_iter(handles.into_iter().map(|handle| graph.download(handle)));
        let mut outcome = executor.run(graph)?;
        let saved: Saved = (now.phase, states, tickets.into_iter().map(|ticket| outcome.take(ticket).bytes).collect());
        Ok(encode(&saved))
    }

    /// Goes to a saved moment. Bytes that do not fit this scene are ignored.
    pub fn restore(&self, executor: &mut Executor, bytes: &[u8]) -> Result<()> {
        let is_ready = self.lockstep.prepare(executor.capabilities()).is_ok();
        let Some((phase, states, contents)) = decode::<Saved>(bytes).filter(|_| is_ready) else { return Ok(()) };
        let Some(world) = self.lockstep.first().clone().restored(&states) else { return Ok(()) };
        let resources = world.on_gpu();
        if !resources.iter().map(|it| it.shape().bytes()).eq(contents.iter().map(|it| it.len() as u64)) {
            return Ok(());
        }
        let mut graph = self.graph(executor);
        for (resource, contents) in std::iter::zip(&resources, &contents) {
            let saved = match resource.shape() {
                Shape::Image(desc) => Asset::texture("saved", desc, contents),
                Shape::Buffer(_) => Asset::buffer("saved", contents),
            };
            let mut live = graph.persistent(resource);
            graph.copy("clock.restore", &saved, &mut live);
        }
        graph.commit(&self.now, Moment { phase, world, is_steered: false, right_from: phase });
        executor.submit_aside(graph)
    }
}
