//! The kit's images, buffers, samplers and uniforms, filled as the frame finds them.

use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{BufferUsages, TextureUsages};

use crate::kit::{self, Kit, Resource, Table, damaged, find};
use crate::{Gpu, Result, words};

/// wgpu binds no empty buffer, nor one shorter than an element of its array.
const STAND_IN_BYTES: u64 = 256;

pub struct Resources {
    pub samplers: Table<wgpu::Sampler>,
    /// Every uniform block of the frame.
    pub uniforms: wgpu::Buffer,
    pub textures: Table<wgpu::TextureView>,
    buffers: Table<wgpu::Buffer>,
}

impl Resources {
    /// wgpu starts every resource as zeros, as the kit expects.
    pub fn new(gpu: &Gpu, kit: &Kit) -> Result<Self> {
        let (mut textures, mut buffers) = (Table::new(), Table::new());
        let contents = |file: &Option<String>| file.as_ref().map(|file| kit.file(file)).transpose();
        for (id, resource) in &kit.resources {
            match resource {
                Resource::Image(image) => {
                    let texture = texture(gpu, id, image)?;
                    gpu.check(id)?;
                    // WebGPU cannot copy into a depth texture, and the empty shadow map is one, of zeros.
                    if let Some(texels) = contents(&image.file)?.filter(|it| it.iter().any(|byte| *byte != 0)) {
                        fill(gpu, id, &texture, &texels)?;
                    }
                    let dimension = image.layers.map(|_| wgpu::TextureViewDimension::D2Array);
                    let view = texture.create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() });
                    textures.insert(id.clone(), view);
                }
                Resource::Buffer { bytes, file } => {
                    let buffer = buffer(gpu, id, (*bytes).into());
                    contents(file)?.inspect(|contents| gpu.queue.write_buffer(&buffer, 0, contents));
                    buffers.insert(id.clone(), buffer);
                }
                Resource::Part { .. } => {}
            }
            gpu.check(id)?;
        }
        for (id, resource) in &kit.resources {
            if let Resource::Part { of, level, layer } = resource {
                let is_array = matches!(find(&kit.resources, of)?, Resource::Image(image) if image.layers.is_some());
                let view = part(find(&textures, of)?.texture(), *level, *layer, is_array);
                textures.insert(id.clone(), view);
                gpu.check(id)?;
            }
        }
        let contents = &kit.file(&kit.uniform_file)?;
        let uniforms = BufferInitDescriptor { label: Some("uniforms"), contents, usage: BufferUsages::UNIFORM };
        let samplers = kit.samplers.iter().map(|(id, state)| Ok((id.clone(), sampler(gpu, state)?)));
        Ok(Self {
            samplers: samplers.collect::<Result<_>>()?,
            uniforms: gpu.device.create_buffer_init(&uniforms),
            textures,
            buffers,
        })
    }

    pub fn texture(&self, id: &str) -> Result<&wgpu::TextureView> {
        find(&self.textures, id)
    }

    pub fn buffer(&self, id: &str) -> Result<&wgpu::Buffer> {
        find(&self.buffers, id)
    }
}

/// A texture with every use that its format allows.
fn texture(gpu: &Gpu, id: &str, image: &kit::Texture) -> Result<wgpu::Texture> {
    let &kit::Texture { width, height, depth, layers, samples, levels, .. } = image;
    let size = wgpu::Extent3d { width, height, depth_or_array_layers: depth.or(layers).unwrap_or(1) };
    let dimension = depth.map_or(wgpu::TextureDimension::D2, |_| wgpu::TextureDimension::D3);
    let format = words::format(&image.format)?;
    let mut drawn = TextureUsages::TEXTURE_BINDING;
    drawn.set(TextureUsages::RENDER_ATTACHMENT, dimension == wgpu::TextureDimension::D2);
    let all = drawn | TextureUsages::COPY_SRC | TextureUsages::COPY_DST | TextureUsages::STORAGE_BINDING;
    Ok(gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: Some(id),
        size,
        mip_level_count: levels,
        sample_count: samples,
        dimension,
        format,
        usage: if samples > 1 {
            drawn
        } else {
            all & format.guaranteed_format_features(gpu.device.features()).allowed_usages
        },
        view_formats: &[],
        texture_binding_view_dimension: None,
    }))
}

/// A view of one level: all of it, or one layer.
pub fn part(texture: &wgpu::Texture, level: u32, layer: Option<u32>, is_array: bool) -> wgpu::TextureView {
    use wgpu::TextureViewDimension::{D2, D2Array};
    texture.create_view(&wgpu::TextureViewDescriptor {
        dimension: is_array.then_some(layer.map_or(D2Array, |_| D2)),
        base_mip_level: level,
        mip_level_count: Some(1),
        base_array_layer: layer.unwrap_or(0),
        array_layer_count: layer.map(|_| 1),
        ..Default::default()
    })
}

/// The levels follow one another, tightly packed.
pub fn fill(gpu: &Gpu, id: &str, texture: &wgpu::Texture, mut texels: &[u8]) -> Result<()> {
    for mip_level in 0..texture.mip_level_count() {
        let size = texture.size().mip_level_size(mip_level, texture.dimension());
        let row = size.width * texture.format().block_copy_size(None).unwrap_or_default();
        let level = texels.split_off(..row as usize * size.height as usize * size.depth_or_array_layers as usize);
        let level = level.ok_or_else(|| damaged(format!("the file of `{id}` is too short")))?;
        let layout =
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(row), rows_per_image: Some(size.height) };
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() },
            level,
            layout,
            size,
        );
    }
    Ok(())
}

fn buffer(gpu: &Gpu, id: &str, bytes: u64) -> wgpu::Buffer {
    let read = BufferUsages::VERTEX | BufferUsages::INDEX | BufferUsages::INDIRECT | BufferUsages::COPY_SRC;
    gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: Some(id),
        size: if bytes == 0 { STAND_IN_BYTES } else { bytes },
        usage: read | BufferUsages::STORAGE | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

fn sampler(gpu: &Gpu, state: &kit::Sampler) -> Result<wgpu::Sampler> {
    let address = words::address(&state.address)?;
    Ok(gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u: address,
        address_mode_v: address,
        address_mode_w: address,
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        anisotropy_clamp: state.anisotropy,
        compare: state.compare.as_deref().map(words::compare).transpose()?,
        ..Default::default()
    }))
}
