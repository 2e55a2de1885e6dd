//! One `[[liquid]]` table as content.

use std::sync::Arc;

use glam::{DVec3, Vec3, Vec4};
use meniscus_compute::orbs::mesh::{self, Quantity};
use meniscus_frame::Stage;
use meniscus_frame::noise::random;
use meniscus_gpu::Shaders;
use meniscus_graph::{Executor, Graph};
use meniscus_pack::clock::{Simulation, World};
use meniscus_pack::surface::{self, Attribute, Request, Surface};
use meniscus_pack::{Content, Loader, Owner, Problem, Result, Sight};

use crate::design::Design;
use crate::model::Model;
use crate::settings::LiquidSettings;
use crate::solver::Pool;
use crate::stepping::{Modelled, Stepping};

pub struct Body {
    design: Arc<Design>,
    /// Of its table.
    number: usize,
    model: Modelled,
}

impl Body {
    pub fn load(settings: &LiquidSettings, number: usize, loader: &mut Loader) -> Result<Self> {
        let design = Arc::new(Design::load(settings, loader)?);
        settings.spacing.map_or(Ok(()), |spacing| design.check_size(spacing, None))?;
        loader.has_clear_body = true;
        let fills = design.figures.iter().map(|figure| figure.bounds.corners().to_vec());
        let mouths = design.emitters.iter().map(|emitter| vec![emitter.mouth + emitter.radius * DVec3::Y]);
        let parts = (0..)
            .map(|it| Owner::new("fill", it))
            .zip(fills)
            .chain((0..).map(|it| Owner::new("emitter", it)).zip(mouths));
        loader
            .sights
            .extend(parts.map(|(part, points)| Sight { part: Some(part), ..Sight::new("liquid", number, points) }));
        Ok(Self { design, number, model: Modelled::default() })
    }

    fn model(&self) -> &Model {
        self.model.get().expect("the clock has prepared it")
    }
}

impl Content for Body {
    fn outline(&self) -> Vec<DVec3> {
        self.design.bounds.corners().into()
    }

    fn join(&mut self, loader: &mut Loader, world: &mut World) -> Result<Option<Box<dyn Simulation>>> {
        Ok(Some(Box::new(Stepping::join(self.design.clone(), self.number, self.model.clone(), loader, world))))
    }

    fn show(&mut self, _: &World, graph: &mut Graph, stage: &mut Stage) -> Result<()> {
        let mut group = self.model().group(graph, stage.time);
        group.look.antialias = stage.quality.msaa;
        stage.traced.push(Box::new(group.build(graph, stage.time)));
        Ok(())
    }

    fn surface(
        &mut self,
        executor: &mut Executor,
        shaders: &Arc<Shaders>,
        request: &Request,
    ) -> std::result::Result<Option<Surface>, surface::Error> {
        if let Some(name) = request.attributes.iter().find(|name| !name.eq_ignore_ascii_case(Attribute::VELOCITY)) {
            let cause = "a simulated liquid has only its velocity and its colour. Leave it out";
            return Err(Problem::new(format!("`{name}` cannot be carried: {cause}")).into());
        }
        let model = self.model();
        let cut = mesh::extract(executor, shaders, request.cell, &mut |graph| {
            let group = model.group(graph, request.time);
            let velocities =
                Quantity::new(graph.persistent(&model.solver.pool.motions), 3, Pool::MOTION_BYTES as u32 / 4);
            let quantities = [velocities].into_iter().chain(group.details.clone().map(Quantity::colors)).collect();
            (group, quantities)
        })?;
        Ok(Some(Surface::cut(cut, model.space.origin, [(Attribute::VELOCITY, 3), (Attribute::COLOR, 3)])))
    }

    fn spacing(&self) -> Option<f64> {
        self.model.get().map(|model| model.space.spacing)
    }

    fn particles(
        &mut self,
        executor: &mut Executor,
        shaders: &Arc<Shaders>,
        is_whitewater: bool,
    ) -> meniscus_graph::Result<Vec<[Vec3; 2]>> {
        let (Model { solver, space, .. }, mut graph) = (self.model(), Graph::new(shaders, executor.capabilities()));
        let buffers = match &solver.whitewater {
            _ if !is_whitewater => [&solver.pool.spheres, &solver.pool.motions],
            Some(whitewater) => [&whitewater.specks, &whitewater.drifts],
            None => return Ok(Vec::new()),
        };
        let tickets = buffers.map(|buffer| graph.persistent(buffer)).map(|buffer| graph.download(buffer));
        let mut outcome = executor.run(graph)?;
        let [places, motions] = tickets.map(|ticket| outcome.take(ticket).to_vec::<Vec4>());
        let particles = (0..).zip(places.iter().zip(motions.iter().step_by(motions.len() / places.len())));
        // A file has no place for how much is left of a speck, so that is its chance of being there.
        let kept =
            particles.filter(|(index, (place, _))| place.w > if is_whitewater { random(0, *index) } else { 0.0 });
        let in_world = |place: &Vec4| (space.origin + place.truncate().as_dvec3()).as_vec3();
        Ok(kept.map(|(_, (place, motion))| [in_world(place), motion.truncate()]).collect())
    }
}
