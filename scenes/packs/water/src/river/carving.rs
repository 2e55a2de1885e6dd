//! Rivers in a land: where each lies, and the channel that it cuts.

use glam::{DVec2, Vec3Swizzles};
use meniscus_numbers::water::waves::ramp;
use meniscus_pack::{At, Ground, Problem, Result, Section};
use rayon::prelude::*;

use super::course::{Course, Station};
use super::drape::{Surroundings, drape};
use super::ribbon::Ribbon;
use crate::outline::Outline;
use crate::settings::BodySettings;
use crate::settings::river::RiverSettings;

/// In widths. A longer channel would take too many triangles.
const LONGEST: f64 = 1500.0;
/// A channel's shore lies within its water's mesh, which is therefore this much wider.
const BURIED: f64 = 1.3;
/// In widths: how far a section may stray from the river, how far the bed is cut back behind a fall, and how far a
/// river runs on over the water that it joins.
const STRAYING: f64 = 0.012;
const UNDERCUT: f64 = 0.14;
const MINGLING: f64 = 1.0;
/// A rough river's sections may stray and lie apart so many times as far, and its stations lie so many times as far apart.
const ROUGH_SLACK: f64 = 3.5;
const ROUGH_SPACING: f64 = 2.0;

/// A river's course, and its channel if it cuts one.
pub struct Laid {
    pub course: Course,
    pub channel: Vec<Section>,
}

/// Lays each river on the uncut ground. A rough one is for a drag.
pub fn lay(settings: &[RiverSettings], lakes: &[Outline], ground: &Ground, is_rough: bool) -> Result<Vec<Laid>> {
    let mut laid = Vec::from_iter(settings.iter().map(|_| None::<(Laid, Option<Ribbon>)>));
    for number in order(settings)? {
        let rivers = |at: DVec2| {
            laid.iter().flatten().filter_map(move |(_, ribbon)| Some(ribbon.as_ref()?.over(at)?.position.y))
        };
        let waters = |at: DVec2| lakes.iter().filter_map(|lake| lake.level_at(at)).chain(rivers(at)).collect();
        // Another river has already cut its valley.
        let surface = |at: DVec2| Some(rivers(at).fold(ground.uncut(at)?, f64::min));
        let own = lay_one(&settings[number], ground, &surface, &waters, is_rough).at(number).at("river")?;
        let ribbon = (settings.len() > 1 && ground.has_land()).then(|| Ribbon::new(&own.course, None));
        laid[number] = Some((own, ribbon));
    }
    Ok(laid.into_iter().flatten().map(|(laid, _)| laid).collect())
}

/// Those that a river can end in.
pub fn lakes(bodies: &[BodySettings]) -> Vec<Outline> {
    bodies.iter().filter(|lake| lake.node.is_none()).map(Outline::of).collect()
}

/// The level of the widest water.
pub fn shore(lakes: &[BodySettings]) -> Option<f64> {
    let area = |lake: &&BodySettings| if lake.endless { f64::MAX } else { lake.size[0] * lake.size[1] };
    lakes
        .iter()
        .filter(|lake| lake.node.is_none())
        .max_by(|a, b| area(a).total_cmp(&area(b)))
        .map(|lake| lake.position[1])
}

/// Their numbers, each after the rivers that it ends in.
fn order(rivers: &[RiverSettings]) -> Result<Vec<usize>> {
    if rivers.len() < 2 || rivers.iter().all(|river| river.plan.is_empty()) {
        return Ok((0..rivers.len()).collect());
    }
    let courses = meniscus_pack::each("river", rivers, Course::new)?;
    let ends_in = |own: usize, other: usize| {
        let mouth = courses[own].stations[courses[own].stations.len() - 1].center.xz();
        own != other && courses[other].stations.iter().any(|it| it.center.xz().distance(mouth) < it.width)
    };
    let receivers =
        Vec::from_iter((0..rivers.len()).map(|own| Vec::from_iter((0..rivers.len()).filter(|it| ends_in(own, *it)))));
    Ok(super::junction::downstream_first(&receivers))
}

fn lay_one(
    river: &RiverSettings,
    ground: &Ground,
    surface: &(dyn Fn(DVec2) -> Option<f64> + Sync),
    waters: &(dyn Fn(DVec2) -> Vec<f64> + Sync),
    is_rough: bool,
) -> Result<Laid> {
    let (slack, sparseness) = if is_rough { (ROUGH_SLACK, ROUGH_SPACING) } else { (1.0, 1.0) };
    let has_channel = river.banks.enabled.is_none() && river.thickness == 0.0 && river.thicknesses.is_empty();
    if river.plan.is_empty() && !(ground.has_land() && has_channel) {
        return Ok(Laid { course: Course::new(river)?, channel: Vec::new() });
    }
    let mut whole = Vec::new();
    let mut course = Course::shaped(river, sparseness, |stations| {
        let in_widths: f64 = stations.windows(2).map(|it| it[0].center.distance(it[1].center) / it[0].width).sum();
        if in_widths > LONGEST {
            let message =
                format!("in a land a river can be {LONGEST} widths long, and this is {in_widths:.0}. Widen it");
            return Err(Problem::new(message).at("width"));
        }
        let mut open = stations.len();
        if !river.plan.is_empty() {
            let round = Surroundings { ground: surface, waters, falls: river.channel.falls };
            let nowhere =
                || Problem::new("no land lies under this plan. Add a `[[land]]`, or give `points` with heights");
            open = drape(stations, &round, river.channel.estuary).ok_or_else(nowhere).at("plan")?;
        }
        stations.iter_mut().for_each(|station| station.width *= BURIED);
        whole.clone_from(stations);
        // Past that, the channel goes on, and holds the other water.
        if let Some(mouth) = stations.get(open).copied() {
            let is_on = |it: &&Station| {
                it.center.distance(mouth.center) < MINGLING * mouth.width && !waters(it.center.xz()).is_empty()
            };
            stations.truncate(open + stations[open..].iter().take_while(is_on).count().max(1));
        }
        Ok(())
    })?;
    (course.is_in_land, course.is_draped) = (true, !river.plan.is_empty());
    Ok(Laid { course, channel: channel(river, &whole, ground, waters, slack) })
}

fn channel(
    river: &RiverSettings,
    stations: &[Station],
    ground: &Ground,
    waters: &(dyn Fn(DVec2) -> Vec<f64> + Sync),
    slack: f64,
) -> Vec<Section> {
    let (slope, last) = (river.channel.sides.to_radians().tan(), stations.len() - 1);
    // Bumps that are fine beside a wide river's triangles would stand out as spikes.
    let grain = (stations.iter().map(|station| station.width).fold(f64::MAX, f64::min) / 8.0).max(1.0);
    let is_open =
        |station: &Station| waters(station.center.xz()).iter().any(|level| (level - station.center.y).abs() < 0.05);
    let section = |(index, station): (usize, &Station)| {
        let (at, level, width) = (station.center.xz(), station.center.y, station.width);
        let is_near = |other: &&Station| other.center.xz().distance(at) <= UNDERCUT * width;
        let ahead = stations[index..].iter().take_while(is_near).last().unwrap_or(station);
        let depth = river.channel.depth.unwrap_or(0.2 * width.powf(0.8));
        let bed = ahead.center.y - depth;
        let embanks = if is_open(station) { 0.0 } else { 1.0 };
        Section { at, level, bed, half_width: width / 2.0, freeboard: 0.07 * width, slope, reach: 0.0, embanks, grain }
    };
    // A channel ends round and the water square, so an end that joins nothing is drawn in.
    let [source, mouth] = [0, last].map(|end| {
        let is_cut_off = |it: &&Station| {
            !is_open(&stations[end]) && it.center.xz().distance(stations[end].center.xz()) < 0.47 * it.width
        };
        let inwards = (0..=last).map(|step| &stations[end.abs_diff(step)]);
        inwards.take_while(is_cut_off).count().min((last - 1) / 2)
    });
    let within = stations.par_iter().enumerate().take(last + 1 - mouth).skip(source);
    let mut sections = thinned(&within.with_min_len(256).map(section).collect::<Vec<_>>(), slack);

    sections.par_iter_mut().with_min_len(16).for_each(|section| {
        let is_clear = |inland: f64| {
            let spokes = (0..8).map(|spoke| DVec2::from_angle(f64::from(spoke) * std::f64::consts::FRAC_PI_4));
            let rises = spokes.filter_map(|way| ground.uncut(section.at + (section.half_width + inland) * way));
            rises.fold(f64::MIN, f64::max) - section.level
                < slope * inland * (1.0 + ramp(0.0, 12.0, inland / section.half_width))
        };
        let mut tries = (0..12).map(|more| 1.5 * section.half_width * 1.4_f64.powi(more));
        section.reach = 2.2 * tries.find(|inland| is_clear(*inland)).unwrap_or(80.0 * section.half_width);
    });
    sections
}

/// Leaves out the sections that lie on a line between their neighbours.
fn thinned(sections: &[Section], slack: f64) -> Vec<Section> {
    let is_straight = |run: &[Section]| {
        let (from, to) = (&run[0], &run[run.len() - 1]);
        let length = to.at.distance(from.at);
        let is_on_line = |between: &Section| {
            let share = between.at.distance(from.at) / length.max(1e-9);
            let miss = |of: fn(&Section) -> f64| of(from) + (of(to) - of(from)) * share - of(between);
            let (aside, widening) = (from.at.lerp(to.at, share) - between.at, miss(|it| it.half_width));
            let misses = [
                aside.extend(miss(|it| it.level)),
                aside.extend(miss(|it| it.bed)),
                (aside + widening).extend(miss(|it| it.embanks)),
            ];
            misses.iter().all(|miss| miss.length_squared() < (2.0 * slack * STRAYING * from.half_width).powi(2))
        };
        length < 2.0 * slack * from.half_width && run.iter().step_by(slack as usize).all(is_on_line)
    };
    let (mut kept, mut first) = (vec![sections[0]], 0);
    while first + 1 < sections.len() {
        first = (first + 2..sections.len())
            .take_while(|&end| is_straight(&sections[first..=end]))
            .last()
            .unwrap_or(first + 1);
        kept.push(sections[first]);
    }
    kept
}
