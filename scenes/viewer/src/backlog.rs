//! Hands input to the panels one gesture a frame, so that a slow scene loses no click and takes keys in their order.

use std::collections::VecDeque;

use egui::{Event, Key};

#[derive(Default)]
pub struct Backlog {
    events: VecDeque<Event>,
    /// What a gesture opens takes a frame to appear, and only then can have the next.
    is_waiting: bool,
}

impl Backlog {
    /// Takes in a frame's events, and gives out those that are due.
    pub fn exchange(&mut self, events: Vec<Event>, is_typing: bool) -> Vec<Event> {
        self.events.extend(events);
        if std::mem::take(&mut self.is_waiting) {
            return Vec::new();
        }
        let ends_gesture = |index: usize| match (&self.events[index], self.events.get(index + 1)) {
            // A click whose halves were frames apart would count as a drag.
            (Event::PointerButton { pressed: true, .. }, Some(Event::PointerButton { pressed: false, .. })) => false,
            (Event::PointerButton { .. }, _) => true,
            (Event::PointerMoved(_), Some(Event::PointerButton { pressed: false, .. })) => true,
            (Event::Key { key, pressed: true, repeat: false, .. }, _) => {
                !is_typing || matches!(key, Key::Enter | Key::Tab | Key::Escape)
            }
            _ => false,
        };
        let count =
            (0..self.events.len()).find(|index| ends_gesture(*index)).map_or(self.events.len(), |last| last + 1);
        let due = Vec::from_iter(self.events.drain(..count));
        self.is_waiting = !self.events.is_empty()
            && matches!(due.last(), Some(Event::PointerButton { pressed: false, .. } | Event::Key { .. }));
        due
    }
}
