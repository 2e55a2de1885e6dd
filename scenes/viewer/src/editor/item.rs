//! The tables of a scene that can be selected, and the edits that copy and remove them.

use glam::DVec3;
use meniscus_pack::Owner;
use meniscus_pack::schema::{Field, Kind};
use meniscus_player::Override;
use serde_json::{Value, json};

/// The path to a table, such as `liquid.0.emitter.1`. The empty one is the scene itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Item(pub Vec<String>);

/// An item's keys, as they are written and as they may be.
#[derive(Clone, Copy)]
pub struct Keys<'a> {
    pub given: &'a Value,
    pub fields: &'a [Field],
}

impl Item {
    pub fn at(path: &str) -> Self {
        Self(path.split('.').map(String::from).collect())
    }

    pub fn child(&self, key: impl ToString) -> Self {
        Self([&self.0[..], &[key.to_string()]].concat())
    }

    pub fn path(&self) -> String {
        self.0.join(".")
    }

    /// The name of its list, or its own.
    pub fn kind(&self) -> &str {
        self.0.iter().rfind(|step| step.parse::<usize>().is_err()).map_or("scene", String::as_str)
    }

    /// Its list, and its number in that.
    pub fn place(&self) -> Option<(Self, usize)> {
        let (number, list) = self.0.split_last()?;
        Some((Self(list.into()), number.parse().ok()?))
    }

    /// Itself, if it may have solids.
    pub fn owner(&self) -> Option<Owner> {
        let (list, number) = self.place()?;
        ["mesh", "land"].into_iter().find(|name| list.0 == [*name]).map(|name| Owner::new(name, number))
    }

    pub fn value<'a>(&self, scene: &'a Value) -> &'a Value {
        self.0
            .iter()
            .fold(scene, |value, step| step.parse::<usize>().map_or_else(|_| &value[step], |number| &value[number]))
    }

    /// `None` if the scene no longer has it.
    pub fn keys<'a>(&self, schema: &'a Kind, scene: &'a Value) -> Option<Keys<'a>> {
        let step = |kind: &'a Kind, step: &String| match kind {
            Kind::List(item) => Some(&**item),
            Kind::Table(fields) => fields.iter().find(|field| field.name == step).map(|field| &field.kind),
            _ => None,
        };
        let (Kind::Table(fields), given) = (self.0.iter().try_fold(schema, step)?, self.value(scene)) else {
            return None;
        };
        (self.place().is_none() || given.is_object()).then_some(Keys { given, fields })
    }

    pub fn set(&self, key: &str, value: &Value) -> Override {
        Override::new(&[&self.0[..], &Self::at(key).0].concat(), value)
    }

    pub fn title(&self, scene: &Value) -> String {
        let (given, kind) = (self.value(scene), self.kind());
        let detail =
            ["node", "mesh", "file", "shape", "shader"].iter().find_map(|key| given[key].as_str().map(String::from));
        let detail = detail.or(given["time"].as_f64().map(|time| format!("{time} s")));
        match (given["name"].as_str(), detail, self.place()) {
            (Some(name), ..) => name.into(),
            (None, Some(detail), _) => format!("{kind}: {detail}"),
            (None, None, Some((_, number))) if given["endless"] == true => format!("sea {number}"),
            (None, None, Some((_, number))) => format!("{kind} {number}"),
            (None, None, None) => kind.into(),
        }
    }

    /// The items of the lists in it, and in its tables.
    pub fn children(&self, keys: Keys) -> Vec<Self> {
        let within = |field: &Field| {
            let (own, given) = (self.child(field.name), &keys.given[field.name]);
            match &field.kind {
                Kind::List(item) if matches!(**item, Kind::Table(_)) => {
                    (0..given.as_array().map_or(0, Vec::len)).map(|number| own.child(number)).collect()
                }
                Kind::Table(fields) if !self.0.is_empty() => own.children(Keys { given, fields }),
                _ => Vec::new(),
            }
        };
        keys.fields.iter().flat_map(within).collect()
    }

    pub fn removed(&self) -> Vec<Override> {
        Vec::from_iter(self.place().map(|_| Override::new(&self.0, &Value::Null)))
    }

    /// A copy of it and of the tables that name it, as a mesh's body and a group's members do. Returns the copy too.
    pub fn duplicated(&self, scene: &Value) -> Option<(Self, Vec<Override>)> {
        let ((list, _), original) = (self.place()?, self.value(scene));
        let mut tables = vec![(list, original.clone())];
        let mut next = 0;
        while let Some((list, table)) = tables.get(next).cloned().filter(|_| next < MAX_FOLLOWERS) {
            let names_it = |other: &&Value| table["name"].is_string() && other[list.kind()] == table["name"];
            for (key, others) in scene.as_object()?.iter().filter_map(|(key, list)| Some((key, list.as_array()?))) {
                tables.extend(others.iter().filter(names_it).map(|other| (Self::at(key), other.clone())));
            }
            next += 1;
        }
        Some(appended(tables, scene))
    }
}

/// A group that is in itself would have no end of members.
const MAX_FOLLOWERS: usize = 1024;

impl<'a> Keys<'a> {
    pub fn field(&self, key: &str) -> Option<&'a Field> {
        self.fields.iter().find(|field| field.name == key)
    }

    /// What is written, or else the default.
    pub fn get(&self, key: &str) -> &'a Value {
        self.field(key).filter(|_| self.given[key].is_null()).map_or(&self.given[key], |field| &field.default)
    }

    pub fn point(&self, key: &str) -> Option<DVec3> {
        point(self.get(key))
    }
}

pub fn point(value: &Value) -> Option<DVec3> {
    Some(DVec3::new(value[0].as_f64()?, value[1].as_f64()?, value[2].as_f64()?))
}

/// Millimetres keep the saved file readable, but a small thing keeps three figures.
pub fn rounded(number: f64) -> f64 {
    let unit = 10_f64.powf((2.0 - number.abs().log10().floor()).clamp(3.0, 6.0));
    (unit * number).round() / unit + 0.0
}

pub fn written(point: DVec3) -> Value {
    json!(point.to_array().map(rounded))
}

/// Adds each table to the end of its list, under a name that is free. Returns where the first goes.
pub fn appended(mut tables: Vec<(Item, Value)>, scene: &Value) -> (Item, Vec<Override>) {
    let mut taken = Vec::from_iter(
        ["mesh", "land", "group"]
            .iter()
            .filter_map(|list| scene[list].as_array())
            .flatten()
            .map(|it| it["name"].clone()),
    );
    for index in 0..tables.len() {
        let (kind, name) = (tables[index].0.kind().to_owned(), tables[index].1["name"].clone());
        let Some(stem) = name.as_str().map(|name| name.trim_end_matches(|it: char| it.is_ascii_digit()).trim_end())
        else {
            continue;
        };
        let numbered = (2..).map(|number| json!(format!("{stem} {number}")));
        let free = [name.clone()].into_iter().chain(numbered).find(|name| !taken.contains(name)).unwrap_or_default();
        tables
            .iter_mut()
            .filter_map(|(_, table)| table.get_mut(&kind))
            .filter(|it| **it == name)
            .for_each(|it| *it = free.clone());
        tables[index].1["name"] = free.clone();
        taken.push(free);
    }
    let place = |index: usize| {
        let list = &tables[index].0;
        list.child(
            list.value(scene).as_array().map_or(0, Vec::len)
                + tables[..index].iter().filter(|it| it.0 == *list).count(),
        )
    };
    (place(0), (0..tables.len()).map(|index| Override::new(&place(index).0, &tables[index].1)).collect())
}
