//! Commands that are recorded once and submitted many times.

use std::sync::Arc;

use ash::vk;

use super::Commands;
use crate::device::Device;
use crate::error::Result;

/// Many routines are kept, and most stage little.
const LEAST_CHUNK_BYTES: u64 = 32 << 10;

/// Commands to submit again and again with [`Frames::submit_after`](crate::Frames::submit_after), each time with new
/// staged bytes. It keeps all that it uses alive.
pub struct Routine(pub(crate) Commands);

impl Routine {
    /// Records commands. If `spare` is given, they replace its own and reuse its memory.
    pub fn record(
        device: &Arc<Device>,
        spare: Option<Self>,
        record: impl FnOnce(&mut Commands) -> Result<()>,
    ) -> Result<Self> {
        let spare = spare.filter(|spare| Arc::ptr_eq(&spare.0.device, device));
        let mut commands = spare.map_or_else(|| Commands::new(device, LEAST_CHUNK_BYTES), |spare| Ok(spare.0))?;
        commands.begin(vk::CommandBufferUsageFlags::empty())?;
        record(&mut commands)?;
        commands.require(commands.present_semaphores.is_none(), "presents from a routine")?;
        commands.end().map(|()| Self(commands))
    }

    /// Replaces the bytes that it staged or uploaded, in order, each with as many.
    pub fn restage<'a>(&mut self, contents: impl IntoIterator<Item = &'a [u8]>) -> Result<()> {
        for (number, bytes) in contents.into_iter().enumerate() {
            match self.0.staged.get(number).filter(|staged| staged.bytes == bytes.len() as u64) {
                Some(&staged) => self.0.uploads.bytes(staged).copy_from_slice(bytes),
                None => self.0.require(false, "restages other bytes than it staged")?,
            }
        }
        Ok(())
    }
}

impl std::fmt::Debug for Routine {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("Routine")
    }
}
