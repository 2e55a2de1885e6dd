//! Buffers and textures by name. Each is kept while it is asked for.

use std::collections::HashMap;

use glam::{UVec2, UVec3, Vec4};
use half::f16;
use meniscus_geometry::positions;
use meniscus_numbers::water::patterns::Pattern;
use wgpu::util::DeviceExt;
use wgpu::{BufferUsages, TextureDimension, TextureFormat, TextureUsages};

/// How many frames a resource may go unused.
const PATIENCE: u64 = 4;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shape {
    pub size: UVec3,
    pub format: TextureFormat,
    pub dimension: TextureDimension,
    pub levels: u32,
}

impl Shape {
    pub fn color(size: UVec2) -> Self {
        Self { size: size.extend(1), format: TextureFormat::Rgba16Float, dimension: TextureDimension::D2, levels: 1 }
    }

    pub fn depth(size: UVec2) -> Self {
        Self { format: TextureFormat::R32Float, ..Self::color(size) }
    }

    pub fn volume(size: UVec3) -> Self {
        Self { size, dimension: TextureDimension::D3, ..Self::color(UVec2::ONE) }
    }

    /// Square layers, with every level.
    pub fn maps(side: u32, layers: u32) -> Self {
        Self { size: UVec3::new(side, side, layers), levels: side.ilog2() + 1, ..Self::color(UVec2::ONE) }
    }

    fn descriptor(self, name: &str, usage: TextureUsages) -> wgpu::TextureDescriptor<'_> {
        let Self { size, format, dimension, levels } = self;
        let size = wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: size.z };
        let (label, usage) = (Some(name), usage | TextureUsages::TEXTURE_BINDING);
        wgpu::TextureDescriptor {
            label,
            size,
            mip_level_count: levels,
            sample_count: 1,
            dimension,
            format,
            usage,
            view_formats: &[],
        }
    }
}

pub fn level_of(texture: &wgpu::Texture, level: u32, dimension: wgpu::TextureViewDimension) -> wgpu::TextureView {
    let dimension = Some(dimension);
    texture.create_view(&wgpu::TextureViewDescriptor {
        dimension,
        base_mip_level: level,
        mip_level_count: Some(1),
        ..Default::default()
    })
}

pub struct Store {
    device: wgpu::Device,
    queue: wgpu::Queue,
    buffers: HashMap<(String, u64), (wgpu::Buffer, u64)>,
    textures: HashMap<(String, Shape), (wgpu::Texture, u64)>,
    patterns: HashMap<&'static str, wgpu::Texture>,
    frame: u64,
}

impl Store {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let (buffers, textures, patterns) = Default::default();
        Self { device: device.clone(), queue: queue.clone(), buffers, textures, patterns, frame: 0 }
    }

    pub fn begin_frame(&mut self) {
        self.frame += 1;
        self.buffers.retain(|_, (_, used)| *used + PATIENCE >= self.frame);
        self.textures.retain(|_, (_, used)| *used + PATIENCE >= self.frame);
    }

    pub fn buffer(&mut self, name: &str, size: u64) -> wgpu::Buffer {
        let usage = BufferUsages::STORAGE | BufferUsages::INDIRECT | BufferUsages::COPY_DST | BufferUsages::COPY_SRC;
        let descriptor = wgpu::BufferDescriptor { label: Some(name), size, usage, mapped_at_creation: false };
        let (buffer, used) =
            self.buffers.entry((name.into(), size)).or_insert_with(|| (self.device.create_buffer(&descriptor), 0));
        *used = self.frame;
        buffer.clone()
    }

    /// It has these contents from the next submission on.
    pub fn upload<T: bytemuck::Pod>(&mut self, name: &str, items: &[T]) -> wgpu::Buffer {
        let buffer = self.buffer(name, size_of_val(items) as u64);
        self.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(items));
        buffer
    }

    pub fn texture(&mut self, name: &str, shape: Shape) -> wgpu::Texture {
        let create = || (self.device.create_texture(&shape.descriptor(name, TextureUsages::STORAGE_BINDING)), 0);
        let (texture, used) = self.textures.entry((name.into(), shape)).or_insert_with(create);
        *used = self.frame;
        texture.clone()
    }

    /// A square's texture, made once, with each level the mean of the one before.
    pub fn pattern(&mut self, name: &'static str, make: fn() -> Pattern) -> wgpu::Texture {
        let create = || {
            let Pattern { size, texels } = make();
            let levels = std::iter::successors(Some((size.x, texels)), |(side, texels)| {
                let at = |place: UVec2| texels[(place.x + side * place.y) as usize];
                let mean =
                    |place: UVec2| positions(UVec2::splat(2)).map(|corner| at(2 * place + corner)).sum::<Vec4>() / 4.0;
                (*side > 1).then(|| (side / 2, positions(UVec2::splat(side / 2)).map(mean).collect()))
            });
            let numbers = levels.flat_map(|(_, texels)| texels).flat_map(|texel| texel.to_array());
            let bytes = Vec::from_iter(numbers.flat_map(|number| f16::from_f32(number).to_le_bytes()));
            let descriptor = Shape::maps(size.x, 1).descriptor(name, TextureUsages::empty());
            self.device.create_texture_with_data(&self.queue, &descriptor, Default::default(), &bytes)
        };
        self.patterns.entry(name).or_insert_with(create).clone()
    }

    /// A shadow map for a view that has none.
    pub fn no_shadow(&mut self) -> wgpu::Texture {
        let shape = Shape { format: TextureFormat::Depth32Float, ..Shape::color(UVec2::ONE) };
        let create = || self.device.create_texture(&shape.descriptor("no shadow", TextureUsages::RENDER_ATTACHMENT));
        self.patterns.entry("no shadow").or_insert_with(create).clone()
    }
}
