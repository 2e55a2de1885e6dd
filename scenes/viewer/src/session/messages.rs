//! The help and the messages over the picture.

use egui::{Align2, Color32, Rect, RichText, Ui};

use super::Session;
use super::shortcuts::HELP;

const MOST_WARNINGS: usize = 3;

/// Shows any error, warning, notice, help and reduced scale over the `free` part of the picture.
pub fn show(ui: &Ui, free: Rect, session: &mut Session) {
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
    let warnings = document.scene.as_ref().filter(|_| session.shows_panels).map_or(&[][..], |scene| scene.warnings());
    if document.error.is_none() && document.notice.is_none() && warnings.is_empty() {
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
            for warning in warnings.iter().take(MOST_WARNINGS).filter_map(|warning| warning.lines().next()) {
                let frame = egui::Frame::popup(ui.style()).fill(Color32::from_rgb(84, 66, 12));
                frame.show(ui, |ui| ui.label(RichText::new(warning).color(Color32::WHITE)));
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
