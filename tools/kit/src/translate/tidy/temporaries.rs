//! Puts the values that the translation named back where they are used.

use std::collections::HashMap;

use super::arguments::pass_in_place;
use super::effects::Effects;
use super::syntax::{Block, Expression, Function, Statement, each_block, mentions, replace, stem};

/// How often each name is mentioned in a function.
type Counts = HashMap<String, usize>;

pub fn is_temporary(name: &str) -> bool {
    name.starts_with("_e") || ["argument", "phi", "local"].contains(&stem(name))
}

pub fn remove(Function { body, .. }: &mut Function, effects: &Effects) {
    body.iter_mut().for_each(|statement| statement.change(&mut gather_components));
    let mut before = usize::MAX;
    // Each step makes way for the others.
    while size(body) < before {
        before = size(body);
        each_block(body, &mut join_conditions);
        let counts = count(body);
        each_block(body, &mut |block| {
            for index in (0..block.len()).rev() {
                inline(block, index, &counts, effects).or_else(|| choose_in_place(block, index, &counts));
            }
        });
        pass_in_place(body, &|name| effects.is_local(name));
    }
    let counts = count(body);
    body.retain(|statement| !matches!(statement, Statement::Var(name, ..) if !counts.contains_key(name)));
    body.pop_if(|last| *last == Statement::Return(None));
}

fn size(body: &Block) -> usize {
    body.iter().map(|statement| statement.all().len()).sum()
}

fn count(body: &Block) -> Counts {
    let mut counts = Counts::new();
    let expressions = body.iter().flat_map(Statement::all).flat_map(Statement::head).flat_map(Expression::all);
    expressions.filter_map(Expression::name).for_each(|name| *counts.entry(name.into()).or_default() += 1);
    counts
}

/// From `vec4(a.x, a.y, a.z, 1)` to `vec4(a.xyz, 1)`.
fn gather_components(expression: &mut Expression) {
    let Expression::Call(name, arguments) = expression else { return };
    if !name.starts_with("vec") {
        return;
    }
    // A struct may have members of these names too, but a vector is taken apart from its first component on.
    arguments.dedup_by(|next, last| match (next, last) {
        (Expression::Member(source, part), Expression::Member(same, parts)) if source == same => {
            let follows = source.name().is_some_and(is_temporary) && "xyzw".starts_with(&format!("{parts}{part}"));
            parts.extend(follows.then_some(part.as_str()));
            follows
        }
        _ => false,
    });
}

/// From `phi = a; if a { phi = b; }` to `phi = a && b`, and likewise for `||`.
fn join_conditions(block: &mut Block) {
    block.dedup_by(|next, last| {
        let (Statement::Assign(target, first), Statement::If(condition, [then, otherwise])) = (last, &*next) else {
            return false;
        };
        let ([Statement::Assign(same, second)], []) = (&then[..], &otherwise[..]) else { return false };
        let operator = match condition {
            _ if condition == first => "&&",
            Expression::Unary('!', negated) if **negated == *first => "||",
            _ => return false,
        };
        let is_joined =
            same == target && target.name().is_some_and(|name| stem(name) == "phi" && second.mentions(name) == 0);
        if is_joined {
            *first = Expression::Binary(operator.into(), [first.clone(), second.clone()].into());
        }
        is_joined
    });
}

fn inline(block: &mut Block, index: usize, counts: &Counts, effects: &Effects) -> Option<()> {
    let (name, value, uses) = match &block[index] {
        Statement::Let(name, value) => (name, value, counts.get(name).copied().unwrap_or(0)),
        Statement::Assign(Expression::Name(name), value) if counts.get(name) == Some(&2) => (name, value, 1),
        _ => return None,
    };
    let (old, value, later) = (Expression::Name(name.clone()), value.clone(), &block[index + 1..]);
    if !is_temporary(name) || mentions(later, name) != uses {
        return None;
    }
    let Some(last) = later.iter().rposition(|statement| statement.mentions(name) > 0) else {
        block[index] = Some(Statement::Do(value.clone())).filter(|_| effects.has_effects(&value))?;
        return Some(());
    };
    let (user, in_head) = (&later[last], later[last].head().iter().map(|it| it.mentions(name)).sum::<usize>());
    let is_safe = if effects.has_effects(&value) {
        last == 0 && uses == 1 && comes_first(user, &old)
    } else {
        let is_cheap = value.all().iter().all(|it| !matches!(it, Expression::Call(..) | Expression::Binary(..)));
        let is_done_first = in_head == user.mentions(name) && is_read_before_effects(user, name, effects);
        (is_cheap || (uses == 1 && in_head == 1))
            && !later[..last + usize::from(!is_done_first)].iter().any(|it| effects.is_changed_by(&value, it))
    };
    (is_safe && !user.written().contains(&name.as_str())).then(|| {
        replace(&mut block[index + 1..=index + 1 + last], &old, &value);
        block.remove(index);
    })
}

/// Whether a statement reads nothing before this.
fn comes_first(statement: &Statement, wanted: &Expression) -> bool {
    let mut head = statement.head();
    let leftmost = std::iter::successors(head.pop(), |expression| expression.parts().first());
    let is_plain = |target: &&Expression| !target.all().iter().any(|part| matches!(part, Expression::Index(_)));
    head.iter().all(is_plain) && leftmost.last() == Some(wanted)
}

/// Whether a statement's head has no effects, or only those of one call whose arguments hold each use of a name.
fn is_read_before_effects(statement: &Statement, name: &str, effects: &Effects) -> bool {
    let innermost = |expression: &&Expression| {
        effects.has_effects(expression) && !expression.parts().iter().any(|part| effects.has_effects(part))
    };
    let calls = statement.head().into_iter().flat_map(Expression::all).filter(innermost);
    calls.into_iter().all(|call| call.mentions(name) == statement.mentions(name))
}

/// From `if c { local = a; } else { local = b; } x = local;` to branches that assign to `x`, or that return.
fn choose_in_place(block: &mut Block, index: usize, counts: &Counts) -> Option<()> {
    let [choice @ Statement::If(..), user, ..] = &mut block[index..] else { return None };
    let (Statement::Assign(Expression::Name(_), Expression::Name(name))
    | Statement::Return(Some(Expression::Name(name)))) = &*user
    else {
        return None;
    };
    let mut changed = choice.clone();
    let ends = end_with(&mut changed, name, user)?;
    (is_temporary(name) && counts.get(name) == Some(&(ends + 1))).then_some(())?;
    *choice = changed;
    block.remove(index + 1);
    Some(())
}

/// Puts `user` in place of the assignment to `name` that ends each branch, and counts them.
fn end_with(statement: &mut Statement, name: &str, user: &Statement) -> Option<usize> {
    if let Statement::If(_, branches) = statement {
        return branches.iter_mut().map(|branch| end_with(branch.last_mut()?, name, user)).sum();
    }
    let value = statement.assignment().filter(|(target, _)| *target == name)?.1.clone();
    *statement = user.clone();
    *statement.head_mut().pop()? = value;
    Some(1)
}
