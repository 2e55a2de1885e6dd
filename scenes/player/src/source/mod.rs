//! A scene's TOML, and the values set on top of it.

mod merge;
mod overrides;
mod place;

use std::path::PathBuf;

use meniscus_pack::{At, NamedPoints, Problem};
use serde_json::Value;
use toml_edit::{Document, DocumentMut, Item};

pub use self::overrides::Override;
use crate::error::{Error, Result};

/// A scene's TOML, and the values set on top of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Source {
    /// What messages call it.
    pub name: String,
    /// The TOML.
    pub text: String,
    /// The file that the TOML came from, if any.
    pub file: Option<PathBuf>,
    /// Where its paths start.
    pub folder: PathBuf,
    /// Applied in order.
    pub overrides: Vec<Override>,
    /// Particles in memory, which an `[[orbs]]` table may name as its `file`.
    pub points: NamedPoints,
}

impl Source {
    /// A scene whose paths start at the working folder.
    pub fn from_text(text: impl Into<String>) -> Self {
        Self {
            name: "scene".into(),
            text: text.into(),
            file: None,
            folder: PathBuf::new(),
            overrides: Vec::new(),
            points: NamedPoints::new(),
        }
    }

    /// Sets a key. A run of changes to one key, as from a slider, takes the room of one.
    pub fn set(&mut self, change: Override) {
        // Only the latest can go: an earlier one may have made the list item or table that those after it change.
        self.overrides.pop_if(|latest| latest.key == change.key && latest.is_plain() && change.is_plain());
        self.overrides.push(change);
    }

    /// Writes a change into the TOML itself, and drops the overrides that it replaces. A change to something that only
    /// an override has made becomes another override, and gives `false`.
    #[doc(hidden)]
    pub fn edit(&mut self, change: Override) -> Result<bool> {
        let mut document = self.parse()?.into_mut();
        // Comments with nothing after them would otherwise end up under the first table.
        let is_bare = document.is_empty();
        if is_bare {
            document.set_trailing("");
        }
        let is_borrowed = self.overrides.iter().any(|it| it.key.len() < change.key.len() && change.is_within(&it.key));
        if is_borrowed || change.apply(document.as_item_mut()).is_err() {
            self.set(change);
            return Ok(false);
        }
        let heading = self.text.lines().filter(|_| is_bare).map(|line| format!("{line}\n"));
        self.text = heading.chain([document.to_string()]).collect();
        self.overrides.retain(|earlier| !change.supersedes(earlier));
        self.overrides.iter_mut().for_each(|earlier| earlier.renumber(&change));
        Ok(true)
    }

    /// Takes in what changed from `before` to `after`, two other versions of its TOML. Returns the keys that it had
    /// changed itself, in which `after` has its way.
    #[doc(hidden)]
    pub fn take_in(&mut self, before: &str, after: &str) -> Result<Vec<String>> {
        let parse = |text: &str| Self { text: text.into(), ..self.clone() }.parse().map(Document::into_mut);
        let (mut theirs, mut clashes) = (parse(after)?, Vec::new());
        if self.text == before {
            self.text = after.into();
        } else {
            merge::merge(
                Some(parse(before)?.as_item()),
                parse(&self.text)?.as_item(),
                theirs.as_item_mut(),
                "",
                &mut clashes,
            );
            self.text = theirs.to_string();
        }
        Ok(clashes)
    }

    /// The TOML with the overrides written into it. Comments and order stay as they are.
    pub fn edited_text(&self) -> Result<String> {
        Ok(self.edited()?.to_string())
    }

    /// The scene as data, with the overrides in it.
    pub fn value(&self) -> Result<Value> {
        to_json(self.edited()?.as_item()).map_err(|problem| self.locate(&problem))
    }

    fn edited(&self) -> Result<DocumentMut> {
        let mut document = self.parse()?.into_mut();
        for change in &self.overrides {
            change.apply(document.as_item_mut()).map_err(|why| Error::Input(format!("--set {change}: {why}")))?;
        }
        Ok(document)
    }

    fn parse(&self) -> Result<Document<&str>> {
        Document::parse(self.text.trim_start_matches('\u{feff}')).map_err(|error| {
            let message = format!("this is not valid TOML: {}", error.message().replace('\n', ", "));
            self.error_at(error.span().map(|span| span.start), &message)
        })
    }
}

fn to_json(item: &Item) -> meniscus_pack::Result<Value> {
    use toml_edit::Value as Toml;
    let list =
        |items: &mut dyn Iterator<Item = Item>| items.enumerate().map(|(index, it)| to_json(&it).at(index)).collect();
    if let Some(table) = item.as_table_like() {
        return table.iter().map(|(key, item)| Ok((key, to_json(item).at(key)?))).collect();
    }
    match item {
        Item::ArrayOfTables(tables) => list(&mut tables.iter().cloned().map(Item::Table)),
        Item::Value(Toml::Array(items)) => list(&mut items.iter().cloned().map(Item::Value)),
        Item::Value(Toml::String(text)) => Ok(text.value().as_str().into()),
        Item::Value(Toml::Boolean(on)) => Ok((*on.value()).into()),
        Item::Value(Toml::Integer(number)) => Ok((*number.value()).into()),
        Item::Value(Toml::Float(number)) if number.value().is_finite() => Ok((*number.value()).into()),
        Item::Value(Toml::Float(number)) => {
            Err(Problem::new(format!("{} is not allowed. Use a finite number", number.value())))
        }
        _ => Err(Problem::new("no key takes a date. If this is text, put it in quotes")),
    }
}
