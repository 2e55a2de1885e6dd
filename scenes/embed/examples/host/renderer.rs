//! The host's frame, with two in flight. Each place where it meets Meniscus has a numbered comment.

use ash::vk;
use meniscus_embed::glam::{DVec3, UVec2};
use meniscus_embed::{Bounds, Camera, Depth, Format, Frame, Guest, Host, Lens, Particles, PassTime, Scene};

use super::pipelines::Pipelines;
use super::vulkan::{Result, Target, Vulkan, check_validation};

const IN_FLIGHT: u64 = 2;
/// Sampling decodes it and drawing encodes it, so shaders have linear light.
const FORMAT: vk::Format = vk::Format::R8G8B8A8_SRGB;
const PARTICLES: u32 = 64;
const FIELD_OF_VIEW: f64 = 0.7;
const AS_TARGETS: [vk::ImageLayout; 2] =
    [vk::ImageLayout::COLOR_ATTACHMENT_OPTIMAL, vk::ImageLayout::DEPTH_STENCIL_ATTACHMENT_OPTIMAL];

pub struct Renderer {
    pub camera: Camera,
    /// It goes before the device.
    pub guest: Guest,
    size: UVec2,
    depth_range: Depth,
    targets: [Target; 2],
    particles: vk::Buffer,
    /// The colour, and then the depth.
    readback: (vk::Buffer, vk::DeviceMemory),
    pipelines: Pipelines,
    slots: Vec<(vk::CommandBuffer, vk::Fence)>,
    frames: u64,
    vulkan: Vulkan,
}

/// The last frame.
pub struct Picture {
    pub color: Vec<[u8; 4]>,
    #[allow(dead_code, reason = "the tests read it")]
    pub depth: Vec<f32>,
    pub passes: Vec<PassTime>,
}

impl Renderer {
    pub fn new(size: UVec2, depth_range: Depth) -> Result<Self> {
        use vk::{BufferUsageFlags as Usage, MemoryPropertyFlags as Memory};
        let (mut vulkan, extent) = (Vulkan::new()?, vk::Extent2D { width: size.x, height: size.y });
        let targets = [vulkan.target(extent, FORMAT)?, vulkan.target(extent, vk::Format::D32_SFLOAT)?];
        let (particles, _) = vulkan.buffer(16 * u64::from(PARTICLES), Usage::STORAGE_BUFFER, Memory::DEVICE_LOCAL)?;
        let readback = vulkan.buffer(
            8 * u64::from(size.x * size.y),
            Usage::TRANSFER_DST,
            Memory::HOST_VISIBLE | Memory::HOST_COHERENT,
        )?;
        let (pipelines, slots) = (Pipelines::new(&mut vulkan, extent, FORMAT, particles)?, slots(&mut vulkan)?);

        // 1. Meniscus adopts the device and the queue.
        let Vulkan { adapter, features, queue_family, queue, .. } = vulkan;
        let (entry, instance, device) = (vulkan.entry.clone(), vulkan.instance.clone(), vulkan.device.clone());
        // SAFETY: the device has the features, and `drop` waits for it and lets the guest go first.
        let guest = unsafe { Guest::new(Host { entry, instance, adapter, device, features, queue_family, queue }) }?;
        let camera =
            Camera::looking_at(DVec3::new(0.5, 2.4, 7.5), DVec3::new(0.0, 0.7, 0.0), Lens::Perspective(FIELD_OF_VIEW));
        Ok(Self { camera, guest, size, depth_range, targets, particles, readback, pipelines, slots, frames: 0, vulkan })
    }

    /// Submits a frame, with a scene's liquids if there is one. `change` has a last word on what Meniscus is told.
    pub fn draw(&mut self, scene: Option<&mut Scene>, time: f64, change: impl FnOnce(&mut Frame)) -> Result<()> {
        let ((commands, fence), device) = (self.slots[(self.frames % IN_FLIGHT) as usize], self.vulkan.device.clone());
        let [color, depth] = self.targets.map(|target| target.image);
        let mut frame = Frame::new(color, depth, self.size, self.camera, self.depth_range);
        (frame.number, frame.time, frame.color_format) = (self.frames, time, Format::Rgba8Srgb);
        let bounds = Bounds { min: DVec3::new(-1.6, -0.4, -1.6), max: DVec3::new(1.6, 2.8, 1.6) };
        frame.particles.push(Particles::new(self.particles, PARTICLES, 0.16, bounds));
        change(&mut frame);

        // SAFETY: the slot's fence says that its last frame has finished, and the commands follow Vulkan's rules.
        unsafe {
            device.wait_for_fences(&[fence], true, u64::MAX)?;
            // 2. It may free what the finished frame used.
            if let Some(finished) = self.frames.checked_sub(IN_FLIGHT) {
                self.guest.retire(finished)?;
            }
            device.reset_fences(&[fence])?;
            device.begin_command_buffer(commands, &Default::default())?;
            self.draw_own(commands, time);
            // 3. It records the liquids. Transparent things and tone mapping would follow.
            let recorded = scene.map_or(Ok(()), |scene| self.guest.record(commands, scene, &frame));
            self.read_back(commands);
            device.end_command_buffer(commands)?;
            device.queue_submit(self.vulkan.queue, &[vk::SubmitInfo::default().command_buffers(&[commands])], fence)?;
            self.frames += 1;
            Ok(recorded?)
        }
    }

    /// Waits for the last frame, and closes the device.
    pub fn finish(mut self) -> Result<Picture> {
        let pixels = (self.size.x * self.size.y) as usize;
        // SAFETY: the device is idle, and the memory holds two words for each pixel.
        let picture = unsafe {
            self.vulkan.device.device_wait_idle()?;
            let mapped = self.vulkan.device.map_memory(self.readback.1, 0, vk::WHOLE_SIZE, Default::default())?;
            let (color, depth) = std::slice::from_raw_parts(mapped.cast::<[u8; 4]>(), 2 * pixels).split_at(pixels);
            let depth = depth.iter().map(|bytes| f32::from_ne_bytes(*bytes)).collect();
            Picture { color: color.into(), depth, passes: self.guest.retire(self.frames)? }
        };
        drop(self);
        check_validation().map(|()| picture)
    }

    /// Moves the particles, and draws the solids and the sky.
    unsafe fn draw_own(&self, commands: vk::CommandBuffer, time: f64) {
        let (device, Pipelines { layout, set, solids, particles }) = (&self.vulkan.device, &self.pipelines);
        let [color, depth] = [0, 1].map(|index| {
            let target = vk::RenderingAttachmentInfo::default().image_view(self.targets[index].view);
            [target.image_layout(AS_TARGETS[index]).load_op(vk::AttachmentLoadOp::CLEAR)]
        });
        let area = vk::Extent2D { width: self.size.x, height: self.size.y }.into();
        let rendering = vk::RenderingInfo::default().render_area(area).layer_count(1);
        // SAFETY: the caller is recording these commands.
        unsafe {
            self.barrier(commands, [vk::ImageLayout::UNDEFINED; 2], AS_TARGETS);
            device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::COMPUTE, *particles);
            device.cmd_bind_descriptor_sets(commands, vk::PipelineBindPoint::COMPUTE, *layout, 0, &[*set], &[]);
            device.cmd_push_constants(commands, *layout, vk::ShaderStageFlags::ALL, 0, &(time as f32).to_ne_bytes());
            device.cmd_dispatch(commands, 1, 1, 1);
            device.cmd_begin_rendering(commands, &rendering.color_attachments(&color).depth_attachment(&depth[0]));
            device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::GRAPHICS, *solids);
            device.cmd_push_constants(commands, *layout, vk::ShaderStageFlags::ALL, 0, &self.constants());
            device.cmd_draw(commands, 3, 1, 0, 0);
            device.cmd_end_rendering(commands);
        }
    }

    /// Those of `solids.frag`.
    fn constants(&self) -> Vec<u8> {
        let Camera { position, rotation, near, .. } = self.camera;
        let (size, half) = (self.size.as_dvec2(), (FIELD_OF_VIEW / 2.0).tan());
        let axes = [DVec3::X * half * size.x / size.y, DVec3::NEG_Y * half, DVec3::NEG_Z].map(|axis| rotation * axis);
        let depths = match self.depth_range {
            Depth::Standard { far } => [far / (far - near), -near * far / (far - near), 1.0],
            _ => [0.0, near, 0.0],
        };
        let vectors = [position].into_iter().chain(axes).flat_map(|vector| vector.extend(0.0).to_array());
        vectors.chain(size.to_array()).chain(depths).flat_map(|number| (number as f32).to_ne_bytes()).collect()
    }

    unsafe fn read_back(&self, commands: vk::CommandBuffer) {
        let (layout, extent) =
            (vk::ImageLayout::TRANSFER_SRC_OPTIMAL, vk::Extent2D { width: self.size.x, height: self.size.y });
        // SAFETY: the caller is recording these commands, and the buffer has room for both images.
        unsafe {
            self.barrier(commands, AS_TARGETS, [layout; 2]);
            for (Target { image, range, .. }, offset) in
                self.targets.into_iter().zip([0, 4 * self.size.x * self.size.y])
            {
                let layers = vk::ImageSubresourceLayers::default().aspect_mask(range.aspect_mask).layer_count(1);
                let region = vk::BufferImageCopy::default().buffer_offset(offset.into()).image_subresource(layers);
                self.vulkan.device.cmd_copy_image_to_buffer(
                    commands,
                    image,
                    layout,
                    self.readback.0,
                    &[region.image_extent(extent.into())],
                );
            }
            self.barrier(commands, [layout; 2], [layout; 2]);
        }
    }

    /// Waits for everything, and changes the targets' layouts.
    unsafe fn barrier(&self, commands: vk::CommandBuffer, from: [vk::ImageLayout; 2], to: [vk::ImageLayout; 2]) {
        let (stages, access) =
            (vk::PipelineStageFlags::ALL_COMMANDS, vk::AccessFlags::MEMORY_READ | vk::AccessFlags::MEMORY_WRITE);
        let memory =
            [vk::MemoryBarrier::default().src_access_mask(access).dst_access_mask(access | vk::AccessFlags::HOST_READ)];
        let images = [0, 1].map(|index| {
            let barrier = vk::ImageMemoryBarrier::default().src_access_mask(access).dst_access_mask(access);
            let Target { image, range, .. } = self.targets[index];
            barrier.old_layout(from[index]).new_layout(to[index]).image(image).subresource_range(range)
        });
        let later = stages | vk::PipelineStageFlags::HOST;
        // SAFETY: the caller is recording these commands.
        unsafe {
            self.vulkan.device.cmd_pipeline_barrier(commands, stages, later, Default::default(), &memory, &[], &images)
        }
    }
}

/// A command buffer and a fence for each frame in flight.
fn slots(vulkan: &mut Vulkan) -> Result<Vec<(vk::CommandBuffer, vk::Fence)>> {
    let pool = vk::CommandPoolCreateInfo::default().flags(vk::CommandPoolCreateFlags::RESET_COMMAND_BUFFER);
    let (device, signalled) =
        (vulkan.device.clone(), vk::FenceCreateInfo::default().flags(vk::FenceCreateFlags::SIGNALED));
    // SAFETY: each description is complete.
    unsafe {
        let pool = device.create_command_pool(&pool.queue_family_index(vulkan.queue_family), None)?;
        let buffers =
            vk::CommandBufferAllocateInfo::default().command_pool(vulkan.own(pool, ash::Device::destroy_command_pool));
        let buffers = device.allocate_command_buffers(&buffers.command_buffer_count(IN_FLIGHT as u32))?;
        let slot =
            |commands| Ok((commands, vulkan.own(device.create_fence(&signalled, None)?, ash::Device::destroy_fence)));
        buffers.into_iter().map(slot).collect()
    }
}

impl Drop for Renderer {
    fn drop(&mut self) {
        // 4. The guest may go only once the device has finished its frames.
        // SAFETY: no other thread has the queue.
        let _ = unsafe { self.vulkan.device.device_wait_idle() };
    }
}
