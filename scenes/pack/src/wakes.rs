//! Ripples that one pack stirs and another draws.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use meniscus_compute::ripples::Ripples;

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
