//! The viewer's side of the seam with content: input, and gizmos over the picture.

use egui::{Color32, Key, Painter, Pos2, Rect, Sense, Stroke, Ui, vec2};
use glam::{DVec2, DVec3};
use meniscus_frame::Camera;
use meniscus_pack::{Color, Grip, Interface, Press};
use meniscus_player::Override;

/// In points.
const HANDLE_RADIUS: f32 = 5.0;
const BUTTON_SIZE: egui::Vec2 = vec2(124.0, 40.0);
const BUTTON_GAP: f32 = 8.0;

pub struct Gizmos<'a> {
    /// The path of the selected table, if the editor shows.
    pub selected: Option<String>,
    /// The land under the pointer.
    pub ground: Option<DVec3>,
    ui: &'a Ui,
    picture: Rect,
    painter: Painter,
    camera: Camera,
    time: f64,
    is_on: bool,
    buttons: usize,
    hints: Vec<String>,
    edits: Vec<Override>,
}

fn color32(color: Color) -> Color32 {
    let [r, g, b] = color.0.map(|channel| (255.0 * channel).round() as u8);
    Color32::from_rgb(r, g, b)
}

impl<'a> Gizmos<'a> {
    pub fn new(ui: &'a Ui, picture: Rect, camera: Camera, time: f64, is_on: bool) -> Self {
        let (painter, (selected, ground, hints, edits)) = (ui.painter_at(picture), Default::default());
        Self { selected, ground, ui, picture, painter, camera, time, is_on, buttons: 0, hints, edits }
    }

    /// Draws the hints if they are wanted, and returns the edits.
    pub fn finish(self, shows_hints: bool) -> Vec<Override> {
        if shows_hints && !self.hints.is_empty() {
            let font = egui::FontId::proportional(12.0);
            let text = self.painter.layout(self.hints.join("\n"), font, Color32::WHITE, self.picture.width() - 28.0);
            let corner = self.painter.clip_rect().left_bottom() + vec2(14.0, -14.0 - text.size().y);
            self.painter.rect_filled(
                Rect::from_min_size(corner, text.size()).expand(6.0),
                4.0,
                Color32::from_black_alpha(150),
            );
            self.painter.galley(corner, text, Color32::WHITE);
        }
        self.edits
    }

    fn on_screen(&self, position: DVec3) -> Option<Pos2> {
        let (uv, _) = self
            .camera
            .project(position, self.picture.aspect_ratio().into())
            .filter(|_| self.is_on || self.selected.is_some())?;
        Some(self.picture.lerp_inside(vec2(uv.x as f32, uv.y as f32)))
    }

    fn ray_through(&self, place: Pos2) -> (DVec3, DVec3) {
        let uv = (place - self.picture.min) / self.picture.size();
        let (origin, direction) =
            self.camera.ray(DVec2::new(uv.x.into(), uv.y.into()), self.picture.aspect_ratio().into());
        (origin, direction.normalize())
    }

    /// Where the pointer has taken a handle: on its level, or with Shift on its upright line.
    fn dragged_to(&self, position: DVec3, pointer: Pos2) -> Option<DVec3> {
        let is_upright = self.ui.input(|input| input.modifiers.shift);
        let normal = if is_upright { self.camera.forward().with_y(0.0) } else { DVec3::Y };
        let (origin, direction) = self.ray_through(pointer);
        let distance = (position - origin).dot(normal) / direction.dot(normal);
        let point = origin + distance * direction;
        (0.0..20.0 * origin.distance(position)).contains(&distance).then_some(if is_upright {
            position.with_y(point.y)
        } else {
            point
        })
    }
}

impl Interface for Gizmos<'_> {
    fn time(&self) -> f64 {
        self.time
    }

    fn is_held(&self, key: &str) -> bool {
        !self.ui.ctx().egui_wants_keyboard_input()
            && Key::from_name(key).is_some_and(|key| self.ui.input(|it| it.key_down(key)))
    }

    fn pointer_ray(&self) -> Option<(DVec3, DVec3)> {
        let pointer = self.ui.input(|input| input.pointer.hover_pos());
        pointer.filter(|place| self.painter.clip_rect().contains(*place)).map(|place| self.ray_through(place))
    }

    fn shows_gizmos(&self) -> bool {
        self.is_on
    }

    fn is_selected(&self, table: &str) -> bool {
        self.selected.as_deref() == Some(table)
    }

    fn pointed_ground(&self) -> Option<DVec3> {
        self.ground
    }

    fn line(&mut self, from: DVec3, to: DVec3, color: Color) {
        if let Some(ends) = self.on_screen(from).zip(self.on_screen(to)) {
            self.painter.line_segment(ends.into(), Stroke::new(2.0, color32(color)));
        }
    }

    fn point(&mut self, position: DVec3, color: Color) {
        if let Some(place) = self.on_screen(position) {
            self.painter.circle_filled(place, 3.5, color32(color));
        }
    }

    fn handle(&mut self, name: &str, position: DVec3, color: Color) -> Grip {
        let Some(place) = self.on_screen(position) else { return Grip::Idle };
        let area =
            Rect::from_center_size(place, egui::Vec2::splat(3.0 * HANDLE_RADIUS)).intersect(self.painter.clip_rect());
        let response = self.ui.interact(area, egui::Id::new(name), Sense::CLICK | Sense::DRAG);
        let radius = HANDLE_RADIUS + if response.hovered() { 2.0 } else { 0.0 };
        self.painter.circle(place, radius, color32(color), Stroke::new(1.5, Color32::BLACK));
        match response.interact_pointer_pos() {
            _ if response.clicked() => Grip::Clicked,
            _ if response.secondary_clicked() => Grip::RightClicked,
            Some(pointer) if response.drag_delta() != egui::Vec2::ZERO => {
                self.dragged_to(position, pointer).map_or(Grip::Idle, Grip::Dragged)
            }
            _ => Grip::Idle,
        }
    }

    fn button(&mut self, label: &str, key: &str) -> Press {
        let (free, pitch) = (self.painter.clip_rect().shrink(BUTTON_GAP), BUTTON_SIZE + egui::Vec2::splat(BUTTON_GAP));
        let columns = (((free.width() + BUTTON_GAP) / pitch.x) as usize).max(1);
        let cell = vec2((self.buttons % columns) as f32, (self.buttons / columns) as f32);
        let area = Rect::from_min_size(free.min + cell * pitch, BUTTON_SIZE);
        self.buttons += 1;

        let response = self.ui.interact(area, egui::Id::new(("button", key)), Sense::CLICK | Sense::DRAG);
        let is_pointed = response.is_pointer_button_down_on() || response.clicked();
        let is_stroke = |event: &egui::Event| matches!(event, egui::Event::Key { key: struck, pressed: true, repeat: false, .. } if struck.name() == key);
        let is_typing = self.ui.ctx().egui_wants_keyboard_input();
        let began = self
            .ui
            .input(|it| (is_pointed && it.pointer.any_pressed()) || (!is_typing && it.events.iter().any(is_stroke)));
        let is_down = began || is_pointed || self.is_held(key);

        let lightness = if is_down { 96 } else { 16 + 32 * u8::from(response.hovered()) };
        self.painter.rect_filled(area, 5.0, Color32::from_gray(lightness).gamma_multiply(0.85));
        for (text, drop, size, color) in [(label, -6.0, 14.0, Color32::WHITE), (key, 11.0, 11.0, Color32::GRAY)] {
            let (middle, font) = (area.center() + vec2(0.0, drop), egui::FontId::proportional(size));
            self.painter.with_clip_rect(area).text(middle, egui::Align2::CENTER_CENTER, text, font, color);
        }
        match (began, is_down) {
            (true, _) => Press::Began,
            (false, true) => Press::Held,
            (false, false) => Press::Idle,
        }
    }

    fn hint(&mut self, text: &str) {
        if !self.hints.iter().any(|hint| hint == text) {
            self.hints.push(text.into());
        }
    }

    fn edit(&mut self, key: &str, value: serde_json::Value) {
        self.edits.push(Override::new(&key.split('.').map(String::from).collect::<Vec<_>>(), &value));
    }
}
