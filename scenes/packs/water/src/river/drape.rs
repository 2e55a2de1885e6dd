//! The level of a river that is drawn in plan. It keeps just under the lowest ground that it has passed, so it never
//! climbs, and goes down steep ground in pools and falls.

use glam::{DVec2, Vec3Swizzles};
use meniscus_frame::noise::random;
use meniscus_numbers::water::waves::ramp;
use rayon::prelude::*;

use super::course::Station;

/// How far under the ground a river one metre wide runs. A wider one sinks by its width's square root.
const SINKING: f64 = 0.16;
/// In widths.
const ESTUARY: f64 = 3.0;
/// The steepest that it falls. A channel's walls must be able to hold it.
const SHEEREST: f64 = 3.0;
/// Between these slopes, rapids give way to steps.
const STEPPING: [f64; 2] = [0.1, 0.2];
/// In widths: the least height of a step, and the length over which slopes are judged.
const STEP: f64 = 0.22;
const JUDGING: f64 = 1.5;
/// In widths: the radius over which its level is smoothed.
const EASING: f64 = 0.7;
/// Water this near to a lake's level, in metres, has reached it.
pub const REACHED: f64 = 0.02;

/// What a river lies on.
pub struct Surroundings<'a> {
    pub ground: &'a (dyn Fn(DVec2) -> Option<f64> + Sync),
    /// The levels of the lakes and rivers over a point, whether or not land hides them.
    pub waters: &'a (dyn Fn(DVec2) -> Vec<f64> + Sync),
    /// The height of its steps, over the usual; 0 for none.
    pub falls: f64,
}

/// Gives stations that are close together their heights, and returns how many lie before the water that it joins.
/// `None` if none is over the ground. That water reaches `estuary` metres inland.
pub fn drape(stations: &mut [Station], round: &Surroundings, estuary: Option<f64>) -> Option<usize> {
    let mut along = vec![0.0];
    for pair in stations.windows(2) {
        along.push(along[along.len() - 1] + pair[0].center.xz().distance(pair[1].center.xz()));
    }
    let lowest = |station: &Station| {
        let across = [-0.5, 0.0, 0.5].map(|share| (station.center + share * station.width * station.side).xz());
        across
            .into_iter()
            .filter_map(round.ground)
            .reduce(f64::min)
            .map(|ground| ground - SINKING * station.width.sqrt())
    };
    let survey = |station: &Station| (lowest(station), (round.waters)(station.center.xz()));
    let (mut grounds, waters): (Vec<_>, Vec<_>) = stations.par_iter().with_min_len(256).map(survey).unzip();
    let open = descend(stations, &along, &grounds, &waters, round.falls)?;
    let Some(&Station { center: mouth, width, .. }) = stations.get(open) else { return Some(open) };

    // Only a lake or a sea reaches inland, and to leave a river it stops short of the source.
    let start = (along[open] - estuary.unwrap_or(ESTUARY * width)).max(0.3 * along[open]);
    for index in
        (0..open).filter(|index| along[*index] > start && waters[*index].iter().any(|it| (it - mouth.y).abs() < 1e-5))
    {
        grounds[index] = grounds[index].map(|ground| ground.min(mouth.y - SINKING));
    }
    descend(stations, &along, &grounds, &waters, round.falls)
}

/// Each station has its way `along`, the ground that it must keep under, and its `waters`.
fn descend(
    stations: &mut [Station],
    along: &[f64],
    grounds: &[Option<f64>],
    waters: &[Vec<f64>],
    falls: f64,
) -> Option<usize> {
    let first = grounds.iter().copied().flatten().next()?;
    let width = stations.iter().map(|station| station.width).sum::<f64>() / stations.len() as f64;

    // From a lake, it keeps that level for as far as the lake goes.
    let spring = waters[0].iter().copied().filter(|level| *level > first).reduce(f64::max);
    let in_lake = waters.iter().take_while(|levels| spring.is_some_and(|level| levels.contains(&level))).count();
    // It goes on so a little, and eases down from there.
    let held = if in_lake == 0 { f64::MIN } else { along[in_lake - 1] + EASING * width };
    let mut levels =
        Vec::from_iter(grounds.iter().enumerate().scan(spring.unwrap_or(first), |level, (index, ground)| {
            *level = ground.filter(|_| along[index] > held).map_or(*level, |ground| ground.min(*level));
            Some(*level)
        }));
    let eased = smoothed(&levels, along, EASING * width);
    let stepped = stepped(&eased, along, width, falls);
    levels[in_lake..].copy_from_slice(&stepped[in_lake..]);
    for index in 1..levels.len() {
        let least = levels[index - 1] - SHEEREST * (along[index] - along[index - 1]);
        levels[index] = levels[index].clamp(least, levels[index - 1]);
    }

    // It ends in the first water that it comes down to, or else rises to the one that its last point lies in.
    let met = |index: usize| {
        let is_met = |level: &&f64| (levels[index]..=levels[index - 1] + REACHED).contains(level);
        waters[index].iter().filter(is_met).copied().reduce(f64::max)
    };
    let last = levels.len() - 1;
    let risen =
        || waters[last].iter().copied().filter(|level| *level > levels[last] && *level < levels[0]).reduce(f64::min);
    let mouth = (in_lake + 1..levels.len()).find_map(met).or_else(risen);
    levels.iter_mut().for_each(|level| *level = level.max(mouth.unwrap_or(f64::MIN)));

    let rounded = smoothed(&levels, along, 0.06 * width);
    stations.iter_mut().zip(&rounded).for_each(|(station, level)| station.center.y = *level);
    let has_joined = |index: &usize| {
        mouth.is_some_and(|level| {
            rounded[*index] < level + 1e-6 && waters[*index].iter().any(|it| (it - level).abs() < 5.0 * REACHED)
        })
    };
    Some((1..stations.len()).find(has_joined).unwrap_or(stations.len()))
}

/// Each as a mean within `radius`. What never rose still does not.
fn smoothed(levels: &[f64], along: &[f64], radius: f64) -> Vec<f64> {
    let pass = |levels: &[f64]| {
        let mut areas = vec![0.0];
        for index in 1..levels.len() {
            areas.push(areas[index - 1] + (levels[index] - levels[0]) * (along[index] - along[index - 1]));
        }
        let areas_to = |offset: f64| {
            let (areas, places) = (&areas, shifted(along, offset).zip(along));
            places.map(move |(next, place)| areas[next] - (levels[next] - levels[0]) * (along[next] - (place + offset)))
        };
        let windows = areas_to(radius / 2.0).zip(areas_to(-radius / 2.0));
        let means = windows.map(|(ahead, behind)| levels[0] + (ahead - behind) / radius);
        Vec::from_iter(means.scan(levels[0], |least, mean| {
            *least = mean.min(*least);
            Some(*least)
        }))
    };
    pass(&pass(levels))
}

/// For each place, the first that is `offset` or more beyond it, or else the last.
fn shifted(along: &[f64], offset: f64) -> impl Iterator<Item = usize> {
    along.iter().scan(0, move |next, place| {
        *next += along[*next..along.len() - 1].iter().take_while(|other| **other < place + offset).count();
        Some(*next)
    })
}

/// Where it is steep, each level goes down to a terrace. Those are at fixed heights, so a fall stays where it is while
/// another part of the river is dragged.
fn stepped(levels: &[f64], along: &[f64], width: f64, falls: f64) -> Vec<f64> {
    let height = falls * (STEP * width).log2().round().exp2();
    let step = |(level, (above, below)): (&f64, (usize, usize))| {
        let slope = (levels[above] - levels[below]) / (JUDGING * width);
        // Steeper ground leaves out terraces, and so has higher falls.
        let is_kept = |terrace: &i64| terrace % 4 == 0 || f64::from(random(7, *terrace as u32)) > 0.15 + 1.2 * slope;
        let under = (0..4).map(|more| (level / height).floor() as i64 - more).find(is_kept);
        let terrace = under.filter(|_| falls > 0.0).map_or(*level, |terrace| terrace as f64 * height);
        level + (terrace - level) * ramp(STEPPING[0], STEPPING[1], slope)
    };
    let [above, below] = [-0.5, 0.5].map(|side| shifted(along, side * JUDGING * width));
    levels.iter().zip(above.zip(below)).map(step).collect()
}
