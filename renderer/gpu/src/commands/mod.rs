//! One command buffer, from recording to results, with all that it needs until then.

mod bind;
mod bound;
mod descriptors;
mod draw;
mod host_arena;
mod routine;
mod transfer;

use std::any::Any;
use std::ffi::CStr;
use std::sync::Arc;

use ash::vk;
use gpu_allocator::MemoryLocation;

use self::bound::Bound;
pub use self::descriptors::Descriptor;
use self::descriptors::DescriptorSets;
pub use self::draw::{Attachment, Load};
use self::host_arena::HostArena;
pub use self::host_arena::Staged;
pub use self::routine::Routine;
use crate::access::{Access, Layout, Transition};
use crate::adapter::AdapterKind;
use crate::device::Device;
use crate::error::{During, Error, Result};
use crate::resource::Resource;
use crate::timestamps::{Span, Timestamps};

type Results = (Vec<Option<Span>>, Vec<Vec<u8>>);

/// Commands being recorded, lent by [`Frames::submit`](crate::Frames::submit).
///
/// A command that does not fit what is bound never reaches the driver. Nor does any after it, and the submission
/// fails with an [`Error::Misuse`] that names the open span.
pub struct Commands {
    pub(crate) device: Arc<Device>,
    pub(crate) raw: vk::CommandBuffer,
    /// Semaphores to wait for and to signal, when this submission is presented.
    pub(crate) present_semaphores: Option<(vk::Semaphore, vk::Semaphore)>,
    pool: vk::CommandPool,
    fence: vk::Fence,
    usage: vk::CommandBufferUsageFlags,
    pending: bool,
    descriptors: DescriptorSets,
    bound: Bound,
    /// The name of the open span, with a NUL after it; empty if none is open.
    span: String,
    /// The first mistake: its span, and what was done.
    mistake: Option<(String, String)>,
    timestamps: Timestamps,
    uploads: HostArena,
    staged: Vec<Staged>,
    downloads: HostArena,
    downloaded: Vec<Staged>,
    /// Deferred destruction: what the commands use stays here until the GPU is done.
    in_use: Vec<Arc<dyn Any + Send + Sync>>,
}

impl Commands {
    pub(crate) fn new(device: &Arc<Device>, least_chunk: u64) -> Result<Self> {
        let mut commands = Self {
            device: device.clone(),
            raw: vk::CommandBuffer::null(),
            present_semaphores: None,
            pool: vk::CommandPool::null(),
            fence: vk::Fence::null(),
            usage: Default::default(),
            pending: false,
            descriptors: DescriptorSets::new(device),
            bound: Bound::default(),
            span: String::new(),
            mistake: None,
            timestamps: Timestamps::new(device),
            uploads: HostArena::new(device, "uploads", MemoryLocation::CpuToGpu, least_chunk),
            staged: Vec::new(),
            downloads: HostArena::new(device, "downloads", MemoryLocation::GpuToCpu, least_chunk),
            downloaded: Vec::new(),
            in_use: Vec::new(),
        };
        let pool = vk::CommandPoolCreateInfo::default().queue_family_index(device.adapter().queue_family);
        // SAFETY: the descriptions are complete, and `commands` owns each object from the moment it exists.
        unsafe {
            commands.pool = device.raw.create_command_pool(&pool, None).during("create a command pool")?;
            let buffer = vk::CommandBufferAllocateInfo::default().command_pool(commands.pool).command_buffer_count(1);
            commands.raw = device.raw.allocate_command_buffers(&buffer).during("allocate a command buffer")?[0];
            commands.fence = device.raw.create_fence(&Default::default(), None).during("create a fence")?;
        }
        Ok(commands)
    }

    pub(crate) fn begin(&mut self, usage: vk::CommandBufferUsageFlags) -> Result<()> {
        self.forget()?;
        self.open(usage)
    }

    /// Records into a host's command buffer in place of its own. What that uses is kept until the next [`Self::wait`].
    pub(crate) fn record_into<T>(
        &mut self,
        lent: vk::CommandBuffer,
        record: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.forget()?;
        // With no usage, it cannot be flushed.
        let own;
        (own, self.usage) = (std::mem::replace(&mut self.raw, lent), Default::default());
        let recorded = record(self).and_then(|note| self.require(true, "").map(|()| note));
        if self.bound.targets.is_some() {
            // SAFETY: a mistake has left the buffer rendering, and the host goes on with it.
            unsafe { self.device.raw.cmd_end_rendering(lent) };
        }
        self.raw = own;
        recorded
    }

    fn forget(&mut self) -> Result<()> {
        self.wait()?;
        (self.present_semaphores, self.bound, self.mistake) = (None, Bound::default(), None);
        self.span.clear();
        self.timestamps.discard();
        self.staged.clear();
        self.downloaded.clear();
        self.uploads.reset();
        self.downloads.reset();
        // SAFETY: the previous submission has finished.
        unsafe { self.descriptors.begin() }
    }

    fn open(&mut self, usage: vk::CommandBufferUsageFlags) -> Result<()> {
        self.usage = usage;
        let info = vk::CommandBufferBeginInfo::default().flags(usage);
        // SAFETY: callers have waited for the previous submission.
        unsafe {
            self.device.raw.reset_command_pool(self.pool, Default::default()).during("reset commands")?;
            self.device.raw.begin_command_buffer(self.raw, &info).during("begin commands")
        }
    }

    fn end(&mut self) -> Result<()> {
        self.require_no_rendering("ends")?;
        self.require(self.span.is_empty(), "is never ended. Call `end_span`")?;
        self.close()
    }

    fn close(&mut self) -> Result<()> {
        if !self.downloaded.is_empty() {
            self.memory_barrier(
                Access::COPY_TARGET.scope(),
                (vk::PipelineStageFlags2::HOST, vk::AccessFlags2::HOST_READ),
            );
        }
        // SAFETY: the buffer is recording, outside rendering.
        unsafe { self.device.raw.end_command_buffer(self.raw) }.during("end commands")
    }

    /// The caller must keep `first` until these commands have finished.
    pub(crate) fn submit(&mut self, first: Option<&Routine>) -> Result<()> {
        let is_own = first.is_none_or(|routine| Arc::ptr_eq(&routine.0.device, &self.device));
        self.require(is_own, "follows another device's routine")?;
        self.end()?;
        self.send(first)
    }

    /// Submits what is recorded so far and waits for it, so that no one submission lasts until a driver's watchdog
    /// resets the GPU. Recording then goes on, in the same span and with nothing bound.
    pub fn flush(&mut self) -> Result<()> {
        self.require_no_rendering("flushes")?;
        let may_flush = self.present_semaphores.is_none() && !self.usage.is_empty();
        self.require(may_flush, "flushes a routine, or after presenting")?;
        self.label(false);
        self.close()?;
        self.send(None)?;
        self.await_fence()?;
        self.bound.forget_bindings();
        self.open(self.usage).map(|()| self.label(true))
    }

    fn send(&mut self, first: Option<&Routine>) -> Result<()> {
        let semaphore =
            |raw| vk::SemaphoreSubmitInfo::default().semaphore(raw).stage_mask(vk::PipelineStageFlags2::ALL_COMMANDS);
        let (wait, signal) = self.present_semaphores.map(|(wait, signal)| (semaphore(wait), semaphore(signal))).unzip();
        let buffers = first.map(|routine| routine.0.raw).into_iter().chain([self.raw]);
        let buffers = Vec::from_iter(buffers.map(|raw| vk::CommandBufferSubmitInfo::default().command_buffer(raw)));
        let info = vk::SubmitInfo2::default()
            .command_buffer_infos(&buffers)
            .wait_semaphore_infos(wait.as_slice())
            .signal_semaphore_infos(signal.as_slice());
        // SAFETY: the buffers are ended and not pending, the fence is not in use, and the queue is locked.
        unsafe {
            self.device.raw.reset_fences(&[self.fence]).during("reset a fence")?;
            self.device.raw.queue_submit2(*self.device.queue(), &[info], self.fence).during("submit commands")?;
        }
        self.pending = true;
        Ok(())
    }

    /// What its last submission brought back, which must have finished.
    pub(crate) fn results(&mut self) -> Result<Results> {
        let downloads = self.downloaded.iter().map(|&staged| self.downloads.bytes(staged).to_vec()).collect();
        Ok((self.timestamps.read()?, downloads))
    }

    pub(crate) fn wait(&mut self) -> Result<()> {
        self.await_fence().map(|()| self.in_use.clear())
    }

    fn await_fence(&mut self) -> Result<()> {
        if self.pending {
            // SAFETY: the fence was submitted. A hung GPU ends the wait through the driver's watchdog.
            unsafe { self.device.raw.wait_for_fences(&[self.fence], true, u64::MAX) }.during("wait for the GPU")?;
            self.pending = false;
        }
        Ok(())
    }

    fn keep(&mut self, object: Arc<dyn Any + Send + Sync>) {
        self.in_use.push(object);
    }

    /// Fails if a condition does not hold, or an earlier one did not.
    fn require(&mut self, holds: bool, problem: impl std::fmt::Display) -> Result<()> {
        if !holds && self.mistake.is_none() {
            self.mistake = Some((self.span.strip_suffix('\0').unwrap_or("unnamed").into(), problem.to_string()));
        }
        self.mistake.clone().map_or(Ok(()), |(pass, problem)| Err(Error::Misuse { pass, problem }))
    }

    fn require_no_rendering(&mut self, action: &str) -> Result<()> {
        self.require(self.bound.targets.is_none(), format_args!("{action} while rendering. Call `end_rendering` first"))
    }

    fn require_use(&mut self, resource: &Resource, uses: Access) -> Result<()> {
        let problem = format_args!("uses a resource as {uses:?}, which it was not made for on this device");
        self.require(resource.serves(&self.device, uses), problem)?;
        self.keep(resource.erased());
        Ok(())
    }

    /// Runs a command that has no result of its own. Its failure is kept for the submission.
    fn attempt(&mut self, command: impl FnOnce(&mut Self) -> Result<()>) {
        drop(command(self));
    }

    /// The command buffer, for a library that binds what it likes.
    #[cfg(feature = "window")]
    pub(crate) fn lend(&mut self) -> Result<vk::CommandBuffer> {
        self.bound.forget_bindings();
        self.require(self.bound.targets.is_some(), "draws outside rendering").map(|()| self.raw)
    }

    /// Opens a timed span, with a label for RenderDoc. Spans do not nest.
    pub fn begin_span(&mut self, name: &str) -> Result<()> {
        self.require_no_rendering("opens a span")?;
        self.require(self.span.is_empty(), "opens a span within its own. Call `end_span` first")?;
        self.span.extend([name, "\0"]);
        self.label(true);
        // SAFETY: the buffer is recording, outside rendering.
        unsafe { self.timestamps.write(self.raw)? };
        // lavapipe queues a timestamp for its rasteriser, but runs a dispatch at once, ahead of that.
        if self.device.adapter().kind == AdapterKind::Software {
            self.drain();
        }
        Ok(())
    }

    /// Closes the open span.
    pub fn end_span(&mut self) -> Result<()> {
        self.require_no_rendering("closes its span")?;
        self.require(!self.span.is_empty(), "closes a span that is not open")?;
        self.label(false);
        self.span.clear();
        // SAFETY: as in `begin_span`.
        unsafe { self.timestamps.write(self.raw) }
    }

    /// Begins or ends the name of any open span, for debuggers. Mesa crashes on one that outlasts its command buffer.
    pub(super) fn label(&self, begins: bool) {
        let name = CStr::from_bytes_until_nul(self.span.as_bytes()).ok();
        let Some((debug_utils, name)) = self.device.debug_utils.as_ref().zip(name) else { return };
        // SAFETY: the buffer is recording, and callers end only a label that they began in it.
        unsafe {
            match begins {
                true => debug_utils
                    .cmd_begin_debug_utils_label(self.raw, &vk::DebugUtilsLabelEXT::default().label_name(name)),
                false => debug_utils.cmd_end_debug_utils_label(self.raw),
            }
        }
    }

    /// Makes later commands wait for all earlier ones, so that a span times its own work only.
    pub fn drain(&mut self) {
        if self.require_no_rendering("waits").is_ok() {
            self.memory_barrier(Access::ANYTHING.scope(), Access::ANYTHING.scope());
        }
    }

    /// Records a batch of barriers.
    pub fn barriers<'a>(&mut self, barriers: impl IntoIterator<Item = (&'a Resource, Transition)>) {
        let (mut images, mut buffers, mut aliases) = (Vec::new(), Vec::new(), Vec::new());
        for (resource, transition) in barriers {
            if self.require_no_rendering("has a barrier").and(self.require_use(resource, Access::empty())).is_err() {
                return;
            }
            let scopes = global_barrier(transition.before.scope(), transition.after.scope());
            // A resource's own barrier does not cover earlier writes through an alias of its memory.
            if transition.before.contains(Access::ANYTHING) {
                aliases.push(scopes);
            }
            if let Resource::Image(image) = resource {
                self.bound.set_general(image.raw, transition.to == Layout::General);
            }
            match resource {
                Resource::Image(image) => images.push(vk::ImageMemoryBarrier2 {
                    src_stage_mask: scopes.src_stage_mask,
                    src_access_mask: scopes.src_access_mask,
                    dst_stage_mask: scopes.dst_stage_mask,
                    dst_access_mask: scopes.dst_access_mask,
                    old_layout: transition.from.vk(),
                    new_layout: transition.to.vk(),
                    image: image.raw,
                    subresource_range: image.range,
                    ..Default::default()
                }),
                Resource::Buffer(buffer) => buffers.push(vk::BufferMemoryBarrier2 {
                    src_stage_mask: scopes.src_stage_mask,
                    src_access_mask: scopes.src_access_mask,
                    dst_stage_mask: scopes.dst_stage_mask,
                    dst_access_mask: scopes.dst_access_mask,
                    buffer: buffer.raw,
                    size: vk::WHOLE_SIZE,
                    ..Default::default()
                }),
            }
        }
        if !images.is_empty() || !buffers.is_empty() {
            let info = vk::DependencyInfo::default().memory_barriers(&aliases).image_memory_barriers(&images);
            // SAFETY: the buffer is recording, and the resources are kept alive.
            unsafe { self.device.raw.cmd_pipeline_barrier2(self.raw, &info.buffer_memory_barriers(&buffers)) };
        }
    }

    fn memory_barrier(&mut self, before: Scope, after: Scope) {
        let barriers = [global_barrier(before, after)];
        // SAFETY: the buffer is recording.
        unsafe {
            self.device.raw.cmd_pipeline_barrier2(self.raw, &vk::DependencyInfo::default().memory_barriers(&barriers))
        };
    }
}

type Scope = (vk::PipelineStageFlags2, vk::AccessFlags2);

fn global_barrier(before: Scope, after: Scope) -> vk::MemoryBarrier2<'static> {
    vk::MemoryBarrier2::default()
        .src_stage_mask(before.0)
        .src_access_mask(before.1)
        .dst_stage_mask(after.0)
        .dst_access_mask(after.1)
}

impl Drop for Commands {
    fn drop(&mut self) {
        // The wait fails only on a lost device, whose work counts as finished.
        let _ = self.wait();
        // SAFETY: nothing is pending.
        unsafe {
            self.device.raw.destroy_fence(self.fence, None);
            self.device.raw.destroy_command_pool(self.pool, None);
        }
    }
}
