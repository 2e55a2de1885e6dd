//! The scene's tables as a tree of names.

use egui::Ui;
use egui::collapsing_header::CollapsingState;
use meniscus_pack::schema::Kind;
use serde_json::Value;

use super::item::Item;

pub struct Outline<'a> {
    pub schema: &'a Kind,
    pub scene: &'a Value,
    pub selected: &'a mut Item,
}

impl Outline<'_> {
    pub fn show(&mut self, ui: &mut Ui) {
        let root = Item::default();
        let Some(keys) = root.keys(self.schema, self.scene) else { return };
        self.label(ui, &root);
        for field in keys.fields.iter().filter(|field| matches!(field.kind, Kind::Table(_))) {
            self.row(ui, &root.child(field.name), &[]);
        }
        ui.separator();
        let things = root.children(keys);
        let things = Vec::from_iter(things.iter().map(|item| (item, self.holder(item, &things))));
        things.iter().filter(|(_, holder)| holder.is_none()).for_each(|(item, _)| self.row(ui, item, &things));
    }

    /// The group that it is in, or the mesh that it belongs to. A group is shown in an earlier one only, so there is no loop.
    fn holder<'a>(&self, item: &Item, things: &'a [Item]) -> Option<&'a Item> {
        let (list, name) =
            ["group", "mesh"].into_iter().find_map(|list| Some((list, item.value(self.scene)[list].as_str()?)))?;
        let mut others = things.iter().take_while(|other| list != item.kind() || *other != item);
        others.find(|other| other.kind() == list && other.value(self.scene)["name"] == name)
    }

    /// Each of `things` has its holder.
    fn row(&mut self, ui: &mut Ui, item: &Item, things: &[(&Item, Option<&Item>)]) {
        let mut children = item.keys(self.schema, self.scene).map(|keys| item.children(keys)).unwrap_or_default();
        children.extend(things.iter().filter(|(_, holder)| *holder == Some(item)).map(|(held, _)| Item::clone(held)));
        if children.is_empty() {
            return self.label(ui, item);
        }
        let mut state = CollapsingState::load_with_default_open(ui.ctx(), egui::Id::new(("outline", item)), false);
        state.set_open(state.is_open() || children.contains(self.selected));
        let header = state.show_header(ui, |ui| self.button(ui, item));
        header.body(|ui| children.iter().for_each(|child| self.row(ui, child, things)));
    }

    /// In line with the rows that unfold.
    fn label(&mut self, ui: &mut Ui, item: &Item) {
        ui.horizontal(|ui| {
            ui.add_space(ui.spacing().indent);
            self.button(ui, item);
        });
    }

    fn button(&mut self, ui: &mut Ui, item: &Item) {
        if ui.add(egui::Button::selectable(self.selected == item, item.title(self.scene)).truncate()).clicked() {
            self.selected.clone_from(item);
        }
    }
}
