//! The wall and the counter: what the glasses refract.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3};
use meniscus_frame::{Draw, Phase, Stage};
use meniscus_graph::{Bindings, Graph};
use meniscus_pack::clock::World;
use meniscus_pack::{Content, Result};

use crate::card::card;
use crate::settings::RoomSettings;

/// How far it lies behind the glasses, and how far it reaches each way, in metres.
const DISTANCE: f64 = 0.002;
const REACH: f64 = 4.0;

pub struct Room(Draw);

impl Room {
    pub fn new(settings: &RoomSettings) -> Self {
        let bindings = Bindings::new()
            .value("paper", Vec3::from(settings.paper.0))
            .value("stripes", Vec3::from(settings.stripes.0))
            .value("shelf", settings.shelf)
            .value("has_bottles", settings.bottles)
            .value("lamp_width", settings.lamp_width);
        let corners = [DVec2::splat(-REACH), DVec2::splat(REACH)];
        let mut draw = card("bar/room.frag", true, DISTANCE * DVec3::NEG_Z, corners, bindings);
        Arc::make_mut(&mut draw.material).phase = Phase::Opaque;
        Self(draw)
    }
}

impl Content for Room {
    fn show(&mut self, _: &World, _: &mut Graph, stage: &mut Stage) -> Result<()> {
        stage.draws.push(self.0.clone());
        Ok(())
    }
}
