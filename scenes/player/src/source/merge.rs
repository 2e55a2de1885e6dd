//! A three-way merge of scenes. The tables of a list are told apart by what they hold, never by their places.

use serde_json::Value;
use toml_edit::{Item, Table, TableLike};

use super::to_json;

fn plain(item: Option<&Item>) -> Value {
    item.and_then(|item| to_json(item).ok()).unwrap_or_default()
}

/// Makes in `theirs` the changes that lead from `base` to `mine`. Where both have changed a key, theirs stays, and its
/// path goes into `clashes`.
pub fn merge(base: Option<&Item>, mine: &Item, theirs: &mut Item, path: &str, clashes: &mut Vec<String>) {
    let (was, wanted, found) = (plain(base), plain(Some(mine)), plain(Some(theirs)));
    if wanted == was || wanted == found {
    } else if let (Some(mine), Some(theirs)) = (mine.as_table_like(), theirs.as_table_like_mut()) {
        merge_tables(base.and_then(Item::as_table_like).unwrap_or(&Table::new()), mine, theirs, path, clashes);
    } else if let (Some(mine), Some(listed)) = (tables_of(mine), tables_of(theirs)) {
        let merged = merge_lists(&base.and_then(tables_of).unwrap_or_default(), &mine, listed, path, clashes);
        set_tables(theirs, merged);
    } else if found == was {
        let decor = theirs.as_value().map(|value| value.decor().clone());
        *theirs = if theirs.is_value() {
            mine.clone().into_value().map_or_else(|item| item, Item::Value)
        } else {
            adopted(mine)
        };
        theirs.as_value_mut().zip(decor).into_iter().for_each(|(value, decor)| *value.decor_mut() = decor);
    } else {
        clashes.push(path.into());
    }
}

fn merge_tables(
    base: &dyn TableLike,
    mine: &dyn TableLike,
    theirs: &mut dyn TableLike,
    path: &str,
    clashes: &mut Vec<String>,
) {
    let dropped = base.iter().filter(|(key, _)| !mine.contains_key(key));
    for (key, _) in mine.iter().chain(dropped) {
        let path = if path.is_empty() { key.into() } else { format!("{path}.{key}") };
        let (was, wanted) = (base.get(key), mine.get(key));
        match (wanted, theirs.get_mut(key)) {
            _ if plain(was) == plain(wanted) => {}
            (Some(wanted), Some(found)) => merge(was, wanted, found, &path, clashes),
            (None, None) => {}
            (None, Some(found)) if plain(Some(found)) == plain(was) => drop(theirs.remove(key)),
            (None, Some(found)) => merge(was, &emptied(found), found, &path, clashes),
            (Some(wanted), None) if was.is_none() => drop(theirs.insert(key, adopted(wanted))),
            // They have removed all that was there, which leaves what has been added to it.
            (Some(wanted), None) => {
                let mut rest = emptied(wanted);
                merge(was, wanted, &mut rest, &path, clashes);
                if plain(Some(&rest)) != plain(Some(&emptied(wanted))) {
                    theirs.insert(key, rest);
                }
            }
        }
    }
}

fn merge_lists(base: &[Item], mine: &[Item], theirs: Vec<Item>, path: &str, clashes: &mut Vec<String>) -> Vec<Item> {
    let (in_mine, in_theirs) = (partners(base, mine), partners(base, &theirs));
    let origin = |partners: &[Option<usize>], index| partners.iter().position(|it| *it == Some(index));
    // Each with its place in `mine`.
    let mut merged = Vec::new();
    for (index, mut table) in theirs.into_iter().enumerate() {
        let (path, was) = (format!("{path}.{index}"), origin(&in_theirs, index));
        let own = was.and_then(|was| in_mine[was]);
        match (was.map(|was| &base[was]), own) {
            (Some(was), Some(own)) => merge(Some(was), &mine[own], &mut table, &path, clashes),
            (Some(was), None) if plain(Some(was)) == plain(Some(&table)) => continue,
            (Some(_), None) => clashes.push(path),
            (None, _) => {}
        }
        merged.push((own, table));
    }
    for (index, table) in mine.iter().enumerate() {
        match origin(&in_mine, index) {
            Some(was) if in_theirs[was].is_none() && plain(base.get(was)) != plain(Some(table)) => {
                clashes.push(format!("{path}.{index}"));
            }
            Some(_) => {}
            None => {
                let place = merged.iter().position(|(own, _)| *own > Some(index)).unwrap_or(merged.len());
                merged.insert(place, (Some(index), adopted(table)));
            }
        }
    }
    merged.into_iter().map(|(_, table)| table).collect()
}

/// For each table of `before`, the one of `after` that it has become.
fn partners(before: &[Item], after: &[Item]) -> Vec<Option<usize>> {
    let [before, after] = [before, after].map(|tables| Vec::from_iter(tables.iter().map(|table| plain(Some(table)))));
    let (mut partners, mut is_taken) = (vec![None; before.len()], vec![false; after.len()]);
    // Nearly all are unchanged and in order, which spares a long list the comparison of every pair.
    let mut next = 0;
    for (was, partner) in before.iter().zip(&mut partners) {
        *partner = (next..after.len()).chain(0..next).find(|&now| !is_taken[now] && after[now] == *was);
        partner.iter().for_each(|&now| (is_taken[now], next) = (true, now));
    }
    let left = Vec::from_iter((0..after.len()).filter(|&now| !is_taken[now]));
    let pairs = (0..before.len())
        .filter(|&was| partners[was].is_none())
        .flat_map(|was| left.iter().map(move |&now| (was, now)));
    let mut pairs =
        Vec::from_iter(pairs.filter_map(|(was, now)| Some((likeness(&before[was], &after[now])?, was, now))));
    pairs.sort_by_key(|&(likeness, was, now)| (-likeness, was.abs_diff(now)));
    for (_, was, now) in pairs {
        if partners[was].is_none() && !is_taken[now] {
            (partners[was], is_taken[now]) = (Some(now), true);
        }
    }
    partners
}

/// `None` unless two tables have one name, or agree in half of the smaller's keys. Under two names they must agree in all.
fn likeness(a: &Value, b: &Value) -> Option<isize> {
    let (a, b) = (a.as_object()?, b.as_object()?);
    let same = a.iter().filter(|(key, value)| b.get(*key) == Some(value)).count();
    let is_alike = match a.get("name").zip(b.get("name")) {
        Some((a, b)) if a == b => return Some(isize::MAX / 2 + same as isize),
        Some(_) => same + 1 == a.len().max(b.len()),
        None => 2 * same >= a.len().min(b.len()),
    };
    (is_alike && same > 0).then(|| 4 * same as isize - (a.len() + b.len()) as isize)
}

fn tables_of(list: &Item) -> Option<Vec<Item>> {
    match list {
        Item::ArrayOfTables(tables) => Some(tables.iter().cloned().map(Item::Table).collect()),
        _ => list.as_array()?.iter().map(|item| item.is_inline_table().then(|| Item::Value(item.clone()))).collect(),
    }
}

fn set_tables(list: &mut Item, tables: Vec<Item>) {
    if let Some(items) = list.as_array_mut() {
        items.clear();
        tables.into_iter().filter_map(|table| table.into_value().ok()).for_each(|table| items.push_formatted(table));
        return;
    }
    let mut tables = Vec::from_iter(tables.into_iter().filter_map(|table| table.into_table().ok()));
    // A table without a place is written after whichever was visited before it, which for the first is outside its list.
    let first_place = tables.iter().find_map(Table::position);
    tables.iter_mut().take(1).for_each(|first| first.set_position(first_place));
    *list = Item::ArrayOfTables(tables.into_iter().collect());
}

/// A table or a list of them with nothing in it, and nothing in place of any other value.
fn emptied(item: &Item) -> Item {
    let mut empty = adopted(item);
    match empty.as_table_like_mut() {
        Some(table) => table.clear(),
        None if tables_of(item).is_some() => set_tables(&mut empty, Vec::new()),
        None => empty = Item::None,
    }
    empty
}

/// A copy for another document, in which its tables' places mean nothing.
fn adopted(item: &Item) -> Item {
    fn unplace(item: &mut Item) {
        let tables = match item {
            Item::Table(table) => vec![table],
            Item::ArrayOfTables(tables) => tables.iter_mut().collect(),
            _ => Vec::new(),
        };
        for table in tables {
            table.set_position(None);
            table.iter_mut().for_each(|(_, inner)| unplace(inner));
        }
    }
    let mut copy = item.clone();
    unplace(&mut copy);
    copy
}
