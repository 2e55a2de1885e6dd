//! Copies: to the GPU, within it and back.

use ash::vk::{self, ImageLayout};

use super::{Commands, Staged};
use crate::error::Result;
use crate::format::{Format, ImageDesc};
use crate::resource::Resource;

impl Commands {
    /// Puts bytes where this submission can read them.
    pub fn stage(&mut self, bytes: &[u8]) -> Result<Staged> {
        let staged = self.uploads.reserve(bytes.len() as u64)?;
        self.uploads.bytes(staged).copy_from_slice(bytes);
        Ok(staged)
    }

    /// Fills the start of a buffer, or every level of an image, from tightly packed bytes.
    ///
    /// # Panics
    /// If the bytes overflow the buffer or do not match the image.
    pub fn upload(&mut self, target: &Resource, bytes: &[u8]) -> Result<()> {
        if bytes.is_empty() {
            return Ok(());
        }
        let staged = self.stage(bytes)?;
        let device = &self.device.raw;
        match target {
            Resource::Buffer(buffer) => {
                assert!(staged.bytes <= buffer.bytes, "the upload overflows its buffer");
                let region = vk::BufferCopy { src_offset: staged.offset, dst_offset: 0, size: staged.bytes };
                // SAFETY: the buffer is recording, and the region lies within both buffers.
                unsafe { device.cmd_copy_buffer(self.raw, staged.buffer, buffer.raw, &[region]) };
            }
            Resource::Image(image) => {
                assert_eq!(staged.bytes, image.desc().bytes(), "the upload does not match its image");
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
        self.keep(target.erased());
        Ok(())
    }

    /// Reads a whole resource back. Its bytes arrive in [`Finished::downloads`](crate::Finished::downloads).
    pub fn download(&mut self, source: &Resource) -> Result<()> {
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
        self.keep(source.erased());
        Ok(())
    }

    /// Sets every byte of a resource to zero.
    pub fn zero(&mut self, target: &Resource) {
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
        self.keep(target.erased());
    }

    /// Copies one resource to another.
    ///
    /// # Panics
    /// If their shapes differ.
    pub fn copy(&mut self, source: &Resource, target: &Resource) {
        let device = &self.device.raw;
        match (source, target) {
            (Resource::Buffer(from), Resource::Buffer(to)) if from.bytes == to.bytes => {
                let region = vk::BufferCopy::default().size(from.bytes.max(1));
                // SAFETY: the buffer is recording, and both buffers hold the region.
                unsafe { device.cmd_copy_buffer(self.raw, from.raw, to.raw, &[region]) };
            }
            (Resource::Image(from), Resource::Image(to)) if from.desc() == to.desc() => {
                let level = |level: vk::BufferImageCopy| {
                    let layers = level.image_subresource;
                    vk::ImageCopy::default().src_subresource(layers).dst_subresource(layers).extent(level.image_extent)
                };
                let regions: Vec<_> = packed_levels(from.desc(), 0).into_iter().map(level).collect();
                let (read, write) = (ImageLayout::TRANSFER_SRC_OPTIMAL, ImageLayout::TRANSFER_DST_OPTIMAL);
                // SAFETY: the buffer is recording, and the images have the same shape.
                unsafe { device.cmd_copy_image(self.raw, from.raw, read, to.raw, write, &regions) };
            }
            _ => panic!("a copy needs two resources of one shape"),
        }
        self.keep(source.erased());
        self.keep(target.erased());
    }
}

fn packed_levels(desc: ImageDesc, mut offset: u64) -> Vec<vk::BufferImageCopy> {
    let region = |level| {
        let layers =
            vk::ImageSubresourceLayers::default().aspect_mask(desc.format.aspect()).mip_level(level).layer_count(1);
        let region = vk::BufferImageCopy::default().buffer_offset(offset).image_subresource(layers);
        offset += desc.level_bytes(level);
        region.image_extent(desc.vk_extent(level))
    };
    (0..desc.levels).map(region).collect()
}
