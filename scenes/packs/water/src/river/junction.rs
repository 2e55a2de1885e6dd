//! Where a river meets a lake or another river.
//!
//! Both surfaces are calmed there, and the river is laid just over the other and fades out. So there is no step in
//! height, and no line in the pattern.

use std::sync::OnceLock;

use glam::{DVec2, Vec3Swizzles};

use super::course::Course;
use super::drape::REACHED;
use super::ribbon::{LANES, Ribbon};
use crate::body::Body;
use meniscus_numbers::water::waves::{Calm, ramp};

/// An end that is within this height of other water joins it, in metres.
pub const LEVEL_TOLERANCE: f64 = 0.3;
/// Keeps the two surfaces from fighting over depth, in metres.
const LIFT: f64 = 0.002;

/// A river while it is being joined up.
pub struct Reach {
    pub course: Course,
    /// It is made on first use, as joining most often makes it anew.
    ribbon: OnceLock<Ribbon>,
    /// The level of the lake that it ends in.
    pub mouth: Option<f64>,
    wind: Option<DVec2>,
    /// The rivers that it fades out over.
    receivers: Vec<usize>,
    calms: Vec<Calm>,
}

#[derive(Clone, Copy)]
enum Receiver {
    Lake(usize),
    River(usize),
}

impl Reach {
    pub fn new(course: Course, wind: Option<DVec2>) -> Self {
        Self { ribbon: OnceLock::new(), course, mouth: None, wind, receivers: Vec::new(), calms: Vec::new() }
    }

    pub fn ribbon(&self) -> &Ribbon {
        self.ribbon.get_or_init(|| Ribbon::new(&self.course, self.wind))
    }
}

/// Joins every end that lies in other water. Returns the level of the plane that all joined water is drawn with.
pub fn join(rivers: &mut [Reach], lakes: &mut [Body]) -> Option<f64> {
    let mut layer = None;
    for index in 0..rivers.len() {
        let level = |receiver, at| match receiver {
            Receiver::Lake(lake) => Body::level_at(&lakes[lake], at),
            Receiver::River(river) => {
                Reach::ribbon(&rivers[river]).over(at).filter(|it| it.opacity > 0.99).map(|it| it.position.y)
            }
        };
        let mut course = rivers[index].course.clone();
        let mut ends = Vec::new();
        for at_source in [true, false] {
            let end = course.stations[if at_source { 0 } else { course.stations.len() - 1 }];
            let beyond = end.center + end.tangent * if at_source { -course.spacing } else { course.spacing };
            let others = (0..rivers.len()).filter(|other| *other != index).map(Receiver::River);
            let receiver = (0..lakes.len()).map(Receiver::Lake).chain(others).find(|&receiver| {
                level(receiver, beyond.xz()).is_some_and(|height| (height - end.center.y).abs() < LEVEL_TOLERANCE)
            });
            if let Some(receiver) = receiver {
                course.extend(at_source, |at| level(receiver, at).is_some());
                ends.push((at_source, receiver));
            }
        }
        if ends.is_empty() {
            continue;
        }

        let lake = ends.iter().find(|(at_source, receiver)| !at_source && matches!(receiver, Receiver::Lake(_)));
        let mouth = lake.and_then(|(_, lake)| level(*lake, course.stations[course.stations.len() - 1].center.xz()));
        let mut ribbon = Ribbon::new(&course, rivers[index].wind);
        let fade = |&(at_source, receiver): &(bool, Receiver)| {
            (receiver, fade_out(&mut ribbon, &course, at_source, |at| level(receiver, at)))
        };
        for (receiver, calm) in ends.iter().map(fade).collect::<Vec<_>>() {
            rivers[index].calms.push(calm);
            match receiver {
                Receiver::Lake(lake) => {
                    lakes[lake].join(calm, &mut layer);
                    lakes[lake].has_estuary |= course.is_in_land;
                }
                Receiver::River(river) => {
                    rivers[river].calms.push(calm);
                    rivers[index].receivers.push(river);
                }
            }
        }
        (rivers[index].course, rivers[index].ribbon, rivers[index].mouth) = (course, ribbon.into(), mouth);
    }
    // One that has been calmed has been asked for its level, so it has its ribbon.
    for Reach { ribbon, calms, .. } in rivers {
        for vertex in ribbon.get_mut().into_iter().flat_map(|ribbon| &mut ribbon.vertices) {
            vertex.swell *= calms.iter().map(|calm| calm.share_kept(vertex.position.xz()).x).product::<f64>();
        }
    }
    layer
}

/// The rivers' numbers, each after those that it fades out over.
pub fn drawing_order(rivers: &[Reach]) -> Vec<usize> {
    downstream_first(&Vec::from_iter(rivers.iter().map(|river| river.receivers.clone())))
}

/// Numbers, each after its receivers.
pub fn downstream_first(receivers: &[Vec<usize>]) -> Vec<usize> {
    let mut ranks = vec![0; receivers.len()];
    for index in (0..receivers.len()).cycle().take(receivers.len().pow(2)) {
        ranks[index] = receivers[index].iter().map(|&receiver| ranks[receiver] + 1).max().unwrap_or(0);
    }
    let mut order: Vec<_> = (0..receivers.len()).collect();
    order.sort_by_key(|&index| ranks[index]);
    order
}

/// Lays one end of a ribbon on the water whose calm `level` is given, lane by lane, and says where to calm both.
fn fade_out(ribbon: &mut Ribbon, course: &Course, at_source: bool, level: impl Fn(DVec2) -> Option<f64>) -> Calm {
    let rows = ribbon.rows();
    let end = course.stations[if at_source { 0 } else { rows - 1 }];
    let (approach, mut radius) = ((end.width / course.spacing).max(2.0), 0.5 * end.width);
    let tolerance = 2.0 * if course.is_draped { REACHED } else { LEVEL_TOLERANCE };
    for lane in 0..LANES {
        let number = |from_end: usize| LANES * if at_source { from_end } else { rows - 1 - from_end } + lane;
        let under = |from_end: usize| {
            let position = ribbon.vertices[number(from_end)].position;
            level(position.xz()).map(|height| height + LIFT - position.y).filter(|step| step.abs() < tolerance)
        };
        let steps: Vec<_> = (0..rows / 2).map_while(under).collect();
        let Some(&entry_step) = steps.last() else { continue };

        let to_bank = 1.0 - (2.0 * lane as f64 / (LANES - 1) as f64 - 1.0).abs();
        for from_end in 0..rows.min(steps.len() + approach as usize) {
            let vertex = &mut ribbon.vertices[number(from_end)];
            let inside = steps.len() as f64 - 1.0 - from_end as f64;
            vertex.position.y += steps.get(from_end).copied().unwrap_or(entry_step * ramp(-approach, 0.0, inside));
            let progress = inside / (steps.len() as f64 - 1.0).clamp(1.0, 1.5 * approach);
            let feather = 1.0 - ramp(0.0, 0.25, progress) * ramp(0.6, 0.0, to_bank);
            vertex.opacity *= ramp(1.0, 0.0, progress) * feather;
            vertex.flow *= ramp(1.2, 0.0, progress);
            if inside >= 0.0 {
                radius = radius.max(vertex.position.xz().distance(end.center.xz()));
            }
        }
    }
    Calm { center: end.center.xz(), radius }
}
