//! Keeps the keys that name a mesh in step with it, as it is renamed or removed.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::source::Override;

/// The changes to `scene` that follow from the meshes' names having gone from `before` to `after`. `keys` are the
/// dotted paths that hold such names, with `*` for each item of a list.
pub fn mend<'a>(
    scene: &Value,
    keys: impl Iterator<Item = &'a str>,
    [before, after]: [&BTreeSet<String>; 2],
) -> Vec<Override> {
    // The innermost item of a list goes with its mesh: a whole body, or one of the names that it carries.
    follow(scene, keys, [before, after], |pattern| {
        pattern.iter().rposition(|step| *step == "*").map_or(pattern.len(), |it| it + 1)
    })
}

/// The same for the names of groups. The members of one that is gone stay.
pub fn regroup(scene: &Value, [before, after]: &[BTreeSet<String>; 2]) -> Vec<Override> {
    follow(scene, ["mesh.*.group", "light.*.group", "group.*.group"].into_iter(), [before, after], |pattern| {
        pattern.len()
    })
}

/// `removed` gives how many steps of a key lead to what goes when its name has gone.
fn follow<'a>(
    scene: &Value,
    keys: impl Iterator<Item = &'a str>,
    [before, after]: [&BTreeSet<String>; 2],
    removed: impl Fn(&[&str]) -> usize,
) -> Vec<Override> {
    let gone = Vec::from_iter(before.difference(after));
    let new_name = match Vec::from_iter(after.difference(before))[..] {
        [name] if gone.len() == 1 => Some(Value::from(name.as_str())),
        _ => None,
    };
    let mut changes = Vec::new();
    for pattern in keys.map(|key| Vec::from_iter(key.split('.'))) {
        let owner = removed(&pattern);
        let dangling =
            matches(scene, &pattern).into_iter().filter(|(_, name)| gone.iter().any(|gone| *name == gone.as_str()));
        changes.extend(dangling.rev().map(|(path, _)| match &new_name {
            Some(name) => Override::new(&path, name),
            None => Override::new(&path[..owner], &Value::Null),
        }));
    }
    changes
}

fn matches<'a>(value: &'a Value, pattern: &[&str]) -> Vec<(Vec<String>, &'a Value)> {
    let Some((&step, rest)) = pattern.split_first() else { return vec![(Vec::new(), value)] };
    let children: Vec<_> = match step {
        "*" => {
            value.as_array().into_iter().flatten().enumerate().map(|(index, item)| (index.to_string(), item)).collect()
        }
        key => vec![(key.into(), &value[key])],
    };
    let within = |(key, child): (String, &'a Value)| {
        matches(child, rest).into_iter().map(move |(path, found)| ([vec![key.clone()], path].concat(), found))
    };
    children.into_iter().flat_map(within).collect()
}
