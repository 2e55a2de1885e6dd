//! The spray of a river's falls: drops that leave the sheet, the splash where it lands, and the mist that drifts from that.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3, Vec4};
use meniscus_frame::{Lens, Spray, Stage};
use meniscus_gpu::Shader;
use meniscus_graph::{Asset, Bindings, Graph, Threads};
use meniscus_numbers::water::waves::{GRAVITY, ramp};

use super::course::{Course, Station};

/// In metres. A lower fall sheds nothing, and a higher one's water falls no faster.
const HEIGHTS: [f64; 2] = [0.35, 25.0];
/// Between these sines of its slope, water leaves its bed.
const SHEERNESS: [f64; 2] = [0.35, 0.7];
/// Landed water loses its speed over this many metres.
const CALMING: f64 = 0.8;
/// The specks that one source throws, as in `water/falls.comp`.
const SPECKS: u32 = 32;
const MOST_SOURCES: f64 = 4096.0;
/// The flights after which a speck's lots repeat.
const FLIGHTS: f64 = 128.0;
/// Puffs that are less than this share of the picture's height are made fewer and denser.
const LEAST_PUFF: f64 = 1.0 / 250.0;

/// For drops, splashes and mist.
const KINDS: [Kind; 3] = [
    Kind { name: "DROPS", puff: 0.04, cover: 2.5, flight: 1.0 },
    Kind { name: "SPLASH", puff: 0.06, cover: 22.0, flight: 2.0 },
    Kind { name: "MIST", puff: 0.22, cover: 40.0, flight: 8.0 },
];

#[derive(Clone, Copy)]
struct Kind {
    name: &'static str,
    /// In widths of the river.
    puff: f64,
    /// How many times its puffs would cover the water that sheds them.
    cover: f64,
    /// In seconds.
    flight: f64,
}

/// A `Source` of `water/falls.comp`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Source {
    middle: Vec4,
    across: Vec4,
    heading: Vec4,
}

/// The water between two stations.
struct Descent<'a> {
    ends: [&'a Station; 2],
    /// That of its fall so far.
    speed: f64,
    /// The square metres of sheet in it, and of the sheet that lands on it.
    falling: f64,
    landing: f64,
}

pub struct Falls {
    origin: DVec3,
    sheddings: Vec<Shedding>,
}

struct Shedding {
    kind: Kind,
    sources: Asset,
    count: u32,
    /// In metres.
    puff: f64,
    /// Of each speck.
    amount: f64,
}

impl Falls {
    /// `gain` multiplies the spray.
    pub fn new(course: &Course, origin: DVec3, gain: f64) -> Self {
        let descents = if gain > 0.0 { descents(&course.stations) } else { Vec::new() };
        Self {
            origin,
            sheddings: KINDS.into_iter().filter_map(|kind| Shedding::new(kind, &descents, origin, gain)).collect(),
        }
    }

    /// `wind` is in metres a second.
    pub fn show(&self, graph: &mut Graph, stage: &mut Stage, wind: DVec2) {
        let heights = match stage.camera.lens {
            Lens::Perspective(fov) => DVec2::new(0.0, 2.0 * (fov / 2.0).tan()),
            Lens::Orthographic(height) => DVec2::new(height, 0.0),
            _ => DVec2::ZERO,
        };
        for Shedding { kind, sources, count, puff, amount } in &self.sheddings {
            let mut specks = graph.buffer("river.specks", 32 * u64::from(*count));
            let own = Bindings::new()
                .value("eye", stage.camera.position - self.origin)
                .value("smallness", LEAST_PUFF * heights / *puff)
                .value("wind", wind)
                .value("flight", kind.flight)
                .value("flights", (stage.time / kind.flight).rem_euclid(FLIGHTS))
                .value("amount", *amount)
                .value("count", *count)
                .read("sources", sources)
                .write("specks", &mut specks);
            let shader = Shader::new("water/falls.comp").flag(kind.name, true);
            graph.compute("river.spray", &shader, &[&own], Threads::Items(*count));
            let mut spray = Spray::new(specks, *count, *puff as f32);
            (spray.origin, spray.is_mist) = (self.origin, true);
            stage.sprays.push(spray);
        }
    }
}

impl Shedding {
    /// Its sources are spread evenly over the area that sheds it.
    fn new(kind: Kind, descents: &[Descent], origin: DVec3, gain: f64) -> Option<Self> {
        let area = |descent: &Descent| if kind.name == "DROPS" { descent.falling } else { descent.landing };
        let whole = Some(descents.iter().map(area).sum::<f64>()).filter(|whole| *whole > 0.0)?;
        let puff =
            kind.puff * descents.iter().map(|descent| area(descent) * descent.ends[0].width).sum::<f64>() / whole;
        let wanted = kind.cover * whole / (puff * puff * f64::from(SPECKS));
        let share = whole / wanted.ceil().min(MOST_SOURCES);

        let (mut sources, mut owed) = (Vec::new(), 0.5 * share);
        for descent in descents {
            owed += area(descent);
            while owed >= share {
                owed -= share;
                sources.push(descent.source(1.0 - owed / area(descent), origin));
            }
        }
        let (count, amount) = (SPECKS * sources.len() as u32, gain * wanted / sources.len() as f64);
        Some(Self { kind, sources: Asset::buffer("river.sources", &sources), count, puff, amount })
    }
}

impl Descent<'_> {
    fn source(&self, share: f64, origin: DVec3) -> Source {
        let [from, to] = self.ends;
        Source {
            middle: (from.center.lerp(to.center, share) - origin).extend(self.speed).as_vec4(),
            across: from.side.extend(from.width).as_vec4(),
            heading: from.tangent.extend(0.0).as_vec4(),
        }
    }
}

fn descents(stations: &[Station]) -> Vec<Descent<'_>> {
    let mut height = 0.0_f64;
    let measure = |pair: &[Station]| {
        let (length, fall) = (pair[0].center.distance(pair[1].center), pair[0].center.y - pair[1].center.y);
        let sheerness = ramp(SHEERNESS[0], SHEERNESS[1], fall / length.max(1e-9));
        let (before, lost) = (height, height * (1.0 - (-(1.0 - sheerness) * length / CALMING).exp()));
        height = (before - lost + sheerness * fall).min(HEIGHTS[1]);
        let wild = pair[0].width * ramp(HEIGHTS[0], 3.0 * HEIGHTS[0], before);
        ((2.0 * GRAVITY * before).sqrt(), wild * sheerness * length, wild * lost)
    };
    let measures = stations.windows(2).map(measure);
    let descents = stations.windows(2).zip(measures);
    descents
        .map(|(pair, (speed, falling, landing))| Descent { ends: [&pair[0], &pair[1]], speed, falling, landing })
        .collect()
}

#[test]
fn the_whole_sheet_of_a_fall_lands_at_its_foot_as_fast_as_it_has_fallen_and_level_water_sheds_nothing() {
    use crate::settings::river::RiverSettings;
    let course = |height: f64| {
        let points = vec![[-20.0, height, 0.0], [0.0, height, 0.0], [0.01, 0.0, 0.0], [20.0, 0.0, 0.0]];
        Course::new(&RiverSettings { points, width: 3.0, ..RiverSettings::default() }).unwrap()
    };
    assert!(Falls::new(&course(0.2), DVec3::ZERO, 1.0).sheddings.is_empty());
    let course = course(8.0);
    let descents = descents(&course.stations);
    let landed: f64 =
        descents.iter().filter(|it| it.ends[1].center.y < 0.3 && it.ends[0].center.x < 4.0).map(|it| it.landing).sum();
    let fastest = descents.iter().map(|descent| descent.speed).fold(0.0, f64::max);
    assert!(
        (landed / 24.0 - 1.0).abs() < 0.1 && (fastest / (2.0 * GRAVITY * 8.0).sqrt() - 1.0).abs() < 0.05,
        "{landed} {fastest}"
    );
}
