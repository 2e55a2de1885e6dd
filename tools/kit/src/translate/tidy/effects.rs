//! Whether a value would be the same if it were worked out later.

use std::collections::HashSet;

use super::syntax::{Expression, Function, Statement};

#[derive(Default)]
pub struct Effects {
    /// The module's own functions so far.
    functions: HashSet<String>,
    /// Those that change more than their own variables.
    changing: HashSet<String>,
    /// Of the latest function.
    locals: HashSet<String>,
}

impl Effects {
    pub fn enter(&mut self, function: &Function) {
        let statements = Vec::from_iter(function.body.iter().flat_map(Statement::all));
        let parameters = |are_pointers: bool| {
            let chosen = function.parameters.iter().filter(move |it| it.kind.starts_with("ptr<") == are_pointers);
            chosen.map(|parameter| parameter.name.clone())
        };
        self.locals = statements.iter().filter_map(|it| it.declares()).map(String::from).collect();
        self.locals.extend(parameters(false));
        let discards = statements.contains(&&Statement::Jump("discard".into()));
        if discards || parameters(true).count() > 0 || function.body.iter().any(|it| self.changes_globals(it)) {
            self.changing.insert(function.name.clone());
        }
        self.functions.insert(function.name.clone());
    }

    pub fn is_local(&self, name: &str) -> bool {
        self.locals.contains(name)
    }

    pub fn has_effects(&self, value: &Expression) -> bool {
        value.all().into_iter().any(|part| {
            let Expression::Call(name, _) = part else { return false };
            let is_built_in = ["atomic", "textureStore", "Barrier", "workgroup"].iter().any(|word| name.contains(word));
            self.changing.contains(name) || (is_built_in && !self.functions.contains(name))
        })
    }

    /// Whether a value without effects may differ after a statement.
    pub fn is_changed_by(&self, value: &Expression, statement: &Statement) -> bool {
        let reads_globals = value.all().into_iter().any(|part| match part {
            Expression::Name(name) => !self.is_local(name),
            Expression::Call(name, _) => self.functions.contains(name),
            _ => false,
        });
        statement.written().iter().any(|name| value.mentions(name) > 0)
            || (reads_globals && self.changes_globals(statement))
    }

    /// What a pointer parameter points to counts as global.
    fn changes_globals(&self, statement: &Statement) -> bool {
        statement.written().iter().any(|name| !self.is_local(name))
            || statement.all().iter().flat_map(|it| it.head()).any(|expression| self.has_effects(expression))
    }
}
