//! Writes WGSL with the GLSL's comments, and only the brackets that it needs.

use std::fmt::{self, Display};

use super::super::comments::Comments;
use super::syntax::{Block, Expression, Function, Statement, stem};

/// Each with a blank line after it.
pub fn declarations(lines: &[&str], comments: &Comments) -> String {
    let (mut text, mut block) = (String::new(), None);
    for line in lines.iter().map(|line| line.trim_end()) {
        block = line.strip_prefix("struct ").and_then(|rest| rest.strip_suffix(" {")).or(block.filter(|_| line != "}"));
        let member = block.zip(line.split_once(": ")).map(|(block, (name, _))| (stem(block), stem(name.trim())));
        let note = member.and_then(|(block, name)| comments.of_member(block, name));
        text += &short_types(line);
        text.extend(note.map(|note| format!("  // {note}")));
        text += match () {
            _ if line.starts_with('@') => " ",
            _ if block.is_some() => "\n",
            _ => "\n\n",
        };
    }
    text.trim_end().into()
}

pub fn function(Function { attributes, name, parameters, result, body }: &Function, comments: &Comments) -> String {
    let own = parameters.iter().filter(|parameter| !parameter.name.starts_with("gl_")).count();
    let parameters = Vec::from_iter(parameters.iter().map(|it| format!("{}{}: {}", it.attributes, it.name, it.kind)));
    let code = short_types(&format!("fn {name}({}){result} {}", parameters.join(", "), braced(body, "")));
    let comment = comments.of_function(stem(name), own).iter().map(|line| format!("// {line}"));
    Vec::from_iter(comment.chain(attributes.clone()).chain([code])).join("\n")
}

fn short_types(code: &str) -> String {
    let scalars = [("<f32>", "f"), ("<i32>", "i"), ("<u32>", "u")];
    let shapes = ["vec2", "vec3", "vec4", "mat2x2", "mat3x3", "mat4x4"];
    let pairs =
        shapes.iter().flat_map(|shape| scalars.map(|(long, short)| [long, short].map(|it| format!("{shape}{it}"))));
    pairs.fold(code.into(), |code, [long, short]| code.replace(&long, &short))
}

fn braced(block: &[Statement], indent: &str) -> String {
    let inner = format!("{indent}    ");
    format!("{{\n{}{indent}}}", String::from_iter(block.iter().map(|it| format!("{inner}{}\n", statement(it, &inner)))))
}

fn statement(whole: &Statement, indent: &str) -> String {
    let braced = |block: &Block| braced(block, indent);
    let clause = |block: &Block| String::from_iter(block.iter().map(|it| statement(it, "").replace(';', "")));
    match whole {
        Statement::Let(name, value) => format!("let {name} = {value};"),
        Statement::Var(name, _, Some(value)) => format!("var {name} = {value};"),
        Statement::Var(name, kind, None) => format!("var {name}: {kind};"),
        Statement::Assign(target, Expression::Binary(sign, pair)) if "+-*/".contains(sign) && pair[0] == *target => {
            format!("{target} {sign}= {};", pair[1])
        }
        Statement::Assign(target, value) => format!("{target} = {value};"),
        Statement::Do(call) => format!("{call};"),
        Statement::Return(None) => "return;".into(),
        Statement::Return(Some(value)) => format!("return {value};"),
        Statement::Jump(word) => format!("{word};"),
        Statement::BreakIf(condition) => format!("break if {condition};"),
        Statement::If(condition, [then, otherwise]) => match (&then[..], &otherwise[..]) {
            ([only], []) if only.blocks().is_empty() => format!("if {condition} {{ {} }}", statement(only, indent)),
            (_, []) => format!("if {condition} {}", braced(then)),
            (_, [next @ Statement::If(..)]) => {
                format!("if {condition} {} else {}", braced(then), statement(next, indent))
            }
            _ => format!("if {condition} {} else {}", braced(then), braced(otherwise)),
        },
        Statement::Loop([body, step]) if step.is_empty() => format!("loop {}", braced(body)),
        Statement::Loop([body, step]) => {
            let (body, step) = (braced(body), self::braced(step, &format!("{indent}    ")));
            format!("loop {}    continuing {step}\n{indent}}}", body.strip_suffix('}').unwrap_or(&body))
        }
        Statement::For(condition, [_, step, body]) if step.is_empty() => format!("while {condition} {}", braced(body)),
        Statement::For(condition, [start, step, body]) => {
            format!("for ({}; {condition}; {}) {}", clause(start), clause(step), braced(body))
        }
        Statement::Switch(selector, labels, cases) => {
            let case = |(label, case): (_, &Block)| format!("{indent}{label} {}\n", braced(case));
            format!("switch {selector} {{\n{}{indent}}}", String::from_iter(std::iter::zip(labels, cases).map(case)))
        }
    }
}

/// How tightly an operator binds. WGSL gives shifts and bitwise operators no place among the others.
fn rank(operator: &str) -> Option<u8> {
    match operator {
        "*" | "/" | "%" => Some(3),
        "+" | "-" => Some(2),
        "<" | ">" | "<=" | ">=" | "==" | "!=" => Some(1),
        "&&" | "||" => Some(0),
        _ => None,
    }
}

fn bracketed(expression: &Expression, is_needed: bool) -> String {
    if is_needed { format!("({expression})") } else { expression.to_string() }
}

/// As the operand of a sign, a dot or an index.
fn tight(expression: &Expression) -> String {
    let is_negative = matches!(expression, Expression::Literal(text) if text.starts_with('-'));
    bracketed(expression, is_negative || matches!(expression, Expression::Binary(..) | Expression::Unary(..)))
}

fn operand(expression: &Expression, outer: &str, is_left: bool) -> String {
    let Expression::Binary(inner, _) = expression else { return expression.to_string() };
    let is_bare = rank(inner).zip(rank(outer)).is_some_and(|(own, other)| {
        own > other || (is_left && own == other && (own > 1 || (own == 0 && inner == outer)))
    });
    bracketed(expression, !is_bare)
}

impl Display for Expression {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => write!(formatter, "{name}"),
            Self::Literal(text) => match text.strip_suffix('f').and_then(|digits| digits.parse::<f32>().ok()) {
                Some(number) if text.contains("000000") => write!(formatter, "{number:e}f"),
                _ => write!(formatter, "{text}"),
            },
            Self::Call(name, arguments) => {
                // `f(a < b, c > d)` would read as a template.
                let is_open = |place: usize| {
                    matches!(&arguments[place], Self::Binary(sign, _) if sign == "<") && place + 1 < arguments.len()
                };
                let list = Vec::from_iter((0..arguments.len()).map(|it| bracketed(&arguments[it], is_open(it))));
                write!(formatter, "{name}({})", list.join(", "))
            }
            Self::Member(whole, member) => write!(formatter, "{}.{member}", tight(whole)),
            Self::Index(pair) => write!(formatter, "{}[{}]", tight(&pair[0]), pair[1]),
            Self::Unary(sign, inner) => write!(formatter, "{sign}{}", tight(inner)),
            Self::Binary(sign, pair) => {
                write!(formatter, "{} {sign} {}", operand(&pair[0], sign, true), operand(&pair[1], sign, false))
            }
        }
    }
}
