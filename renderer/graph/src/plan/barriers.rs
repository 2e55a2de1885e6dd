//! Derives each barrier from what has happened to a resource so far.
//!
//! Between frames a stored resource rests visible to every reader, an image in the `Sampled` layout. Any other
//! resource starts undefined, in memory that an earlier frame or an alias may still be using.

use meniscus_gpu::{Access, Layout, Transition};

use super::Barrier;
use crate::pass::Use;
use crate::resource::{Origin, Resource};

struct State {
    layout: Layout,
    last_write: Access,
    /// The reads since the last write or change of layout. They have all seen it.
    readers: Access,
}

pub(super) struct Tracker<'a> {
    resources: &'a [Resource],
    states: Vec<State>,
}

impl<'a> Tracker<'a> {
    pub fn new(resources: &'a [Resource]) -> Self {
        let start = |resource: &Resource| {
            if let Origin::Lent(_, layout) = resource.origin {
                return State { layout, last_write: Access::ANYTHING, readers: Access::empty() };
            }
            let is_filled = matches!(resource.origin, Origin::Stored(_));
            let layout = layout_of(resource, if is_filled { Layout::Sampled } else { Layout::Undefined });
            State { layout, last_write: Access::empty(), readers: Access::ANYTHING }
        };
        Self { resources, states: resources.iter().map(start).collect() }
    }

    /// The barrier that must come before `used`, if any.
    pub fn before(&mut self, used: &Use) -> Option<Barrier> {
        let layout = layout_of(&self.resources[used.resource], used.access.layout().unwrap_or(Layout::General));
        let state = &mut self.states[used.resource];
        let transition =
            Transition { before: state.last_write | state.readers, after: used.access, from: state.layout, to: layout };

        if used.access.writes() {
            *state = State { layout, last_write: used.access, readers: Access::empty() };
        } else if layout != state.layout {
            *state = State { layout, last_write: state.last_write, readers: used.access };
        } else if state.readers.contains(used.access) || state.readers.contains(Access::ANYTHING) {
            return None;
        } else {
            state.readers |= used.access;
        }
        Some(Barrier { resource: used.resource, transition })
    }

    /// The barriers that put stored and lent resources back to rest.
    pub fn finish(self) -> Vec<Barrier> {
        let states = std::iter::zip(self.resources, self.states).enumerate();
        states
            .filter(|(_, (resource, _))| {
                matches!(resource.origin, Origin::Stored(_) | Origin::Unfilled(_) | Origin::Lent(..))
            })
            .filter(|(_, (_, state))| !state.readers.contains(Access::ANYTHING))
            .map(|(index, (resource, state))| {
                let resting = if let Origin::Lent(_, layout) = resource.origin { layout } else { Layout::Sampled };
                let (from, to) = (state.layout, layout_of(resource, resting));
                Barrier {
                    resource: index,
                    transition: Transition {
                        before: state.last_write | state.readers,
                        after: Access::ANYTHING,
                        from,
                        to,
                    },
                }
            })
            .collect()
    }
}

fn layout_of(resource: &Resource, if_image: Layout) -> Layout {
    if resource.shape.is_image() { if_image } else { Layout::General }
}
