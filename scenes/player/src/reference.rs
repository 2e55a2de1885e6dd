//! The scene format, written out for editors and for people.

use meniscus_pack::schema::{Field, Kind};
use serde_json::{Value, json};

/// The JSON Schema of a scene whose keys are `scene`, from [`Library::schema`](crate::Library::schema).
pub fn json_schema(scene: &Kind) -> Value {
    let mut schema = describe(scene);
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = "Meniscus scene".into();
    schema
}

fn describe(kind: &Kind) -> Value {
    let color = || {
        let channels = describe(&Kind::Tuple(Box::new(Kind::Number(0.0..=1.0)), 3));
        json!({ "anyOf": [channels, { "type": "string", "pattern": "^#[0-9a-fA-F]{6}$" }] })
    };
    match kind {
        Kind::Switch => json!({ "type": "boolean" }),
        Kind::Number(range) => json!({ "type": "number", "minimum": range.start(), "maximum": range.end() }),
        Kind::Whole(range) => json!({ "type": "integer", "minimum": range.start(), "maximum": range.end() }),
        Kind::Text => json!({ "type": "string" }),
        Kind::Color => color(),
        Kind::Choice(words) => json!({ "enum": words }),
        Kind::Tuple(item, length) => {
            json!({ "type": "array", "items": describe(item), "minItems": length, "maxItems": length })
        }
        Kind::List(item) => json!({ "type": "array", "items": describe(item) }),
        Kind::Map(item) => json!({ "type": "object", "additionalProperties": describe(item) }),
        Kind::Table(fields) => {
            let properties: Value = fields.iter().map(|field| (field.name, describe_field(field))).collect();
            json!({ "type": "object", "properties": properties, "additionalProperties": false })
        }
        _ => json!({ "type": ["boolean", "number", "array", "string"] }),
    }
}

fn describe_field(field: &Field) -> Value {
    let mut schema = describe(&field.kind);
    let unit = if field.unit.is_empty() { String::new() } else { format!(" Unit: {}.", field.unit) };
    schema["description"] = format!("{}{unit}", field.help).into();
    if !field.default.is_null() && !field.default.is_object() {
        schema["default"] = field.default.clone();
    }
    schema
}

/// The scene reference, as Markdown.
pub fn markdown(scene: &Kind) -> String {
    let mut page = String::from(
        "# Scene reference\n\n`meniscus schema --format markdown` writes this page. Every key is optional. \
         Paths start at the scene file. Colours are sRGB, as `[r, g, b]` from 0 to 1 or `\"#rrggbb\"`.\n",
    );
    add_table(&mut page, "Top level", "", &scene.clone().into_fields());
    page
}

fn add_table(page: &mut String, title: &str, path: &str, fields: &[Field]) {
    let inner = |field: &Field| match &field.kind {
        Kind::Table(fields) => Some((format!("[{path}{}]", field.name), fields.clone())),
        Kind::List(item) if matches!(**item, Kind::Table(_)) => {
            Some((format!("[[{path}{}]]", field.name), item.clone().into_fields()))
        }
        _ => None,
    };
    *page += &format!("\n## {title}\n\n| Key | Takes | Default | Meaning |\n|---|---|---|---|\n");
    for field in fields {
        let (takes, default) = match inner(field) {
            Some((title, _)) => (format!("`{title}`"), String::new()),
            None => (format!("{} {}", takes(&field.kind), field.unit), written(&field.default, &field.kind)),
        };
        *page += &format!("| `{}` | {} | {default} | {} |\n", field.name, takes.trim(), field.help);
    }
    for field in fields {
        if let Some((title, fields)) = inner(field) {
            add_table(page, &format!("`{title}`"), &format!("{path}{}.", field.name), &fields);
        }
    }
}

fn takes(kind: &Kind) -> String {
    let number =
        |it: &f64| if *it == 0.0 || (1e-3..1e5).contains(&it.abs()) { format!("{it}") } else { format!("{it:e}") };
    match kind {
        Kind::Number(range) => format!("{} to {}", number(range.start()), number(range.end())),
        Kind::Whole(range) => format!("whole, {} to {}", range.start(), range.end()),
        Kind::Text => "text".into(),
        Kind::Color => "colour".into(),
        Kind::Choice(words) => words.join(", "),
        Kind::Tuple(item, length) => format!("{length} numbers, {}", takes(item)),
        Kind::List(item) => format!("list of {}", takes(item)),
        Kind::Map(_) => "table of names".into(),
        other => other.describe(),
    }
}

fn written(default: &Value, kind: &Kind) -> String {
    let is_empty = default.is_null() || default.is_object() || *default == json!([]) || *default == "";
    let hex = |color: &Value| {
        let channels = color.as_array().into_iter().flatten().filter_map(Value::as_f64);
        Value::from(
            channels.fold(String::from("#"), |hex, channel| format!("{hex}{:02x}", (255.0 * channel).round() as u8)),
        )
    };
    match kind {
        _ if is_empty => String::new(),
        Kind::Color => format!("`{}`", hex(default)),
        Kind::List(item) if matches!(**item, Kind::Color) => {
            format!("`{}`", default.as_array().into_iter().flatten().map(hex).collect::<Value>())
        }
        _ => format!("`{default}`"),
    }
}
