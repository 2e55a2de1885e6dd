//! The particles that a liquid starts with.

use bytemuck::{Pod, Zeroable};
use glam::{IVec3, Vec3};
use meniscus_frame::Bounds;
use meniscus_frame::noise::{hash, random};
use meniscus_graph::Asset;
use meniscus_pack::{At, Problem, Result};

use crate::figure::{Closed, Columns, points, points_and_depths, without};
use crate::space::{Space, common, holds};
use crate::table::table;

/// In spacings. A perfect lattice would flow as streaks and sheets. The outermost particles stay on it, and so inside.
const JITTER: f32 = 0.25;
/// A fill that loses more to meshes was probably meant to be inside one.
const LEAST_KEPT: f64 = 0.25;

/// A `Seed` of `liquid/seed.comp`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Seed {
    position: Vec3,
    fill: u32,
}

/// A `Stock` of `liquid/seed.comp`: what all the particles of a fill share.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Stock {
    pub velocity: Vec3,
    pub color: u32,
}

pub struct Seeds {
    pub count: u32,
    pub seeds: Asset,
    pub stocks: Asset,
}

impl Seeds {
    /// Fills each figure, but for the earlier ones and the `obstacles`.
    pub fn new(figures: &[Closed], stocks: &[Stock], obstacles: &[Closed], space: &Space) -> Result<Self> {
        let (mut places, mut filled) = (Vec::new(), Vec::new());
        for (fill, figure) in (0_u32..).zip(figures) {
            let columns = free_columns(figure, obstacles, space).at(fill).at("fill")?;
            let columns = filled.iter().fold(columns, without);
            places.extend(points_and_depths(&columns).map(|(place, is_inner)| (place, fill as u16, is_inner)));
            filled.push(columns);
        }
        // Particles that start in one brick stay near each other, and so share the GPU's caches.
        places.sort_by_key(|(place, ..)| (*place >> 3_i32).to_array());
        let seed = |&(place, fill, is_inner): &(IVec3, u16, bool)| {
            let own = place.to_array().into_iter().fold(0, |bits, part| hash(bits ^ part as u32));
            let jitter = JITTER * f32::from(is_inner) * (Vec3::from([0, 1, 2].map(|axis| random(own, axis))) - 0.5);
            Seed { position: (place.as_vec3() + 0.5 + jitter) * space.spacing as f32, fill: fill.into() }
        };
        let (seeds, stocks) = (table("liquid.seeds", places.iter().map(seed)), table("liquid.stocks", stocks.to_vec()));
        Ok(Self { count: places.len() as u32, seeds, stocks })
    }
}

fn free_columns(figure: &Closed, obstacles: &[Closed], space: &Space) -> Result<Columns> {
    let within: Bounds = common(figure.bounds, space.walls.grown(-0.25 * space.spacing));
    if !holds(space.range(), within) {
        return Err(Problem::new("a liquid can span 16,000 spacings, and 8,000 upwards. Make `spacing` larger"));
    }
    let whole = figure.columns(space.origin, space.spacing, within);
    if points(&whole).next().is_none() {
        return Err(Problem::new("this is too thin to hold a particle. Make it larger, or `spacing` smaller"));
    }
    let displace = |columns: Columns, obstacle: &Closed| {
        let holes = obstacle.columns(space.origin, space.spacing, within);
        // A closed mesh round the whole of a fill is its vessel.
        let is_vessel = holds(obstacle.bounds.grown(space.spacing), within)
            && points(&without(whole.clone(), &holes)).next().is_none();
        if is_vessel { columns } else { without(columns, &holes) }
    };
    let free = obstacles.iter().filter(|obstacle| obstacle.bounds.overlaps(within)).fold(whole.clone(), displace);
    let kept = points(&free).count() as f64 / points(&whole).count() as f64;
    if kept < LEAST_KEPT {
        let remedy = "To fill a closed mesh, keep the whole fill inside it";
        tracing::warn!("closed meshes displace {:.0}% of a liquid's fill. {remedy}", 100.0 * (1.0 - kept));
    }
    Ok(free)
}
