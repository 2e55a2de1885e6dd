//! A liquid at one spacing: its particles, its solver and its skin.

use meniscus_compute::orbs::{Group, Kernel, Look, Skin, Survey};
use meniscus_frame::Bounds;
use meniscus_gpu::Capabilities;
use meniscus_graph::Graph;
use meniscus_pack::{At, Color, Problem, Result, Solid};

use crate::design::Design;
use crate::figure::Closed;
use crate::fill::Seeds;
use crate::settings::{MAX_PARTICLES, MAX_SUBSTEPS, WhitewaterSettings};
use crate::solids::Solids;
use crate::solver::{Matter, Pool, Room, Solver, Whitewater};
use crate::space::{STEP, Space, pace};
use crate::taps::Taps;
use crate::thinning::Thinning;

/// Where the tension of a cell's curvature is a smaller share than this of gravity, it is left out.
const LEAST_TENSION: f64 = 0.02;
/// A particle gives no new speck while more than this is left of its last.
const FADED: f32 = 0.3;
/// A splash's skin has about 120 particles in a brick, and spray has far fewer.
const PARTICLES_IN_SKIN_BRICK: u32 = 40;
const SPARE_SKIN_BRICKS: u32 = 4096;
const SKIN_BRICK_BYTES: u64 = 20_000;
/// The share of a device's memory that one liquid may take. Pictures and checkpoints need the rest.
const MEMORY_SHARE: f64 = 0.7;

pub struct Model {
    pub space: Space,
    pub solver: Solver,
    pub seeds: Seeds,
    pub solids: Solids,
    pub taps: Taps,
    survey: Survey,
    skin: Skin,
    /// `None` if the skin has room for the whole tank.
    thinning: Option<Thinning>,
    look: Look,
    has_own_colors: bool,
}

impl Design {
    pub fn spacing(&self, device: Capabilities) -> f64 {
        let budget = &self.settings.particles;
        let particles = f64::from(if device.software { budget.cpu } else { budget.gpu });
        self.settings.spacing.unwrap_or(((self.filled + self.added) / particles).cbrt())
    }

    fn particles_at(&self, spacing: f64) -> f64 {
        (self.filled + self.added) / spacing.powi(3)
    }

    /// Refuses a spacing that is too fine for any device, or for this one, before any particle is made.
    pub fn check_size(&self, spacing: f64, device: Option<Capabilities>) -> Result<()> {
        let fits = |spacing: f64| {
            let particles = self.particles_at(spacing);
            let fits_device = |device: Capabilities| {
                self.bytes_at(spacing) as f64 <= MEMORY_SHARE * device.memory as f64
                    && particles * Pool::MOTION_BYTES as f64 <= 0.95 * device.largest_buffer as f64
            };
            particles <= 1.001 * MAX_PARTICLES && device.is_none_or(fits_device)
        };
        if fits(spacing) {
            return Ok(());
        }
        let decade = 10_f64.powf(spacing.log10().floor() - 1.0);
        let round_spacings =
            (0..12).flat_map(|power| (10..100).map(move |digits| f64::from(digits) * 10_f64.powi(power)));
        let fitting = round_spacings.map(|it| it * decade).find(|it| *it > spacing && fits(*it));
        let remedy =
            fitting.map_or("Choose another device".into(), |it| format!("Set `spacing = {}` or more", it as f32));
        let (millions, gibibytes) =
            (self.particles_at(spacing) / 1e6, self.bytes_at(spacing) as f64 / f64::from(1 << 30));
        let limit = match device {
            Some(_) => format!("and {gibibytes:.1} GiB, which is more than this device can hold"),
            None => format!("and the limit is {} million", MAX_PARTICLES / 1e6),
        };
        let message = format!("this needs {millions:.1} million particles {limit}. {remedy}");
        Err(Problem::new(message).at(if self.settings.spacing.is_some() { "spacing" } else { "particles" }))
    }

    fn bytes_at(&self, spacing: f64) -> u64 {
        let particles = self.particles_at(spacing).min(1e9) as u32;
        let grid = Room::new(particles, self.walls.size() / (2.0 * spacing)).bytes();
        (Pool::BYTES + Whitewater::BYTES + Thinning::BYTES) * u64::from(particles)
            + grid
            + SKIN_BRICK_BYTES * u64::from(self.skin_bricks(particles, spacing))
    }

    fn skin_bricks(&self, particles: u32, spacing: f64) -> u32 {
        let wanted = (particles / PARTICLES_IN_SKIN_BRICK + SPARE_SKIN_BRICKS).min(particles.saturating_mul(8));
        wanted.min(self.bricks_in_tank(spacing)).min(Skin::MAX_BRICKS)
    }

    fn bricks_in_tank(&self, spacing: f64) -> u32 {
        (self.walls.size() / (8.0 * spacing) + 3.0).ceil().element_product() as u32
    }

    fn matter(&self, cell: f64) -> Matter {
        let settings = &self.settings;
        let tension = settings.surface_tension / settings.density / cell.powi(3);
        let stable = Matter::stable_tension(STEP / f64::from(settings.substeps));
        if tension > stable {
            let needed = f64::from(settings.substeps) * (tension / stable).sqrt();
            let or_more =
                if needed <= MAX_SUBSTEPS { format!(", or `substeps = {}`", needed.ceil()) } else { String::new() };
            tracing::warn!("surface tension is weakened to stay stable. In full it needs a larger `spacing`{or_more}");
        }
        let matters = tension * cell > LEAST_TENSION * self.gravity().length();
        Matter {
            viscosity: settings.viscosity / settings.density / (cell * cell),
            tension: if matters { tension.min(stable) } else { 0.0 },
            friction: settings.friction,
            calming: 2.0 * settings.calming * self.sloshing_rate(),
        }
    }

    fn whitewater(&self, particles: u32, cell: f64) -> Option<Whitewater> {
        let WhitewaterSettings { amount, lifetime, .. } = self.settings.whitewater;
        (amount > 0.0).then(|| Whitewater::new(particles, amount, lifetime, self.gravity() / cell, FADED))
    }

    /// The closed meshes that fills must leave room for, each as it is at time zero.
    fn obstacles(&self, placed: impl Fn(&Solid) -> Solid) -> Vec<Closed> {
        let solids = Vec::from_iter(self.solids.iter().map(placed));
        let is_near = |parts: &&[Solid]| {
            parts.iter().any(|part| self.figures.iter().any(|figure| figure.bounds.overlaps(part.draw.bounds())))
        };
        // A model's parts may be closed one by one, or only together.
        let closed = |parts: &[Solid]| Closed::new(parts.iter().flat_map(Solid::triangles).collect());
        let obstacles =
            |parts| closed(parts).map_or_else(|| parts.chunks(1).filter_map(closed).collect(), |whole| vec![whole]);
        solids.chunk_by(|a, b| a.instance == b.instance).filter(is_near).flat_map(obstacles).collect()
    }

    fn look(&self) -> Look {
        let (settings, mut look) = (&self.settings, Look::default());
        look.color = if self.has_own_colors() { Color::WHITE } else { settings.color }.linear();
        look.tint_depth = settings.tint_depth.unwrap_or(0.5 * (self.filled + self.added).cbrt() as f32);
        (look.refractive_index, look.shadow, look.bounces) = (settings.ior, settings.shadow, 3);
        look
    }
}

impl Model {
    /// `placed` moves a solid to where it is at time zero.
    pub fn new(design: &Design, spacing: f64, placed: impl Fn(&Solid) -> Solid) -> Result<Self> {
        let settings = &design.settings;
        let space = Space::new(spacing, design.sources.center(), design.walls);
        if design.walls.size().min_element() < space.cell() {
            return Err(
                Problem::new("this is thinner than two spacings. Make it larger, or `spacing` smaller").at("tank")
            );
        }
        let seeds = Seeds::new(&design.figures, &design.stocks, &design.obstacles(placed), &space)?;
        let particles = (seeds.count + (design.added / spacing.powi(3)).ceil() as u32).max(1);
        let radius = Skin::RADIUS_PER_SPACING * spacing as f32;
        let solver = Solver {
            pool: Pool::new(particles, radius),
            whitewater: design.whitewater(particles, space.cell()),
            room: Room::new(particles, design.walls.size() / space.cell()),
            matter: design.matter(space.cell()),
            cell: space.cell(),
            most_substeps: settings.substeps,
            adopts: false,
        };
        let drains = settings.drain.iter().map(|drain| drain.bounds()).collect();
        let bricks = design.skin_bricks(particles, spacing);
        let mut skin = Skin::new(spacing as f32).with_room(bricks);
        skin.smoothness = settings.smoothness;
        let bounds = Bounds { min: design.bounds.min - space.origin, max: design.bounds.max - space.origin };
        Ok(Self {
            space,
            solver,
            seeds,
            solids: Solids::new(&design.solids, &design.bodies, space)?,
            taps: Taps { emitters: design.emitters.clone(), drains, space },
            survey: Survey::expecting(particles, 0.0, radius, bounds.grown(spacing), 1),
            skin,
            thinning: (bricks < design.bricks_in_tank(spacing)).then_some(Thinning {
                particles,
                spacing: skin.spacing,
                bricks,
            }),
            look: design.look(),
            has_own_colors: design.has_own_colors(),
        })
    }

    /// The particles at `time`, which lies within the last step.
    pub fn group(&self, graph: &mut Graph, time: f64) -> Group {
        let share = pace().share_at(time);
        let spheres =
            self.solver.pool.between(graph, &self.solver.bindings(), if share > 1.0 - 1e-5 { 1.0 } else { share });
        let spheres = self.thinning.as_ref().map_or(spheres, |it| it.thin(graph, &self.solver.bindings(), spheres));
        let mut group = Group::new(spheres, self.survey);
        (group.origin, group.kernel, group.skin, group.look) = (self.space.origin, Kernel::Skin, self.skin, self.look);
        group.details = self.has_own_colors.then(|| graph.persistent(&self.solver.pool.details).into());
        group.foam =
            self.solver.whitewater.as_ref().map(|it| (graph.persistent(&it.specks).into(), self.solver.pool.size));
        group
    }
}
