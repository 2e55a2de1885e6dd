//! Meniscus on a host's device.

use ash::vk;
use meniscus_frame::{HostTarget, Stage, Transport};
use meniscus_gpu::{Buffer, Device, Format, Host, Image, ImageDesc, Layout};
use meniscus_graph::{Executor, Graph, PassTime};
use meniscus_player::{Error, Result, Scene, Shot};

use crate::frame::Frame;

/// Meniscus on a host's device. It owns its pipelines and its memory, and frees them when it is dropped.
pub struct Guest {
    executor: Executor,
}

impl Guest {
    /// Adopts a host's device and queue.
    ///
    /// # Safety
    ///
    /// The objects must be as [`Host`] describes them, and must outlive the guest. It may be dropped only once the
    /// device has finished every frame that it recorded.
    pub unsafe fn new(host: Host) -> Result<Self> {
        // SAFETY: the caller's promise.
        let device = unsafe { Device::adopt(host) }.map_err(meniscus_graph::Error::from)?;
        Ok(Self { executor: Executor::new(device)? })
    }

    /// Records a scene's liquids over a frame, with the steps of its simulations since the frame before. It submits
    /// nothing, and waits for nothing.
    ///
    /// It starts and ends with the barriers that the frame's images and buffers need. It leaves pipelines, descriptor
    /// sets, vertex buffers, the viewport and the scissor changed.
    ///
    /// # Safety
    ///
    /// `commands` must be a primary command buffer of the host's queue family that is recording, outside rendering.
    /// The frame's images and buffers must be as [`Frame`] describes them, and live until it is retired. Even after an
    /// error, the host must submit `commands` to its queue once, and in the order in which frames were recorded.
    pub unsafe fn record(&mut self, commands: vk::CommandBuffer, scene: &mut Scene, frame: &Frame) -> Result<()> {
        let (depth_line, far_device_depth) = frame.depth_line()?;
        frame.particles.iter().try_for_each(crate::Particles::check)?;
        let device = self.executor.device().clone();
        // SAFETY: the caller's promise.
        let import = |raw, format| unsafe { Image::of_host(&device, raw, ImageDesc::new(frame.size, format)) };
        let color = import(frame.color, frame.color_format).map_err(meniscus_graph::Error::from)?;
        let depth = import(frame.depth, Format::Depth32Float).map_err(meniscus_graph::Error::from)?;

        let mut join = |graph: &mut Graph, stage: &mut Stage| {
            let color = graph.lent_image("host.color", &color, Layout::ColorTarget);
            let depth = graph.lent_image("host.depth", &depth, Layout::DepthTarget);
            stage.host = Some(HostTarget { color, depth, depth_line, far_device_depth });
            for particles in frame.particles.iter().filter(|particles| particles.count > 0) {
                // SAFETY: the caller's promise.
                let spheres = unsafe { Buffer::of_host(&device, particles.buffer, 16 * u64::from(particles.count)) };
                let mut group = particles.group(graph.lent_buffer("host.particles", &spheres));
                group.look.antialias &= stage.quality.msaa;
                group.check_workload(frame.size, graph.capabilities()).map_err(|it| Error::Input(it.to_string()))?;
                stage.traced.push(Box::new(group.build(graph, frame.time)));
            }
            Ok(())
        };
        let mut shot = Shot::new(frame.size, frame.time);
        (shot.camera, shot.transport) = (Some(frame.camera), Some(Transport::Captured));
        // SAFETY: the caller's promise, and the loan ends below.
        unsafe { self.executor.record_into(Some((commands, frame.number))) };
        let declared = scene.declare_joined(&mut self.executor, &shot, &mut join);
        let recorded = declared.and_then(|graph| Ok(self.executor.submit(graph).map(drop)?));
        // SAFETY: nothing is lent.
        unsafe { self.executor.record_into(None) };
        recorded
    }

    /// Frees what the frames up to this number used, and returns the times of the latest one's passes.
    ///
    /// # Safety
    ///
    /// The device must have finished those frames.
    pub unsafe fn retire(&mut self, number: u64) -> Result<Vec<PassTime>> {
        // SAFETY: the caller's promise.
        Ok(unsafe { self.executor.retire(number) }?.pop().map(|outcome| outcome.passes).unwrap_or_default())
    }

    /// Steps a scene's simulations up to a time, on the host's queue, and waits for them. This is the only call that
    /// submits. It suits a long jump in time, and a liquid that floats bodies needs it before each frame.
    ///
    /// # Safety
    ///
    /// Every frame that was recorded must have been submitted, and no other thread may use the queue meanwhile.
    pub unsafe fn catch_up(&mut self, scene: &mut Scene, time: f64) -> Result<()> {
        scene.step_to(&mut self.executor, time)
    }
}
