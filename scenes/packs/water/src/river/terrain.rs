//! The height of generated land, from the stretches of river near a point.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, FloatExt, Vec3Swizzles};
use meniscus_frame::noise::fbm;
use meniscus_pack::smooth_min;

use super::course::Station;
use crate::settings::river::BankSettings;
use meniscus_numbers::water::waves::ramp;

/// The land slopes into a lake over this many half widths of the river.
const BEACH: f64 = 3.0;
/// The directions in which a lake's edge is looked for, and how often the way there is halved.
const SPOKES: u32 = 16;
const HALVINGS: u32 = 7;
/// The rock behind a fall is set back by this share of its half width, and rises this steeply from there.
const UNDERCUT: f64 = 0.45;
const CLIFF_SLOPE: f64 = 6.0;

/// A straight piece of a river.
pub struct Stretch<'a> {
    pub ends: [&'a Station; 2],
    /// The source and the mouth of its river.
    pub caps: [&'a Station; 2],
    pub banks: &'a BankSettings,
}

/// How a point of the ground lies to a stretch.
#[derive(Clone, Copy)]
struct Bearing<'a> {
    /// Metres from the water's edge; negative in the water.
    inland: f64,
    level: f64,
    half_width: f64,
    banks: &'a BankSettings,
}

pub struct Terrain<'a> {
    pub look: &'a BankSettings,
    pub origin: DVec3,
    /// The distance between the points that are asked for.
    pub cell: f64,
    /// The level of any lake over a point.
    pub lake_at: &'a dyn Fn(DVec2) -> Option<f64>,
}

pub struct Ground {
    pub height: f64,
    /// Metres from the shore of the nearest river; negative in it.
    pub inland: f64,
    /// From 0 to 1: how far it has sunk under a lake.
    pub flooded: f64,
}

/// About one bump to the unit, from -1 to 1.
pub fn noise(point: DVec2, seed: u32) -> f64 {
    fbm((point / 256.0).as_vec2(), 256, 3, seed).into()
}

impl<'a> Stretch<'a> {
    /// The highest that the land may be without burying it, if it falls steeply.
    fn ceiling(&self, ground: DVec2) -> Option<f64> {
        let [from, to] = self.ends;
        let (fall, offset, half_width) = (from.center - to.center, ground - to.center.xz(), to.width / 2.0);
        let aside = (offset.dot(to.side.xz()).abs() - 0.85 * half_width).max(0.0);
        let away = (offset.perp_dot(to.side.xz()).abs() - UNDERCUT * half_width).max(0.0);
        (fall.y > 1.5 * fall.xz().length())
            .then(|| to.center.y - 0.5 * self.banks.depth + CLIFF_SLOPE * aside.hypot(away))
    }

    fn bearing(&self, ground: DVec2) -> Bearing<'a> {
        let [from, to] = self.ends;
        let (run, offset) = ((to.center - from.center).xz(), ground - from.center.xz());
        let share = if run == DVec2::ZERO { 1.0 } else { (offset.dot(run) / run.length_squared()).clamp(0.0, 1.0) };
        let half_width = (from.width + (to.width - from.width) * share) / 2.0;
        // The water ends square, so the bed must too.
        let past = |cap: &Station, way: f64| {
            let is_near = cap.center.distance(from.center) < cap.width + run.length();
            if is_near { way * (ground - cap.center.xz()).perp_dot(cap.side.xz()) } else { f64::MIN }
        };
        let inland =
            (offset.distance(share * run) - half_width).max(past(self.caps[0], -1.0)).max(past(self.caps[1], 1.0));
        Bearing { inland, level: from.center.lerp(to.center, share).y, half_width, banks: self.banks }
    }
}

impl Terrain<'_> {
    /// `near` has each river's stretches together.
    pub fn at(&self, local: DVec2, near: &[&Stretch]) -> Ground {
        let (at, look) = (self.origin.xz() + local, self.look);
        let mut levels = DVec2::ZERO;
        let mut weighed = |bearing: &Bearing| {
            let weight =
                ramp(look.width, 0.0, bearing.inland) / (bearing.inland.max(0.0) + 0.3 * bearing.half_width).powi(3);
            levels += weight * DVec2::new(bearing.level, 1.0);
        };
        let by_distance = |a: &Bearing, b: &Bearing| a.inland.total_cmp(&b.inland);
        let rivers = near.chunk_by(|a, b| std::ptr::eq(a.banks, b.banks));
        let mut rivers = Vec::from_iter(
            rivers.filter_map(|river| river.iter().map(|it| it.bearing(at)).inspect(&mut weighed).min_by(by_distance)),
        );
        rivers.sort_by(by_distance);
        let nearest @ Bearing { half_width, banks, .. } = rivers[0];
        let mean_level = if levels.y > 0.0 { levels.x / levels.y } else { nearest.level };

        let (level, relief, inland) = self.valley(local, nearest, mean_level);
        let mut height = level + relief;
        // Where two valleys meet, the lower holds. The ridge between them is rounded, but the shore must not move.
        if let Some(&other) = rivers.get(1) {
            let (its_level, its_relief, _) = self.valley(local, other, mean_level);
            let rounded = smooth_min(height, its_level + its_relief, 1.5 * relief.min(its_relief).abs());
            height =
                height.lerp(rounded, ramp(2.0 * half_width.min(other.half_width), 0.0, other.inland - nearest.inland));
        }

        let beach = BEACH * half_width;
        let offshore = self.offshore(at, beach, |lake| (lake - level).abs() < banks.depth) / beach;
        let flooded = ramp(0.0, 1.0, offshore.powf(1.0 + 0.8 * noise(local / beach, look.seed ^ 3)));
        let sunk = 1.0 - ramp(look.width, 0.75 * look.width, nearest.inland) * (1.0 - flooded);
        let height = height.lerp(level - banks.depth, sunk);
        Ground { height: near.iter().filter_map(|stretch| stretch.ceiling(at)).fold(height, f64::min), inland, flooded }
    }

    /// As one river alone would have them: the water's level, the land's height over that, and the way to the shore.
    fn valley(
        &self,
        local: DVec2,
        Bearing { inland, level, half_width, banks }: Bearing,
        mean_level: f64,
    ) -> (f64, f64, f64) {
        let look = self.look;
        // Away from the water the level is a mean, or there would be a cliff halfway between two stretches.
        let level = level.lerp(mean_level, ramp(0.1 * half_width, half_width, inland));
        // The shore wanders only inwards, so the edge of the water's mesh stays buried.
        let shore = inland + half_width * (0.1 + 0.16 * noise(local / (1.3 * half_width), look.seed)).max(0.03);
        let hills = noise(local / (0.6 * look.width), look.seed ^ 1) * ramp(0.0, 0.4 * look.width, shore);
        let bumps = 0.14 * noise(local / (0.8 * half_width), look.seed ^ 2);
        let bed = banks.depth * (1.0 - (1.0 - shore.abs() / half_width).max(0.0).powi(2)) * (1.0 + bumps);
        let bank =
            banks.height * (1.0 - (-shore.abs() / (1.6 * banks.height)).exp()) * (1.0 + bumps + 1.6 * hills).max(0.15);
        // One slope turns into the other over a few cells, since a crease between two vertices shows as facets.
        let turn = (2.0 * self.cell).min(half_width);
        (level, shore.signum() * bed.lerp(bank, ramp(-turn, turn, shore)), shore)
    }

    /// How far a point lies within a lake whose level `counts`, up to `reach`.
    fn offshore(&self, at: DVec2, reach: f64, counts: impl Fn(f64) -> bool) -> f64 {
        let is_wet = |point| (self.lake_at)(point).is_some_and(&counts);
        let nearer = |reach: f64, spoke| {
            let way = DVec2::from_angle(TAU * f64::from(spoke) / f64::from(SPOKES));
            let halve = |[wet, dry]: [f64; 2], _| {
                let middle = wet.midpoint(dry);
                if is_wet(at + middle * way) { [middle, dry] } else { [wet, middle] }
            };
            if is_wet(at + reach * way) { reach } else { (0..HALVINGS).fold([0.0, reach], halve)[1] }
        };
        if is_wet(at) { (0..SPOKES).fold(reach, nearer) } else { 0.0 }
    }
}
