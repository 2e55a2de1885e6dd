//! Where an item is, and the keys that change when it is moved, turned or scaled.

use glam::{DAffine3, DQuat, DVec3, EulerRot, Vec3Swizzles};
use meniscus_pack::schema::Kind;
use meniscus_pack::turn;
use meniscus_player::{Override, Scene};
use serde_json::{Value, json};

use super::item::{Item, Keys, point, rounded, written};

/// Lists of tables with positions, which go where their owner goes.
const ROUTES: [&str; 2] = ["keys", "path"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Default)]
pub enum Tool {
    #[default]
    Move,
    Turn,
    Scale,
}

/// What the gizmo has done since a drag began.
#[derive(Clone, Copy, Debug)]
pub enum Change {
    Shift(DVec3),
    Turn(DQuat),
    /// Along the item's own axes.
    Stretch(DVec3),
}

/// An item as a drag found it.
#[derive(Clone, Debug)]
pub struct Pose {
    pub pivot: DVec3,
    pub rotation: DQuat,
    /// Whether it turns about y alone.
    pub is_upright: bool,
    item: Item,
    /// Those of its keys that place it, with their defaults.
    keys: Value,
    /// From its group's axes to the world's.
    frame: DAffine3,
}

impl Pose {
    /// `focus` is where the sun's gizmo goes. `None` if the item has no place.
    pub fn of(item: &Item, keys: Keys, scene: &Scene, focus: DVec3) -> Option<Self> {
        let mut own = Value::from_iter(keys.fields.iter().map(|field| (field.name, keys.get(field.name).clone())));
        let frame = scene.axes_of(keys.given["group"].as_str());
        let has_rotation = keys.field("rotation").map(|field| &field.kind);
        if matches!(has_rotation, Some(Kind::Tuple(..))) && own["rotation"].is_null() {
            own["rotation"] = json!([0.0, 0.0, 0.0]);
        }
        let size = item.owner().and_then(|owner| scene.size_of(owner));
        match (item.kind(), size) {
            ("sun", _) => own["direction"] = json!(scene.sun_direction().to_array()),
            ("land", Some(size)) => (own["size"], own["height"]) = (json!([size.x, size.z]), json!(size.y)),
            ("mesh", Some(size)) if own["size"].is_null() => {
                own["size"] = json!((size / frame.matrix3.x_axis.length()).to_array());
                // With a size, its position comes to mean its middle.
                let middle = item
                    .owner()
                    .and_then(|owner| scene.bounds_of(owner))
                    .map(|it| frame.inverse().transform_point3(it.center()));
                let is_alone =
                    own["on_ground"] != true && ["scatter", "array"].iter().all(|key| keys.given[key].is_null());
                own["middle"] = middle.filter(|_| is_alone).map_or(Value::Null, written);
            }
            ("water", _) if own["endless"] == true => own["rotation"] = Value::Null,
            ("river", _) if own["plan"] != json!([]) => own["points"] = Value::Null,
            _ => {}
        }

        let pivot = if item.kind() == "sun" { focus } else { frame.transform_point3(middle(&own)?) };
        let is_on_ground = own["on_ground"] == true || own["plan"][0].is_array();
        let ground = scene.ground(pivot.xz(), 0.0).filter(|_| is_on_ground);
        let turned = point(&own["rotation"]).or(own["rotation"].as_f64().map(|it| it * DVec3::Y)).unwrap_or_default();
        Some(Self {
            pivot: pivot + ground.unwrap_or(0.0) * DVec3::Y,
            rotation: frame.to_scale_rotation_translation().1 * turn(turned),
            is_upright: own["rotation"].is_number() || item.kind() == "river",
            item: item.clone(),
            keys: own,
            frame,
        })
    }

    /// About half of its width, for what has no solids.
    pub fn reach(&self) -> f64 {
        let (pivot, mut reach) =
            (middle(&self.keys).unwrap_or_default(), self.keys["size"][0].as_f64().unwrap_or(2.0) / 2.0);
        for (_, points) in places(&self.keys) {
            moved(points, |point| {
                reach = reach.max(point.distance(pivot));
                point
            });
        }
        reach
    }

    /// Whether a tool would change it.
    pub fn takes(&self, tool: Tool) -> bool {
        let change = match tool {
            Tool::Move => Change::Shift(DVec3::ONE),
            Tool::Turn => Change::Turn(DQuat::from_rotation_y(1.0)),
            Tool::Scale => Change::Stretch(DVec3::splat(2.0)),
        };
        !self.changed(change).is_empty()
    }

    pub fn edits(&self, change: Change) -> Vec<Override> {
        self.changed(change).iter().map(|(key, value)| self.item.set(key, value)).collect()
    }

    fn changed(&self, change: Change) -> Vec<(String, Value)> {
        let (keys, outer) = (&self.keys, self.frame.to_scale_rotation_translation().1);
        let change = match change {
            Change::Shift(shift) => Change::Shift(self.frame.inverse().transform_vector3(shift)),
            Change::Turn(turn) => Change::Turn(outer.inverse() * turn * outer),
            stretch => stretch,
        };
        if self.item.kind() == "sun" {
            let (Change::Turn(turn), Some(towards)) = (change, point(&keys["direction"])) else { return Vec::new() };
            return sun_keys(turn * towards);
        }

        let pivot = middle(keys).unwrap_or_default();
        let carried = |point: DVec3| match change {
            Change::Shift(shift) => point + shift,
            Change::Turn(turn) => pivot + turn * (point - pivot),
            Change::Stretch(stretch) => pivot + stretch * (point - pivot),
        };
        let mut changed = Vec::from_iter(places(keys).filter_map(|(key, value)| {
            let is_centred = key == "position" && !matches!(change, Change::Shift(_));
            Some((key, moved(value, carried).filter(|_| !is_centred)?))
        }));
        let mut set = |key: &str, value: Option<Value>| changed.extend(value.map(|value| (key.into(), value)));
        match change {
            Change::Shift(_) => {}
            Change::Turn(by) => {
                let degrees = |turn: DQuat| <[f64; 3]>::from(turn.to_euler(EulerRot::ZYX)).map(f64::to_degrees);
                let about_y = (2.0 * by.y.atan2(by.w)).to_degrees();
                let turned = point(&keys["rotation"]).map(|old| match (old.with_y(0.0), by.x.hypot(by.z) < 1e-9) {
                    // Past a quarter turn, the general way gives half turns about x and z.
                    (DVec3::ZERO, true) => DVec3::Y * (old.y + about_y),
                    _ => DVec3::from_array(degrees(by * turn(old))).zyx(),
                });
                set(
                    "rotation",
                    turned.map(written).or(keys["rotation"].as_f64().map(|old| json!(rounded(old + about_y)))),
                );
                ["direction", "velocity"].iter().for_each(|key| {
                    set(key, point(&keys[key]).filter(|it| *it != DVec3::ZERO).map(|it| written(by * it)))
                });
            }
            Change::Stretch(by) => {
                let most = by[(by - 1.0).abs().max_position()];
                let times = |key: &str, by: f64| keys[key].as_f64().map(|old| json!(rounded(old * by)));
                let flat = keys["size"][0]
                    .as_f64()
                    .zip(keys["size"][1].as_f64())
                    .map(|(x, z)| json!([x * by.x, z * by.z].map(rounded)));
                set(
                    "size",
                    point(&keys["size"]).map(|size| written(size * by)).or(flat).filter(|_| keys["endless"] != true),
                );
                set("position", Some(keys["middle"].clone()).filter(Value::is_array));
                set("height", times("height", by.y));
                set("scale", times("scale", most));
                set("radius", times("radius", most).filter(|_| keys["scale"].is_null()));
            }
        }
        changed
    }
}

/// The keys that put the sun in a direction.
pub fn sun_keys(towards: DVec3) -> Vec<(String, Value)> {
    let angles =
        [("elevation", towards.normalize().y.clamp(-1.0, 1.0).asin()), ("azimuth", towards.x.atan2(-towards.z))];
    angles.map(|(key, angle)| (key.into(), json!((10.0 * angle.to_degrees()).round() / 10.0))).into()
}

/// Each key that holds a point or a list of them.
fn places(keys: &Value) -> impl Iterator<Item = (String, &Value)> {
    let own = ["position", "target", "points", "plan"].map(|key| (key.to_owned(), &keys[key]));
    let stops = ROUTES.into_iter().flat_map(move |route| {
        let stops = keys[route].as_array().into_iter().flatten().enumerate();
        stops.flat_map(move |(number, stop)| {
            ["position", "target"].map(|key| (format!("{route}.{number}.{key}"), &stop[key]))
        })
    });
    own.into_iter().chain(stops)
}

/// Where it is: its position, or else the middle of its points.
pub fn middle(keys: &Value) -> Option<DVec3> {
    let points = |value: &Value| {
        let mut found = Vec::new();
        moved(value, |point| {
            found.push(point);
            point
        });
        found
    };
    let mean = |points: Vec<DVec3>| (!points.is_empty()).then(|| points.iter().sum::<DVec3>() / points.len() as f64);
    let spheres = keys["spheres"].as_array().and_then(|spheres| mean(spheres.iter().filter_map(point).collect()));
    let position =
        point(&keys["position"]).map(|it| it + keys["scale"].as_f64().unwrap_or(1.0) * spheres.unwrap_or_default());
    position.or_else(|| {
        mean(places(keys).filter(|(key, _)| !key.ends_with("target")).flat_map(|(_, it)| points(it)).collect())
    })
}

/// A point, a point of a plan, or a list of either.
fn moved(value: &Value, mut carried: impl FnMut(DVec3) -> DVec3) -> Option<Value> {
    let mut one = |value: &Value| match value.as_array()?.iter().map(Value::as_f64).collect::<Option<Vec<_>>>()?[..] {
        [x, y, z] => Some(written(carried(DVec3::new(x, y, z)))),
        [x, z] => Some(json!(carried(DVec3::new(x, 0.0, z)).xz().to_array().map(rounded))),
        _ => None,
    };
    if value[0].is_array() { value.as_array()?.iter().map(one).collect() } else { one(value) }
}
