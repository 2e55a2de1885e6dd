//! Takes away the variable that glslang copies each argument into.

use std::collections::HashSet;

use super::syntax::{Block, Expression, Function, Statement, each_block, mentions, replace, stem};

pub fn pass_by_value(functions: &mut [Function]) {
    let pointers: HashSet<_> = functions.iter().flat_map(read_back).collect();
    let own: HashSet<_> = functions.iter().map(|function| function.name.clone()).collect();
    for function in functions {
        let mut drop_addresses = |expression: &mut Expression| {
            let Expression::Call(callee, arguments) = expression else { return };
            for (place, argument) in arguments.iter_mut().enumerate() {
                let is_value = own.contains(callee) && !pointers.contains(&(callee.clone(), place));
                if let Some(name) = argument.pointee().filter(|_| is_value) {
                    *argument = Expression::Name(name.into());
                }
            }
        };
        function.body.iter_mut().for_each(|statement| statement.change(&mut drop_addresses));
        take_values(function, &pointers);
    }
}

/// The parameters, by function and place, whose arguments this function may read after the call.
fn read_back(function: &Function) -> Vec<(String, usize)> {
    let statements = Vec::from_iter(function.body.iter().flat_map(Statement::all));
    let is_only_filled = |name: &str| {
        let is_filled = statements.iter().any(|it| it.assignment().is_some_and(|(target, _)| target == name));
        stem(name) == "argument" && is_filled && mentions(&function.body, name) == 2
    };
    let mut found = Vec::new();
    for expression in statements.iter().flat_map(|it| it.head()).flat_map(Expression::all) {
        if let Expression::Call(callee, arguments) = expression {
            let places = (0..arguments.len()).filter(|&place| !arguments[place].pointee().is_some_and(is_only_filled));
            found.extend(places.map(|place| (callee.clone(), place)));
        }
    }
    found
}

fn take_values(Function { name, parameters, body, .. }: &mut Function, pointers: &HashSet<(String, usize)>) {
    for (_, parameter) in parameters.iter_mut().enumerate().filter(|it| !pointers.contains(&(name.clone(), it.0))) {
        let Some(kind) = parameter.kind.strip_prefix("ptr<function, ").and_then(|it| it.strip_suffix('>')) else {
            continue;
        };
        parameter.kind = kind.into();
        let value = Expression::Name(parameter.name.clone());
        replace(body, &Expression::Unary('*', value.clone().into()), &value);
        // WGSL's parameters cannot be assigned to.
        if body.iter().any(|statement| statement.written().contains(&&*parameter.name)) {
            let given = format!("given_{}", parameter.name);
            let own = std::mem::replace(&mut parameter.name, given.clone());
            body.insert(0, Statement::Var(own, parameter.kind.clone(), Some(Expression::Name(given))));
        }
    }
}

/// Where a variable is copied out for a call and back after it, passes its own address. `is_local` tells which have one.
pub fn pass_in_place(body: &mut Block, is_local: &dyn Fn(&str) -> bool) {
    each_block(body, &mut |block| {
        for index in (0..block.len()).rev() {
            while index < block.len() && pass_one_in_place(block, index, is_local).is_some() {}
        }
    });
}

fn pass_one_in_place(block: &mut Block, back: usize, is_local: &dyn Fn(&str) -> bool) -> Option<()> {
    let Statement::Assign(target, Expression::Name(copy)) = block[back].clone() else { return None };
    let (variable, address) = match &target {
        Expression::Name(name) if is_local(name) => (name.as_str(), Expression::Unary('&', target.clone().into())),
        Expression::Unary('*', pointer) => (pointer.name()?, (**pointer).clone()),
        _ => return None,
    };
    let uses = Vec::from_iter((0..back).filter(|&index| block[index].mentions(&copy) > 0));
    let (&call, out) = (uses.last()?, uses.len().checked_sub(2).map(|place| uses[place]));
    let copied = Expression::Unary('&', Expression::Name(copy.clone()).into());
    let Expression::Call(_, arguments) = block[call].head().pop()? else { return None };
    let is_copied_out = out.is_none_or(|out| block[out].assignment() == Some((&copy, &target)));
    let is_left_alone =
        (out.unwrap_or(call) + 1..back).all(|index| index == call || block[index].mentions(variable) == 0);
    let is_aliased = block[call].written().contains(&variable) || arguments.contains(&address);
    let is_whole = uses.len() <= 2 && mentions(&block[back + 1..], &copy) == 0 && arguments.contains(&copied);
    (stem(&copy) == "argument" && is_whole && is_copied_out && is_left_alone && !is_aliased).then_some(())?;

    replace(&mut block[call..=call], &copied, &address);
    block.remove(back);
    out.map(|out| block.remove(out));
    Some(())
}
