//! Selecting, adding and placing things in the picture. Each gesture becomes edits of the scene's keys.

pub mod item;
mod manipulator;
mod markers;
pub mod outline;
mod palette;
mod pose;
pub mod stock;
#[cfg(test)]
mod tests;
pub mod timeline;

use egui::{Key, Response, Ui};
use glam::{DVec3, UVec2};
use meniscus_frame::{Bounds, Camera};
use meniscus_pack::Interface;
use meniscus_player::{Override, Scene};

use self::item::Item;
use self::manipulator::Manipulator;
use self::markers::{Markers, SELECTED};
use self::palette::{Answer, Palette};
use self::pose::Pose;
pub use self::pose::Tool;
use self::stock::Choice;
use crate::document::Document;
use crate::gizmos::Gizmos;

const DRAWING_HINT: &str =
    "Click along the river, from its source down. Enter ends it, Backspace takes a point back, Escape drops it.";

#[derive(Default)]
pub struct Editor {
    pub selected: Item,
    pub manipulator: Manipulator,
    /// Asks the view to go to the selection, once that has loaded.
    pub wants_framing: bool,
    palette: Option<Palette>,
    /// A river, and its points so far.
    drawing: Option<(Choice, Vec<DVec3>)>,
    edits: Vec<Override>,
}

/// What the editor sees in one frame.
pub struct View<'a> {
    pub ui: &'a Ui,
    pub picture: &'a Response,
    pub size: UVec2,
    pub camera: Camera,
    /// Whether that is the user's, and not the scene's.
    pub is_own: bool,
}

impl Editor {
    pub fn has_edits(&self) -> bool {
        !self.edits.is_empty()
    }

    pub fn take_edits(&mut self) -> Vec<Override> {
        std::mem::take(&mut self.edits)
    }

    /// Adds a thing at a point or begins to draw it, or applies a preset.
    pub fn choose(&mut self, choice: Choice, document: &Document, point: Option<DVec3>, fallback: DVec3) {
        if choice.is_drawn() {
            self.drawing = Some((choice, Vec::from_iter(point)));
        } else if choice.shelf == "add" {
            self.add(choice, document, &[point.unwrap_or(fallback)]);
        } else {
            self.edits.extend(choice.target(&document.value, &self.selected).iter().flat_map(|it| choice.applied(it)));
        }
    }

    pub fn offers(&self, choice: &Choice, document: &Document) -> bool {
        choice.shelf == "add" || choice.target(&document.value, &self.selected).is_some()
    }

    fn add(&mut self, choice: Choice, document: &Document, points: &[DVec3]) {
        let (item, edits) = choice.added(&document.value, points);
        (self.wants_framing, self.selected) = (item.kind() == "land", item);
        self.edits.extend(edits);
    }

    pub fn duplicate(&mut self, document: &Document) {
        if let Some((copy, edits)) = self.selected.duplicated(&document.value) {
            self.selected = copy;
            self.edits.extend(edits);
        }
    }

    pub fn delete(&mut self) {
        self.edits.extend(std::mem::take(&mut self.selected).removed());
    }

    /// The box that the view should show, to show the selection.
    pub fn subject(&self, document: &Document, focus: DVec3) -> Option<Bounds> {
        let scene = document.scene.as_ref()?;
        let around = || {
            self.pose(document, scene, focus)
                .map(|pose| Bounds { min: pose.pivot, max: pose.pivot }.grown(pose.reach()))
        };
        // A land's box is mostly empty, and all else needs room round it.
        let margin = if self.selected.kind() == "land" { 0.0 } else { 0.12 };
        let bounds = self.selected.owner().and_then(|owner| scene.bounds_of(owner));
        bounds.map(|bounds| bounds.grown(margin * bounds.size().length())).or_else(around)
    }

    fn pose(&self, document: &Document, scene: &Scene, focus: DVec3) -> Option<Pose> {
        Pose::of(&self.selected, self.selected.keys(&document.schema, &document.value)?, scene, focus)
    }

    /// Reads what the pointer does on the picture, and draws over that.
    pub fn interact(&mut self, view: &View, gizmos: &mut Gizmos, document: &Document) {
        let (Some(scene), View { ui, picture, camera, .. }) = (&document.scene, view) else { return };
        let (time, ray) = (gizmos.time(), gizmos.pointer_ray());
        let pointed = || ray.map(|ray| point_along(ray, scene, time, camera.focus));
        if picture.secondary_clicked() && self.drawing.is_none() {
            self.palette =
                picture.interact_pointer_pos().zip(pointed()).map(|(corner, point)| Palette::new(corner, point));
        }
        if let Some(mut palette) = self.palette.take().filter(|_| !picture.drag_started()) {
            match palette.show(ui, |choice| self.offers(choice, document)) {
                Answer::Pending => self.palette = Some(palette),
                Answer::Dismissed => {}
                Answer::Chosen(choice) => self.choose(choice, document, Some(palette.point), palette.point),
            }
        } else if let Some((choice, points)) = &mut self.drawing {
            let pressed = |key| ui.input(|input| input.key_pressed(key));
            points.extend(picture.clicked().then(pointed).flatten());
            points.dedup();
            points.truncate(points.len().saturating_sub(pressed(Key::Backspace).into()));
            gizmos.hint(DRAWING_HINT);
            let line = Vec::from_iter(points.iter().copied().chain(pointed()));
            line.windows(2).for_each(|pair| gizmos.line(pair[0], pair[1], SELECTED));
            points.iter().for_each(|point| gizmos.point(*point, SELECTED));
            let (choice, is_done) = (*choice, points.len() > 1 && (pressed(Key::Enter) || picture.secondary_clicked()));
            if let Some((_, points)) = self.drawing.take_if(|_| is_done || pressed(Key::Escape)).filter(|_| is_done) {
                self.add(choice, document, &points);
            }
            return;
        } else if picture.clicked() && !self.manipulator.holds(picture) {
            let picked = ray.and_then(|ray| scene.pick(ray, time));
            self.selected = picked.map(|(owner, _)| Item::at(owner.list).child(owner.number)).unwrap_or_default();
        }

        let mut markers =
            Markers { user: gizmos, scene, schema: &document.schema, value: &document.value, camera: *camera };
        if let Some(item) = markers.show(&self.selected, view.size, view.is_own) {
            self.selected = item;
        }
        let pose = self.pose(document, scene, camera.target());
        self.edits.extend(self.manipulator.show(ui, picture, *camera, pose));
    }
}

/// What a ray meets; or else the level of zero, if that is not far past the view's `focus`.
pub fn point_along((origin, direction): (DVec3, DVec3), scene: &Scene, time: f64, focus: f64) -> DVec3 {
    let to_level = Some(-origin.y / direction.y).filter(|distance| (0.0..20.0 * focus).contains(distance));
    scene.pick((origin, direction), time).map_or(origin + to_level.unwrap_or(focus) * direction, |picked| picked.1)
}
