//! The gizmo that moves, turns and scales the selected item.

use egui::{Pos2, Rect, Response, Ui};
use glam::{DMat4, DQuat, DVec3};
use meniscus_frame::{Camera, Lens};
use meniscus_player::Override;
use transform_gizmo::math::{self, Transform};
use transform_gizmo::{Gizmo, GizmoConfig, GizmoInteraction, GizmoMode, GizmoOrientation, GizmoVisuals};

use super::pose::{Change, Pose, Tool};

/// In metres, degrees and shares of the size.
pub struct Snapping {
    pub is_on: bool,
    pub distance: f32,
    pub angle: f32,
    pub scale: f32,
}

#[derive(Default)]
pub struct Manipulator {
    pub tool: Tool,
    pub snapping: Snapping,
    gizmo: Gizmo,
    /// The item as it was when a drag began, and where the gizmo has got to since.
    drag: Option<(Pose, Transform)>,
    is_shown: bool,
}

impl Default for Snapping {
    fn default() -> Self {
        Self { is_on: false, distance: 0.5, angle: 15.0, scale: 0.1 }
    }
}

impl Manipulator {
    /// Whether a drag on the picture is its own, and not the camera's.
    pub fn holds(&self, picture: &Response) -> bool {
        self.drag.is_some() || pressed_at(picture).is_some_and(|at| self.is_shown && self.gizmo.pick_preview(at.into()))
    }

    /// Draws it on an item, and returns what a drag has changed.
    pub fn show(&mut self, ui: &Ui, picture: &Response, camera: Camera, pose: Option<Pose>) -> Vec<Override> {
        let pose = self.drag.as_ref().map(|(pose, _)| pose.clone()).or(pose);
        let tools = [self.tool, Tool::Move, Tool::Turn];
        let shown = pose.and_then(|pose| Some((tools.into_iter().find(|tool| pose.takes(*tool))?, pose)));
        let shown = shown.filter(|(_, pose)| self.drag.is_some() || camera.project(pose.pivot, 1.0).is_some());
        self.is_shown = shown.is_some();
        let Some((tool, pose)) = shown else { return Vec::new() };
        self.gizmo.update_config(self.config(ui, picture.rect, camera, tool, pose.is_upright));

        let start =
            Transform::from_scale_rotation_translation([1.0; 3], pose.rotation.to_array(), pose.pivot.to_array());
        let input = |at: Pos2, drag_started, dragging| GizmoInteraction {
            cursor_pos: at.into(),
            hovered: picture.contains_pointer(),
            drag_started,
            dragging,
        };
        if let Some(at) = pressed_at(picture).filter(|_| self.drag.is_none()) {
            self.gizmo.update(input(at, true, true), &[start]);
            self.drag = self.gizmo.is_focused().then(|| (pose.clone(), start));
        }
        let (at, is_down, has_moved) =
            ui.input(|it| (it.pointer.latest_pos(), it.pointer.primary_down(), it.pointer.delta() != egui::Vec2::ZERO));
        let before = self.drag.as_ref().map_or(start, |drag| drag.1);
        let result = self.gizmo.update(input(at.unwrap_or_default(), false, self.drag.is_some()), &[before]);
        let now = result.map_or(before, |(_, transforms)| transforms[0]);
        self.drag = self.drag.take().filter(|_| is_down).map(|(pose, _)| (pose, now));
        self.draw(ui, picture.rect);

        let change = match tool {
            Tool::Move => Change::Shift(DVec3::from_array(now.translation.into()) - pose.pivot),
            Tool::Turn => Change::Turn(DQuat::from_array(now.rotation.into()) * pose.rotation.inverse()),
            Tool::Scale => Change::Stretch(DVec3::from_array(now.scale.into())),
        };
        if has_moved && now != before { pose.edits(change) } else { Vec::new() }
    }

    fn config(&self, ui: &Ui, picture: Rect, camera: Camera, tool: Tool, is_upright: bool) -> GizmoConfig {
        let (aspect, near, far) = (f64::from(picture.aspect_ratio()), camera.near, 1e3 * camera.focus.max(10.0));
        let projection = match camera.lens {
            Lens::Perspective(fov) => math::DMat4::perspective_rh_gl(fov, aspect, near, far),
            Lens::Orthographic(height) => {
                let [x, y] = [aspect, 1.0].map(|share| share * height / 2.0);
                math::DMat4::orthographic_rh_gl(-x, x, -y, y, near, far)
            }
            _ => math::DMat4::IDENTITY,
        };
        let view = DMat4::from_rotation_translation(camera.rotation, camera.position).inverse();
        let Snapping { is_on, distance, angle, scale } = self.snapping;
        GizmoConfig {
            view_matrix: math::DMat4::from_cols_array(&view.to_cols_array()).into(),
            projection_matrix: projection.into(),
            viewport: math::Rect::from_x_y_ranges(picture.left()..=picture.right(), picture.top()..=picture.bottom()),
            modes: match tool {
                Tool::Move => GizmoMode::all_translate() - GizmoMode::TranslateView,
                Tool::Turn if is_upright => GizmoMode::RotateY.into(),
                Tool::Turn => GizmoMode::all_rotate() - GizmoMode::RotateView,
                Tool::Scale => GizmoMode::ScaleX | GizmoMode::ScaleY | GizmoMode::ScaleZ | GizmoMode::ScaleUniform,
            },
            orientation: if tool == Tool::Scale { GizmoOrientation::Local } else { GizmoOrientation::Global },
            snapping: is_on != ui.input(|input| input.modifiers.command),
            snap_angle: angle.to_radians(),
            snap_distance: distance,
            snap_scale: scale,
            visuals: GizmoVisuals { inactive_alpha: 0.9, ..GizmoVisuals::default() },
            pixels_per_point: ui.pixels_per_point(),
            ..GizmoConfig::default()
        }
    }

    fn draw(&self, ui: &Ui, picture: Rect) {
        let (drawn, mut mesh) = (self.gizmo.draw(), egui::Mesh::default());
        for (place, [r, g, b, a]) in drawn.vertices.into_iter().zip(drawn.colors) {
            mesh.colored_vertex(place.into(), egui::Rgba::from_rgba_premultiplied(r, g, b, a).into());
        }
        mesh.indices = drawn.indices;
        ui.painter_at(picture).add(mesh);
    }
}

/// Where the main button went down on the picture, if it did in this frame.
fn pressed_at(picture: &Response) -> Option<Pos2> {
    let origin = picture.ctx.input(|input| input.pointer.press_origin().filter(|_| input.pointer.primary_pressed()));
    origin.filter(|_| picture.is_pointer_button_down_on())
}
