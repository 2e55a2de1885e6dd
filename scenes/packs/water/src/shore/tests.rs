//! Surf against linear theory, measured from the surface that it gives.

use glam::UVec2;

use super::grid::Grid;
use super::*;
use crate::settings::{WaveKind, WaveSettings, Wind};

const PERIOD: f64 = 8.0;
const HEIGHT: f64 = 1.2;
const SLOPE: f64 = 0.04;

/// Waves that come at a bearing over a bed.
fn shore_of(bearing: f64, depth: impl Fn(DVec2) -> f64) -> Shore {
    let (mut waves, mut wind) = (WaveSettings::default(), Wind::default());
    (waves.kind, waves.height, waves.period, waves.resolution) = (WaveKind::Spectrum, Some(HEIGHT), Some(PERIOD), 256);
    (wind.direction, wind.speed) = (bearing, 1.0);
    let open = Dispersion { depth: 1000.0 };
    let sea = Arc::new(Sea::new(&waves, None, &wind, open, 1.0));
    let grid = Grid { corner: DVec2::new(-900.0, -300.0), spacing: 2.5, size: UVec2::new(480, 520) };
    let depths = (0..grid.count()).map(|index| depth(grid.place(index))).collect();
    Shore::over(&sea, &Seabed { grid, depths }, sea.arrival().unwrap(), open, 1.0)
}

/// The waves go towards -z, and the sea ends at z = 0.
fn beach(bearing: f64) -> Shore {
    shore_of(bearing, |at| SLOPE * at.y + 0.3 * (at.y - 500.0).max(0.0))
}

/// The speed of the waves and of their energy, by bisection of the dispersion relation.
fn speeds(depth: f64) -> (f64, f64) {
    let (frequency, mut range) = (TAU / PERIOD, [0.0, 10.0_f64]);
    for _ in 0..60 {
        let middle = range[0].midpoint(range[1]);
        range[usize::from(9.81 * middle * (middle * depth).tanh() > frequency * frequency)] = middle;
    }
    let (speed, twice) = (frequency / range[0], (2.0 * range[0] * depth).min(50.0));
    (speed, 0.5 * speed * (1.0 + twice / twice.sinh()))
}

fn rise(shore: &Shore, at: DVec2, time: f64) -> f64 {
    shore.sounding(at).unwrap().surf(shore.pace * time, shore.heights(time)).offset.y
}

/// From trough to crest, of each of many waves.
fn heights(shore: &Shore, at: DVec2) -> Vec<f64> {
    let height = |wave: u32| {
        let record = (0..200).map(|step| rise(shore, at, PERIOD * (f64::from(wave) + f64::from(step) / 200.0)));
        let [least, most] = record.fold([0.0_f64; 2], |[least, most], it| [least.min(it), most.max(it)]);
        most - least
    };
    (0..60).map(height).collect()
}

fn mean_height(shore: &Shore, at: DVec2) -> f64 {
    heights(shore, at).iter().sum::<f64>() / 60.0
}

/// The way that the crests go.
fn way(shore: &Shore, at: DVec2) -> DVec2 {
    let flow = |time: f64| {
        let change = |step: DVec2, delay: f64| rise(shore, at + step, time + delay) - rise(shore, at, time);
        -change(DVec2::ZERO, 0.01) * DVec2::new(change(0.01 * DVec2::X, 0.0), change(0.01 * DVec2::Y, 0.0))
    };
    (0..8000).map(|step| flow(0.0613 * f64::from(step))).sum::<DVec2>().normalize()
}

#[test]
fn crests_turn_by_snells_law_and_keep_their_energy_flux() {
    let (shore, (deep_speed, deep_group), sine) = (beach(35.0), speeds(1000.0), 35.0_f64.to_radians().sin());
    for depth in [8.0, 5.0, 3.0] {
        let (at, (speed, group)) = (DVec2::new(100.0, depth / SLOPE), speeds(depth));
        let (expected, found) = (sine * speed / deep_speed, way(&shore, at));
        assert!(
            found.y < 0.0 && (found.x / expected - 1.0).abs() < 0.15,
            "{found} for a sine of {expected} in {depth} m"
        );

        let gain = (deep_group / group).sqrt() * ((1.0 - sine * sine) / (1.0 - expected * expected)).powf(0.25);
        // Rayleigh's root mean square height.
        let ratio = mean_height(&shore, at) / (gain * HEIGHT / 2.0_f64.sqrt());
        assert!((ratio - 1.0).abs() < 0.15, "{ratio} in {depth} m");
    }
}

#[test]
fn waves_grow_until_they_are_078_of_the_depth_and_then_shrink() {
    let shore = beach(0.0);
    let all = (5..100).map(|z| (SLOPE * f64::from(z), mean_height(&shore, f64::from(z) * DVec2::Y)));
    let all = Vec::from_iter(all);
    let &(depth, height) = all.iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
    let highest = heights(&shore, depth / SLOPE * DVec2::Y).into_iter().fold(0.0, f64::max);
    assert!((highest / depth / 0.78 - 1.0).abs() < 0.15, "{highest} m in {depth} m");
    assert!(all[0].1 < 0.4 * height && all[94].1 < 0.9 * height);
}

#[test]
fn water_runs_up_the_sand_and_drains() {
    let shore = beach(0.0);
    let wet_share = |elevation: f64| {
        let is_wet = |step: &u32| shore.at(-elevation / SLOPE * DVec2::Y, 0.5 * f64::from(*step)).offset.y > elevation;
        (0..160).filter(is_wet).count() as f64 / 160.0
    };
    let shares = [-0.5, 0.25, 0.8].map(|it| wet_share(it * HEIGHT));
    assert!(shares[0] == 1.0 && (0.2..0.9).contains(&shares[1]) && shares[2] == 0.0, "{shares:?}");
}

#[test]
fn waves_wrap_round_an_island_and_it_shelters_its_lee() {
    let middle = DVec2::new(-300.0, 400.0);
    let shore = shore_of(0.0, |at| 0.1 * (at.distance(middle) - 90.0));
    for side in [-1.0, 1.0] {
        let inwards = -side * way(&shore, middle + DVec2::new(115.0 * side, 0.0)).x;
        assert!(inwards > 0.4, "{inwards}");
    }
    let deviation = |at: DVec2| {
        let record = (0..200).map(|step| shore.at(middle + at, 0.13 * f64::from(step)).offset.y.powi(2));
        (record.sum::<f64>() / 200.0).sqrt()
    };
    let [ahead, behind, farther] = [130.0, -130.0, -330.0].map(|z| deviation(z * DVec2::Y));
    assert!(behind < 0.5 * ahead && farther < 0.8 * ahead, "{ahead}, {behind}, {farther}");
}
