//! Makes naga's WGSL read like the GLSL that it came from.
//!
//! SPIR-V passes every argument through a pointer, names every load, and has no `for`, `&&` or `||`. Each is undone
//! only where that cannot change what a function does.

mod arguments;
mod effects;
mod loops;
mod naming;
mod parse;
mod print;
mod scopes;
mod syntax;
mod temporaries;
#[cfg(test)]
mod tests;
mod uniformity;

use self::effects::Effects;
use self::naming::Globals;
use super::comments::Comments;

/// `None` if the code has a form that naga is not known to write.
pub fn tidy(wgsl: &str, comments: &Comments) -> Option<String> {
    let (mut declarations, mut functions) = parse::module(wgsl)?;
    arguments::pass_by_value(&mut functions);
    if wgsl.contains("Barrier()") {
        uniformity::hand_down_inputs(&mut declarations, &mut functions);
    }
    let (mut effects, globals) = (Effects::default(), Globals::new(&declarations, &functions));
    let mut parts = vec![print::declarations(&declarations, comments)];
    for function in &mut functions {
        // A function comes after those that it calls.
        effects.enter(function);
        temporaries::remove(function, &effects);
        scopes::declare_at_first_use(function);
        loops::restore(&mut function.body);
        globals.rename_locals(function);
        parts.push(print::function(function, comments));
    }
    Some(parts.join("\n\n") + "\n")
}
