use std::collections::BTreeMap;

use glam::{DVec3, UVec2};
use proptest::prelude::*;
use serde_json::json;

use super::*;

struct Desk {
    document: Document,
    folder: tempfile::TempDir,
}

impl Desk {
    fn new(text: &str, overrides: &[&str]) -> Self {
        let (folder, library) = (tempfile::tempdir().unwrap(), Library::default());
        std::fs::write(folder.path().join("a.toml"), text).unwrap();
        let mut source = Source::find(&folder.path().join("a.toml"), &library).unwrap();
        source.overrides = overrides.iter().map(|change| change.parse().unwrap()).collect();
        Self { document: Document::open(library, source).unwrap(), folder }
    }

    fn file(&self) -> String {
        std::fs::read_to_string(self.folder.path().join("a.toml")).unwrap()
    }

    fn overwrite(&self, text: &str) {
        std::fs::write(self.folder.path().join("a.toml"), text).unwrap();
    }

    fn set(&mut self, key: &str, value: Value) {
        self.document.edit(vec![Override::new(&Vec::from_iter(key.split('.').map(String::from)), &value)], false);
    }

    fn saved(&mut self) -> Value {
        self.document.save();
        Source::from_text(self.file()).value().unwrap()
    }
}

#[test]
fn saving_keeps_the_history_the_line_ends_and_the_comments_and_leaves_out_what_was_set() {
    let text = "still = 1 # soon\r\n[[mesh]]\r\n[[mesh]]\r\nglow = 1\r\n";
    let mut desk = Desk::new(text, &["duration=5", "mesh.1.glow=7", "still=9", "sun={ strength = 2 }"]);
    desk.set("still", json!(2));
    desk.set("sun.azimuth", json!(3));
    assert!(desk.document.notice.as_ref().unwrap().contains("--set"));
    desk.set("mesh.0", Value::Null);
    desk.document.save();
    assert_eq!(desk.file(), "still = 2 # soon\r\n[[mesh]]\r\nglow = 1\r\n");
    let shown = json!({ "still": 2, "mesh": [{ "glow": 7 }], "duration": 5, "sun": { "strength": 2, "azimuth": 3 } });
    assert!(desk.document.value == shown && !desk.document.is_edited());

    (0..3).for_each(|_| desk.document.undo());
    desk.document.save();
    assert_eq!(desk.file(), text);
    (0..3).for_each(|_| desk.document.redo());
    assert!(desk.document.value == shown && desk.document.is_edited());
}

#[test]
fn what_names_a_mesh_follows_its_renaming_and_goes_with_it() {
    let text = "camera.follow = 'raft'\nmesh = [{ name = 'raft' }, { name = 'flag' }, { name = 'dry' }]
        body = [{ mesh = 'raft', carries = ['flag'] }]\nmask = [{ mesh = 'dry' }]\n";
    let mut desk = Desk::new(text, &[]);
    desk.set("mesh.0.name", json!("boat"));
    assert!(desk.saved()["camera"]["follow"] == "boat" && desk.saved()["body"][0]["mesh"] == "boat");
    desk.set("mesh.1", Value::Null);
    assert_eq!(desk.saved()["body"], json!([{ "mesh": "boat", "carries": [] }]));
    (0..2).for_each(|_| desk.set("mesh.0", Value::Null));
    assert!(["body", "mask"].iter().all(|key| desk.saved()[key] == json!([])) && desk.document.error.is_none());
    (0..4).for_each(|_| desk.document.undo());
    assert_eq!(desk.document.source.text, text);
}

#[test]
fn a_scene_that_would_not_open_is_saved_only_on_a_second_asking_and_never_over_a_half_typed_file() {
    let mut desk = Desk::new("[[mesh]]\n", &[]);
    desk.set("mesh.0.texture", json!("none.png"));
    assert_eq!(desk.saved()["mesh"][0], json!({}));
    assert_eq!(desk.saved()["mesh"][0]["texture"], "none.png");

    desk.document.undo();
    desk.overwrite("still = [");
    (0..2).for_each(|_| desk.document.save());
    assert!(desk.file() == "still = [" && desk.document.is_edited());
    assert_eq!(std::fs::read_to_string(desk.document.rescue().unwrap().unwrap()).unwrap(), "[[mesh]]\n");
}

#[test]
fn keeping_a_view_sets_one_key_and_leaves_the_camera_at_every_other() {
    let tables = "[[mesh]]\n[[camera.keys]]\ntime = 1\nposition = [1, 1, 5]\n[[camera.keys]]\ntime = 3\nfov = 20\n";
    let inline = "camera.keys = [{ time = 1, position = [1, 1, 5] }, { time = 3, fov = 20 }]";
    for (text, time) in [tables, inline].into_iter().flat_map(|text| [0.0, 1.0, 2.0, 3.0, 4.0].map(|time| (text, time)))
    {
        let mut desk = Desk::new(text, &[]);
        let camera_at = |desk: &Desk, time| desk.document.scene.as_ref().unwrap().camera(UVec2::ONE, time);
        let mut camera = camera_at(&desk, time);
        camera.position += DVec3::X;
        let changes = desk.document.scene.as_ref().unwrap().keeping(camera, time);
        desk.document.edit(changes, false);
        assert_eq!(desk.saved()["camera"]["keys"].as_array().unwrap().len(), if time % 2.0 == 1.0 { 2 } else { 3 });
        for moment in [1.0, 3.0, time] {
            let shift = if moment == time { DVec3::X } else { DVec3::ZERO };
            assert!(camera_at(&desk, moment).position.abs_diff_eq(DVec3::new(1.0, 1.0, 5.0) + shift, 1e-3), "{time}");
            assert!(camera_at(&desk, moment).target().abs_diff_eq(shift, 1e-3), "{time}");
        }
    }
}

/// Each mesh by its seed, with the viewer's `glow` and the editor's `roughness`.
type Meshes = BTreeMap<u64, [Option<f64>; 2]>;

fn meshes_of(scene: &Value) -> Meshes {
    let list = scene["mesh"].as_array().cloned().unwrap_or_default();
    let entry = |mesh: &Value| (mesh["seed"].as_u64().unwrap(), ["glow", "roughness"].map(|key| mesh[key].as_f64()));
    let meshes: Meshes = list.iter().map(entry).collect();
    assert_eq!(meshes.len(), list.len(), "a mesh is there twice");
    meshes
}

fn table(seed: u64, [glow, roughness]: [Option<f64>; 2]) -> String {
    let line = |key, value: Option<f64>| value.map(|value| format!("{key} = {value:?}\n")).unwrap_or_default();
    format!(
        "[[mesh]]\nseed = {seed}\nposition = [{seed}, 0, 0]\n{}{}",
        line("glow", glow),
        line("roughness", roughness)
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: proptest::test_runner::RngSeed::Fixed(15), failure_persistence: None, ..Default::default() })]

    /// The twin knows each mesh by its seed, and so cannot mix two up.
    #[test]
    fn no_edit_is_lost_or_lands_on_another_mesh(steps in prop::collection::vec((0..10, 0..100_usize), 1..30)) {
        let mut filed: Meshes = (1..4).map(|seed| (100 * seed, [None; 2])).collect();
        let text = |meshes: &Meshes, is_reversed: bool| {
            let mut tables = Vec::from_iter(meshes.iter().map(|(seed, values)| table(*seed, *values)));
            tables.sort_by(|a, b| if is_reversed { b.cmp(a) } else { a.cmp(b) });
            tables.concat()
        };
        let mut desk = Desk::new(&text(&filed, false), &["duration=3"]);
        let (mut versions, mut now) = (vec![filed.clone()], 0);
        for (turn, (action, choice)) in (1..).zip(steps) {
            let (amount, shown) = (turn as f64 / 64.0, desk.document.value["mesh"].as_array().cloned().unwrap_or_default());
            let picked = (!shown.is_empty()).then(|| choice % shown.len()).map(|it| (it, shown[it]["seed"].as_u64().unwrap()));
            let (mut mine, mut theirs) = (versions[now].clone(), filed.clone());
            let outside = theirs.keys().copied().nth(choice % theirs.len().max(1));
            match (action, picked, outside) {
                (0 | 1, Some((index, seed)), _) => {
                    desk.set(&format!("mesh.{index}.glow"), json!(amount));
                    mine.get_mut(&seed).unwrap()[0] = Some(amount);
                }
                (2, Some((index, seed)), _) => {
                    desk.set(&format!("mesh.{index}"), Value::Null);
                    mine.remove(&seed);
                }
                (3, ..) => {
                    desk.set(&format!("mesh.{}", shown.len()), json!({ "seed": turn, "position": [turn, 0, 0] }));
                    mine.insert(turn, [None; 2]);
                }
                (4, ..) => desk.document.undo(),
                (5, ..) => desk.document.redo(),
                (6, ..) => {
                    let saved = desk.saved();
                    filed = meshes_of(&saved);
                    prop_assert!(filed == mine && saved["duration"].is_null());
                    theirs = filed.clone();
                }
                (7, ..) => drop(theirs.insert(turn, [None; 2])),
                (8, _, Some(seed)) => drop(theirs.remove(&seed)),
                (9, _, Some(seed)) => theirs.get_mut(&seed).unwrap()[1] = Some(amount),
                _ => {}
            }
            if mine != versions[now] {
                versions.truncate(now + 1);
                versions.push(mine);
                now += 1;
            }
            now = match action { 4 => now.saturating_sub(1), 5 => (now + 1).min(versions.len() - 1), _ => now };
            if theirs != filed {
                for version in &mut versions {
                    version.retain(|seed, _| theirs.contains_key(seed) || !filed.contains_key(seed));
                    for (seed, values) in theirs.iter().filter(|(seed, values)| filed.get(seed) != Some(values)) {
                        version.entry(*seed).or_insert(*values)[1] = values[1];
                    }
                }
                desk.overwrite(&text(&theirs, choice % 2 == 0));
                desk.document.reload();
                filed = theirs;
            }
            prop_assert_eq!(&meshes_of(&desk.document.value), &versions[now]);
            prop_assert!(desk.document.error.is_none());
        }
    }
}
