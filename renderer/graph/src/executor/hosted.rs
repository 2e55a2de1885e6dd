//! Graphs that go into a host's command buffer, in place of submissions of their own.

#![allow(unsafe_code)]

use meniscus_gpu::{self as gpu, CommandBuffer};

use super::Executor;
use crate::error::Result;
use crate::outcome::Outcome;

impl Executor {
    /// While a command buffer is lent, graphs are recorded into it for the host's frame of that number.
    ///
    /// # Safety
    ///
    /// As for [`Frames::record_into`](gpu::Frames::record_into).
    #[doc(hidden)]
    pub unsafe fn record_into(&mut self, lent: Option<(CommandBuffer, u64)>) {
        // SAFETY: the caller's promise.
        unsafe { self.frames.record_into(lent) }
    }

    /// The outcomes of a host's frames up to a number, in order.
    ///
    /// # Safety
    ///
    /// The device must have finished those frames.
    #[doc(hidden)]
    pub unsafe fn retire(&mut self, number: u64) -> Result<Vec<Outcome>> {
        // SAFETY: the caller's promise.
        unsafe { self.frames.retire(number) }?.into_iter().try_for_each(|finished| self.complete(finished))?;
        Ok(self.finished.drain(..).collect())
    }

    pub(super) fn refuse_to_wait(&self) -> Result<()> {
        let problem = "must be read back between steps, which a host's command buffer cannot do. Call `catch_up` first";
        let refusal = || gpu::Error::Misuse { pass: "simulation".into(), problem: problem.into() };
        if self.frames.is_hosted() { Err(refusal().into()) } else { Ok(()) }
    }
}
