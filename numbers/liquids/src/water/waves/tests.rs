use std::f64::consts::TAU;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

fn steep(count: u32, amplitude: f64, noise: f64) -> Waves {
    let settings = WaveSettings { count, amplitude, steepness: 1.0, noise: Some(noise), ..WaveSettings::default() };
    Waves::new(&settings, DVec2::new(0.6, 0.8))
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(2000) })]

    #[test]
    fn crests_never_loop_and_the_sideways_shift_is_undone(
        count in 1..=16_u32, amplitude in 0.0..3.0, noise in 0.0..1.0, x in -50.0..50.0, z in -50.0..50.0, time in 0.0..99.0,
    ) {
        let (waves, rest) = (steep(count, amplitude, noise), DVec2::new(x, z));
        let wave = waves.at(rest, time);
        prop_assert!(wave.normal().y > 0.0 && wave.offset.y.abs() <= waves.scale.swing);
        prop_assert!((waves.over(rest + wave.offset.xz(), time).offset.y - wave.offset.y).abs() < 1e-4);
    }

    #[test]
    fn normals_and_velocities_are_the_derivatives_of_position(x in -50.0..50.0, z in -50.0..50.0, time in 0.0..99.0) {
        let (waves, rest, step) = (steep(5, 0.5, 0.3), DVec2::new(x, z), 1e-6);
        let wave = waves.at(rest, time);
        let change = |shift: DVec2, delay| (waves.at(rest + shift, time + delay).offset - wave.offset) / step;
        prop_assert!(wave.along_x.abs_diff_eq(DVec3::X + change(step * DVec2::X, 0.0), 1e-4));
        prop_assert!(wave.along_z.abs_diff_eq(DVec3::Z + change(step * DVec2::Y, 0.0), 1e-4));
        prop_assert!(wave.velocity.abs_diff_eq(change(DVec2::ZERO, step), 1e-4));
    }
}

#[test]
fn a_wave_has_the_period_of_deep_water() {
    let (waves, period) = (steep(1, 0.2, 0.0), (TAU * 6.0 / 9.81_f64).sqrt());
    let height = |time| waves.at(DVec2::ZERO, time).offset.y;
    assert!(
        (height(0.3) - height(0.3 + period)).abs() < 1e-9 && (height(0.3) + height(0.3 + period / 2.0)).abs() < 1e-9
    );
}
