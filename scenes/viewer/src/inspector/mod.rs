//! A control for every key of a table, laid out from its schema.

mod controls;

use egui::{CollapsingHeader, RichText, Ui};
use meniscus_pack::schema::{Field, Kind};
use meniscus_player::Override;
use serde_json::{Value, json};

/// The width of a key's name, in points.
const LABEL_WIDTH: f32 = 88.0;
/// Longer lists are for a text editor.
const MAX_ROWS: usize = 64;

/// Lays out the controls of the table at `path` whose names have `wanted` in them, and returns what the user changed.
pub fn show(ui: &mut Ui, path: &[String], fields: &[Field], table: &Value, wanted: &str) -> Vec<Override> {
    let mut inspector = Inspector { key: path.into(), edits: Vec::new() };
    // The outline has the scene's own tables.
    let is_shown = |field: &&Field| !(path.is_empty() && matches!(field.kind, Kind::Table(_) | Kind::List(_)));
    let fields = fields.iter().filter(is_shown).filter(|field| mentions(field, &wanted.trim().to_lowercase()));
    ui.spacing_mut().slider_width = 84.0;
    ui.push_id(path, |ui| inspector.table(ui, &Vec::from_iter(fields.cloned()), table));
    inspector.edits
}

fn mentions(field: &Field, word: &str) -> bool {
    field.name.contains(word)
        || matches!(&field.kind, Kind::Table(fields) if fields.iter().any(|it| mentions(it, word)))
}

struct Inspector {
    /// The path to the key that is being laid out.
    key: Vec<String>,
    edits: Vec<Override>,
}

impl Inspector {
    fn within(&mut self, ui: &mut Ui, key: impl ToString, lay_out: impl FnOnce(&mut Self, &mut Ui)) {
        self.key.push(key.to_string());
        ui.push_id(key.to_string(), |ui| lay_out(self, ui));
        self.key.pop();
    }

    fn set(&mut self, value: Option<Value>) {
        self.edits.extend(value.map(|value| Override::new(&self.key, &value)));
    }

    fn table(&mut self, ui: &mut Ui, fields: &[Field], table: &Value) {
        for field in fields.iter().filter(|field| field.name != "version") {
            self.within(ui, field.name, |this, ui| this.field(ui, field, &table[field.name]));
        }
    }

    fn field(&mut self, ui: &mut Ui, field: &Field, given: &Value) {
        let value = if given.is_null() { &field.default } else { given };
        // What the scene sets stands out from what it leaves at its default.
        let name = if given.is_null() { RichText::new(field.name) } else { RichText::new(field.name).strong() };
        let label = match &field.kind {
            Kind::Table(fields) => {
                CollapsingHeader::new(name).show(ui, |ui| self.table(ui, fields, given)).header_response
            }
            Kind::List(item) => {
                CollapsingHeader::new(name).show(ui, |ui| self.list(ui, item, field.unit, value)).header_response
            }
            Kind::Map(item) => CollapsingHeader::new(name).show(ui, |ui| self.map(ui, item, value)).header_response,
            kind => ui.horizontal(|ui| self.row(ui, name, kind, field, value)).inner,
        };
        label.on_hover_text(format!("{}\n\nRight-click for its default.", field.help)).context_menu(|ui| {
            self.set(ui.button("Back to the default").clicked().then_some(Value::Null));
        });
    }

    fn row(&mut self, ui: &mut Ui, name: RichText, kind: &Kind, field: &Field, value: &Value) -> egui::Response {
        let label = ui.add(egui::Label::new(name).selectable(false).sense(egui::Sense::CLICK));
        ui.add_space((LABEL_WIDTH - label.rect.width()).max(0.0));
        if value.is_null() && !matches!(kind, Kind::Text) {
            self.set(
                ui.small_button("set").on_hover_text(field.help).clicked().then(|| controls::starting_value(kind)),
            );
        } else {
            self.set(controls::show(ui, kind, field.unit, value));
        }
        label
    }

    fn list(&mut self, ui: &mut Ui, item: &Kind, unit: &str, list: &Value) {
        let items = list.as_array().map_or(&[][..], Vec::as_slice);
        let Kind::Table(fields) = item else { return self.plain_list(ui, item, unit, items) };
        for (index, table) in items.iter().enumerate() {
            let title =
                ["name", "node", "file", "style", "shape", "shader", "mesh"].iter().find_map(|key| table[key].as_str());
            self.within(ui, index, |this, ui| {
                CollapsingHeader::new(format!("{index}  {}", title.unwrap_or_default()))
                    .id_salt("item")
                    .default_open(items.len() == 1)
                    .show(ui, |ui| {
                        this.table(ui, fields, table);
                        this.set(ui.small_button("remove").clicked().then_some(Value::Null));
                    });
            });
        }
        self.within(ui, items.len(), |this, ui| this.set(ui.small_button("add").clicked().then(|| json!({}))));
    }

    /// The list may be a default that the file does not have, so any change writes the whole of it.
    fn plain_list(&mut self, ui: &mut Ui, item: &Kind, unit: &str, items: &[Value]) {
        let mut changed = items.to_vec();
        for (index, value) in items.iter().enumerate().take(MAX_ROWS).rev().collect::<Vec<_>>().into_iter().rev() {
            ui.push_id(index, |ui| {
                ui.horizontal(|ui| {
                    changed[index] = controls::show(ui, item, unit, value).unwrap_or_else(|| value.clone());
                    if ui.small_button("×").clicked() {
                        changed[index] = Value::Null;
                    }
                });
            });
        }
        if ui.small_button("add").clicked() {
            changed.push(items.last().cloned().unwrap_or_else(|| controls::starting_value(item)));
        }
        self.set((changed != items).then(|| changed.into()));
    }

    fn map(&mut self, ui: &mut Ui, item: &Kind, map: &Value) {
        for (name, value) in map.as_object().into_iter().flatten() {
            self.within(ui, name, |this, ui| {
                ui.horizontal(|ui| {
                    ui.label(name);
                    this.set(controls::show(ui, item, "", value));
                });
            });
        }
    }
}
