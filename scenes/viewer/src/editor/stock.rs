//! The things that can be added and the presets, from `stock.toml`.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use glam::{DVec3, Vec3Swizzles};
use meniscus_player::{Override, Source};
use serde_json::{Value, json};

use super::item::{Item, appended, point, rounded, written};

static STOCK: LazyLock<Value> =
    LazyLock::new(|| Source::from_text(include_str!("stock.toml")).value().expect("a test reads it"));

/// The lists of `stock.toml`, and what menus call them.
pub const SHELVES: [(&str, &str); 5] =
    [("add", "Add"), ("sky", "Sky"), ("water", "Water"), ("waves", "Waves"), ("liquid", "Liquid")];
/// A new river is this share of its length wide.
const RIVER_WIDTH: f64 = 1.0 / 30.0;

/// Something to add, or a preset.
#[derive(Clone, Copy)]
pub struct Choice {
    pub shelf: &'static str,
    pub name: &'static str,
    keys: &'static Value,
}

pub fn shelf(shelf: &'static str) -> impl Iterator<Item = Choice> {
    let entries = STOCK[shelf].as_array().into_iter().flatten();
    entries.map(move |keys| Choice { shelf, name: keys["name"].as_str().unwrap_or_default(), keys })
}

impl Choice {
    /// Whether it is made by clicking along its way.
    pub fn is_drawn(&self) -> bool {
        self.keys["river"].is_array()
    }

    /// The new item, and the edits that add it at the first of `points`, or along them.
    pub fn added(&self, scene: &Value, points: &[DVec3]) -> (Item, Vec<Override>) {
        let lists = self.keys.as_object().into_iter().flatten().filter(|(_, tables)| tables.is_array());
        let mut tables = Vec::from_iter(lists.map(|(list, tables)| (Item::at(list), tables[0].clone())));
        let (is_land, is_on_land) = (self.keys["land"].is_array(), scene["land"][0].is_object());
        for (_, table) in &mut tables {
            if self.is_drawn() {
                let length: f64 = points.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
                let (key, way) = match is_on_land {
                    true => ("plan", points.iter().map(|it| json!(it.xz().to_array().map(to_centimetres))).collect()),
                    false => ("points", points.iter().map(|it| written(*it + 0.1 * DVec3::Y)).collect()),
                };
                let mut river =
                    json!({ key: Value::Array(way), "width": rounded(to_centimetres(RIVER_WIDTH * length).max(0.5)) });
                table.as_object().into_iter().flatten().for_each(|(key, value)| river[key] = value.clone());
                *table = river;
            } else if is_land && is_on_land {
                table["position"] = written(points[0].with_y(0.0).map(to_centimetres));
            } else {
                carry(table, points[0].map(to_centimetres));
            }
        }
        appended(tables, scene)
    }

    /// What a preset changes: the selected item if that suits it, or else the first that does.
    pub fn target(&self, scene: &Value, selected: &Item) -> Option<Item> {
        let lists: &[&str] = match self.shelf {
            "sky" => return Some(Item::default()),
            "water" => &["water", "river"],
            "waves" => &["water"],
            _ => &["liquid"],
        };
        let own = selected.0.get(..2).filter(|path| lists.contains(&path[0].as_str())).map(|path| Item(path.into()));
        own.into_iter()
            .chain(lists.iter().map(|list| Item::at(list).child(0)))
            .find(|item| item.value(scene).is_object())
    }

    pub fn applied(&self, target: &Item) -> Vec<Override> {
        let all = shelf(self.shelf).flat_map(|preset| match self.shelf {
            "sky" => ["sun", "sky"]
                .into_iter()
                .flat_map(|table| names(&preset.keys[table]).map(move |key| format!("{table}.{key}")))
                .collect(),
            _ => Vec::from_iter(names(preset.keys).map(String::from)),
        });
        // Either would hide the sky.
        let covers = ["sky.color", "sky.image"].into_iter().filter(|_| self.shelf == "sky").map(String::from);
        let keys = BTreeSet::from_iter(all.chain(covers));
        keys.iter().map(|key| target.set(key, Item::at(key).value(self.keys))).collect()
    }
}

fn names(table: &Value) -> impl Iterator<Item = &str> {
    table.as_object().into_iter().flatten().map(|(key, _)| key.as_str()).filter(|key| *key != "name")
}

fn to_centimetres(metres: f64) -> f64 {
    (100.0 * metres).round() / 100.0 + 0.0
}

/// Moves every position in a table.
fn carry(value: &mut Value, by: DVec3) {
    let by = if value["on_ground"] == true { by.with_y(0.0) } else { by };
    if let Some(position) = point(&value["position"]) {
        value["position"] = written(position + by);
    }
    match value {
        Value::Object(table) => table.values_mut().for_each(|inner| carry(inner, by)),
        Value::Array(items) => items.iter_mut().for_each(|inner| carry(inner, by)),
        _ => {}
    }
}
