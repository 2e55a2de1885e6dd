//! The part of WGSL that naga writes.

#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    Name(String),
    Literal(String),
    /// Also a constructor, whose name is its type.
    Call(String, Vec<Expression>),
    Member(Box<Expression>, String),
    Index(Box<[Expression; 2]>),
    Unary(char, Box<Expression>),
    Binary(String, Box<[Expression; 2]>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Statement {
    Let(String, Expression),
    /// Its name and type.
    Var(String, String, Option<Expression>),
    Assign(Expression, Expression),
    Do(Expression),
    Return(Option<Expression>),
    /// `break`, `continue` or `discard`.
    Jump(String),
    BreakIf(Expression),
    If(Expression, [Block; 2]),
    /// Its body, and its `continuing`.
    Loop([Block; 2]),
    /// Its start, step and body.
    For(Expression, [Block; 3]),
    /// The label of each case, and their bodies.
    Switch(Expression, Vec<String>, Vec<Block>),
}

pub type Block = Vec<Statement>;

#[derive(Debug)]
pub struct Parameter {
    pub attributes: String,
    pub name: String,
    pub kind: String,
}

#[derive(Debug)]
pub struct Function {
    /// An entry point's.
    pub attributes: Option<String>,
    pub name: String,
    pub parameters: Vec<Parameter>,
    /// With its arrow.
    pub result: String,
    pub body: Block,
}

impl Expression {
    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Name(_) | Self::Literal(_) => &[],
            Self::Call(_, arguments) => arguments,
            Self::Member(inner, _) | Self::Unary(_, inner) => std::slice::from_ref(inner),
            Self::Index(pair) | Self::Binary(_, pair) => &**pair,
        }
    }

    pub fn parts_mut(&mut self) -> &mut [Self] {
        match self {
            Self::Name(_) | Self::Literal(_) => &mut [],
            Self::Call(_, arguments) => arguments,
            Self::Member(inner, _) | Self::Unary(_, inner) => std::slice::from_mut(inner),
            Self::Index(pair) | Self::Binary(_, pair) => &mut **pair,
        }
    }

    /// Itself and all within it.
    pub fn all(&self) -> Vec<&Self> {
        std::iter::once(self).chain(self.parts().iter().flat_map(Self::all)).collect()
    }

    /// Changes each part, and then the whole.
    pub fn change(&mut self, change: &mut dyn FnMut(&mut Self)) {
        self.parts_mut().iter_mut().for_each(|part| part.change(change));
        change(self);
    }

    pub fn name(&self) -> Option<&str> {
        if let Self::Name(name) = self { Some(name) } else { None }
    }

    /// The variable that this is, is part of, or points into.
    pub fn root(&self) -> Option<&str> {
        match self {
            Self::Member(..) | Self::Index(_) | Self::Unary('*' | '&', _) => self.parts()[0].root(),
            _ => self.name(),
        }
    }

    /// The name whose address this is.
    pub fn pointee(&self) -> Option<&str> {
        if let Self::Unary('&', inner) = self { inner.name() } else { None }
    }

    pub fn mentions(&self, name: &str) -> usize {
        usize::from(self.name() == Some(name)) + self.parts().iter().map(|part| part.mentions(name)).sum::<usize>()
    }
}

impl Statement {
    /// Its own expressions, outside any block.
    pub fn head(&self) -> Vec<&Expression> {
        match self {
            Self::Assign(target, value) => vec![target, value],
            Self::Var(_, _, value) | Self::Return(value) => value.iter().collect(),
            Self::Let(_, it) | Self::Do(it) | Self::BreakIf(it) => vec![it],
            Self::If(it, _) | Self::For(it, _) | Self::Switch(it, ..) => vec![it],
            Self::Jump(_) | Self::Loop(_) => Vec::new(),
        }
    }

    pub fn head_mut(&mut self) -> Vec<&mut Expression> {
        match self {
            Self::Assign(target, value) => vec![target, value],
            Self::Var(_, _, value) | Self::Return(value) => value.iter_mut().collect(),
            Self::Let(_, it) | Self::Do(it) | Self::BreakIf(it) => vec![it],
            Self::If(it, _) | Self::For(it, _) | Self::Switch(it, ..) => vec![it],
            Self::Jump(_) | Self::Loop(_) => Vec::new(),
        }
    }

    pub fn blocks(&self) -> &[Block] {
        match self {
            Self::If(_, blocks) | Self::Loop(blocks) => blocks,
            Self::For(_, blocks) => blocks,
            Self::Switch(.., blocks) => blocks,
            _ => &[],
        }
    }

    pub fn blocks_mut(&mut self) -> &mut [Block] {
        match self {
            Self::If(_, blocks) | Self::Loop(blocks) => blocks,
            Self::For(_, blocks) => blocks,
            Self::Switch(.., blocks) => blocks,
            _ => &mut [],
        }
    }

    /// Itself and all within it.
    pub fn all(&self) -> Vec<&Self> {
        std::iter::once(self).chain(self.blocks().iter().flatten().flat_map(Self::all)).collect()
    }

    pub fn change(&mut self, change: &mut dyn FnMut(&mut Expression)) {
        self.head_mut().into_iter().for_each(|expression| expression.change(change));
        self.blocks_mut().iter_mut().flatten().for_each(|statement| statement.change(change));
    }

    pub fn mentions(&self, name: &str) -> usize {
        let within: usize = self.blocks().iter().map(|block| mentions(block, name)).sum();
        within + self.head().iter().map(|expression| expression.mentions(name)).sum::<usize>()
    }

    pub fn declares(&self) -> Option<&str> {
        if let Self::Let(name, _) | Self::Var(name, ..) = self { Some(name) } else { None }
    }

    /// The whole variable that it assigns to, and the value.
    pub fn assignment(&self) -> Option<(&str, &Expression)> {
        if let Self::Assign(Expression::Name(name), value) = self { Some((name, value)) } else { None }
    }

    /// The variables that it, or anything within it, assigns to or takes the address of.
    pub fn written(&self) -> Vec<&str> {
        let statements = self.all();
        let targets = statements.iter().filter(|it| matches!(it, Self::Assign(..))).map(|it| it.head()[0]);
        let expressions = statements.iter().flat_map(|it| it.head()).flat_map(Expression::all);
        let addresses = expressions.filter(|it| matches!(it, Expression::Unary('&', _)));
        targets.chain(addresses).filter_map(Expression::root).collect()
    }
}

pub fn mentions(block: &[Statement], name: &str) -> usize {
    block.iter().map(|statement| statement.mentions(name)).sum()
}

pub fn replace(block: &mut [Statement], old: &Expression, new: &Expression) {
    let mut change = |expression: &mut Expression| {
        if expression == old {
            expression.clone_from(new);
        }
    };
    block.iter_mut().for_each(|statement| statement.change(&mut change));
}

/// Changes the blocks within a block, and then the block.
pub fn each_block(block: &mut Block, change: &mut dyn FnMut(&mut Block)) {
    block.iter_mut().flat_map(Statement::blocks_mut).for_each(|inner| each_block(inner, change));
    change(block);
}

/// A name without the number that naga adds to tell it from others.
pub fn stem(name: &str) -> &str {
    let unnumbered = name.trim_end_matches('_').rsplit_once('_').filter(|(_, number)| number.parse::<u32>().is_ok());
    unnumbered.map_or(name, |(stem, _)| stem).trim_end_matches('_')
}
