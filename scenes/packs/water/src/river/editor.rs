//! A river's gizmos in the viewer. Each gesture becomes an edit of the scene, which the viewer can undo and save.

use glam::DVec3;
use meniscus_pack::{Color, Grip, Interface};
use serde_json::{Value, json};

use super::course::{Course, Station};
use crate::settings::river::RiverSettings;

const HINT: &str =
    "Drag white points, orange handles and blue widths. A green dot adds a point, and right-click removes one.";
const HANDLE: Color = Color([1.0, 0.6, 0.1]);
const WIDTH: Color = Color([0.2, 0.6, 1.0]);
const NEW_POINT: Color = Color([0.3, 0.85, 0.4]);

pub struct Editor<'a> {
    pub number: usize,
    pub river: &'a RiverSettings,
    pub course: &'a Course,
    pub user: &'a mut dyn Interface,
}

/// Millimetres keep the saved file readable.
fn rounded(metres: f64) -> f64 {
    (1000.0 * metres).round() / 1000.0 + 0.0
}

impl Editor<'_> {
    pub fn run(mut self) {
        self.user.hint(HINT);
        for pair in self.course.stations.windows(2) {
            self.user.line(pair[0].center, pair[1].center, Color::WHITE);
        }
        for (index, bezier) in self.course.curve.iter().enumerate() {
            let ([from, to], [start, after, before, end]) = (bezier.ends, bezier.controls);
            self.bezier_handle(from, self.shown(start), after - start, 1.0);
            self.bezier_handle(to, self.shown(end), before - end, -1.0);
            if self.grip("new", index, self.shown(bezier.at(0.5)), NEW_POINT) == Grip::Clicked {
                self.insert(to, bezier.at(0.5));
            }
        }
        self.river.knots().into_iter().enumerate().for_each(|(index, knot)| self.point(index, self.shown(knot)));
    }

    fn nearest(&self, point: DVec3) -> &Station {
        let distance =
            |it: &&Station| if self.course.is_draped { it.center.with_y(point.y) } else { it.center }.distance(point);
        self.course
            .stations
            .iter()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .unwrap_or(&self.course.stations[0])
    }

    /// A point of a plan is shown at the height of the water.
    fn shown(&self, point: DVec3) -> DVec3 {
        if self.course.is_draped { point.with_y(self.nearest(point).center.y) } else { point }
    }

    fn written(&self, point: DVec3) -> Value {
        if self.course.is_draped {
            json!([point.x, point.z].map(rounded))
        } else {
            json!(point.to_array().map(rounded))
        }
    }

    fn points(&self) -> Value {
        if self.course.is_draped { json!(self.river.plan) } else { json!(self.river.points) }
    }

    fn grip(&mut self, kind: &str, index: usize, position: DVec3, color: Color) -> Grip {
        self.user.handle(&format!("river.{}.{kind}.{index}", self.number), position, color)
    }

    fn set(&mut self, key: &str, value: Value) {
        self.user.edit(&format!("river.{}.{key}", self.number), value);
    }

    fn point(&mut self, index: usize, center: DVec3) {
        let (side, count) = (self.nearest(center).side, self.river.knots().len());
        let bank = center + side * self.river.width_at(index) / 2.0;
        self.user.line(center, bank, WIDTH);
        if let Grip::Dragged(to) = self.grip("width", index, bank, WIDTH) {
            let mut widths: Vec<_> = (0..count).map(|point| self.river.width_at(point)).collect();
            widths[index] = rounded((2.0 * (to - center).dot(side)).clamp(0.05, 5000.0));
            self.set("widths", json!(widths));
        }

        match self.grip("point", index, center, Color::WHITE) {
            Grip::Dragged(to) => {
                let (mut points, on_land) =
                    (self.points(), self.user.pointed_ground().filter(|_| self.course.is_draped));
                points[index] = self.written(on_land.unwrap_or(to));
                self.set(self.river.way(), points);
            }
            Grip::RightClicked if count > 2 => self.change_lists(|_, items| drop(items.remove(index))),
            _ => {}
        }
    }

    /// `way` is 1 for the handle downstream of a point, and -1 for the one upstream.
    fn bezier_handle(&mut self, index: usize, center: DVec3, offset: DVec3, way: f64) {
        let position = center + offset;
        self.user.line(center, position, HANDLE);
        let offset = match self.grip(if way > 0.0 { "after" } else { "before" }, index, position, HANDLE) {
            Grip::Dragged(to) => way * (to - center),
            Grip::RightClicked => DVec3::ZERO,
            _ => return,
        };
        let mut handles = self.river.handles.clone();
        handles.resize(self.river.knots().len(), [0.0; 3]);
        handles[index] = offset.to_array().map(rounded);
        self.set("handles", json!(handles));
    }

    fn insert(&mut self, index: usize, position: DVec3) {
        let point = self.written(position);
        self.change_lists(|key, items| {
            let between =
                items[index - 1].as_f64().zip(items[index].as_f64()).map(|(a, b)| json!(rounded(a.midpoint(b))));
            let item = match key {
                "points" | "plan" => point.clone(),
                "handles" => json!([0.0, 0.0, 0.0]),
                _ => between.unwrap_or_else(|| items[index].clone()),
            };
            items.insert(index, item);
        });
    }

    /// Changes the points, and every list that has an item for each, in step.
    fn change_lists(&mut self, change: impl Fn(&str, &mut Vec<Value>)) {
        for (key, mut list) in [(self.river.way(), self.points())].into_iter().chain(self.river.lists()) {
            if let Some(items) = list.as_array_mut().filter(|items| !items.is_empty()) {
                change(key, items);
                self.set(key, list);
            }
        }
    }
}
