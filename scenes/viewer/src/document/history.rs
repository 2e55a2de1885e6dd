//! The versions of a scene that can be gone back and on to.

use meniscus_player::Source;

const MOST_STEPS: usize = 500;

#[derive(Default)]
pub struct History {
    past: Vec<Source>,
    future: Vec<Source>,
}

impl History {
    /// `before` is about to be edited.
    pub fn record(&mut self, before: Source) {
        self.past.drain(..self.past.len().saturating_sub(MOST_STEPS - 1));
        self.past.push(before);
        self.future.clear();
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self, present: &mut Source) {
        self.future.extend(self.past.pop().map(|it| std::mem::replace(present, it)));
    }

    pub fn redo(&mut self, present: &mut Source) {
        self.past.extend(self.future.pop().map(|it| std::mem::replace(present, it)));
    }

    pub fn versions(&mut self) -> impl Iterator<Item = &mut Source> {
        self.past.iter_mut().chain(&mut self.future)
    }
}
