//! Meshes that move through keys.

use std::sync::Arc;

use glam::{DAffine3, DVec3};

use super::MeshSettings;
use crate::Result;
use crate::clock::{Pace, Simulation, Step, World};
use crate::groups::turn;
use crate::track::Track;

#[derive(Clone)]
pub struct Route {
    position: Track,
    rotation: Track,
    /// From where the mesh was placed to its own space.
    unplace: DAffine3,
    /// Its group's axes.
    frame: DAffine3,
}

/// Each instance that has a route.
#[derive(Default)]
pub struct Keyed(pub Vec<(usize, Arc<Route>)>);

impl Route {
    pub fn of(mesh: &MeshSettings) -> Result<Option<Self>> {
        let track = |mut value: [f64; 3], given: fn(&super::settings::Key) -> Option<[f64; 3]>| {
            let key = |key| {
                value = given(key).unwrap_or(value);
                DVec3::from(value).extend(0.0)
            };
            Track::new(mesh.keys.iter().map(|key| key.time).zip(mesh.keys.iter().map(key)).collect())
        };
        let (position, rotation) =
            (track(mesh.position, |key| key.position)?, track(mesh.rotation, |key| key.rotation)?);
        let unplace = DAffine3::from_rotation_translation(turn(mesh.rotation.into()), mesh.position.into()).inverse();
        Ok((!mesh.keys.is_empty()).then_some(Self { position, rotation, unplace, frame: DAffine3::IDENTITY }))
    }

    pub fn within(&self, frame: DAffine3) -> Self {
        Self { frame, unplace: self.unplace * frame.inverse(), ..self.clone() }
    }

    fn placement(&self, time: f64) -> DAffine3 {
        let [position, rotation] = [&self.position, &self.rotation].map(|track| track.at(time).truncate());
        self.frame * DAffine3::from_rotation_translation(turn(rotation), position) * self.unplace
    }
}

impl Simulation for Keyed {
    fn name(&self) -> &str {
        "meshes with keys"
    }

    /// It leads, so that the steps of others find where the meshes are going.
    fn pace(&self) -> Pace {
        Pace { ticks: 2, leads: true, most_at_once: 3600 }
    }

    fn step(&self, step: Step) -> Result<()> {
        self.show(step.world, step.time + self.pace().seconds());
        Ok(())
    }

    fn show(&self, world: &mut World, time: f64) {
        self.0.iter().for_each(|(instance, route)| world.place(*instance, route.placement(time)));
    }
}
