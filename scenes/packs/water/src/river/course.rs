//! A river as a row of stations, spaced by arc length, each with its frame, width and speed.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use meniscus_pack::Result;
use rayon::prelude::*;

use super::curve::{Bezier, chain};
use crate::settings::river::RiverSettings;
use meniscus_numbers::water::waves::GRAVITY;

const STATIONS_PER_WIDTH: f64 = 7.0;
/// A longer river has its stations farther apart.
const MAX_STATIONS: f64 = 12_000.0;
/// The most that it turns from one station to the next, in radians.
const MOST_TURN: f64 = 0.16;
/// The curve is measured in steps of this share of the stations' spacing.
const MEASURING_STEP: f64 = 1.0 / 16.0;
/// The fall, in metres, whose speed water keeps on a sheer slope.
const KEPT_FALL: f64 = 0.6;
/// A course is shaped at this many stations for each that it keeps.
const SHAPING: f64 = 4.0;

#[derive(Clone, Copy, Debug)]
pub struct Station {
    pub center: DVec3,
    pub tangent: DVec3,
    /// Level, and to the right, so that the frame never twists.
    pub side: DVec3,
    pub width: f64,
    pub thickness: f64,
    /// In metres a second.
    pub speed: f64,
    pub tint: Vec3,
    pub whitewater: f64,
}

#[derive(Clone, Debug)]
pub struct Course {
    pub curve: Vec<Bezier>,
    pub stations: Vec<Station>,
    /// The greatest distance between neighbours.
    pub spacing: f64,
    pub mean_width: f64,
    pub mean_speed: f64,
    /// Whether it cuts a channel in a land.
    pub is_in_land: bool,
    /// Whether its heights come from the land, and so meet other water exactly.
    pub is_draped: bool,
}

impl Course {
    pub fn new(river: &RiverSettings) -> Result<Self> {
        let (curve, stations, spacing) = Self::stations(river, 1.0, 1.0)?;
        Ok(Self::of(curve, stations, spacing))
    }

    /// One whose stations `shape` may raise, widen or cut short. They are spaced anew after that, `sparseness`
    /// times as far apart as usual.
    pub fn shaped(
        river: &RiverSettings,
        sparseness: f64,
        shape: impl FnOnce(&mut Vec<Station>) -> Result<()>,
    ) -> Result<Self> {
        let (curve, mut close, spacing) = Self::stations(river, sparseness, SHAPING)?;
        shape(&mut close)?;
        set_frames(&mut close);
        let mut stations = vec![close[0]];
        for pair in close[1..].windows(2) {
            let (kept, next) = (stations[stations.len() - 1], pair[1]);
            if kept.center.distance(next.center) > 1.05 * spacing || kept.tangent.distance(next.tangent) > MOST_TURN {
                stations.push(pair[0]);
            }
        }
        stations.push(close[close.len() - 1]);
        Ok(Self::of(curve, stations, spacing))
    }

    /// With the spacing that it will have. They are so many times closer.
    fn stations(river: &RiverSettings, sparseness: f64, closer: f64) -> Result<(Vec<Bezier>, Vec<Station>, f64)> {
        river.check()?;
        let curve = chain(river)?;
        let narrowest = (0..river.knots().len()).map(|point| river.width_at(point)).fold(f64::MAX, f64::min);
        let length: f64 = curve.iter().map(Bezier::longest).sum();
        let spacing =
            sparseness * (narrowest / STATIONS_PER_WIDTH).min(8.0 * river.waves.wavelength).max(length / MAX_STATIONS);

        let mut stations = vec![station(river, &curve[0], 0.0)];
        stations.par_extend(curve.par_iter().flat_map_iter(|bezier| {
            by_arc_length(bezier, spacing / closer, MEASURING_STEP * spacing)
                .into_iter()
                .map(move |t| station(river, bezier, t))
        }));
        set_frames(&mut stations);
        Ok((curve, stations, spacing))
    }

    fn of(curve: Vec<Bezier>, mut stations: Vec<Station>, spacing: f64) -> Self {
        set_frames(&mut stations);
        let mean = |of: fn(&Station) -> f64| stations.iter().map(of).sum::<f64>() / stations.len() as f64;
        let (mean_width, mean_speed) = (mean(|it| it.width), mean(|it| it.speed));
        set_speeds(&mut stations, mean_width);
        Self { curve, stations, spacing, mean_width, mean_speed, is_in_land: false, is_draped: false }
    }

    /// Runs on straight and level past its source or its mouth, by up to its width, while it stays `within`.
    pub fn extend(&mut self, at_source: bool, within: impl Fn(DVec2) -> bool) {
        let end = self.stations[if at_source { 0 } else { self.stations.len() - 1 }];
        let tangent = DVec3::Y.cross(end.side);
        let stride = self.spacing * if at_source { -tangent } else { tangent };
        let further = (1..=(end.width / self.spacing) as u32).map(|step| end.center + f64::from(step) * stride);
        for center in further.take_while(|center| within((center + stride).xz())) {
            self.stations.insert(if at_source { 0 } else { self.stations.len() }, Station { center, tangent, ..end });
        }
    }
}

/// A station whose frame and true speed are still to be found.
fn station(river: &RiverSettings, bezier: &Bezier, t: f64) -> Station {
    let ease = t * t * (3.0 - 2.0 * t);
    let between = |list: &[f64], uniform: f64| {
        let [from, to] = bezier.ends.map(|point| list.get(point).copied().unwrap_or(uniform));
        from + (to - from) * ease
    };
    let [from, to] = bezier.ends.map(|point| river.tints.get(point).map_or(Vec3::ONE, |tint| tint.linear()));
    Station {
        center: bezier.at(t),
        tangent: DVec3::X,
        side: DVec3::Z,
        width: between(&river.widths, river.width),
        thickness: between(&river.thicknesses, river.thickness),
        speed: between(&river.speeds, river.speed),
        tint: from.lerp(to, ease as f32),
        whitewater: between(&river.whitewater, 0.0),
    }
}

/// The parameters of evenly spaced points after a curve's start, and closer ones where it turns fast.
fn by_arc_length(bezier: &Bezier, spacing: f64, measuring_step: f64) -> Vec<f64> {
    let steps = (bezier.longest() / measuring_step).max(256.0).ceil();
    let (mut measures, mut last, mut heading) = (vec![0.0], bezier.at(0.0), None::<DVec3>);
    for step in 1..=steps as usize {
        let point = bezier.at(step as f64 / steps);
        let ahead = (point - last).try_normalize().or(heading);
        // A cusp turns at once, and more stations there would only coincide.
        let turn = heading.zip(ahead).map_or(0.0, |(from, to)| (from.distance(to) / MOST_TURN).min(1.0));
        measures.push(measures[step - 1] + (point.distance(last) / spacing).max(turn));
        (last, heading) = (point, ahead);
    }
    let total = measures[steps as usize];
    let count = total.ceil().max(2.0);
    let parameter = |station: u32| {
        let wanted = total * f64::from(station) / count;
        let next = measures.partition_point(|measure| *measure < wanted).clamp(1, steps as usize);
        (next as f64 - (measures[next] - wanted) / (measures[next] - measures[next - 1])) / steps
    };
    (1..count as u32).map(parameter).chain([1.0]).collect()
}

fn set_frames(stations: &mut [Station]) {
    let last = stations.len() - 1;
    let mut bearings: Vec<(usize, f64)> = Vec::new();
    for index in 0..=last {
        let center = stations[index].center;
        let [behind, ahead] =
            [center - stations[index.max(1) - 1].center, stations[last.min(index + 1)].center - center];
        let tangent = (behind.normalize_or_zero() + ahead.normalize_or_zero()).normalize_or(DVec3::NEG_Y);
        stations[index].tangent = tangent;
        if tangent.xz().length() > 1e-3 {
            let (bearing, earlier) = (tangent.xz().to_angle(), bearings.last().map_or(0.0, |it| it.1));
            bearings.push((index, earlier + (bearing - earlier + PI).rem_euclid(TAU) - PI));
        }
    }
    // A sheer drop has no bearing of its own, so it turns evenly from the one above to the one below.
    let mut next = 0;
    for (index, station) in stations.iter_mut().enumerate() {
        next += usize::from(bearings.get(next).is_some_and(|known| known.0 < index));
        let bearing = match (next.checked_sub(1).map(|it| bearings[it]), bearings.get(next)) {
            (Some((from, above)), Some(&(to, below))) => {
                above + (below - above) * (index - from) as f64 / (to - from) as f64
            }
            (Some((_, only)), None) | (None, Some(&(_, only))) => only,
            (None, None) => 0.0,
        };
        station.side = DVec2::from_angle(bearing).perp().extend(0.0).xzy();
    }
}

/// The same water passes a narrow place faster, and gains the speed of a short fall on a slope.
fn set_speeds(stations: &mut [Station], mean_width: f64) {
    let (mut kept_slope, mut last) = (-stations[0].tangent.y, stations[0].center);
    for station in stations {
        // Water takes about its own width to slow down again, so rapids run on past their slope.
        let slope = (-station.tangent.y).max(0.0);
        let lag = if slope > kept_slope { 0.25 } else { 1.0 } * station.width;
        kept_slope = (slope + (kept_slope - slope) * (-station.center.distance(last) / lag).exp()).max(0.0);
        last = station.center;
        station.speed =
            (station.speed * mean_width / station.width).hypot((2.0 * GRAVITY * KEPT_FALL * kept_slope).sqrt());
        station.whitewater = station.whitewater.max((2.2 * (kept_slope - 0.06)).min(0.85));
    }
}
