//! Copies: to the GPU, within it and back.

use ash::vk::{self, ImageLayout};

use super::{Commands, Staged};
use crate::access::Access;
use crate::error::Result;
use crate::format::{Format, ImageDesc};
use crate::resource::Resource;

impl Commands {
    /// Puts bytes where this submission can read them.
    pub fn stage(&mut self, bytes: &[u8]) -> Result<Staged> {
        let staged = self.uploads.reserve(bytes.len() as u64)?;
        self.uploads.bytes(staged).copy_from_slice(bytes);
        self.staged.push(staged);
        Ok(staged)
    }

    /// Fills the start of a buffer, or every level of an image, from tightly packed bytes.
    pub fn upload(&mut self, target: &Resource, bytes: &[u8]) -> Result<()> {
        if bytes.is_empty() {
            return Ok(());
        }
        self.require_transfer(target, Access::COPY_TARGET)?;
        let fits = match target {
            Resource::Buffer(buffer) => bytes.len() as u64 <= buffer.bytes,
            Resource::Image(image) => bytes.len() as u64 == image.desc().bytes() && image.desc().samples == 1,
        };
        self.require(fits, "uploads bytes that do not fit their target")?;
        let staged = self.stage(bytes)?;
        let device = &self.device.raw;
        match target {
            Resource::Buffer(buffer) => {
                let region = vk::BufferCopy { src_offset: staged.offset, dst_offset: 0, size: staged.bytes };
                // SAFETY: the buffer is recording, and the region lies within both buffers.
                unsafe { device.cmd_copy_buffer(self.raw, staged.buffer, buffer.raw, &[region]) };
            }
            Resource::Image(image) => {
                let regions = packed_levels(image.desc(), staged.offset);
                // SAFETY: the buffer is recording, and the regions cover exactly the staged bytes.
                unsafe {
                    device.cmd_copy_buffer_to_image(
                        self.raw,
                        staged.buffer,
                        image.raw,
                        ImageLayout::TRANSFER_DST_OPTIMAL,
                        &regions,
                    );
                }
            }
        }
        Ok(())
    }

    /// Reads a whole resource back. Its bytes arrive in [`Finished::downloads`](crate::Finished::downloads).
    pub fn download(&mut self, source: &Resource) -> Result<()> {
        self.require_transfer(source, Access::COPY_SOURCE)?;
        let is_multisampled = matches!(source, Resource::Image(image) if image.desc().samples > 1);
        self.require(!is_multisampled, "downloads a multisampled image")?;
        let staged = self.downloads.reserve(match source {
            Resource::Buffer(buffer) => buffer.bytes,
            Resource::Image(image) => image.desc().bytes(),
        })?;
        let device = &self.device.raw;
        // SAFETY: the buffer is recording, and room was reserved for the whole resource.
        unsafe {
            match source {
                Resource::Buffer(_) if staged.bytes == 0 => {}
                Resource::Buffer(buffer) => {
                    let region = vk::BufferCopy { src_offset: 0, dst_offset: staged.offset, size: staged.bytes };
                    device.cmd_copy_buffer(self.raw, buffer.raw, staged.buffer, &[region]);
                }
                Resource::Image(image) => {
                    let regions = packed_levels(image.desc(), staged.offset);
                    device.cmd_copy_image_to_buffer(
                        self.raw,
                        image.raw,
                        ImageLayout::TRANSFER_SRC_OPTIMAL,
                        staged.buffer,
                        &regions,
                    );
                }
            }
        }
        self.downloaded.push(staged);
        Ok(())
    }

    /// Sets every byte of a resource to zero.
    pub fn zero(&mut self, target: &Resource) {
        if self.require_transfer(target, Access::COPY_TARGET).is_err() {
            return;
        }
        let (device, layout) = (&self.device.raw, ImageLayout::TRANSFER_DST_OPTIMAL);
        // SAFETY: the buffer is recording, and each command covers its whole resource.
        unsafe {
            match target {
                Resource::Buffer(buffer) => device.cmd_fill_buffer(self.raw, buffer.raw, 0, vk::WHOLE_SIZE, 0),
                Resource::Image(image) if image.desc().format == Format::Depth32Float => {
                    device.cmd_clear_depth_stencil_image(
                        self.raw,
                        image.raw,
                        layout,
                        &Default::default(),
                        &[image.desc().whole()],
                    );
                }
                Resource::Image(image) => {
                    device.cmd_clear_color_image(
                        self.raw,
                        image.raw,
                        layout,
                        &Default::default(),
                        &[image.desc().whole()],
                    );
                }
            }
        }
    }

    /// Copies one resource to another of the same shape.
    pub fn copy(&mut self, source: &Resource, target: &Resource) {
        if self
            .require_transfer(source, Access::COPY_SOURCE)
            .and(self.require_transfer(target, Access::COPY_TARGET))
            .is_err()
        {
            return;
        }
        let device = &self.device.raw;
        match (source, target) {
            (Resource::Buffer(from), Resource::Buffer(to)) if from.bytes == to.bytes && from.raw != to.raw => {
                let region = vk::BufferCopy::default().size(from.bytes.max(1));
                // SAFETY: the buffer is recording, and both buffers hold the region.
                unsafe { device.cmd_copy_buffer(self.raw, from.raw, to.raw, &[region]) };
            }
            (Resource::Image(from), Resource::Image(to)) if from.desc() == to.desc() && from.raw != to.raw => {
                let level = |level: vk::BufferImageCopy| {
                    let layers = level.image_subresource;
                    vk::ImageCopy::default().src_subresource(layers).dst_subresource(layers).extent(level.image_extent)
                };
                let regions: Vec<_> = packed_levels(from.desc(), 0).into_iter().map(level).collect();
                let (read, write) = (ImageLayout::TRANSFER_SRC_OPTIMAL, ImageLayout::TRANSFER_DST_OPTIMAL);
                // SAFETY: the buffer is recording, and the images have the same shape.
                unsafe { device.cmd_copy_image(self.raw, from.raw, read, to.raw, write, &regions) };
            }
            _ => drop(self.require(false, "needs two resources of one shape to copy between")),
        }
    }

    fn require_transfer(&mut self, resource: &Resource, uses: Access) -> Result<()> {
        self.require_no_rendering("copies")?;
        self.require_use(resource, uses)
    }
}

fn packed_levels(desc: ImageDesc, mut offset: u64) -> Vec<vk::BufferImageCopy> {
    let region = |level| {
        let layers = vk::ImageSubresourceLayers::default().aspect_mask(desc.format.aspect());
        let layers = layers.mip_level(level).layer_count(desc.layer_count());
        let region = vk::BufferImageCopy::default().buffer_offset(offset).image_subresource(layers);
        offset += desc.level_bytes(level);
        region.image_extent(desc.vk_extent(level))
    };
    (0..desc.levels).map(region).collect()
}
