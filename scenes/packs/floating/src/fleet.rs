//! All the bodies of a scene as content.

use std::sync::Arc;

use meniscus_compute::ripples::Ripples;
use meniscus_frame::Stage;
use meniscus_graph::Graph;
use meniscus_pack::clock::{Simulation, World};
use meniscus_pack::{At, Content, Loader, Problem, Result, Wash, each};

use crate::body::Body;
use crate::floating::Floating;
use crate::kelvin::Kelvin;
use crate::overlay::Overlay;
use crate::physics::Physics;
use crate::settings::Settings;

const MAX_BODIES: usize = 10_000;

pub struct Fleet {
    bodies: Arc<[Body]>,
    settings: Settings,
    overlay: Option<Overlay>,
}

impl Fleet {
    pub fn load(settings: Settings, loader: &mut Loader) -> Result<Self> {
        let mut bodies = Vec::new();
        each("body", &settings.body, |settings| {
            let first = bodies.len();
            for copy in loader.solids_named(&settings.mesh)?.chunk_by(|a, b| a.instance == b.instance) {
                if bodies.len() == MAX_BODIES {
                    return Err(Problem::new(format!("a scene can have {MAX_BODIES} bodies. Scatter fewer")).at("mesh"));
                }
                bodies.push(Body::clone(&*loader.of_solids(copy, settings, || Body::new(settings, copy))?));
            }
            for name in &settings.carries {
                bodies[first].instances.extend(loader.solids_named(name)?.iter().map(|solid| solid.instance));
            }
            Ok(())
        })?;
        Ok(Self { bodies: bodies.into(), overlay: settings.floating.overlay.then(Overlay::new), settings })
    }
}

impl Content for Fleet {
    fn join(&mut self, loader: &mut Loader, world: &mut World) -> Result<Option<Box<dyn Simulation>>> {
        let floating = &self.settings.floating;
        let has_wake = floating.wakes && !world.liquids().is_empty();
        let disperses = floating.dispersive.unwrap_or_else(|| world.liquids().iter().any(|it| it.is_spectral()));
        let wash = (has_wake && disperses).then(|| Wash::new(floating.wake_width, floating.wake_cells as usize));
        let ripples = (has_wake && !disperses).then(|| Ripples::new(floating.wake_width, floating.wake_cells));
        Ok(Some(Box::new(Floating {
            bodies: self.bodies.clone(),
            water_density: floating.water_density,
            physics: world.add(Physics::new(&self.bodies, loader)?),
            wake_width: floating.wake_width,
            wake: ripples.and_then(|ripples| loader.add_wake(world, ripples)),
            wash: wash.map(|wash| (Kelvin::new(&wash), world.add(wash))),
            orders: None,
        })))
    }

    fn show(&mut self, world: &World, _: &mut Graph, stage: &mut Stage) -> Result<()> {
        if let Some(overlay) = &self.overlay {
            overlay.show(&self.bodies, world, stage);
        }
        Ok(())
    }
}
