//! What a seabed does to the waves that cross it. It is found once, in the order that they arrive.

use std::f64::consts::TAU;

use glam::{DVec2, DVec4, Vec4};

use super::flows::Flows;
use super::fronts::march;
use super::grid::Grid;
use super::seabed::Seabed;
use meniscus_numbers::water::sea::{Arrival, Dispersion};
use meniscus_numbers::water::waves::ramp;

/// A wave breaks when it is this share of the depth high (McCowan 1894).
pub const BREAKING: f64 = 0.78;
/// In significant heights. A bore makes its own depth, so it still has a speed and a height where the sea ends.
pub const OWN_DEPTH: f64 = 0.3;
/// In significant heights: the greatest wave, and the land that none crosses.
const GREATEST: f64 = 2.0;
const DRY: f64 = 0.9;
/// Rays neither gather nor thin a wave by more than these, as real ones diffract.
const FOCUS: [f64; 2] = [0.3, 1.35];

/// Each point's part of `shore/chart.glsl`, which describes the numbers.
pub struct Chart {
    pub grid: Grid,
    pub waves: Vec<Vec4>,
    pub ways: Vec<Vec4>,
    pub beds: Vec<Vec4>,
}

impl Chart {
    pub fn new(Seabed { grid, depths }: &Seabed, arrival: Arrival, open: Dispersion) -> Self {
        let Arrival { frequency, heading, height } = arrival;
        let wavenumber = open.wavenumber(frequency);
        let wavelength = TAU / wavenumber;
        let waters = grid.map(|it| Dispersion { depth: depths[it].max(0.0).hypot(OWN_DEPTH * height).min(open.depth) });
        let wavenumbers = grid.map(|it| waters[it].wavenumber(frequency));
        let dryness = |index: usize| ramp(0.0, DRY * height, -depths[index]);
        let fronts = march(grid, &grid.map(|it| wavenumbers[it] * (1.0 + 2.0 * dryness(it))), wavenumber * heading);

        // Energy flows at the group's speed, and is kept.
        let flows = Flows::new(grid, &fronts, heading);
        let flux = flows.carry(1.0, |_, mean, narrowing| (mean * narrowing).min(4.0));
        let focus =
            grid.blurred(flux.iter().map(|flux| flux.sqrt().clamp(FOCUS[0], FOCUS[1])).collect(), 0.15 * wavelength);
        let gains =
            grid.map(|it| focus[it] * (open.group_speed(wavenumber) / waters[it].group_speed(wavenumbers[it])).sqrt());
        let limit = |index: usize| BREAKING * waters[index].depth / gains[index] * ramp(1.0, 0.8, dryness(index));
        let survivors = flows.carry(GREATEST * height, |index, mean, _| mean.min(limit(index)));
        // Waves close in behind a small thing.
        let healed = grid.blurred(survivors.clone(), 0.08 * wavelength);
        let survivors = grid.map(|it| {
            survivors[it]
                .max(healed[it].min(survivors[it] + ramp(0.3, 0.0, survivors[it] / limit(it).max(1e-9)) * height))
        });

        let soft =
            |value: &(dyn Fn(usize) -> f64 + Sync), radius: f64| grid.blurred(grid.map(value), radius * wavelength);
        let shallowness =
            soft(&|it| ramp(0.2, 0.08, depths[it] / wavelength).max(ramp(3.0, 2.0, depths[it] / height)), 0.15);
        let shelter = soft(&|it| (focus[it] * (survivors[it] / height).clamp(FOCUS[0], 1.0)).min(1.0), 0.15);
        let near_depths = Vec::from_iter(depths.iter().map(|depth| depth.clamp(-height, 4.0 * height)));
        let steepness = |index: usize| grid.gradient(&near_depths, index).length();
        let (slopes, phases) = (soft(&steepness, 0.06), grid.blurred(fronts.phases, 1.01 * grid.spacing));
        let rocks = soft(&|it| ramp(0.35, 0.8, steepness(it)) * ramp(1.5, 0.5, depths[it].abs() / height), 0.01);

        let inside = |index: usize| {
            let point = grid.point(index);
            ramp(2.0, 2.0 + wavelength / grid.spacing, point.min(grid.size.as_ivec2() - 1 - point).min_element().into())
        };
        let way = |it: usize| {
            let along = grid.gradient(&phases, it);
            let wave: DVec2 = wavenumbers[it] * along / along.length().max(0.8 * wavenumbers[it]);
            DVec4::new(
                wave.x,
                wave.y,
                inside(it) * ramp(0.08, 0.6, shallowness[it]),
                1.0 + inside(it) * (shelter[it] - 1.0),
            )
        };
        // Waves plunge where Iribarren's number is over about a half (Battjes 1974).
        let plunge = |it: usize| ramp(0.35, 0.6, slopes[it] / (height / wavelength).sqrt());
        Self {
            grid: *grid,
            waves: grid
                .map(|it| DVec4::new(phases[it], gains[it], survivors[it], depths[it].min(wavelength)).as_vec4()),
            ways: grid.map(|it| way(it).as_vec4()),
            beds: grid.map(|it| {
                DVec4::new(plunge(it), ramp(0.45, 0.2, slopes[it].max(steepness(it))), rocks[it], survivors[it])
                    .as_vec4()
            }),
        }
    }
}
