//! The solver against experiments and theory. `tools/against_experiments.py` plots the same cases.

use std::f64::consts::{PI, TAU};

use meniscus_tests::Studio;

const G: f64 = 9.81;

fn assert_near(found: f64, wanted: f64, share: f64) {
    assert!((found / wanted - 1.0).abs() < share, "{found} is not within {share} of {wanted}");
}

/// The mean period of a swing about zero that is given for each frame, in seconds.
fn period(swing: &[f64]) -> f64 {
    let crossing = |(frame, pair): (usize, &[f64])| {
        (pair[0] * pair[1] < 0.0).then(|| (frame as f64 + pair[0] / (pair[0] - pair[1])) / 60.0)
    };
    let times = Vec::from_iter(swing.windows(2).enumerate().filter_map(crossing));
    let periods = (times.len() - 1) / 2;
    (times[2 * periods] - times[0]) / periods as f64
}

#[test]
fn a_column_collapses_as_martin_and_moyce_measured() {
    let scene = "[[liquid]]\nspacing = 0.02\ntank = { position = [1.2, 0.5, 0], size = [2.4, 1, 0.08] }
        fill = [{ position = [0.2, 0.4, 0], size = [0.4, 0.8, 0.08] }]";
    let clouds = Studio::default().clouds(scene, 0..=30);
    let front = |frame: usize| f64::from(clouds[frame].places().map(|place| place.x).fold(0.0, f32::max)) + 0.01;
    for (time, measured) in [(1.19, 1.44), (1.98, 2.33), (3.33, 4.11)] {
        let frame = 60.0 * time / (2.0 * G / 0.4).sqrt();
        let found = front(frame as usize) * (1.0 - frame.fract()) + front(frame as usize + 1) * frame.fract();
        assert!((0.9..1.25).contains(&(found / 0.4 / measured)), "{} for {measured}", found / 0.4);
    }
}

#[test]
fn a_tank_sloshes_at_its_own_rate_and_keeps_half_its_swing_for_three_periods() {
    let scene = "[[liquid]]\nspacing = 0.025\ntank = { position = [0, 0.3, 0], size = [1, 0.6, 0.1] }
        fill = [{ position = [0, -0.675, 0], size = [3, 2, 1], rotation = [0, 0, 5] }]";
    let clouds = Studio::default().clouds(scene, 0..=250);
    let depth = clouds[0].volume(0.025) / 0.1;
    let swing = Vec::from_iter(clouds.iter().map(|cloud| cloud.mean(|place, _| place.x)));
    let wanted = TAU / (PI * G * (PI * depth).tanh()).sqrt();
    assert_near(period(&swing), wanted, 0.02);
    let left = swing[(3.0 * 60.0 * period(&swing)).round() as usize] / swing[0];
    assert!((0.5..1.0).contains(&left), "{left}");
}

#[test]
fn a_free_drop_wobbles_as_rayleigh_found_and_loses_no_particle() {
    let scene = "[[liquid]]\nspacing = 0.001\ngravity = [0, 0, 0]\nfill = [{ shape = 'sphere', size = [0.0265, 0.023, 0.023] }]";
    let clouds = Studio::default().clouds(scene, 0..=30);
    let radius = (0.75 * clouds[0].volume(0.001) / PI).cbrt();
    let swing = Vec::from_iter(clouds.iter().map(|cloud| cloud.mean(|place, _| place.x.powi(2) - place.y.powi(2))));
    assert_near(period(&swing), TAU * (1000.0 * radius.powi(3) / (8.0 * 0.072)).sqrt(), 0.07);
    assert!(clouds[30].places().all(|place| f64::from(place.length()) < 1.2 * radius));
}

#[test]
fn a_tank_drains_at_torricellis_speed() {
    let scene = "mesh = [{ shape = 'plane', position = [-0.56, 0, 0] }, { shape = 'plane', position = [0.56, 0, 0] }]
        [[liquid]]\nspacing = 0.01\ntank = { position = [0, 0.1, 0], size = [0.8, 0.8, 0.04] }
        fill = [{ position = [0, 0.2, 0], size = [0.8, 0.4, 0.04] }]
        drain = [{ position = [0, -0.25, 0], size = [1, 0, 1] }]";
    for cloud in Studio::default().clouds(scene, [24, 36]) {
        let level = cloud.within(|place| place.y > 0.0).level();
        let jet = cloud.within(|place| (-0.2..-0.1).contains(&place.y));
        assert_near(jet.mean(|_, velocity| -velocity.y), (2.0 * G * (level + 0.15)).sqrt(), 0.1);
        assert!(cloud.places().all(|place| place.y > -0.25), "the drain takes all that reaches it");
    }
}

#[test]
fn honey_runs_down_a_slope_as_nusselt_found_wherever_the_wall_cuts_the_cells() {
    let mut studio = Studio::default();
    for floor in [-0.008, -0.01] {
        let scene = format!(
            "mesh = [{{ shape = 'plane' }}]
            [[liquid]]\nspacing = 0.002\nviscosity = 10\ndensity = 1400\nsurface_tension = 0\ngravity = [3, -9, 0]
            tank = {{ position = [0, {}, 0], size = [0.4, 0.04, 0.008] }}
            fill = [{{ position = [0, 0.01, 0], size = [0.24, 0.02, 0.008] }}]",
            floor + 0.02
        );
        let film = studio.clouds(&scene, [8])[0].within(|place| place.x.abs() < 0.02);
        assert_near(film.mean(|_, velocity| velocity.x), 3.0 * 0.02 * 0.02 * 1400.0 / (3.0 * 10.0), 0.1);
    }
}

#[test]
fn a_ball_of_any_liquid_falls_freely_with_no_tank() {
    let mut studio = Studio::default();
    for viscosity in [0.001, 100.0] {
        let scene = format!(
            "[[liquid]]\nspacing = 0.02\nviscosity = {viscosity}
            fill = [{{ shape = 'sphere', position = [5000, 0, 0], size = [0.2, 0.2, 0.2], velocity = [2, 0, 0] }}]"
        );
        let cloud = &studio.clouds(&scene, [30])[0];
        assert_near(cloud.mean(|_, velocity| -velocity.y), 0.5 * G, 0.005);
        assert_near(cloud.mean(|place, _| place.x - 5000.0), 1.0, 0.005);
        assert_near(cloud.mean(|place, _| -place.y), 0.125 * G, 0.04);
    }
}

#[test]
fn thirty_seconds_of_splashing_keep_the_volume_and_the_surface_then_comes_to_rest_level() {
    let key = |beat: u32| {
        format!("{{ time = {}, position = [{}, 0.1, 0] }}", 0.4 * f64::from(beat), 0.15 - 0.3 * f64::from(beat % 2))
    };
    let keys = Vec::from_iter((0..=75).map(key)).join(", ");
    let scene = format!(
        "mesh = [{{ size = [0.06, 0.3, 0.09], keys = [{keys}, {{ time = 30.5, position = [0, 1, 0] }}] }}]
        [[liquid]]\nspacing = 0.025\ncalming = 0.06\nsubsteps = 1\ntank = {{ position = [0, 0.3, 0], size = [0.5, 0.6, 0.15] }}
        fill = [{{ position = [-0.125, 0.225, 0], size = [0.25, 0.45, 0.15] }}]"
    );
    let [first, splashing, last] = &Studio::default().clouds(&scene, [0, 1790, 2400])[..] else { unreachable!() };
    assert!(splashing.speed() > 0.2 && last.speed() < 0.01, "{} and {}", splashing.speed(), last.speed());
    assert_eq!(last.0.len(), first.0.len());
    assert_near(last.level(), first.volume(0.025) / (0.5 * 0.15), 0.02);
    assert_near(last.within(|place| place.x < 0.0).level(), last.within(|place| place.x > 0.0).level(), 0.03);
}
