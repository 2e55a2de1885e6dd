//! All of a liquid that does not depend on its spacing.

use std::f64::consts::PI;

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use meniscus_compute::orbs::detail;
use meniscus_frame::Bounds;
use meniscus_pack::{At, Color, Loader, Problem, Result, Solid, at_most, each};

use crate::bending::{Attractor, MAX_ATTRACTORS};
use crate::figure::Closed;
use crate::fill::Stock;
use crate::settings::LiquidSettings;
use crate::space::{LITRE, ball, common, volume};
use crate::taps::{Emitter, MAX_TAPS};

const MAX_FILLS: usize = 256;
const EVERYWHERE: Bounds = Bounds { min: DVec3::NEG_INFINITY, max: DVec3::INFINITY };
/// With nothing under it, liquid is expected to fall for this many seconds before it is out of sight.
const FALL: f64 = 0.5;

pub struct Design {
    pub settings: LiquidSettings,
    pub walls: Bounds,
    pub figures: Vec<Closed>,
    pub stocks: Vec<Stock>,
    pub emitters: Vec<Emitter>,
    pub attractors: Vec<Attractor>,
    pub solids: Vec<Solid>,
    /// The instances of those that it pushes back on.
    pub bodies: Vec<usize>,
    /// In cubic metres: about what the fills hold, and the most that emitters add to them.
    pub filled: f64,
    pub added: f64,
    /// Round the fills, the emitters and the attractors.
    pub sources: Bounds,
    /// Where the liquid is likely to go. Only the camera, the light and the number of substeps depend on it.
    pub bounds: Bounds,
}

impl Design {
    pub fn load(settings: &LiquidSettings, loader: &mut Loader) -> Result<Self> {
        at_most(MAX_FILLS, "fill", &settings.fill)?;
        at_most(MAX_TAPS, "emitter", &settings.emitter)?;
        at_most(MAX_TAPS, "drain", &settings.drain)?;
        at_most(MAX_ATTRACTORS, "attractor", &settings.attractor)?;
        let mut walls = settings.tank.as_ref().map_or(EVERYWHERE, |tank| tank.bounds());
        if volume(walls) == 0.0 {
            return Err(Problem::new("this holds nothing. Make each side longer than 0").at("size").at("tank"));
        }
        let color = |own: Option<Color>| detail(own.unwrap_or(settings.color).linear(), Vec3::ZERO)[0];
        let figures = each("fill", &settings.fill, |fill| {
            let figure = fill.figure.load(loader)?;
            let outside = || Problem::new("this lies outside the tank. Move it in").at("position");
            figure.bounds.overlaps(walls).then_some(figure).ok_or_else(outside)
        })?;
        let stocks = settings.fill.iter().map(|it| Stock { velocity: it.velocity.into(), color: color(it.color) });
        let emitters = each("emitter", &settings.emitter, |it| Emitter::new(it, walls, color(it.color)))?;

        let filled: f64 = figures.iter().map(|it| it.volume().min(volume(common(it.bounds, walls)))).sum();
        let filled = filled.min(volume(walls));
        let emitted: f64 = emitters.iter().map(Emitter::volume).sum();
        let capacity = settings.capacity.map_or(filled + emitted, |litres| LITRE * litres).min(volume(walls));
        let added = if emitted > 0.0 { (capacity - filled).max(0.0) } else { 0.0 };
        if filled + added <= 0.0 {
            return Err(Problem::new(
                "this has no liquid. Give it a `fill` with some volume, or an `emitter` that flows",
            ));
        }
        let attractors = each("attractor", &settings.attractor, |it| Attractor::load(it, filled + added, loader))?;

        each("ignore", &settings.ignore, |name| loader.solids_named(name))?;
        let is_felt = |solid: &&Solid| !solid.names.iter().any(|name| settings.ignore.contains(name));
        let solids = Vec::from_iter(loader.solids.iter().filter(is_felt).cloned());
        let mut bodies = Vec::from_iter(solids.iter().filter(|it| it.is_loose).map(|it| it.instance));
        bodies.dedup();
        bodies.retain(|instance| !loader.has_keys(*instance));
        loader.tanks.extend(settings.tank.as_ref().map(|tank| tank.bounds()));

        let sources = figures.iter().map(|it| it.bounds).chain(emitters.iter().map(|it| ball(it.mouth, it.radius)));
        let sources = common(
            sources.chain(attractors.iter().map(Attractor::bounds)).reduce(Bounds::union).unwrap_or(walls),
            walls,
        );
        if loader.has_floor && settings.tank.is_none() {
            let lowest = loader.solids.iter().map(|solid| solid.draw.bounds().min.y).reduce(f64::min);
            walls.min.y = lowest.unwrap_or(0.0).min(sources.min.y);
        }
        let bounds = if settings.tank.is_some() { walls } else { spread(settings, sources, &emitters, &solids, walls) };
        let (settings, stocks) = (settings.clone(), stocks.collect());
        Ok(Self {
            settings,
            walls,
            figures,
            stocks,
            emitters,
            attractors,
            solids,
            bodies,
            filled,
            added,
            sources,
            bounds,
        })
    }

    pub fn has_own_colors(&self) -> bool {
        let LiquidSettings { fill, emitter, .. } = &self.settings;
        fill.iter().map(|it| it.color).chain(emitter.iter().map(|it| it.color)).any(|color| color.is_some())
    }

    pub fn gravity(&self) -> DVec3 {
        self.settings.gravity.into()
    }

    /// About the angular frequency of its slowest wave.
    pub fn sloshing_rate(&self) -> f64 {
        let (volume, floor) = (self.filled + self.added, self.walls.size().xz());
        let floor = if floor.is_finite() { floor } else { self.sources.size().xz().max(DVec2::splat(volume.cbrt())) };
        let wavenumber = PI / floor.max_element();
        (self.gravity().length() * wavenumber * (wavenumber * volume / floor.element_product()).tanh()).sqrt()
    }

    /// The greatest speed that liquid starts with.
    pub fn first_speed(&self) -> f64 {
        self.stocks.iter().map(|stock| f64::from(stock.velocity.length())).fold(0.0, f64::max)
    }
}

/// Where liquid with no tank is likely to go: down to the lowest solid under it, and some way out from there.
fn spread(settings: &LiquidSettings, sources: Bounds, emitters: &[Emitter], solids: &[Solid], walls: Bounds) -> Bounds {
    let gravity = DVec3::from(settings.gravity);
    let shaft = Bounds { min: sources.min.with_y(f64::NEG_INFINITY), ..sources };
    let under = solids.iter().map(|solid| solid.draw.bounds()).filter(|bounds| bounds.overlaps(shaft));
    let ground =
        under.map(|bounds| bounds.min.y).chain(walls.min.y.is_finite().then_some(walls.min.y)).reduce(f64::min);
    let ground = ground.unwrap_or(sources.min.y + 0.5 * gravity.y * FALL * FALL).min(sources.min.y);

    let flight = |emitter: &Emitter| {
        let at = |time: f64| emitter.mouth + time * (emitter.speed * emitter.direction + 0.5 * time * gravity);
        Bounds::around((0..=100).map(|part| at(2.0 * FALL * f64::from(part) / 100.0)).take_while(|it| it.y >= ground))
    };
    let mut bounds = emitters.iter().filter_map(flight).fold(sources, Bounds::union);
    bounds.min.y = ground;
    let sideways = (0.4 * bounds.size().y * DVec3::ONE).with_y(0.0);
    Bounds { min: bounds.min - sideways, max: bounds.max + sideways }
}
