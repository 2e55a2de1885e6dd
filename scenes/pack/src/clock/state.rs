//! What a simulation changes.

use std::any::Any;

use meniscus_compute::ripples::Ripples;
use meniscus_gpu::Shape;
use meniscus_graph::Persistent;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// All that one step of a simulation leaves to the next. A clone, with a copy of what is on the GPU, is a checkpoint.
pub trait State: Any + Clone + Send + Sync {
    /// The lasting resources that hold the rest of it.
    fn on_gpu(&self) -> Vec<Persistent<Shape>> {
        Vec::new()
    }

    /// One of those that the CPU needs between steps. The clock then waits for each step, and reads it back.
    #[doc(hidden)]
    fn report(&self) -> Option<Persistent<u64>> {
        None
    }

    /// Takes what [`Self::report`] held after the last step.
    #[doc(hidden)]
    fn hear(&mut self, _report: &[u8]) {}

    /// About how much memory a clone takes on the CPU.
    fn bytes(&self) -> u64 {
        size_of::<Self>() as u64
    }

    /// Its part on the CPU, for `--resume` in another run of the same program. Without this, that run starts over.
    fn save(&self) -> Option<Vec<u8>> {
        None
    }

    /// Turns the state that was first added to the world into one that was saved.
    fn restore(&mut self, _saved: &[u8]) -> Option<()> {
        None
    }
}

/// Bytes for [`State::save`], which keep every bit of every number.
pub fn encode(value: &impl Serialize) -> Option<Vec<u8>> {
    postcard::to_allocvec(value).ok()
}

/// The value that [`encode`] was given.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::from_bytes(bytes).ok()
}

impl State for Ripples {
    fn on_gpu(&self) -> Vec<Persistent<Shape>> {
        vec![self.lasting().erased()]
    }

    fn save(&self) -> Option<Vec<u8>> {
        encode(&self.corner())
    }

    fn restore(&mut self, saved: &[u8]) -> Option<()> {
        decode(saved).map(|corner| self.set_corner(corner))
    }
}
