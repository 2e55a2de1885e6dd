//! Gives translated code the names that its GLSL had.

use naga::{Expression, Function, Module, Statement, TypeInner};

pub fn restore(module: &mut Module, entry_point: &str) {
    for (_, function) in module.functions.iter_mut() {
        // glslang appends the types of the parameters.
        function.name = function.name.as_deref().map(|name| match name.split('(').next() {
            Some("main") | None => "glsl_main".into(),
            Some(plain) => plain.into(),
        });
        name_arguments(function);
    }
    for (_, variable) in module.global_variables.iter_mut() {
        if variable.name.as_deref().is_none_or(str::is_empty) {
            let block = module.types[variable.ty].name.as_deref().unwrap_or("unnamed");
            variable.name = Some(format!("{}_block", block.trim_start_matches("gl_").to_lowercase()));
        }
    }
    module.entry_points.iter_mut().for_each(|entry| entry.name = entry_point.into());
    name_outputs(module);
}

/// naga returns a stage's outputs in a struct whose members have no names, each loaded from its GLSL variable.
fn name_outputs(module: &mut Module) -> Option<()> {
    let function = &module.entry_points.first()?.function;
    let &Statement::Return { value: Some(result) } = function.body.last()? else { return None };
    let Expression::Compose { ty, components } = &function.expressions[result] else { return None };
    let mut outputs = module.types[*ty].clone();
    let TypeInner::Struct { members, .. } = &mut outputs.inner else { return None };
    for (member, &component) in std::iter::zip(members, components) {
        if let Expression::Load { pointer } = function.expressions[component]
            && let Expression::GlobalVariable(variable) = function.expressions[pointer]
        {
            member.name.clone_from(&module.global_variables[variable].name);
        }
    }
    // Replacing a type with its equal is an error.
    module.types.get(&outputs).is_none().then(|| module.types.replace(*ty, outputs))
}

/// glslang passes each argument through a variable called `param`.
fn name_arguments(function: &mut Function) {
    for (_, variable) in function.local_variables.iter_mut().filter(|(_, it)| it.name.as_deref() == Some("param")) {
        variable.name = Some("argument".into());
    }
}
