//! The bed and banks that a river cuts into a land.

use glam::{DVec2, FloatExt, Vec4};
use meniscus_frame::noise::perlin;
use meniscus_numbers::water::waves::ramp;

/// Marks tell no greater distance, in metres.
const FAR: f64 = 8.0;
/// The slope behind a bank that is built up.
const LEVEE_SLOPE: f64 = 0.45;

/// A river's cross-section at one place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Section {
    /// The middle of the water, as (x, z).
    pub at: DVec2,
    /// The height of its surface.
    pub level: f64,
    /// And of the bed in the middle.
    pub bed: f64,
    /// The shore lies a little within this, so that the edge of the water's mesh is buried.
    pub half_width: f64,
    /// How far a bank stands over the water.
    pub freeboard: f64,
    /// Of the valley's sides.
    pub slope: f64,
    /// How far from the water the land may change.
    pub reach: f64,
    /// 1 where low ground is built up to hold the water, and 0 in open water.
    pub embanks: f64,
    /// Magnifies the roughness of the banks. It is the same all along a river.
    pub grain: f64,
}

/// A straight piece of a river.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stretch {
    /// Those of one river come together.
    pub river: usize,
    pub ends: [Section; 2],
}

/// Some of a list of stretches, in order.
#[derive(Clone, Copy)]
pub struct Near<'a> {
    pub stretches: &'a [Stretch],
    pub numbers: &'a [u32],
}

/// A point of the land, once rivers have shaped it.
pub struct Carved {
    pub height: f64,
    /// The `Marks` of `frame/land.glsl`.
    pub marks: Vec4,
    /// That of the nearest river in reach.
    pub half_width: Option<f64>,
}

/// What one river asks of a point.
struct Demand {
    nearest: Section,
    inland: f64,
    least: f64,
    most: f64,
    /// It falls to 0 at the end of the river's reach.
    force: f64,
}

impl<'a> Near<'a> {
    pub fn iter(self) -> impl Iterator<Item = &'a Stretch> {
        self.numbers.iter().map(|number| &self.stretches[*number as usize])
    }

    fn rivers(self) -> impl Iterator<Item = Self> {
        let river = move |number: &u32| self.stretches[*number as usize].river;
        self.numbers.chunk_by(move |a, b| river(a) == river(b)).map(move |numbers| Self { numbers, ..self })
    }
}

impl Stretch {
    /// How far along it the nearest point is, and the metres from the water's edge.
    pub fn bearing(&self, point: DVec2) -> (f64, f64) {
        let ([from, to], (share, offset)) = (&self.ends, self.offset(point));
        (share, offset.length() - from.half_width.lerp(to.half_width, share))
    }

    /// How far along it the nearest point is, and the way from there.
    fn offset(&self, point: DVec2) -> (f64, DVec2) {
        let [from, to] = &self.ends;
        let (run, offset) = (to.at - from.at, point - from.at);
        let share = (offset.dot(run) / run.length_squared().max(1e-18)).clamp(0.0, 1.0);
        (share, offset - share * run)
    }

    /// Whether it may change any point within `radius` of one.
    pub fn reaches(&self, point: DVec2, radius: f64) -> bool {
        let [from, to] = &self.ends;
        let within = radius + from.reach.max(to.reach) + from.half_width.max(to.half_width);
        // Most that pass are as near to its start, which is quicker to try.
        point.distance_squared(from.at) < within * within || self.offset(point).1.length_squared() < within * within
    }

    fn section(&self, share: f64) -> Section {
        let [from, to] = &self.ends;
        macro_rules! mixed {
            ($($member:ident),+) => { Section { $($member: from.$member.lerp(to.$member, share)),+ } };
        }
        mixed!(at, level, bed, half_width, freeboard, slope, reach, embanks, grain)
    }
}

/// Shapes the `ground` at a point. Stretches out of reach change nothing, to the bit, so tiles agree on their seams.
pub fn carve(ground: f64, point: DVec2, near: Near) -> Carved {
    let (mut raised, mut demands) = (ground, Vec::new());
    for demand in near.rivers().filter_map(|river| Demand::of(river, point)) {
        raised = raised.max(ground.lerp(demand.least, demand.force * demand.nearest.embanks));
        demands.push(demand);
    }
    // Cutting comes last, so that no river's bank dams another.
    let cut = |demand: &Demand| {
        let rounding = (0.5 * demand.inland).clamp(0.0, demand.nearest.half_width);
        raised.lerp(smooth_min(raised, demand.most, rounding), demand.force)
    };
    let height = demands.iter().map(cut).fold(raised, f64::min);
    let Some(Demand { nearest, inland, .. }) = demands.iter().min_by(|a, b| a.inland.total_cmp(&b.inland)) else {
        return Carved { height, marks: Vec4::new(0.0, FAR as f32, FAR as f32, 0.0), half_width: None };
    };
    let carving = ramp(0.01, 0.15, (height - ground).abs() / nearest.half_width);
    let nearness = ramp(3.0 * nearest.half_width, 0.0, *inland);
    let marks = [carving, (height - nearest.level).min(FAR), inland.min(FAR), nearness].map(|mark| mark as f32);
    Carved { height, marks: marks.into(), half_width: Some(nearest.half_width) }
}

impl Demand {
    fn of(river: Near, point: DVec2) -> Option<Self> {
        let (mut nearest, mut levels, mut closeness) = (None::<(&Stretch, f64, f64)>, DVec2::ZERO, 0.0_f64);
        for stretch in river.iter() {
            let ([from, to], (share, inland)) = (&stretch.ends, stretch.bearing(point));
            let within = 1.0 - inland.max(0.0) / from.reach.lerp(to.reach, share);
            if within > 0.0 {
                let weight =
                    from.at.distance(to.at) * (within / (inland.max(0.0) + 0.2 * from.half_width).powi(2)).powi(2);
                levels += weight * DVec2::new(from.level.lerp(to.level, share), 1.0);
                closeness = closeness.max(within);
                nearest = nearest.filter(|known| known.2 <= inland).or(Some((stretch, share, inland)));
            }
        }
        let (stretch, share, inland) = nearest.filter(|_| levels.y > 0.0)?;
        let nearest @ Section { half_width, freeboard, .. } = stretch.section(share);
        // Away from the water the level is a mean, or there would be a cliff halfway between two bends.
        let level = nearest.level.lerp(levels.x / levels.y, ramp(0.1 * half_width, 1.5 * half_width, inland));
        let noise =
            |metres: f64, seed| f64::from(perlin((point / (metres * stretch.ends[0].grain)).as_vec2(), 256, seed));
        let (fine, broad) = (noise(2.3, 1), noise(11.0, 2));

        let shore = inland + half_width * (0.24 + 0.05 * fine + 0.09 * broad);
        let [least, most] = if shore < 0.0 {
            let depth = (1.0 - (1.0 + shore / (0.7 * half_width)).max(0.0).powi(2)) * (1.0 + 0.25 * fine);
            [level + 2.0 * shore, level.lerp(nearest.bed, depth)]
        } else {
            let bank = freeboard * (1.0 - (-shore / (0.3 * half_width)).exp());
            let behind = (shore - 0.6 * half_width).max(0.0);
            let side = nearest.slope * (1.0 + 0.45 * broad + 0.3 * fine * half_width / (half_width + behind));
            [
                level + 0.6 * bank - LEVEE_SLOPE * behind,
                level + bank + side * shore * shore / (shore + 0.5 * half_width),
            ]
        };
        Some(Self { nearest, inland: shore, least, most, force: ramp(0.0, 0.5, closeness) })
    }
}

/// The lesser, or up to a quarter of `width` below it where the two are closer than that.
pub fn smooth_min(a: f64, b: f64, width: f64) -> f64 {
    a.min(b) - (width - (a - b).abs()).max(0.0).powi(2) / (4.0 * width).max(f64::MIN_POSITIVE)
}
