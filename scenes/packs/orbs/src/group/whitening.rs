//! The foam that is born of the velocities in a group's own files.

use std::ops::Range;
use std::sync::Arc;

use meniscus_frame::Bounds;
use meniscus_gpu::{Capabilities, Shape};
use meniscus_graph::{Graph, Input, Persistent};
use meniscus_liquid::{Aeration, Glimpse};
use meniscus_pack::clock::{Pace, Simulation, State, Step, TICK, World};
use meniscus_pack::{Problem, Result};

use crate::playback::{Files, Stored};
use meniscus_numbers::orbs::settings::FoamSettings;

/// A sequence's fullest file may not have been surveyed.
const SPARE_ROOM: f64 = 1.25;
/// In ticks. Each file is a new upload.
const MOST_AT_ONCE: u32 = 8;
/// The share of a device's memory that it may take. The skin needs as much.
const MEMORY_SHARE: f64 = 0.4;

#[derive(Clone)]
pub struct Whitening {
    aeration: Arc<Aeration>,
    liquid: Stored,
    particles: u32,
    /// Of the whole sequence.
    bulk: Bounds,
}

impl Whitening {
    /// `None` if the files have no velocities.
    pub fn new(liquid: &Stored, spacing: f32, settings: &FoamSettings) -> Option<Self> {
        let (survey, room) = match liquid {
            Stored::Still(snapshot) => snapshot.velocities().map(|_| (snapshot.survey, 1.0))?,
            Stored::Files(Files { sequence, .. }) => {
                sequence.has_velocities.then_some((sequence.survey, SPARE_ROOM))?
            }
        };
        let particles = (room * f64::from(survey.count)) as u32;
        let aeration = Arc::new(Aeration::new(particles, spacing.into(), settings.births, settings.lifetime));
        (particles > 0).then_some(Self { aeration, liquid: liquid.clone(), particles, bulk: survey.bulk })
    }

    pub fn join(&self, world: &mut World) -> Box<dyn Simulation> {
        world.add(self.clone());
        Box::new(self.clone())
    }

    pub fn specks(&self, graph: &mut Graph) -> (Input, u32) {
        self.aeration.specks(graph)
    }

    fn glimpse(&self, time: f64) -> Result<Option<Glimpse>> {
        let snapshot = self.liquid.at(time)?;
        Ok(snapshot.velocities().zip(snapshot.bounds).map(|(velocities, bounds)| Glimpse {
            spheres: (&snapshot.spheres).into(),
            velocities: velocities.into(),
            count: snapshot.survey.count,
            bounds: if let Stored::Still(_) = self.liquid { bounds } else { bounds.union(self.bulk) },
        }))
    }
}

impl Simulation for Whitening {
    fn name(&self) -> &str {
        "foam"
    }

    fn pace(&self) -> Pace {
        let mut pace = Pace::new(1);
        (pace.leads, pace.most_at_once) = (true, MOST_AT_ONCE);
        pace
    }

    fn prepare(&self, device: Capabilities) -> Result<()> {
        let [all, largest] = Aeration::BYTES.map(|each| each * u64::from(self.particles));
        if all as f64 <= MEMORY_SHARE * device.memory as f64 && largest <= device.largest_buffer {
            return Ok(());
        }
        let millions = f64::from(self.particles) / 1e6;
        Err(Problem::new(format!(
            "this device has no room for the foam of {millions:.1} million particles. Set `foam.births = 0`"
        )))
    }

    fn start(&self, graph: &mut Graph, _: &World) -> Result<()> {
        self.aeration.start(graph, self.glimpse(0.0)?.as_ref())
    }

    fn window(&self, time: f64) -> Option<Range<f64>> {
        let end = self.liquid.shown_since(time);
        Some((end - self.aeration.memory() - TICK).max(0.0)..end)
    }

    fn step(&self, Step { graph, number, time, .. }: Step) -> Result<()> {
        let seconds = self.liquid.shown_since(time + TICK) - self.liquid.shown_since(time);
        if seconds == 0.0 {
            return Ok(());
        }
        self.aeration.step(graph, self.glimpse(time + TICK)?.as_ref(), number + 1, seconds)
    }
}

impl State for Whitening {
    fn on_gpu(&self) -> Vec<Persistent<Shape>> {
        self.aeration.lasting().into()
    }

    fn save(&self) -> Option<Vec<u8>> {
        Some(Vec::new())
    }

    fn restore(&mut self, _: &[u8]) -> Option<()> {
        Some(())
    }
}
