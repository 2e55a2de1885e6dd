//! The list at the pointer, of all that can be added and all presets. Typing narrows it.

use egui::{Key, Pos2, Ui};
use glam::DVec3;

use super::stock::{Choice, SHELVES, shelf};

pub struct Palette {
    /// The point of the scene that it was opened on.
    pub point: DVec3,
    corner: Pos2,
    typed: String,
    is_new: bool,
}

pub enum Answer {
    Pending,
    Dismissed,
    Chosen(Choice),
}

impl Palette {
    pub fn new(corner: Pos2, point: DVec3) -> Self {
        Self { point, corner, typed: String::new(), is_new: true }
    }

    pub fn show(&mut self, ui: &Ui, is_offered: impl Fn(&Choice) -> bool) -> Answer {
        let area =
            egui::Area::new("palette".into()).order(egui::Order::Foreground).fixed_pos(self.corner).fade_in(false);
        let shown =
            area.show(ui.ctx(), |ui| egui::Frame::menu(ui.style()).show(ui, |ui| self.list(ui, is_offered)).inner);
        let is_left = !std::mem::take(&mut self.is_new) && shown.response.clicked_elsewhere();
        match shown.inner {
            Some(choice) => Answer::Chosen(choice),
            None if is_left || ui.input(|input| input.key_pressed(Key::Escape)) => Answer::Dismissed,
            None => Answer::Pending,
        }
    }

    fn list(&mut self, ui: &mut Ui, is_offered: impl Fn(&Choice) -> bool) -> Option<Choice> {
        ui.set_width(180.0);
        ui.add(egui::TextEdit::singleline(&mut self.typed).hint_text("Type, then Enter")).request_focus();
        let wanted = self.typed.trim().to_lowercase();
        let all = SHELVES
            .iter()
            .flat_map(|(key, title)| shelf(key).map(move |choice| (format!("{title}: {}", choice.name), choice)));
        let mut offers =
            Vec::from_iter(all.filter(|(label, choice)| is_offered(choice) && label.to_lowercase().contains(&wanted)));
        offers.sort_by_key(|(_, choice)| choice.name.to_lowercase() != wanted);

        let mut chosen =
            offers.first().map(|offer| offer.1).filter(|_| ui.input(|input| input.key_pressed(Key::Enter)));
        egui::ScrollArea::vertical().max_height(300.0).min_scrolled_height(300.0).show(ui, |ui| {
            ui.with_layout(egui::Layout::top_down_justified(egui::Align::LEFT), |ui| {
                for (index, (label, choice)) in offers.iter().enumerate() {
                    chosen = ui.selectable_label(index == 0, label).clicked().then_some(*choice).or(chosen);
                }
            });
        });
        chosen
    }
}
