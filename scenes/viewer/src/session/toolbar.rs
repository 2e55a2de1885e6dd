//! The bar under the picture, and the help and messages over it.

use std::path::Path;

use egui::{Align2, Color32, Rect, RichText, Ui};
use meniscus_player::builtin;

use super::Session;
use crate::navigation::Navigation;

const HELP: [(&str, &str); 16] = [
    ("Drag", "orbit"),
    ("Shift+drag, middle drag", "pan"),
    ("Wheel", "zoom"),
    ("Right drag", "look round"),
    ("W A S D, Q E", "fly; faster with Shift"),
    ("Home", "back to the scene's camera"),
    ("Space", "pause"),
    (", and .", "step one frame"),
    ("I", "hide or show the panels"),
    ("G", "gizmos"),
    ("P", "save a screenshot"),
    ("F11, V", "full screen, vsync"),
    ("Ctrl+Z, Ctrl+Y", "undo, redo"),
    ("Ctrl+S", "save"),
    ("Ctrl+Q", "quit"),
    ("Ctrl+O, or drop a file", "open"),
];

pub fn show(ui: &mut Ui, session: &mut Session) {
    ui.add_space(3.0);
    ui.horizontal_wrapped(|ui| {
        let name =
            Path::new(&session.document.source.name).file_name().unwrap_or_default().to_string_lossy().into_owned();
        egui::ComboBox::from_id_salt("scene").selected_text(&name).width(140.0).height(600.0).show_ui(ui, |ui| {
            for scene in builtin::all() {
                if ui.selectable_label(scene.name == name, scene.name).on_hover_text(scene.summary).clicked() {
                    session.open(Path::new(scene.name));
                }
            }
        });
        ui.separator();
        time_controls(ui, session);
        ui.separator();
        camera_controls(ui, session);
        ui.separator();
        if ui.add_enabled(session.document.history.can_undo(), egui::Button::new("Undo")).clicked() {
            session.document.undo();
        }
        if ui.add_enabled(session.document.history.can_redo(), egui::Button::new("Redo")).clicked() {
            session.document.redo();
        }
        if ui.button("Open").clicked() {
            session.choose_file();
        }
        if ui.button("Save").on_hover_text("Write the edits into the scene file").clicked() {
            session.document.save();
        }
        session.wants_screenshot |= ui.button("Screenshot").clicked();
        session.toggles_full_screen |= ui.button("Full screen").clicked();
        ui.toggle_value(&mut session.shows_gizmos, "Gizmos");
        ui.toggle_value(&mut session.vsync, "Vsync");
        ui.add(egui::DragValue::new(&mut session.pacing.rate).range(0..=1000).suffix(" fps"))
            .on_hover_text("The scene is drawn smaller when that holds this rate. With 0 it never is");
        ui.toggle_value(&mut session.shows_help, "Help");
    });
}

fn time_controls(ui: &mut Ui, Session { clock, document, .. }: &mut Session) {
    if ui.button("⏮").on_hover_text("One frame back").clicked() {
        clock.step(-1.0);
    }
    clock.is_paused ^= ui.button(if clock.is_paused { "▶" } else { "⏸" }).clicked();
    if ui.button("⏭").on_hover_text("One frame on").clicked() {
        clock.step(1.0);
    }
    let (mut time, duration) = (clock.time(), document.scene.as_ref().map_or(1.0, |scene| scene.duration()));
    ui.spacing_mut().slider_width = 220.0;
    let slider = egui::Slider::new(&mut time, 0.0..=duration).clamping(egui::SliderClamping::Edits).fixed_decimals(2);
    if ui.add(slider.suffix(" s")).changed() {
        clock.seek(time);
    }
}

fn camera_controls(ui: &mut Ui, session: &mut Session) {
    let camera = session.navigation.camera;
    let keep = ui.add_enabled(camera.is_some(), egui::Button::new("Keep view"));
    let keep = keep.on_hover_text("Make this the scene's camera. If that has keys, set the one at this moment");
    if let Some((camera, scene)) = camera.zip(session.document.scene.as_ref()).filter(|_| keep.clicked()) {
        session.document.edit(scene.keeping(camera, session.clock.time()), false);
    }
    if ui.add_enabled(camera.is_some(), egui::Button::new("Reset view")).clicked() || keep.clicked() {
        session.navigation = Navigation::default();
    }
}

/// Shows any error, notice, help and reduced scale over the `free` part of the picture.
pub fn messages(ui: &Ui, free: Rect, session: &mut Session) {
    egui::Window::new("Controls").open(&mut session.shows_help).resizable(false).collapsible(false).show(
        ui.ctx(),
        |ui| {
            egui::Grid::new("help").striped(true).show(ui, |ui| {
                for (keys, action) in HELP {
                    ui.strong(keys);
                    ui.label(action);
                    ui.end_row();
                }
            });
        },
    );
    if session.scale() < 1.0 {
        let corner = egui::Area::new("scale".into()).pivot(Align2::LEFT_BOTTOM).interactable(false);
        let text = format!("Drawn at {:.0}% to reach {} fps", 100.0 * session.scale(), session.pacing.rate);
        corner.fixed_pos(free.left_bottom() + egui::vec2(10.0, -10.0)).show(ui.ctx(), |ui| {
            egui::Frame::popup(ui.style()).show(ui, |ui| ui.add(egui::Label::new(text).extend()));
        });
    }
    let document = &mut session.document;
    if document.error.is_none() && document.notice.is_none() {
        return;
    }
    egui::Area::new("messages".into()).pivot(Align2::LEFT_TOP).fixed_pos(free.min + egui::vec2(10.0, 10.0)).show(
        ui.ctx(),
        |ui| {
            ui.set_max_width((free.width() - 40.0).max(80.0));
            if let Some(error) = &document.error {
                let frame = egui::Frame::popup(ui.style()).fill(Color32::from_rgb(110, 20, 20));
                frame
                    .show(ui, |ui| ui.label(RichText::new(format!("{error:.1500}")).monospace().color(Color32::WHITE)));
            }
            if let Some(notice) = document.notice.clone() {
                egui::Frame::popup(ui.style()).show(ui, |ui| {
                    ui.label(notice);
                    document.notice.take_if(|_| ui.small_button("OK").clicked());
                });
            }
        },
    );
}
