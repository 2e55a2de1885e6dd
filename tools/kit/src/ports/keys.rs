//! The scene keys that a port reads, as TypeScript: a type for each table, and the rules that check one.

use meniscus_pack::schema::{Field, Kind};
use serde_json::{Value, json};

const TABLES: [&str; 5] = ["water", "wind", "orbs", "sun", "sky"];

/// A port accepts these in a file, and says that it leaves them out.
pub const UNPORTED: [&str; 23] = [
    "water.node",
    "water.rotation",
    "water.underwater",
    "water.tessellation",
    "water.ripples.texture",
    "water.foam.texture",
    "water.foam.distortion_texture",
    "water.caustics.texture",
    "water.waves.file",
    "water.waves.shore",
    "water.waves.spray",
    "wind.keys",
    "orbs.workload",
    "orbs.foam",
    "orbs.steps",
    "orbs.allow_slow",
    "orbs.fps",
    "orbs.smooth",
    "orbs.color_by",
    "orbs.color_range",
    "orbs.motion",
    "sky.image",
    "sky.rotation",
];

pub fn typescript(scene: &Kind) -> String {
    let mut text = "import type { Rgb, Rule } from '../keys/rules.ts';\n\n".to_owned();
    let mut rules = Vec::new();
    for Field { name, kind, .. } in scene.clone().into_fields().iter().filter(|field| TABLES.contains(&field.name)) {
        let kind = if let Kind::List(item) = kind { item } else { kind };
        text += &format!(
            "export type {}{}Settings = {};\n\n",
            name[..1].to_uppercase(),
            &name[1..],
            type_of(kind, name, "")
        );
        rules.push(format!("  {name}: {},\n", rule(kind, name)));
    }
    text + &format!("export const RULES: Record<'{}', Rule> = {{\n{}}};\n", TABLES.join("' | '"), rules.concat())
}

fn is_ported(path: &str, field: &Field) -> bool {
    !UNPORTED.contains(&format!("{path}.{}", field.name).as_str())
}

fn type_of(kind: &Kind, path: &str, indent: &str) -> String {
    match kind {
        Kind::Switch => "boolean".into(),
        Kind::Number(_) | Kind::Whole(_) => "number".into(),
        Kind::Color => "Rgb".into(),
        Kind::Choice(words) => format!("'{}'", words.join("' | '")),
        Kind::Tuple(item, length) => format!("[{}]", vec![type_of(item, path, indent); *length].join(", ")),
        Kind::List(item) => format!("{}[]", type_of(item, path, indent)),
        Kind::Table(fields) => {
            let inner = format!("{indent}  ");
            let member = |Field { name, help, kind, default, unit, .. }: &Field| {
                let unit = if unit.is_empty() { String::new() } else { format!(" Unit: {unit}.") };
                let (mark, kind) =
                    (if default.is_null() { "?" } else { "" }, type_of(kind, &format!("{path}.{name}"), &inner));
                format!("{inner}/** {help}{unit} */\n{inner}{name}{mark}: {kind};\n")
            };
            format!("{{\n{}{indent}}}", String::from_iter(fields.iter().filter(|it| is_ported(path, it)).map(member)))
        }
        _ => "string".into(),
    }
}

fn rule(kind: &Kind, path: &str) -> Value {
    match kind {
        Kind::Switch => json!({ "is": "switch" }),
        Kind::Number(range) => json!({ "is": "number", "from": range.start(), "to": range.end() }),
        Kind::Whole(range) => json!({ "is": "whole", "from": range.start(), "to": range.end() }),
        Kind::Color => json!({ "is": "color" }),
        Kind::Choice(words) => json!({ "is": "choice", "words": words }),
        Kind::Tuple(item, length) => json!({ "is": "list", "item": rule(item, path), "length": length }),
        Kind::List(item) => json!({ "is": "list", "item": rule(item, path) }),
        Kind::Table(fields) => {
            let key = |field: &Field| {
                let mut rule = json!({ "is": "unported" });
                if is_ported(path, field) {
                    rule = self::rule(&field.kind, &format!("{path}.{}", field.name));
                    rule["default"] = if field.default.is_object() { json!({}) } else { field.default.clone() };
                }
                (field.name.to_owned(), rule)
            };
            json!({ "is": "table", "keys": serde_json::Map::from_iter(fields.iter().map(key)) })
        }
        _ => json!({ "is": "text" }),
    }
}
