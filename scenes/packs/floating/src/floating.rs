//! The simulation of all the bodies.

use std::sync::Arc;

use glam::{DAffine3, DVec3, Vec2, Vec3, Vec3Swizzles};
use meniscus_compute::ripples::Ripples;
use meniscus_graph::Graph;
use meniscus_pack::clock::{Key, Pace, Simulation, Step, TICK, World};
use meniscus_pack::{Interface, Result, Wash};

use crate::body::{Body, STEP, Sea};
use crate::helm;
use crate::kelvin::{Kelvin, Presses};
use crate::physics::Physics;
use crate::pressed::push_on;
use crate::wake::Balls;

/// How far behind a cruising body the square of wakes has its middle, over its width.
const ASTERN: f64 = 0.25;

pub struct Floating {
    pub bodies: Arc<[Body]>,
    pub water_density: f32,
    pub physics: Key<Physics>,
    pub wake_width: f64,
    pub wake: Option<Key<Ripples>>,
    pub wash: Option<(Kelvin, Key<Wash>)>,
    /// What the user's keys ask of steered bodies, if any is down.
    pub orders: Option<Vec2>,
}

impl Floating {
    /// Where the wakes are wanted: at a steered body, astern of a cruising one, or else in the middle of them all.
    fn focus(&self, physics: &Physics) -> DVec3 {
        let places = || physics.placements(1.0).map(|placement| placement.translation);
        let led = self.bodies.iter().zip(places()).filter(|(it, _)| it.settings.helm.is_some() || it.settings.cruises);
        match led.min_by_key(|(body, _)| body.settings.helm.is_none()) {
            Some((body, place)) if body.settings.helm.is_some() => place,
            Some((body, place)) => {
                place - ASTERN * self.wake_width * Vec3::from(body.settings.velocity).normalize_or_zero().as_dvec3()
            }
            None => places().sum::<DVec3>() / self.bodies.len() as f64,
        }
    }

    /// Moves the bodies' solids to a `share` of the way through the last step.
    fn place(&self, world: &mut World, share: f32) {
        for (body, placement) in self.bodies.iter().zip(Vec::from_iter(world.get(self.physics).placements(share))) {
            let moved = placement * DAffine3::from_translation(-body.start);
            body.instances.iter().for_each(|&instance| world.place(instance, moved));
        }
    }
}

impl Simulation for Floating {
    fn name(&self) -> &str {
        "bodies"
    }

    fn pace(&self) -> Pace {
        let mut pace = Pace::new((STEP / TICK).round() as u32);
        pace.leads = true;
        pace
    }

    fn start(&self, graph: &mut Graph, world: &World) -> Result<()> {
        self.wake.iter().for_each(|&wake| world.get(wake).reset(graph));
        Ok(())
    }

    fn step(&self, Step { graph, world, time, .. }: Step) -> Result<()> {
        let liquids = world.liquids().to_vec();
        let pushes = Vec::from_iter(self.bodies.iter().map(|body| push_on(body, world)));
        let focus = self.focus(world.get(self.physics)).with_y(0.0);
        let mut wash = self.wash.as_ref().map(|(_, key)| std::mem::take(world.get_mut(*key)));
        wash.iter_mut().for_each(|wash| Kelvin::follow(wash, focus.xz()));
        let mut presses = wash.as_ref().map(Presses::none);
        let physics = world.get_mut(self.physics);
        physics.is_steered_by_hand |= self.orders.is_some();
        let orders = self.orders.or(physics.is_steered_by_hand.then_some(Vec2::ZERO));
        let sea =
            Sea { liquids: &liquids, wash: wash.as_ref(), density: self.water_density, origin: physics.origin, time };
        let (mut balls, mut soundings) = (Balls::default(), Vec::new());
        physics.step(|number, rigid, felt| {
            let body = &self.bodies[number];
            let afloat = body.float(rigid, sea, &mut soundings);
            body.press(rigid, pushes[number], felt);
            let Some(normal) = afloat else { return };
            if let Some(helm) = &body.settings.helm {
                helm.ride(rigid, body.axes, normal, orders.unwrap_or_else(|| helm.scripted(time)));
            }
            if body.settings.cruises && (body.settings.helm.is_none() || orders.is_none()) {
                body.cruise(rigid, sea);
            }
            let place = sea.origin + rigid.position().translation.as_dvec3();
            if self.wake.is_some() {
                balls.add(body, place - focus, &soundings);
            }
            if let Some((presses, wash)) = presses.as_mut().zip(sea.wash) {
                presses.add(wash, body, place, &soundings);
            }
        });
        if let (Some((kelvin, key)), Some(mut wash), Some(presses)) = (&self.wash, wash, presses) {
            kelvin.step(&mut wash, presses);
            *world.get_mut(*key) = wash;
        }
        self.place(world, 1.0);
        if let Some(wake) = self.wake {
            let stirrers = balls.upload(graph, focus);
            world.get_mut(wake).step(graph, focus.xz(), &stirrers);
        }
        Ok(())
    }

    fn show(&self, world: &mut World, time: f64) {
        self.place(world, self.pace().share_at(time) as f32);
    }

    fn interact(&mut self, user: &mut dyn Interface) {
        if self.bodies.iter().any(|body| body.settings.helm.is_some()) {
            self.orders = helm::read_keys(user);
        }
    }

    fn is_steered(&self) -> bool {
        self.orders.is_some()
    }
}
