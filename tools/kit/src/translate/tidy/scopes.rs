//! Moves each variable from the top of its function to where it gets its first value.

use super::syntax::{Block, Function, Statement, mentions};

pub fn declare_at_first_use(Function { body, .. }: &mut Function) {
    for declaration in body.clone() {
        if let Statement::Var(name, kind, None) = &declaration {
            body.retain(|statement| *statement != declaration);
            if declare(body, name, kind).is_none() {
                let first = body.iter().position(|statement| statement.mentions(name) > 0);
                body.insert(first.unwrap_or(0), declaration.clone());
            }
        }
    }
}

/// The block holds every mention. It fails if a value may be read that an earlier round of a loop left.
fn declare(block: &mut Block, name: &str, kind: &str) -> Option<()> {
    let (first, all) = (block.iter().position(|statement| statement.mentions(name) > 0)?, mentions(block, name));
    let is_written_later = block[first + 1..].iter().any(|statement| statement.written().contains(&name));
    if let Some((_, value)) = block[first].assignment().filter(|it| it.0 == name && it.1.mentions(name) == 0) {
        block[first] = match is_written_later {
            true => Statement::Var(name.into(), kind.into(), Some(value.clone())),
            false => Statement::Let(name.into(), value.clone()),
        };
        return Some(());
    }
    if always_assigns(&block[first], name) {
        block.insert(first, Statement::Var(name.into(), kind.into(), None));
        return Some(());
    }
    declare(block[first].blocks_mut().iter_mut().find(|inner| mentions(inner, name) == all)?, name, kind)
}

/// Whether it is a choice whose every branch assigns to a name, and does no more with it.
fn always_assigns(statement: &Statement, name: &str) -> bool {
    let Statement::If(condition, branches) = statement else {
        return statement.assignment().is_some_and(|(target, _)| target == name) && statement.mentions(name) == 1;
    };
    let assigns =
        |branch: &Block| branch.iter().find(|it| it.mentions(name) > 0).is_some_and(|it| always_assigns(it, name));
    condition.mentions(name) == 0 && branches.iter().all(assigns)
}
