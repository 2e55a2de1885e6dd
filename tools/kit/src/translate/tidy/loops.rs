//! Gives loops back their `for` and `while`.

use super::syntax::{Block, Expression, Statement, each_block, mentions};

pub fn restore(body: &mut Block) {
    each_block(body, &mut |block| {
        for index in (0..block.len()).rev() {
            let Some((condition, step, body)) = block.get(index).and_then(parts) else { continue };
            block[index] = Statement::For(condition, [Block::new(), step, body]);
            take_counter(block, index);
        }
    });
}

/// Of `loop { if condition { body } else { break; } continuing { step } }`.
fn parts(statement: &Statement) -> Option<(Expression, Block, Block)> {
    let Statement::Loop([round, step]) = statement else { return None };
    let [Statement::If(condition, [body, otherwise])] = &round[..] else { return None };
    let jump = |word: &str| Statement::Jump(word.into());
    let body = body.strip_suffix(&[jump("continue")]).unwrap_or(body);
    let is_plain = *otherwise == [jump("break")] && matches!(step[..], [] | [Statement::Assign(..)]);
    is_plain.then(|| (condition.clone(), step.clone(), body.to_vec()))
}

/// Moves the declaration before a loop into it, if the loop steps that variable and nothing later needs it.
fn take_counter(block: &mut Block, index: usize) -> Option<()> {
    let [Statement::Var(name, ..), Statement::For(_, [_, step, _]), later @ ..] = &block[index.checked_sub(1)?..]
    else {
        return None;
    };
    (step.first()?.assignment()?.0 == name && mentions(later, name) == 0).then(|| {
        let start = block.remove(index - 1);
        block[index - 1].blocks_mut()[0].push(start);
    })
}
