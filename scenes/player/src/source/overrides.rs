//! Values set on top of a scene, by `--set` or in the inspector.

use std::fmt;
use std::str::FromStr;

use toml_edit::{ArrayOfTables, InlineTable, Item, Table, TableLike, Value};

/// A new value for one key. It parses from `dotted.path=VALUE`, where a bare word is a string.
#[derive(Clone, Debug)]
pub struct Override {
    pub(super) key: Vec<String>,
    /// `None` removes the key.
    value: Option<Value>,
    /// Whether it goes into a list before the item that has its number.
    inserts: bool,
}

impl Override {
    /// Sets a key to the TOML that this JSON stands for. Null removes it.
    pub fn new(key: &[String], value: &serde_json::Value) -> Self {
        Self { key: key.to_vec(), value: to_toml(value), inserts: false }
    }

    pub(crate) fn inserted(self) -> Self {
        Self { inserts: true, ..self }
    }

    /// Whether it sets a value, as opposed to removing one or moving others along.
    pub(super) fn is_plain(&self) -> bool {
        self.value.is_some() && !self.inserts
    }

    /// Whether its key is this one, or lies inside it.
    pub(crate) fn is_within(&self, key: &[impl AsRef<str>]) -> bool {
        self.key.len() >= key.len() && self.key.iter().zip(key).all(|(own, its)| own.eq_ignore_ascii_case(its.as_ref()))
    }

    /// Keeps it on its own item, when `other` has inserted or removed an earlier one of the same list.
    pub(super) fn renumber(&mut self, other: &Self) {
        let Some((last, list)) = other.key.split_last().filter(|(_, list)| self.is_within(list)) else { return };
        let numbers =
            last.parse::<usize>().ok().zip(self.key.get(list.len()).and_then(|own| own.parse::<usize>().ok()));
        if let Some((_, own)) = numbers.filter(|(theirs, own)| own >= theirs && !other.is_plain()) {
            self.key[list.len()] = (if other.inserts { own + 1 } else { own.saturating_sub(1) }).to_string();
        }
    }

    /// Whether it takes away all that `other` did.
    pub(super) fn supersedes(&self, other: &Self) -> bool {
        !self.inserts && other.is_within(&self.key)
    }

    pub(super) fn apply(&self, root: &mut Item) -> Result<(), String> {
        let Some((last, way)) = self.key.split_last() else { return Ok(()) };
        if self.value.is_none() && self.key.iter().try_fold(&*root, |item, key| find(item, key)).is_none() {
            return Ok(());
        }
        let mut item = root;
        for (depth, key) in way.iter().enumerate() {
            let leads_to_list = self.key[depth + 1].parse::<usize>().is_ok();
            item = child(item, key, || match (depth, leads_to_list) {
                (0, true) => ArrayOfTables::new().into(),
                (_, true) => toml_edit::Array::new().into(),
                (0, false) => Table::new().into(),
                (_, false) => InlineTable::new().into(),
            })?;
        }
        let Some(mut value) = self.value.clone() else { return remove(item, last) };
        if self.inserts {
            return insert(item, last, value);
        }
        let place = child(item, last, || Value::from(0).into())?;
        match (place.as_value(), value.as_inline_table()) {
            (None, Some(table)) => *place = table.clone().into_table().into(),
            (earlier, _) => {
                // The decor holds the spacing and any comment after the value.
                *value.decor_mut() = earlier.map(|earlier| earlier.decor().clone()).unwrap_or_default();
                *place = value.into();
            }
        }
        Ok(())
    }
}

/// A key as the table spells it, in whatever case, or else as it is given.
fn spelling(table: &dyn TableLike, key: &str) -> String {
    table.iter().map(|(name, _)| name).find(|name| name.eq_ignore_ascii_case(key)).unwrap_or(key).to_owned()
}

fn find<'a>(item: &'a Item, key: &str) -> Option<&'a Item> {
    match item.as_table_like() {
        Some(table) => table.get(&spelling(table, key)),
        None => item.get(key.parse::<usize>().ok()?),
    }
}

/// The item under a key or an index. A missing key is made, and so is a table just past the end of a list.
fn child<'a>(item: &'a mut Item, key: &str, make: impl FnOnce() -> Item) -> Result<&'a mut Item, String> {
    if let Some(table) = item.as_inline_table_mut().filter(|table| !table.contains_key(&spelling(&**table, key))) {
        // The space before the brace must not end up before a comma.
        table.iter_mut().last().into_iter().for_each(|(_, last)| last.decor_mut().set_suffix(""));
    }
    if item.is_table_like() {
        let table = item.as_table_like_mut().ok_or("not a table")?;
        return Ok(table.entry(&spelling(table, key)).or_insert_with(make));
    }
    let index = key.parse::<usize>().map_err(|_| match item.is_array_of_tables() || item.is_array() {
        true => format!("a list needs an item's number before `{key}`, such as `.0.{key}`"),
        false => format!("the key before `{key}` has no keys inside it"),
    })?;
    if let Some(tables) = item.as_array_of_tables_mut().filter(|tables| tables.len() == index) {
        tables.push(Table::new());
    }
    if let Some(items) =
        item.as_array_mut().filter(|items| items.len() == index && items.iter().all(Value::is_inline_table))
    {
        items.push(InlineTable::new());
    }
    item.get_mut(index).ok_or_else(|| format!("the scene has no item {index} there. Items count from 0"))
}

fn insert(list: &mut Item, key: &str, value: Value) -> Result<(), String> {
    match (list, key.parse::<usize>(), value) {
        (Item::ArrayOfTables(tables), Ok(index), Value::InlineTable(table)) if index <= tables.len() => {
            let mut table = table.into_table();
            // A table without a place is written after whichever was visited before it, which for the first is outside its list.
            table.set_position(tables.get(index).and_then(Table::position));
            tables.insert(index, table);
        }
        (Item::Value(Value::Array(items)), Ok(index), value) if index <= items.len() => {
            let is_route = value.is_inline_table() && (items.is_empty() || items.trailing().as_str() == Some("\n"));
            items.insert_formatted(index, value.decorated(if is_route { "\n    " } else { " " }, ""));
            if is_route {
                items.set_trailing("\n");
                items.set_trailing_comma(true);
            }
        }
        _ => return Err(format!("there is no list to put item {key} into")),
    }
    Ok(())
}

fn remove(item: &mut Item, key: &str) -> Result<(), String> {
    match (item, key.parse::<usize>()) {
        (Item::ArrayOfTables(tables), Ok(index)) if index < tables.len() => drop(tables.remove(index)),
        (Item::Value(Value::Array(items)), Ok(index)) if index < items.len() => drop(items.remove(index)),
        (item, _) => {
            let table = item.as_table_like_mut().ok_or("there is nothing to remove")?;
            table.remove(&spelling(table, key));
        }
    }
    Ok(())
}

fn to_toml(json: &serde_json::Value) -> Option<Value> {
    use serde_json::Value as Json;
    Some(match json {
        Json::Null => return None,
        Json::Bool(on) => (*on).into(),
        Json::Number(number) => number.as_i64().map_or_else(|| number.as_f64().unwrap_or_default().into(), Value::from),
        Json::String(text) => text.into(),
        Json::Array(items) => Value::Array(items.iter().filter_map(to_toml).collect()),
        Json::Object(table) => {
            Value::InlineTable(table.iter().filter_map(|(key, it)| Some((key, to_toml(it)?))).collect())
        }
    })
}

impl FromStr for Override {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (key, value) = text.split_once('=').ok_or("write KEY=VALUE, such as orbs.0.kernel=march")?;
        let (key, value) = (key.trim().split('.').map(String::from).collect(), value.trim());
        Ok(Self { key, value: Some(value.parse().unwrap_or_else(|_| value.into())), inserts: false })
    }
}

impl fmt::Display for Override {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = self.value.as_ref().map(Value::to_string).unwrap_or_default();
        write!(formatter, "{}={:.80}", self.key.join("."), value.trim())
    }
}
