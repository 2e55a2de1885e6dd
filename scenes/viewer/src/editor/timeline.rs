//! The ruler that scrubs time and holds the camera's keys.

use egui::{Align2, Color32, FontId, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};
use meniscus_player::{FRAME_RATE, Override};
use serde_json::{Value, json};

use super::item::Item;
use super::markers::key_times;
use crate::clock::Clock;

/// In points.
const LEAST_TICK: f32 = 46.0;
const KEY_RADIUS: f32 = 6.0;
const KEY_COLOR: Color32 = Color32::from_rgb(255, 226, 120);
const NOW_COLOR: Color32 = Color32::from_rgb(90, 200, 230);

/// Fills what is left of `ui`. Returns the edits of keys.
pub fn show(ui: &mut Ui, clock: &mut Clock, scene: &Value, duration: f64, selected: &mut Item) -> Vec<Override> {
    let (whole, ruler) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
    let (times, area, painter) = (key_times(scene), whole.shrink2(vec2(12.0, 0.0)), ui.painter_at(whole));
    let span = times.iter().copied().fold(duration, f64::max);
    let x_of = |time: f64| area.left() + area.width() * (time / span).min(1.0) as f32;
    let frame_at = |x: f32| (f64::from(((x - area.left()) / area.width()).clamp(0.0, 1.0)) * span * FRAME_RATE).round();

    painter.rect_filled(whole, 3.0, ui.visuals().extreme_bg_color);
    let least = span * f64::from(LEAST_TICK / area.width().max(1.0));
    let tick =
        [1.0, 2.0, 5.0, 10.0].map(|it| it * 10_f64.powf(least.log10().floor())).into_iter().find(|it| *it >= least);
    for time in (0..).map(|count| f64::from(count) * tick.unwrap_or(span)).take_while(|time| *time <= span) {
        painter.vline(x_of(time), area.y_range(), Stroke::new(1.0, Color32::from_gray(52)));
        let label = format!("{}", time as f32);
        painter.text(
            pos2(x_of(time) + 3.0, area.top()),
            Align2::LEFT_TOP,
            label,
            FontId::proportional(10.0),
            Color32::GRAY,
        );
    }

    let (mut edits, mut sought) = (Vec::new(), ruler.interact_pointer_pos().map(|at| frame_at(at.x) / FRAME_RATE));
    for (number, &time) in times.iter().enumerate() {
        let (key, middle) = (Item::at("camera.keys").child(number), pos2(x_of(time), area.bottom() - KEY_RADIUS - 3.0));
        let grip = ui.interact(
            Rect::from_center_size(middle, egui::Vec2::splat(2.5 * KEY_RADIUS)),
            egui::Id::new(&key),
            Sense::CLICK | Sense::DRAG,
        );
        let corners =
            [vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(-1.0, 0.0), vec2(0.0, -1.0)].map(|way| middle + KEY_RADIUS * way);
        let edge = if *selected == key || grip.hovered() { Color32::WHITE } else { Color32::BLACK };
        painter.add(Shape::convex_polygon(corners.into(), KEY_COLOR, Stroke::new(1.5, edge)));
        if grip.secondary_clicked() {
            edits.extend(key.removed());
        } else if grip.clicked() {
            (*selected, sought) = (key, Some(time));
        } else if let Some(at) = grip.interact_pointer_pos().filter(|_| grip.drag_delta().x != 0.0) {
            // A key stays between its neighbours.
            let neighbour = |number: Option<usize>| times.get(number?).map(|time| (time * FRAME_RATE).round());
            let frame = frame_at(at.x).max(neighbour(number.checked_sub(1)).map_or(0.0, |it| it + 1.0));
            let frame = frame.min(neighbour(Some(number + 1)).map_or(f64::MAX, |it| it - 1.0));
            edits.push(key.set("time", &json!((1e4 * frame / FRAME_RATE).round() / 1e4)));
        }
        grip.on_hover_text("A key of the camera. Drag it, or right-click to remove it");
    }
    if let Some(time) = sought {
        clock.is_paused = true;
        clock.seek(time);
    }
    painter.vline(x_of(clock.time()), area.y_range(), Stroke::new(2.0, NOW_COLOR));
    edits
}
