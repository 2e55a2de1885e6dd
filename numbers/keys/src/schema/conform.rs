//! Checks a value against its kind.

use std::ops::RangeInclusive;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::{Field, Kind};
use crate::Color;
use crate::problem::{At, Problem, Result, suggestion};

impl Kind {
    /// Checks a value, and puts it in the form that its Rust type reads: keys and words in lower case, and whole
    /// numbers without a fraction.
    pub fn conform(&self, value: &mut Value) -> Result<()> {
        match (self, &mut *value) {
            (Self::Switch, Value::Bool(_)) | (Self::Text, Value::String(_)) => Ok(()),
            (Self::Number(range), Value::Number(number)) => check_range(number.as_f64().unwrap_or_default(), range),
            (Self::Whole(range), Value::Number(number)) => {
                let given = number.as_f64().filter(|given| given.fract() == 0.0);
                let given = given.ok_or_else(|| Problem::new(format!("{number} must be a whole number")))?;
                *number = (given as i64).into();
                check_range(given, range)
            }
            (Self::Choice(words), Value::String(word)) => {
                *word = word.trim().to_lowercase();
                if words.contains(word) {
                    return Ok(());
                }
                let nearest = suggestion(word, words.iter().map(String::as_str));
                Err(Problem::new(format!("`{word}` is not {}. {nearest}", self.describe())))
            }
            (Self::Color | Self::Parameter, given) if Color::deserialize(&*given).is_ok() => Ok(()),
            (Self::Parameter, Value::Bool(_) | Value::Number(_)) => Ok(()),
            (Self::Parameter, Value::Array(items)) if items.iter().all(Value::is_number) => Ok(()),
            (Self::Tuple(item, length), Value::Array(items)) if items.len() == *length => conform_items(item, items),
            (Self::List(item), Value::Array(items)) => conform_items(item, items),
            (Self::Map(item), Value::Object(table)) => {
                table.iter_mut().try_for_each(|(key, value)| item.conform(value).at(key))
            }
            (Self::Table(fields), Value::Object(table)) => conform_table(fields, table),
            (_, Value::Object(_)) => Err(Problem::new(format!("expected {}, not one table", self.describe()))),
            (_, given) => Err(Problem::new(format!("expected {}, not {given:.60}", self.describe()))),
        }
    }

    /// What it takes, in words.
    pub fn describe(&self) -> String {
        match self {
            Self::Switch => "true or false".into(),
            Self::Number(_) => "a number".into(),
            Self::Whole(_) => "a whole number".into(),
            Self::Text => "text in quotes".into(),
            Self::Color => "a colour, as [r, g, b] from 0 to 1 or \"#rrggbb\"".into(),
            Self::Choice(words) => format!("one of {}", words.join(", ")),
            Self::Tuple(_, length) => format!("a list of {length} numbers"),
            Self::List(item) if matches!(**item, Self::Table(_)) => "tables, each under [[double brackets]]".into(),
            Self::List(item) => format!("a list whose items are each {}", item.describe()),
            Self::Table(_) | Self::Map(_) => "one table, under [single brackets] or in { braces }".into(),
            Self::Parameter => "true, false, a number, a list of numbers or \"#rrggbb\"".into(),
        }
    }
}

fn check_range(number: f64, range: &RangeInclusive<f64>) -> Result<()> {
    if range.contains(&number) {
        return Ok(());
    }
    Err(Problem::new(format!("{number:?} is out of range. Use a value from {} to {}", range.start(), range.end())))
}

fn conform_items(kind: &Kind, items: &mut [Value]) -> Result<()> {
    items.iter_mut().enumerate().try_for_each(|(index, item)| kind.conform(item).at(index))
}

fn conform_table(fields: &[Field], table: &mut Map<String, Value>) -> Result<()> {
    for (key, mut value) in std::mem::take(table) {
        let Some(field) = fields.iter().find(|field| field.name.eq_ignore_ascii_case(&key)) else {
            let nearest = suggestion(&key, fields.iter().map(|field| field.name));
            return Err(Problem::new(format!("unknown key `{key}`. {nearest}")).at(key));
        };
        field.kind.conform(&mut value).at(&key)?;
        if table.insert(field.name.into(), value).is_some() {
            return Err(Problem::new(format!("`{}` is given twice. Remove one", field.name)).at(key));
        }
    }
    Ok(())
}
