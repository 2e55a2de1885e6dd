//! Emitters and drains.

use std::f64::consts::PI;

use glam::DVec3;
use meniscus_frame::Bounds;
use meniscus_graph::{Bindings, Graph};
use meniscus_pack::{At, Problem, Result};

use crate::settings::EmitterSettings;
use crate::solver::Births;
use crate::space::{LITRE, STEP, Space, ball, holds};
use crate::table::uploaded;

/// Of emitters, and of drains. Each particle asks them all.
pub const MAX_TAPS: usize = 16;
/// In m/s.
const MAX_SPEED: f64 = 200.0;
/// An emitter that never stops is given room for this many seconds.
const USUAL_RUN: f64 = 10.0;
/// How far past its newest particles a pipe reaches, in cells.
const PIPE: f64 = 2.0;
/// How far a drain reaches from its middle, in cells. One that emptied no cell would leave the pressure as it is.
const LEAST_DRAIN: DVec3 = DVec3::ONE;

#[derive(Clone)]
pub struct Emitter {
    pub mouth: DVec3,
    pub direction: DVec3,
    pub speed: f64,
    pub radius: f64,
    /// In cubic metres a second.
    flow: f64,
    start: f64,
    stop: Option<f64>,
    color: u32,
}

pub struct Taps {
    pub emitters: Vec<Emitter>,
    pub drains: Vec<Bounds>,
    pub space: Space,
}

impl Emitter {
    pub fn new(settings: &EmitterSettings, walls: Bounds, color: u32) -> Result<Self> {
        let &EmitterSettings { radius, start, stop, .. } = settings;
        let (mouth, flow) = (DVec3::from(settings.position), LITRE * settings.flow);
        let no_way = || Problem::new("this points nowhere. Write [0, -1, 0] for down").at("direction");
        let direction = DVec3::from(settings.direction).try_normalize().ok_or_else(no_way)?;
        let speed = flow / (PI * radius * radius);
        if speed > MAX_SPEED {
            let cause = format!("its liquid would leave at {speed:.0} m/s, and the limit is {MAX_SPEED}");
            return Err(Problem::new(format!("{cause}. Lower `flow`, or raise `radius`")).at("flow"));
        }
        if !holds(walls.grown(1e-6 * radius), ball(mouth, 0.0)) {
            return Err(Problem::new("this lies outside the tank. Move it in").at("position"));
        }
        if stop.is_some_and(|stop| stop < start) {
            return Err(Problem::new("this comes before `start`. Make it later").at("stop"));
        }
        Ok(Self { mouth, direction, speed, radius, flow, start, stop, color })
    }

    /// What it is given room for, in cubic metres.
    pub fn volume(&self) -> f64 {
        self.flow * self.stop.map_or(USUAL_RUN, |stop| stop - self.start)
    }

    fn runs_in(&self, time: f64) -> bool {
        self.flow > 0.0 && time + STEP > self.start && self.stop.is_none_or(|stop| time < stop)
    }

    /// It gives whole layers, each a disc about one spacing thick.
    fn births(&self, time: f64, space: &Space) -> Option<Births> {
        let layer_size = (PI * (self.radius / space.spacing).powi(2)).round().max(1.0);
        let interval = layer_size * space.spacing.powi(3) / self.flow;
        let born_by = |time: f64| ((time.min(self.stop.unwrap_or(f64::MAX)) - self.start) / interval).max(0.0).round();
        let (first, end) = (born_by(time), born_by(time + STEP));
        let age = time + STEP - self.start - (first + 0.5) * interval;
        let (across, upright) = self.direction.any_orthonormal_pair();
        let uniforms = Bindings::new()
            .value("mouth", space.in_cells(self.mouth))
            .value("velocity", self.speed * self.direction)
            .value("across", self.radius / space.cell() * across)
            .value("upright", self.radius / space.cell() * upright)
            .value("layer_size", layer_size as u32)
            .value("first_travel", self.speed * age / space.cell())
            .value("layer_gap", self.speed * interval / space.cell())
            .value("color", self.color);
        (end > first).then_some(Births { count: ((end - first) * layer_size) as u32, uniforms })
    }
}

impl Taps {
    fn running(&self, time: f64) -> impl Iterator<Item = &Emitter> {
        self.emitters.iter().filter(move |emitter| emitter.runs_in(time))
    }

    /// Those of the step that begins at `time`.
    pub fn births(&self, time: f64) -> Vec<Births> {
        self.running(time).filter_map(|emitter| emitter.births(time, &self.space)).collect()
    }

    pub fn fastest(&self, time: f64) -> f64 {
        self.running(time).map(|emitter| emitter.speed).fold(0.0, f64::max)
    }

    /// All that `liquid/taps.glsl` reads.
    pub fn bindings(&self, graph: &mut Graph, time: f64) -> Bindings {
        let (space, cell) = (&self.space, self.space.cell());
        let emitter = |it: &Emitter| {
            [
                space.in_cells(it.mouth).extend(it.radius / cell),
                (it.speed / cell * it.direction).extend(it.speed * STEP / cell + PIPE),
            ]
        };
        let drain = |it: &Bounds| {
            [space.in_cells(it.center()), (0.5 * it.size() / cell).max(LEAST_DRAIN)].map(|it| it.extend(0.0))
        };
        let fittings = self.running(time).map(emitter).chain(self.drains.iter().map(drain));
        Bindings::new()
            .read("fittings", uploaded(graph, "liquid.fittings", fittings.map(|parts| parts.map(|it| it.as_vec4()))))
            .value("emitter_count", self.running(time).count() as u32)
            .value("drain_count", self.drains.len() as u32)
    }
}
