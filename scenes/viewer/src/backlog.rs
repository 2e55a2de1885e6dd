//! Hands input to the panels one gesture at a time, so that a slow scene loses no click and takes keys in their order.

use std::collections::VecDeque;

use egui::{Event, Key};

#[derive(Default)]
pub struct Backlog {
    events: VecDeque<Event>,
    /// What a gesture opens takes a turn to appear, and only then can have the next.
    is_waiting: bool,
}

impl Backlog {
    pub fn is_empty(&self) -> bool {
        self.events.is_empty()
    }

    /// Takes in new events, and gives out those that are due.
    pub fn exchange(&mut self, events: Vec<Event>, is_typing: bool) -> Vec<Event> {
        self.events.extend(events);
        if std::mem::take(&mut self.is_waiting) {
            return Vec::new();
        }
        let due = Vec::from_iter(self.events.drain(..self.first_gesture(is_typing)));
        self.is_waiting = matches!(due.last(), Some(Event::PointerButton { pressed: false, .. } | Event::Key { .. }));
        due
    }

    /// How many events it has. A press, a move and a release are three, but a click is one: if its halves were a slow
    /// frame apart, it would count as a drag.
    fn first_gesture(&self, is_typing: bool) -> usize {
        let (mut has_pressed, mut has_moved) = (false, false);
        for (index, event) in self.events.iter().enumerate() {
            match event {
                Event::PointerMoved(_) if has_pressed => return index,
                Event::PointerMoved(_) => has_moved = true,
                Event::PointerButton { pressed: true, .. } => has_pressed = true,
                Event::PointerButton { .. } => return index + usize::from(has_pressed || !has_moved),
                Event::Key { key, pressed: true, repeat: false, .. }
                    if !is_typing || matches!(key, Key::Enter | Key::Tab | Key::Escape) =>
                {
                    return index + 1;
                }
                _ => {}
            }
        }
        self.events.len()
    }
}
