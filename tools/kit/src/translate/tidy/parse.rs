//! Reads naga's WGSL, which has a statement on each line and brackets round every operation.

use std::str::Lines;

use super::syntax::{Block, Expression, Function, Parameter, Statement};

/// The lines before the functions, and the functions.
pub fn module(wgsl: &str) -> Option<(Vec<&str>, Vec<Function>)> {
    let (mut lines, mut declarations, mut functions, mut attributes) = (wgsl.lines(), Vec::new(), Vec::new(), None);
    while let Some(line) = lines.next() {
        if ["@vertex", "@fragment", "@compute"].iter().any(|stage| line.starts_with(stage)) {
            attributes = Some(line.trim().to_owned());
        } else if let Some(header) = line.strip_prefix("fn ") {
            functions.push(function(attributes.take(), header, &mut lines)?);
        } else if !line.is_empty() {
            declarations.push(line);
        }
    }
    Some((declarations, functions))
}

fn function(attributes: Option<String>, header: &str, lines: &mut Lines) -> Option<Function> {
    let (name, rest) = header.strip_suffix(" {")?.split_once('(')?;
    let (list, result) = rest.split_at(rest.find(" -> ").unwrap_or(rest.len()));
    let mut depth = 0;
    let is_separator = |character| {
        depth += i32::from("(<".contains(character)) - i32::from(")>".contains(character));
        character == ',' && depth == 0
    };
    let parameter = |text: &str| {
        let (named, kind) = text.trim().split_once(": ")?;
        let (attributes, name) = named.split_at(named.rfind(' ').map_or(0, |space| space + 1));
        Some(Parameter { attributes: attributes.into(), name: name.into(), kind: kind.into() })
    };
    let parameters = list.strip_suffix(')')?.split(is_separator).filter(|text| !text.is_empty());
    Some(Function {
        attributes,
        name: name.into(),
        parameters: parameters.map(parameter).collect::<Option<_>>()?,
        result: result.into(),
        body: block(lines)?.0,
    })
}

/// The statements up to a closing brace, and the block that belongs with them: an `else`, or a loop's `continuing`.
fn block(lines: &mut Lines) -> Option<(Block, Block)> {
    let (mut statements, mut second) = (Block::new(), Block::new());
    loop {
        match lines.next()?.trim() {
            "" => {}
            "}" => return Some((statements, second)),
            "} else {" => return Some((statements, block(lines)?.0)),
            "continuing {" => second = block(lines)?.0,
            // No name is declared twice, so a bare block's scope means nothing.
            "{" => statements.extend(block(lines)?.0),
            line => statements.push(statement(line, lines)?),
        }
    }
}

fn statement(line: &str, lines: &mut Lines) -> Option<Statement> {
    let text = line.strip_suffix(';').or(line.strip_suffix(" {"))?;
    let (word, rest) = text.split_once(' ').unwrap_or((text, ""));
    Some(match word {
        "let" => rest.split_once(" = ").and_then(|(name, value)| Some(Statement::Let(name.into(), whole(value)?)))?,
        "var" => {
            let (name, typed) = rest.split_once(": ")?;
            match typed.split_once(" = ") {
                Some((kind, value)) => Statement::Var(name.into(), kind.into(), Some(whole(value)?)),
                None => Statement::Var(name.into(), typed.into(), None),
            }
        }
        "return" if rest.is_empty() => Statement::Return(None),
        "return" => Statement::Return(Some(whole(rest)?)),
        "break" | "continue" | "discard" if rest.is_empty() => Statement::Jump(word.into()),
        "break" => Statement::BreakIf(whole(rest.strip_prefix("if ")?)?),
        "if" => Statement::If(whole(rest)?, block(lines)?.into()),
        "loop" => Statement::Loop(block(lines)?.into()),
        "switch" => {
            let (mut labels, mut cases) = (Vec::new(), Vec::new());
            while let Some(label) = lines.next()?.trim().strip_suffix(" {") {
                labels.push(label.into());
                cases.push(block(lines)?.0);
            }
            Statement::Switch(whole(rest)?, labels, cases)
        }
        _ => match text.split_once(" = ") {
            Some((target, value)) => Statement::Assign(whole(target)?, whole(value)?),
            None => Statement::Do(whole(text)?),
        },
    })
}

fn whole(mut text: &str) -> Option<Expression> {
    expression(&mut text).filter(|_| text.is_empty())
}

fn take<'a>(text: &mut &'a str, belongs: impl FnMut(char) -> bool) -> &'a str {
    let taken;
    (taken, *text) = text.split_at(text.len() - text.trim_start_matches(belongs).len());
    taken
}

fn skip(text: &mut &str, prefix: &str) -> Option<()> {
    text.strip_prefix(prefix).map(|rest| *text = rest)
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn expression(text: &mut &str) -> Option<Expression> {
    let mut whole = primary(text)?;
    loop {
        if skip(text, ".").is_some() {
            whole = Expression::Member(whole.into(), take(text, is_in_word).into());
        } else if skip(text, "[").is_some() {
            whole = Expression::Index([whole, expression(text)?].into());
            skip(text, "]")?;
        } else {
            return Some(whole);
        }
    }
}

fn primary(text: &mut &str) -> Option<Expression> {
    let first = text.chars().next()?;
    if text.trim_start_matches('-').starts_with(|it: char| it.is_ascii_digit()) {
        return Some(Expression::Literal(take(text, |it| is_in_word(it) || ".-".contains(it)).into()));
    }
    if "-!~*&".contains(first) {
        *text = &text[1..];
        // naga brackets the operand of a sign, and what follows that belongs to the result.
        let operand = if "*&".contains(first) { expression(text) } else { primary(text) };
        return Some(Expression::Unary(first, operand?.into()));
    }
    if skip(text, "(").is_some() {
        let mut inner = expression(text)?;
        if skip(text, " ").is_some() {
            let operator = take(text, |it| it != ' ').into();
            skip(text, " ")?;
            inner = Expression::Binary(operator, [inner, expression(text)?].into());
        }
        return skip(text, ")").map(|()| inner);
    }
    let mut depth = 0;
    let name = take(text, |character| {
        depth += i32::from(character == '<');
        let belongs = depth > 0 || is_in_word(character);
        depth -= i32::from(character == '>');
        belongs
    });
    if skip(text, "(").is_none() {
        let is_literal = ["true", "false"].contains(&name);
        return (!name.is_empty())
            .then(|| if is_literal { Expression::Literal } else { Expression::Name }(name.into()));
    }
    let mut arguments = Vec::new();
    while skip(text, ")").is_none() {
        arguments.push(expression(text)?);
        skip(text, ", ");
    }
    Some(Expression::Call(name.into(), arguments))
}
