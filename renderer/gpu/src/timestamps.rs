//! Pairs of GPU timestamps, and their conversion to time.

use std::sync::Arc;

use ash::vk;

use crate::device::Device;
use crate::error::{During, Result};

const SPANS_PER_POOL: u32 = 128;

/// When the GPU ran some commands, in milliseconds from the first timestamp of their submission.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    /// When all earlier work had finished.
    pub start_ms: f64,
    /// How long the commands took.
    pub duration_ms: f64,
}

/// The query pools of one submission. They grow to fit it.
pub(crate) struct Timestamps {
    device: Arc<Device>,
    pools: Vec<vk::QueryPool>,
    written: u32,
}

impl Timestamps {
    pub fn new(device: &Arc<Device>) -> Self {
        Self { device: device.clone(), pools: Vec::new(), written: 0 }
    }

    /// Records a timestamp for the moment when all earlier commands have finished.
    ///
    /// # Safety
    /// `commands` must be recording, outside a render pass.
    pub unsafe fn write(&mut self, commands: vk::CommandBuffer) -> Result<()> {
        let device = &self.device.raw;
        let (pool, query) = ((self.written / (2 * SPANS_PER_POOL)) as usize, self.written % (2 * SPANS_PER_POOL));
        self.written += 1;
        if self.device.adapter().timestamp_bits == 0 {
            return Ok(());
        }
        // SAFETY: the caller's promise, and each pool is reset before its first query is written.
        unsafe {
            if pool == self.pools.len() {
                let info = vk::QueryPoolCreateInfo::default()
                    .query_type(vk::QueryType::TIMESTAMP)
                    .query_count(2 * SPANS_PER_POOL);
                self.pools.push(device.create_query_pool(&info, None).during("create a timestamp pool")?);
            }
            if query == 0 {
                device.cmd_reset_query_pool(commands, self.pools[pool], 0, 2 * SPANS_PER_POOL);
            }
            device.cmd_write_timestamp2(commands, vk::PipelineStageFlags2::ALL_COMMANDS, self.pools[pool], query);
        }
        Ok(())
    }

    /// Forgets the timestamps of earlier commands.
    pub fn discard(&mut self) {
        self.written = 0;
    }

    /// The spans of a finished submission. One that the device could not measure is `None`.
    pub fn read(&self) -> Result<Vec<Option<Span>>> {
        let mut ticks = vec![[0_u64; 2]; self.written as usize];
        let flags = vk::QueryResultFlags::TYPE_64 | vk::QueryResultFlags::WITH_AVAILABILITY;
        for (&pool, results) in self.pools.iter().zip(ticks.chunks_mut(2 * SPANS_PER_POOL as usize)) {
            // SAFETY: these queries were reset and written by the submission, and each result has room for both words.
            match unsafe { self.device.raw.get_query_pool_results(pool, 0, results, flags) } {
                Err(vk::Result::NOT_READY) => {}
                result => result.during("read timestamps")?,
            }
        }
        let clock =
            Clock { bits: self.device.adapter().timestamp_bits, period_ns: self.device.limits().timestamp_period };
        let ticks: Vec<_> = ticks.into_iter().map(|[tick, available]| (available != 0).then_some(tick)).collect();
        Ok(ticks.chunks_exact(2).map(|pair| clock.span(ticks[0]?, pair[0]?, pair[1]?)).collect())
    }
}

impl Drop for Timestamps {
    fn drop(&mut self) {
        // SAFETY: the owning `Commands` has waited for its submission.
        self.pools.iter().for_each(|&pool| unsafe { self.device.raw.destroy_query_pool(pool, None) });
    }
}

struct Clock {
    bits: u32,
    period_ns: f32,
}

impl Clock {
    fn span(&self, first: u64, start: u64, end: u64) -> Option<Span> {
        Some(Span { start_ms: self.elapsed_ms(first, start)?, duration_ms: self.elapsed_ms(start, end)? })
    }

    /// The counter wraps at its valid bits. More than half a turn means that it ran backwards.
    fn elapsed_ms(&self, from: u64, to: u64) -> Option<f64> {
        let mask = u64::MAX >> (64 - self.bits);
        let ticks = to.wrapping_sub(from) & mask;
        (ticks <= mask / 2).then(|| ticks as f64 * f64::from(self.period_ns) * 1e-6)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_narrow_counter_wraps_and_a_backward_step_is_rejected() {
        let clock = Clock { bits: 36, period_ns: 50.0 };
        assert!((clock.elapsed_ms((1 << 36) - 5_000, 15_000).unwrap() - 1.0).abs() < 1e-12);
        assert_eq!(clock.elapsed_ms(1_000, 999), None);
    }
}
