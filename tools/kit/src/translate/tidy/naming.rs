//! Takes the numbers off local names, and gives a vector's components their letters.

use std::collections::{HashMap, HashSet};

use naga::keywords::wgsl::RESERVED;

use super::syntax::{Expression, Function, Statement, each_block, stem};

pub struct Globals {
    /// Whether every variable, parameter or member of a name is a vector.
    is_vector: HashMap<String, bool>,
}

impl Globals {
    pub fn new(declarations: &[&str], functions: &[Function]) -> Self {
        let mut is_vector = HashMap::new();
        let mut add =
            |name: &str, kind: &str| *is_vector.entry(name.to_owned()).or_insert(true) &= kind.starts_with("vec");
        for (named, kind) in declarations.iter().filter_map(|line| line.split_once(": ")) {
            add(named.rsplit(' ').next().unwrap_or(named), kind);
        }
        for function in functions {
            function.parameters.iter().for_each(|parameter| add(&parameter.name, &parameter.kind));
            for statement in &function.body {
                if let Statement::Var(name, kind, _) = statement {
                    add(name, kind);
                }
            }
        }
        Self { is_vector }
    }

    pub fn rename_locals(&self, function: &mut Function) {
        let names = plain_names(function);
        let rename = |name: &mut String| name.clone_from(names.get(name).unwrap_or(&name.clone()));
        function.parameters.iter_mut().for_each(|parameter| rename(&mut parameter.name));
        function.body.iter_mut().for_each(|statement| statement.change(&mut |it| self.spell_component(it)));
        for statement in &mut function.body {
            statement.change(&mut |expression| {
                if let Expression::Name(name) = expression {
                    rename(name);
                }
            });
        }
        each_block(&mut function.body, &mut |block| {
            for statement in block {
                if let Statement::Let(name, _) | Statement::Var(name, ..) = statement {
                    rename(name);
                }
            }
        });
    }

    fn spell_component(&self, expression: &mut Expression) {
        if let Expression::Index(pair) = expression
            && let [vector @ (Expression::Name(name) | Expression::Member(_, name)), Expression::Literal(index)] =
                &**pair
            && self.is_vector.get(name) == Some(&true)
            && let Some(place) = ["0u", "1u", "2u", "3u"].iter().position(|it| it == index)
        {
            *expression = Expression::Member(vector.clone().into(), "xyzw"[place..=place].into());
        }
    }
}

/// For each local name, the shortest that hides nothing which the function uses.
fn plain_names(function: &Function) -> HashMap<String, String> {
    let statements = Vec::from_iter(function.body.iter().flat_map(Statement::all));
    let parameters = function.parameters.iter().map(|parameter| parameter.name.as_str());
    let locals = Vec::from_iter(parameters.chain(statements.iter().filter_map(|it| it.declares())));
    let mut taken: HashSet<String> = RESERVED.iter().map(|word| word.to_string()).collect();
    for expression in statements.iter().flat_map(|it| it.head()).flat_map(Expression::all) {
        if let Expression::Name(name) | Expression::Call(name, _) = expression {
            taken.extend(Some(name.clone()).filter(|name| !locals.contains(&name.as_str())));
        }
    }
    let mut plain = |name: &str| {
        let word = match stem(name) {
            "phi" => "holds",
            "local" => "chosen",
            word if word.starts_with("_e") || word.is_empty() => "value",
            word => word,
        };
        let mut candidates = std::iter::once(word.to_owned()).chain((2..).map(|number| format!("{word}_{number}")));
        candidates.find(|candidate| taken.insert(candidate.clone())).unwrap_or_default()
    };
    locals.iter().map(|name| (name.to_string(), plain(name))).collect()
}
