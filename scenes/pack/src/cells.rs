//! The shared cells through which packs of the first release reach each other. Today they use the
//! [`World`](crate::clock::World).

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use glam::DAffine3;
use meniscus_compute::ripples::Ripples;

/// A transform in world space that one pack may change while others read it.
#[derive(Clone, Debug, Default)]
pub struct PlacementCell(Arc<Mutex<DAffine3>>);

impl PlacementCell {
    /// The transform now.
    pub fn get(&self) -> DAffine3 {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Changes it. Do so in [`Content::catch_up`](crate::Content::catch_up), before anything is staged.
    pub fn set(&self, transform: DAffine3) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = transform;
    }

    pub(crate) fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    pub(crate) fn holders(&self) -> usize {
        Arc::strong_count(&self.0)
    }
}

/// A square of ripples on the scene's liquids. Step it in [`Content::catch_up`](crate::Content::catch_up).
#[derive(Clone, Debug)]
pub struct Wake(Arc<Mutex<Ripples>>);

/// The wakes of a scene. Clones share one list, so a pack also sees those that later packs add.
#[derive(Clone, Debug, Default)]
pub struct Wakes(Arc<Mutex<Vec<Wake>>>);

impl Wake {
    /// Its simulation.
    pub fn ripples(&self) -> MutexGuard<'_, Ripples> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Wakes {
    /// The most that a scene has.
    pub const MOST: usize = 3;

    /// Adds one, if there is room.
    pub fn add(&self, ripples: Ripples) -> Option<Wake> {
        let (mut wakes, wake) = (self.0.lock().unwrap_or_else(PoisonError::into_inner), Wake(Arc::new(ripples.into())));
        (wakes.len() < Self::MOST).then(|| wakes.push(wake.clone())).map(|()| wake)
    }

    /// Those added so far.
    pub fn all(&self) -> Vec<Wake> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}
