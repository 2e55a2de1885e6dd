use glam::{DQuat, DVec3};
use meniscus_player::{Library, Source};
use serde_json::json;

use super::pose::Change;
use super::*;

fn open(text: &str) -> Document {
    Document::open(Library::default(), Source::from_text(text)).unwrap()
}

fn apply(document: &mut Document, edits: Vec<Override>) {
    document.edit(edits, false);
    assert_eq!(document.error, None, "{}", document.source.text);
}

fn change(document: &mut Document, path: &str, change: Change) {
    let editor = Editor { selected: Item::at(path), ..Editor::default() };
    let pose = editor.pose(document, document.scene.as_ref().unwrap(), DVec3::ZERO).unwrap();
    apply(document, pose.edits(change));
}

fn corners(document: &Document, name: &str) -> Vec<DVec3> {
    let draws = document.scene.as_ref().unwrap().draws_named(name);
    draws.iter().flat_map(|draw| draw.mesh.bounds.corners().map(|it| draw.transform.transform_point3(it))).collect()
}

#[test]
fn all_that_can_be_added_loads_at_the_point_and_every_preset_applies_over_any_other() {
    const START: &str = "# Mine\n[[mesh]]\nshape = 'plane' # flat\nsize = [400, 1, 400]\nposition = [0, 2.5, 0]\n";
    let (mut document, mut editor, place) = (open(START), Editor::default(), DVec3::new(7.0, 2.5, -3.0));
    for choice in stock::shelf("add").filter(|choice| !["Coast", "Hills"].contains(&choice.name)) {
        editor.add(choice, &document, &[place, place + 30.0 * DVec3::X]);
        apply(&mut document, editor.take_edits());
        assert!(document.source.text.starts_with(START), "{}", document.source.text);
        let subject = editor.subject(&document, DVec3::ZERO);
        let is_everywhere = ["Sea", "Orb fountain", "Tap of liquid", "Liquid in the air"].contains(&choice.name);
        assert!(
            is_everywhere || subject.is_some_and(|it| place.clamp(it.min, it.max).distance(place) < 2.0),
            "{}",
            choice.name
        );
        document.undo();
    }

    let mut document = open("water = [{ depth = 3 }]\nliquid = [{ spacing = 0.2, fill = [{}] }]");
    for (shelf, _) in &stock::SHELVES[1..] {
        let mut first_texts = Vec::new();
        for choice in stock::shelf(shelf).chain(stock::shelf(shelf).take(1)) {
            editor.choose(choice, &document, None, DVec3::ZERO);
            apply(&mut document, editor.take_edits());
            first_texts.push(document.value.clone());
        }
        assert!(first_texts[0] == first_texts[first_texts.len() - 1] && first_texts[0] != first_texts[1], "{shelf}");
    }
    assert_eq!(document.value["water"][0]["depth"].as_f64(), Some(3.0));
}

#[test]
fn the_gizmo_moves_turns_and_scales_a_mesh_in_a_turned_group_as_it_shows() {
    let mut document = open(
        "group = [{ name = 'raft', position = [5, 1, 0], rotation = [10, 70, 0], scale = 2 }]
        mesh = [{ name = 'plank', group = 'raft', position = [1, 0, 2], rotation = [0, 20, 30] }]",
    );
    for path in ["mesh.0", "group.0"] {
        let (turn, shift) = (DQuat::from_axis_angle(DVec3::new(0.6, 0.0, 0.8), 2.2), DVec3::new(1.0, -2.0, 0.5));
        for step in [Change::Shift(shift), Change::Turn(turn), Change::Stretch(DVec3::splat(1.5))] {
            let before = corners(&document, "plank");
            let pivot =
                if path == "mesh.0" { before.iter().sum::<DVec3>() / 8.0 } else { DVec3::new(5.0, 1.0, 0.0) + shift };
            change(&mut document, path, step);
            for (before, after) in before.into_iter().zip(corners(&document, "plank")) {
                let expected = match step {
                    Change::Shift(shift) => before + shift,
                    Change::Turn(turn) => pivot + turn * (before - pivot),
                    Change::Stretch(by) => pivot + by * (before - pivot),
                };
                assert!(after.distance(expected) < 0.01, "{path} {step:?}: {after} is not {expected}");
            }
        }
    }
}

#[test]
fn the_gizmo_changes_only_the_keys_that_place_water_emitters_attractors_and_the_sun() {
    const TEXT: &str = "[sun] # low\nelevation = 0 # here\nazimuth = 0\n\n[[water]]\nsize = [4, 6] # pond\n
[[liquid]]\nspacing = 0.1\nemitter = [{ direction = [1, 0, 0] }]
attractor = [{ path = [{ position = [0, 1, 0] }, { time = 1, position = [2, 1, 0] }] }]\n";
    let (mut document, quarter) = (open(TEXT), DQuat::from_rotation_y(std::f64::consts::FRAC_PI_2));
    change(&mut document, "sun", Change::Turn(quarter));
    change(&mut document, "water.0", Change::Stretch(DVec3::new(2.0, 1.0, 1.0)));
    change(&mut document, "liquid.0.emitter.0", Change::Turn(quarter));
    change(&mut document, "liquid.0.attractor.0", Change::Shift(DVec3::Y));
    let changes = [
        ("elevation = 0", "elevation = 0.0"),
        ("azimuth = 0", "azimuth = -90.0"),
        ("[4, 6]", "[8.0, 6.0]"),
        ("[1, 0, 0]", "[0.0, 0.0, -1.0]"),
        ("[0, 1, 0]", "[0.0, 2.0, 0.0]"),
        ("[2, 1, 0]", "[2.0, 2.0, 0.0]"),
    ];
    assert_eq!(document.source.text, changes.iter().fold(TEXT.to_owned(), |text, (old, new)| text.replace(old, new)));
}

#[test]
fn a_copy_takes_its_members_and_their_bodies_along_and_a_deleted_group_leaves_them() {
    let mut document = open(
        "water = [{}]\ngroup = [{ name = 'fleet' }]\nmesh = [{ name = 'boat 7', group = 'fleet' }]\nbody = [{ mesh = 'boat 7' }]",
    );
    let mut editor = Editor { selected: Item::at("group.0"), ..Editor::default() };
    editor.duplicate(&document);
    apply(&mut document, editor.take_edits());
    assert_eq!(document.value["mesh"][1], json!({ "name": "boat 2", "group": "fleet 2" }));
    assert_eq!(document.value["body"][1]["mesh"], "boat 2");
    editor.delete();
    apply(&mut document, editor.take_edits());
    assert_eq!(document.value["mesh"], json!([{ "name": "boat 7", "group": "fleet" }, { "name": "boat 2" }]));
}

#[test]
fn a_ray_picks_the_nearest_of_meshes_and_water() {
    let document =
        open("water = [{ waves.amplitude = 0 }]\nmesh = [{ position = [0, -3, 0] }, { position = [2, 1, 0] }]");
    let pick = |x| document.scene.as_ref().unwrap().pick((DVec3::new(x, 9.0, 0.1), DVec3::NEG_Y), 0.0);
    let [water, mesh] =
        [0.0, 2.2].map(|x| pick(x).map(|(owner, point)| (owner.list, owner.number, item::rounded(point.y + 1.0))));
    assert_eq!([water, mesh], [Some(("water", 0, 1.0)), Some(("mesh", 1, 2.5))]);
    assert!(pick(16.0).is_none());
}

#[test]
fn the_gizmo_turns_a_pond_as_it_turns_a_mesh() {
    let mut document = open("water = [{ size = [10, 1] }]\nmesh = [{ name = 'lid', size = [9.8, 0.1, 0.8] }]");
    ["water.0", "mesh.0"].iter().for_each(|it| change(&mut document, it, Change::Turn(DQuat::from_rotation_y(0.5))));
    let is_wet = |at: DVec3| document.scene.as_ref().unwrap().surface(glam::DVec2::new(at.x, at.z), 0.0).is_some();
    assert!(corners(&document, "lid").into_iter().all(is_wet) && !is_wet(4.0 * DVec3::X));
}
