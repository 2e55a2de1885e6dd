//! A point that follows a path or the pointer, and the rope behind it.

use std::collections::VecDeque;

use glam::{DVec3, DVec4};
use meniscus_compute::orbs::motion::{Rope, STEP, TRAIL_POINTS};
use meniscus_frame::Bounds;
use meniscus_pack::{At, Interface, Problem, Result, Track};

use meniscus_numbers::orbs::settings::AttractorSettings;

const DEFAULT_STRENGTH: f64 = 12.0;
/// How fast the head goes to the pointer and back to its path, per second.
const FOLLOWING_RATE: f64 = 7.0;

/// How far the user has drawn an attractor from its path at each recent step, the latest first.
pub type Detours = VecDeque<DVec3>;

#[derive(Clone)]
pub struct Attractor {
    /// Its position, about the group's origin, with its strength.
    path: Track,
    /// In x.
    thickness: Track,
    period: Option<f64>,
    length: f64,
    obeys_mouse: bool,
    /// Where the user holds it.
    held_at: Option<DVec3>,
    pub bounds: Bounds,
    pub least_thickness: f64,
}

impl Attractor {
    pub fn new(settings: &AttractorSettings, origin: DVec3, typical_radius: f64) -> Result<Self> {
        let filled =
            settings.path.iter().scan((DEFAULT_STRENGTH, 2.0 * typical_radius), |(strength, thickness), key| {
                (*strength, *thickness) = (key.strength.unwrap_or(*strength), key.thickness.unwrap_or(*thickness));
                Some((key.time, (DVec3::from(key.position) - origin).extend(*strength), *thickness))
            });
        let keys: Vec<_> = filled.collect();
        let ball = |&(_, key, thickness): &(f64, DVec4, f64)| {
            Bounds { min: key.truncate(), max: key.truncate() }.grown(thickness)
        };
        let no_path =
            || Problem::new("an attractor needs a path. Give it at least `[{ position = [0, 1, 0] }]`").at("path");
        let bounds = keys.iter().map(ball).reduce(Bounds::union).ok_or_else(no_path)?;
        let track = |keys: Vec<_>| {
            Track::new(keys).map(|track| if settings.repeat { track.looped() } else { track }).at("path")
        };
        Ok(Self {
            path: track(keys.iter().map(|key| (key.0, key.1)).collect())?,
            thickness: track(keys.iter().map(|key| (key.0, key.2 * DVec4::X)).collect())?,
            period: keys.last().map(|key| key.0).filter(|period| settings.repeat && *period > 0.0),
            length: settings.length,
            obeys_mouse: settings.mouse,
            held_at: None,
            bounds,
            least_thickness: keys.iter().map(|key| key.2).fold(f64::MAX, f64::min),
        })
    }

    fn on_path(&self, time: f64) -> f64 {
        self.period.map_or(time, |period| time.rem_euclid(period))
    }

    pub fn is_held(&self) -> bool {
        self.held_at.is_some()
    }

    /// The rope for the step at `time`. Steps must come in order.
    pub fn step(&self, detours: &mut Detours, time: f64) -> Rope {
        let wanted = self.held_at.map_or(DVec3::ZERO, |held| held - self.path.at(self.on_path(time)).truncate());
        detours.push_front(detours.front().copied().unwrap_or_default().lerp(wanted, FOLLOWING_RATE * STEP));
        detours.truncate((self.length / STEP) as usize + 2);

        let trail = std::array::from_fn(|index| {
            let ago = self.length * index as f64 / (TRAIL_POINTS - 1) as f64;
            let detour = detours.get((ago / STEP).round() as usize).copied().unwrap_or_default();
            let point = self.path.at(self.on_path(time - ago)) + detour.extend(0.0);
            point.with_w(point.w.max(0.0)).as_vec4()
        });
        Rope::new(trail, self.length as f32, self.thickness.at(self.on_path(time)).x.max(0.0) as f32)
    }

    /// While B is held, the head goes to the point of the pointer's ray that is nearest the path's middle.
    pub fn interact(&mut self, user: &mut dyn Interface, origin: DVec3) {
        if self.obeys_mouse {
            user.hint("Hold B to bend the water with the pointer");
            let nearest = |(from, direction): (DVec3, DVec3)| {
                from - origin + direction * (origin + self.bounds.center() - from).dot(direction).max(0.0)
            };
            self.held_at = user.pointer_ray().filter(|_| user.is_held("B")).map(nearest);
        }
        let point = |index: u32| origin + self.path.at(self.on_path(user.time() + f64::from(index) / 20.0)).truncate();
        let ahead: Vec<_> = (0..40).map(point).collect();
        ahead.windows(2).for_each(|ends| user.line(ends[0], ends[1], meniscus_pack::Color::WHITE));
    }
}
