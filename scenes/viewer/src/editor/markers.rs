//! What the editor draws in the scene: dots for things that cannot be seen, the selection's box, the camera's path and
//! the way to the sun.

use glam::{DVec3, UVec2};
use meniscus_frame::{Bounds, Camera};
use meniscus_pack::schema::Kind;
use meniscus_pack::{Color, Grip, Interface};
use meniscus_player::Scene;
use serde_json::Value;

use super::item::Item;
use super::pose::middle;

pub const SELECTED: Color = Color([1.0, 0.72, 0.2]);
const UNSEEN: Color = Color([0.75, 0.85, 1.0]);
const PATH: Color = Color([1.0, 0.95, 0.55]);
const PATH_STEPS: u32 = 96;
/// These are picked by their surfaces.
const SEEN: [&str; 5] = ["mesh", "land", "water", "river", "camera"];

pub struct Markers<'a> {
    pub user: &'a mut dyn Interface,
    pub scene: &'a Scene,
    pub schema: &'a Kind,
    pub value: &'a Value,
    pub camera: Camera,
}

impl Markers<'_> {
    /// Returns the item whose dot was clicked.
    pub fn show(&mut self, selected: &Item, size: UVec2, is_own_view: bool) -> Option<Item> {
        if let Some(bounds) =
            selected.owner().filter(|owner| owner.list == "mesh").and_then(|owner| self.scene.bounds_of(owner))
        {
            self.frame(bounds);
        }
        if selected.kind() == "sun" {
            let tip = self.camera.target() + 0.3 * self.camera.focus * self.scene.sun_direction();
            self.user.line(self.camera.target(), tip, PATH);
            self.user.point(tip, PATH);
        }
        let mut roots = Item::default().children(Item::default().keys(self.schema, self.value)?);
        if is_own_view {
            self.camera_path(size);
            roots.push(Item::at("camera"));
        }
        roots.iter().filter_map(|item| self.dots(item, selected)).last()
    }

    fn dots(&mut self, item: &Item, selected: &Item) -> Option<Item> {
        let keys = item.keys(self.schema, self.value)?;
        let is_placed = keys.field("position").is_some() && !SEEN.contains(&item.kind()) && item != selected;
        let place =
            middle(keys.given).or(keys.point("position")).filter(|_| is_placed && keys.given["motion"].is_null());
        let place = place.map(|place| self.scene.axes_of(keys.given["group"].as_str()).transform_point3(place));
        // The view is often from a key of the camera itself.
        let place = place.filter(|place| place.distance(self.camera.position) > 0.02 * self.camera.focus);
        let color = if item.0[0] == "camera" { PATH } else { UNSEEN };
        let is_clicked = place.is_some_and(|place| self.user.handle(&item.path(), place, color) == Grip::Clicked);
        let children = if item.kind() == "mesh" && item != selected { Vec::new() } else { item.children(keys) };
        children.iter().filter_map(|child| self.dots(child, selected)).last().or(is_clicked.then(|| item.clone()))
    }

    fn frame(&mut self, Bounds { min, max }: Bounds) {
        let corner = |bits: u32| DVec3::select([1, 2, 4].map(|axis| bits & axis != 0).into(), max, min);
        for (bits, axis) in
            (0..8).flat_map(|bits| [1, 2, 4].map(|axis| (bits, axis))).filter(|(bits, axis)| bits & axis == 0)
        {
            self.user.line(corner(bits), corner(bits | axis), SELECTED);
        }
    }

    fn camera_path(&mut self, size: UVec2) {
        let times = key_times(self.value);
        let (Some(first), Some(last)) = (times.first(), times.last()) else { return };
        let place = |step: u32| {
            self.scene.camera(size, first + (last - first) * f64::from(step) / f64::from(PATH_STEPS)).position
        };
        (0..PATH_STEPS).for_each(|step| self.user.line(place(step), place(step + 1), PATH));

        let now = self.scene.camera(size, self.user.time());
        let aspect = f64::from(size.x) / f64::from(size.y);
        let corners = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|uv| now.ray(uv.into(), aspect));
        let corners = corners.map(|(origin, way)| origin + 0.06 * now.position.distance(self.camera.position) * way);
        for index in 0..4 {
            self.user.line(now.position, corners[index], Color::WHITE);
            self.user.line(corners[index], corners[(index + 1) % 4], Color::WHITE);
        }
    }
}

/// Those of the camera's keys.
pub fn key_times(scene: &Value) -> Vec<f64> {
    scene["camera"]["keys"]
        .as_array()
        .into_iter()
        .flatten()
        .map(|key| key["time"].as_f64().unwrap_or_default())
        .collect()
}
