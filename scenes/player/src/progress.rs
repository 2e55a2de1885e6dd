//! How far a render on another thread has got, and the way to stop it.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use crate::error::{Error, Result};

/// Shared by the thread that renders and the one that watches.
#[derive(Debug, Default)]
pub struct Progress {
    /// The bits of a float.
    share: AtomicU32,
    is_stopped: AtomicBool,
}

impl Progress {
    /// From 0 to 1.
    pub fn share(&self) -> f32 {
        f32::from_bits(self.share.load(Relaxed))
    }

    /// Has the render fail after its present sample, and leave no file.
    pub fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
    }

    pub(crate) fn reach(&self, share: f32) -> Result<()> {
        self.share.store(share.to_bits(), Relaxed);
        if self.is_stopped.load(Relaxed) { Err(Error::System("it was stopped".into())) } else { Ok(()) }
    }
}
