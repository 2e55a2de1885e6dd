//! A sea against the answers of oceanography. Each is measured from the surface that queries give.

use std::f64::consts::TAU;

use glam::{DVec2, Vec3Swizzles};
use meniscus_geometry::noise::random;
use rustfft::FftPlanner;
use rustfft::num_complex::Complex64;

use super::state::Figures;
use super::*;
use crate::water::settings::{WaveKind, WaveSettings, Wind};
use crate::water::waves::Waves;

fn sea_of(wind: f64, depth: f64, change: impl FnOnce(&mut WaveSettings)) -> Sea {
    let mut waves = WaveSettings { kind: WaveKind::Spectrum, resolution: 256, ..WaveSettings::default() };
    change(&mut waves);
    Sea::new(&waves, None, &Wind { speed: wind, ..Wind::default() }, Dispersion { depth }, 1.0)
}

fn sized(height: f64, period: f64) -> impl FnOnce(&mut WaveSettings) {
    move |waves| (waves.height, waves.period) = (Some(height), Some(period))
}

fn places(count: u32) -> impl Iterator<Item = DVec2> {
    (0..count).map(|index| 20_000.0 * DVec2::from([1, 2].map(|seed| f64::from(random(seed, index)))))
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

/// The mean level, and four deviations.
fn level_and_height(sea: Sea) -> (f64, f64) {
    let waves = Waves::of(std::sync::Arc::new(sea));
    let heights = Vec::from_iter(
        [3.0, 40.0]
            .into_iter()
            .flat_map(|time| places(10_000).map(move |at| (at, time)))
            .map(|(at, time)| waves.over(at, time).offset.y),
    );
    (mean(heights.iter().copied()), 4.0 * mean(heights.iter().map(|it| it * it)).sqrt())
}

/// From the spectrum of records at many places, weighted by its fifth power (Young 1995).
fn peak_period(sea: &Sea, about: f64) -> f64 {
    const SAMPLES: usize = 128;
    let (step, fft) = (about / 4.0, FftPlanner::new().plan_fft_forward(SAMPLES));
    let mut records = vec![Vec::new(); 200];
    for sample in 0..SAMPLES {
        let taper = (0.5 * TAU * sample as f64 / SAMPLES as f64).sin();
        for (record, at) in std::iter::zip(&mut records, places(200)) {
            let patch = patchwork::patches(at / sea.cascades.width).next().unwrap();
            let uv = [patch.uv, TWIST.rotate(patch.uv)];
            let rise = |cascade: usize| {
                sea.snapshots
                    .motion(&sea.cascades, cascade, uv[cascade], step * sample as f64, |it| sea.passage(it))
                    .offset
                    .y
            };
            record.push(Complex64::from(taper * f64::from(rise(0) + rise(1))));
        }
    }
    records.iter_mut().for_each(|record| fft.process(record));
    let weight = |bin: usize| records.iter().map(|record| record[bin].norm_sqr()).sum::<f64>().powi(5);
    let bins = || 1..SAMPLES / 2;
    step * SAMPLES as f64 * bins().map(weight).sum::<f64>() / bins().map(|bin| bin as f64 * weight(bin)).sum::<f64>()
}

#[test]
fn a_sea_has_the_height_and_the_period_that_are_asked_for() {
    for (height, period, wind, depth) in [(2.0, 8.0, 10.0, 1000.0), (0.1, 1.5, 4.0, 1000.0), (3.0, 11.0, 15.0, 12.0)] {
        let sea = sea_of(wind, depth, sized(height, period));
        let found_period = peak_period(&sea, period);
        let (level, found) = level_and_height(sea);
        assert!(
            (found / height - 1.0).abs() < 0.05 && level.abs() < 0.01 * height,
            "{found} m about {level} for {height}"
        );
        assert!((found_period / period - 1.0).abs() < 0.05, "{found_period} s for {period}");
    }
}

#[test]
fn wind_and_fetch_give_jonswaps_sea() {
    for (wind, fetch) in [(8.0_f64, 20_000.0), (18.0, 200_000.0)] {
        let reach = 9.81 * fetch / (wind * wind);
        let (alpha, peak) = (0.076 * reach.powf(-0.22), 3.5 * 9.81 / wind * reach.powf(-0.33));
        // The spectrum's integral for a peakedness of 3.3.
        let height = 4.0 * (0.305 * alpha).sqrt() * 9.81 / (TAU * peak).powi(2);
        let sea = sea_of(wind, 1000.0, |waves| waves.fetch = Some(fetch));
        let (period, (_, found)) = (peak_period(&sea, peak.recip()), level_and_height(sea));
        assert!(
            (found / height - 1.0).abs() < 0.05 && (period * peak - 1.0).abs() < 0.05,
            "{found} m and {period} s for {height} and {peak} Hz"
        );
    }
}

#[test]
fn swells_add_their_variance_and_travel_their_own_way() {
    let sea = sea_of(3.0, 1000.0, |waves| {
        sized(0.6, 3.0)(waves);
        waves.swells = vec![Default::default()];
        (waves.swells[0].height, waves.swells[0].direction) = (3.0, 90.0);
    });
    // Under a crest, water moves the way that the wave does.
    let flux: DVec2 = places(4000).map(|at| sea.at(at, 1.0)).map(|wave| wave.offset.y * wave.velocity.xz()).sum();
    assert!(flux.angle_to(DVec2::X).abs() < 0.2, "{flux}");
    assert!((level_and_height(sea).1 / 3.0_f64.hypot(0.6) - 1.0).abs() < 0.05);
}

#[test]
fn each_wave_turns_as_gravity_tension_and_depth_make_it() {
    for depth in [1000.0, 4.0] {
        let sea = sea_of(10.0, depth, sized(1.0, 7.0));
        let modes = sea.cascades.modes.iter().flatten().filter(|mode| mode.wave.length() > 0.03);
        for mode in modes.step_by(97) {
            let k = mode.wave.length();
            let expected = ((9.81 * k + 0.074 * k.powi(3) / 1000.0) * (k * depth).tanh()).sqrt();
            let turned = (mode.phase_at(86_400.0) - mode.phase_at(86_400.005)).rem_euclid(TAU);
            assert!((turned / 0.005 / expected - 1.0).abs() < 0.01, "{k} rad/m in {depth} m");
        }
    }
}

#[test]
fn a_query_is_the_plain_sum_of_the_waves_even_after_a_day_and_100_km_out() {
    let sea = sea_of(10.0, 1000.0, sized(2.0, 7.0));
    let Figures { chop, set_up, .. } = sea.states[0].1.figures;
    for (at, time) in places(12).zip([0.0, 0.37, 86_400.21].into_iter().cycle()).map(|(at, time)| (at + 1e5, time)) {
        let mut sum = set_up * glam::DVec3::Y;
        for (patch, cascade) in
            patchwork::patches(at / sea.cascades.width).flat_map(|patch| [0, 1, 2].map(|it| (patch, it)))
        {
            for (mode, &amplitude) in std::iter::zip(&sea.cascades.modes[cascade], &sea.states[0].1.amplitudes[cascade])
            {
                let (sine, cosine) = (mode.wave.dot(patch.uv * sea.cascades.width) + mode.phase_at(time)).sin_cos();
                sum += patch.weight
                    * f64::from(amplitude)
                    * (-chop * sine * mode.wave.normalize_or_zero()).extend(cosine).xzy();
            }
        }
        assert!(sea.at(at, time).offset.abs_diff_eq(sum, 0.004), "{} against {sum}", sea.at(at, time).offset);
    }
}

#[test]
fn slopes_and_velocities_are_those_of_the_offsets() {
    let sea = sea_of(10.0, 1000.0, sized(2.0, 7.0));
    for at in places(300) {
        let change = |shift: DVec2, delay: f64| {
            (sea.at(at + shift, 5.0 + delay).offset - sea.at(at - shift, 5.0 - delay).offset) / 0.004
        };
        let wave = sea.at(at, 5.0);
        assert!(wave.along_x.abs_diff_eq(glam::DVec3::X + change(0.002 * DVec2::X, 0.0), 0.005));
        assert!(wave.along_z.abs_diff_eq(glam::DVec3::Z + change(0.002 * DVec2::Y, 0.0), 0.005));
        assert!(wave.velocity.abs_diff_eq(change(DVec2::ZERO, 0.002), 0.005));
    }
}

#[test]
fn the_steepest_sea_neither_loops_nor_passes_its_swing_and_queries_undo_its_sway() {
    let waves = Waves::of(std::sync::Arc::new(sea_of(30.0, 1000.0, |waves| {
        (waves.fetch, waves.steepness) = (Some(5000.0), 1.0)
    })));
    for at in places(60_000) {
        let wave = waves.at(at, 2.0);
        assert!(wave.normal().y > 0.0 && wave.offset.y.abs() < waves.scale.swing);
        assert!((waves.over(at + wave.offset.xz(), 2.0).offset.y - wave.offset.y).abs() < 1e-3);
    }
}

#[test]
fn a_tile_further_on_the_sea_is_another() {
    let sea = sea_of(10.0, 1000.0, sized(2.0, 7.0));
    let rise = |at| sea.at(at, 0.0).offset.y;
    for shift in [DVec2::X, DVec2::Y, DVec2::ONE, 2.0 * DVec2::X].map(|tiles| tiles * sea.cascades.width) {
        let likeness = mean(places(4000).map(|at| rise(at) * rise(at + shift))) / 0.25;
        assert!(likeness < 0.45, "{likeness} at {shift}");
    }
}

#[test]
fn a_sea_passes_from_one_winds_to_the_next() {
    let waves = WaveSettings { kind: WaveKind::Spectrum, resolution: 256, ..WaveSettings::default() };
    let wind = Wind { keys: vec![[5.0, 0.0], [15.0, 14.0]], ..Wind::default() };
    let (sea, steady) = (Sea::new(&waves, None, &wind, Dispersion { depth: 1e3 }, 1.0), sea_of(14.0, 1e3, |_| ()));
    assert!(sea.height(0.0) < 0.01 && (sea.height(10.0) / sea.height(15.0) - 0.5).abs() < 0.01);
    assert!(sea.at(DVec2::ONE, 20.0).offset.abs_diff_eq(steady.at(DVec2::ONE, 20.0).offset, 1e-6));
}
