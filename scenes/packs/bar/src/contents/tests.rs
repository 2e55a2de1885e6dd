use std::f64::consts::PI;

use meniscus_frame::noise::random;
use serde_json::json;

use super::*;
use crate::cup::SHIPPED;
use crate::ice::{DENSITY, MAX_CUBES};
use crate::score::Score;
use crate::script::tests::script;

/// The millilitres of drink and of ice below a height, from thin slices of the cavity and of each cube as drawn.
fn sliced(contents: &Contents, top: f64) -> (f64, f64) {
    let (profile, ice) = (&contents.cup.profile, &contents.ice);
    let (step, lift) = ((top - profile.floor) / 8000.0, ice.lift(contents.level));
    (0..8000).map(|slice| profile.floor + (f64::from(slice) + 0.5) * step).fold((0.0, 0.0), |(drink, frozen), y| {
        let cubes = ice.cubes.iter().filter(|cube| (0.0..ice.edge).contains(&(y - lift - cube.rest.y))).count();
        let (disc, squares) = (PI * profile.row(y).radius.powi(2), cubes as f64 * ice.edge.powi(2));
        assert!(squares <= disc, "the ice does not fit");
        (drink + 1e6 * (disc - squares) * step, frozen + 1e6 * squares * step)
    })
}

#[test]
fn random_pours_conserve_volume_spill_included() {
    let mut spills = 0;
    for seed in 0..60 {
        let pick = |index, count: f32| (count * random(seed, index)) as usize;
        let amounts = [1, 2, 3].map(|index| 2.0 + 170.0 * f64::from(random(seed, index)));
        let actions = json!([
            { "ice": pick(4, 4.0), "pour": "grenadine", "ml": amounts[0] },
            { "pour": "orange", "ml": amounts[1] },
            { "ice": pick(5, 4.0), "pour": "curacao", "ml": amounts[2] },
            { "ice": pick(6, 3.0) },
        ]);
        let contents = Contents::at(&script(json!({ "cup": SHIPPED[pick(0, 3.0)].name, "script": actions })), 100.0);
        let (in_cup, _) = sliced(&contents, contents.level);
        assert!((in_cup + contents.spilled - amounts.iter().sum::<f64>()).abs() < 0.05, "seed {seed}");
        assert!((sliced(&contents, contents.bands[0].top).0 - amounts[0].min(in_cup)).abs() < 0.05, "seed {seed}");
        assert_eq!(contents.spilled > 0.0, contents.level > contents.cup.profile.brim - 1e-9, "seed {seed}");
        spills += usize::from(contents.spilled > 0.0);
    }
    assert!((10..50).contains(&spills));
}

#[test]
fn a_pour_arrives_at_its_flow_and_each_band_appears_in_its_turn() {
    let script = script(json!({ "script": [{ "pour": "wine", "ml": 40 }, { "pour": "cream", "ml": 900 }] }));
    let flow = script.flow_into(&script.first_cup);
    for time in (0..40).map(|step| 0.25 * f64::from(step)) {
        let (contents, landed) = (Contents::at(&script, time), flow * (time - STREAM_FALL).max(0.0));
        assert!((sliced(&contents, contents.level).0 + contents.spilled - landed).abs() < 0.01);
        assert_eq!(contents.bands.len(), usize::from(landed > 0.0) + usize::from(landed > 40.0));
    }
}

#[test]
fn ice_stands_on_the_floor_until_it_floats_as_archimedes_says() {
    for cup in SHIPPED.map(|cup| cup.name) {
        let with =
            |ml| Contents::at(&script(json!({ "cup": cup, "ice": 2, "fill": [{ "pour": "soda", "ml": ml }] })), 0.0);
        let (dry, shallow, deep) = (with(0), with(12), with(170));
        assert!(dry.bands.is_empty() && dry.level < dry.cup.profile.floor + 1e-9);
        assert!(shallow.ice.lift(shallow.level) == 0.0 && deep.ice.lift(deep.level) > 0.005);
        let under = sliced(&deep, deep.level).1 / (2e6 * deep.ice.edge.powi(3));
        assert!((under - DENSITY).abs() < 1e-3, "{cup}: {under}");
    }
}

#[test]
fn ice_stops_at_a_limit_and_raises_the_level_without_a_jump() {
    let script = script(json!({ "fill": [{ "pour": "soda", "to": 0.9 }], "script": [{ "ice": 8 }, { "ice": 8 }] }));
    let levels: Vec<_> = (0..1200).map(|step| Contents::at(&script, f64::from(step) / 240.0).level).collect();
    assert!(levels.windows(2).all(|pair| (-1e-9..3e-4).contains(&(pair[1] - pair[0]))));
    let end = Contents::at(&script, 9.0);
    assert!(end.ice.is_full() && (3..=MAX_CUBES).contains(&end.ice.cubes.len()) && end.spilled > 10.0);
}

#[test]
fn the_score_counts_the_level_with_its_ice_the_garnish_and_the_spill() {
    let points = |actions| {
        let glass = json!({ "line": 0.6, "order": "lime", "script": actions });
        Score::of(&Contents::at(&script(glass), 100.0)).points
    };
    assert_eq!(points(json!([{ "ice": 2, "garnish": "lime", "pour": "whisky" }])), 100);
    assert_eq!(points(json!([{ "ice": 2, "garnish": "olive", "pour": "whisky" }])), 80);
    assert!(points(json!([{ "garnish": "lime", "pour": "whisky" }, { "ice": 2 }])) < 80);
    assert_eq!(points(json!([{ "garnish": "lime", "ice": 3 }])), 0);
    let overfilled =
        |ml| points(json!([{ "line": 1.0, "garnish": "lime", "pour": "soda" }, { "pour": "soda", "ml": ml }]));
    assert!(overfilled(0) == 100 && overfilled(10) < 100 && overfilled(40) < overfilled(10));
}
