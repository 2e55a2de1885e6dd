//! Lets a browser prove that a whole workgroup reaches a barrier.
//!
//! naga keeps each built-in input in a private variable, and WGSL takes those to differ between invocations. So the ones
//! that a workgroup shares are handed down as arguments instead.

use super::syntax::{Expression, Function, Parameter, Statement, mentions, replace};

const SHARED: [&str; 2] = ["@builtin(workgroup_id)", "@builtin(num_workgroups)"];

pub fn hand_down_inputs(declarations: &mut Vec<&str>, functions: &mut [Function]) {
    let Some((entry, others)) = functions.split_last_mut() else { return };
    for input in entry.parameters.iter().filter(|it| SHARED.contains(&it.attributes.trim())) {
        let given = Expression::Name(input.name.clone());
        let Some(place) = entry.body.iter().position(|it| it.assignment().is_some_and(|(_, value)| *value == given))
        else {
            continue;
        };
        let Statement::Assign(Expression::Name(variable), _) = entry.body.remove(place) else { continue };
        declarations.retain(|line| !line.starts_with(&format!("var<private> {variable}:")));
        let mut takers = Vec::new();
        for Function { name, parameters, body, .. } in others.iter_mut() {
            replace(body, &Expression::Name(variable.clone()), &given);
            pass_to(body, &takers, &given);
            if mentions(body, &input.name) > 0 {
                parameters.push(Parameter {
                    attributes: String::new(),
                    name: input.name.clone(),
                    kind: input.kind.clone(),
                });
                takers.push(name.clone());
            }
        }
        pass_to(&mut entry.body, &takers, &given);
    }
}

fn pass_to(body: &mut [Statement], takers: &[String], given: &Expression) {
    let mut pass = |expression: &mut Expression| match expression {
        Expression::Call(callee, arguments) if takers.contains(callee) => arguments.push(given.clone()),
        _ => {}
    };
    body.iter_mut().for_each(|statement| statement.change(&mut pass));
}
