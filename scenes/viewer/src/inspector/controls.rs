//! The control that fits each kind of value.

use std::ops::RangeInclusive;

use egui::{DragValue, Slider, Ui};
use meniscus_pack::Color;
use meniscus_pack::schema::Kind;
use serde_json::{Value, json};

/// A range wider than this gets a number to drag, since a slider would be too coarse.
const WIDEST_SLIDER: f64 = 720.0;

/// Lays out a control, and returns the new value if the user changed it.
pub fn show(ui: &mut Ui, kind: &Kind, unit: &str, value: &Value) -> Option<Value> {
    match kind {
        Kind::Switch => {
            let mut is_on = value == true;
            ui.checkbox(&mut is_on, "").changed().then(|| is_on.into())
        }
        Kind::Number(range) => number(ui, range, unit, value, true).map(Value::from),
        Kind::Whole(range) => {
            let mut whole = value.as_f64().unwrap_or_default() as i64;
            let control = DragValue::new(&mut whole).range(range.clone()).speed(0.1).suffix(suffix(unit));
            ui.add(control.clamp_existing_to_range(false)).changed().then(|| whole.into())
        }
        Kind::Choice(words) => {
            let mut chosen = None;
            egui::ComboBox::from_id_salt("choice").selected_text(value.as_str().unwrap_or_default()).show_ui(
                ui,
                |ui| {
                    chosen = words.iter().filter(|word| ui.selectable_label(value == *word, *word).clicked()).last();
                },
            );
            chosen.map(|word| word.as_str().into())
        }
        Kind::Color => color(ui, value),
        Kind::Text => text(ui, value),
        Kind::Tuple(item, _) => match &**item {
            Kind::Number(range) => numbers(ui, range, unit, value),
            _ => None,
        },
        _ => match value {
            Value::Bool(_) => show(ui, &Kind::Switch, unit, value),
            Value::String(_) => color(ui, value),
            Value::Array(_) => numbers(ui, &(f64::MIN..=f64::MAX), unit, value),
            _ => number(ui, &(f64::MIN..=f64::MAX), unit, value, false).map(Value::from),
        },
    }
}

/// What a key becomes when it is first set.
pub fn starting_value(kind: &Kind) -> Value {
    match kind {
        Kind::Switch => json!(true),
        Kind::Number(range) | Kind::Whole(range) => json!(1.0_f64.clamp(*range.start(), *range.end())),
        Kind::Choice(words) => json!(words.first()),
        Kind::Color => json!("#cccccc"),
        Kind::Tuple(item, length) => json!(vec![starting_value(item); *length]),
        _ => json!(""),
    }
}

fn suffix(unit: &str) -> String {
    if unit.is_empty() || unit == "°" { unit.into() } else { format!(" {unit}") }
}

fn number(ui: &mut Ui, range: &RangeInclusive<f64>, unit: &str, value: &Value, may_slide: bool) -> Option<f64> {
    let mut number = value.as_f64().unwrap_or_default();
    let span = range.end() - range.start();
    let response = if may_slide && span <= WIDEST_SLIDER {
        let slider =
            Slider::new(&mut number, range.clone()).logarithmic(span > 4.0 && unit != "°").smallest_positive(0.01);
        ui.add(slider.clamping(egui::SliderClamping::Edits).suffix(suffix(unit)))
    } else {
        let speed = 0.01 * number.abs().max(0.5);
        ui.add(
            DragValue::new(&mut number)
                .range(range.clone())
                .clamp_existing_to_range(false)
                .speed(speed)
                .suffix(suffix(unit)),
        )
    };
    response.changed().then_some(number)
}

fn numbers(ui: &mut Ui, range: &RangeInclusive<f64>, unit: &str, list: &Value) -> Option<Value> {
    let items = list.as_array()?;
    let changes: Vec<_> = items.iter().map(|item| number(ui, range, "", item, false)).collect();
    ui.label(unit);
    let changed = changes.iter().zip(items).map(|(change, item)| change.map_or_else(|| item.clone(), Value::from));
    changes.iter().any(Option::is_some).then(|| changed.collect())
}

fn color(ui: &mut Ui, value: &Value) -> Option<Value> {
    let Color(channels) = serde_json::from_value(value.clone()).unwrap_or(Color::WHITE);
    let mut bytes = channels.map(|channel| (255.0 * channel).round() as u8);
    ui.color_edit_button_srgb(&mut bytes)
        .changed()
        .then(|| format!("#{:02x}{:02x}{:02x}", bytes[0], bytes[1], bytes[2]).into())
}

/// Text takes effect when the user leaves the box, since half a file's name would be an error.
fn text(ui: &mut Ui, value: &Value) -> Option<Value> {
    let (id, written) = (ui.id().with("draft"), value.as_str().unwrap_or_default());
    let mut draft = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| written.to_owned());
    let response = ui.add(egui::TextEdit::singleline(&mut draft).desired_width(150.0));
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, draft.clone()));
    }
    (response.lost_focus() && draft != written).then(|| if draft.is_empty() { Value::Null } else { draft.into() })
}
