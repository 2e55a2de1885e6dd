//! Saves a texture as the kit saves its references: PNG if it has eight bits a channel, and otherwise EXR.

use std::error::Error as Cause;
use std::path::Path;
use std::sync::mpsc;

use exr::math::Vec2;
use exr::prelude::{Image, SpecificChannels, WritableImage};
use wgpu::util::DownloadBuffer;
use wgpu::{BufferUsages, Extent3d, TextureFormat, TextureView};

use crate::kit::damaged;
use crate::{Error, Gpu, Result};

pub struct Readback<'a> {
    gpu: &'a Gpu,
    as_stored: wgpu::ComputePipeline,
    first_sample: wgpu::ComputePipeline,
    mean_of_samples: wgpu::ComputePipeline,
}

impl<'a> Readback<'a> {
    pub fn new(gpu: &'a Gpu) -> Self {
        let module = &gpu.device.create_shader_module(wgpu::include_wgsl!("readback.wgsl"));
        let [as_stored, first_sample, mean_of_samples] =
            ["as_stored", "first_sample", "mean_of_samples"].map(|entry| {
                gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                    label: Some(entry),
                    layout: None,
                    module,
                    entry_point: Some(entry),
                    compilation_options: Default::default(),
                    cache: None,
                })
            });
        Self { gpu, as_stored, first_sample, mean_of_samples }
    }

    /// `level` is the first of the view.
    pub fn save(&self, view: &TextureView, level: u32, folder: &Path, name: &str) -> Result<()> {
        if name.contains(['/', '\\']) {
            return Err(damaged(format!("the image `{name}` has a path for a name")));
        }
        let size = view.texture().size().mip_level_size(level, wgpu::TextureDimension::D2);
        let texels = self.texels(view, size);
        self.gpu.check(name)?;
        let saved = texels.and_then(|texels| write(view.texture().format(), size, &texels, folder, name));
        saved.map_err(|cause| Error::System(format!("{} cannot be saved: {cause}", folder.join(name).display())))
    }

    fn texels(&self, view: &TextureView, size: Extent3d) -> std::result::Result<Vec<[f32; 4]>, Box<dyn Cause>> {
        let (Gpu { device, queue, .. }, texture) = (self.gpu, view.texture());
        let pipeline = match texture.sample_count() {
            1 => &self.as_stored,
            _ if texture.format().has_depth_aspect() => &self.first_sample,
            _ => &self.mean_of_samples,
        };
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("texels"),
            size: 16 * u64::from(size.width) * u64::from(size.height),
            usage: BufferUsages::STORAGE | BufferUsages::COPY_SRC,
            mapped_at_creation: false,
        });
        let entries = &[
            wgpu::BindGroupEntry { binding: 0, resource: buffer.as_entire_binding() },
            wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::TextureView(view) },
        ];
        let layout = &pipeline.get_bind_group_layout(0);
        let mut encoder = device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(pipeline);
        pass.set_bind_group(
            0,
            &device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries }),
            &[],
        );
        pass.dispatch_workgroups(size.width.div_ceil(8), size.height.div_ceil(8), 1);
        drop(pass);
        queue.submit([encoder.finish()]);

        let (sender, receiver) = mpsc::channel();
        DownloadBuffer::read_buffer(device, queue, &buffer.slice(..), move |bytes| {
            let floats =
                |bytes: DownloadBuffer| Vec::from_iter(bytes.as_chunks().0.iter().copied().map(f32::from_ne_bytes));
            drop(sender.send(bytes.map(floats)));
        });
        device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(receiver.recv()??.as_chunks().0.to_vec())
    }
}

/// The file gets its name only when it is whole.
fn write(
    format: TextureFormat,
    Extent3d { width, height, .. }: Extent3d,
    texels: &[[f32; 4]],
    folder: &Path,
    name: &str,
) -> std::result::Result<(), Box<dyn Cause>> {
    std::fs::create_dir_all(folder)?;
    let (draft, size) = (folder.join(format!("{name}.draft")), (width as usize, height as usize));
    let texel = |at: Vec2<usize>| texels[at.y() * size.0 + at.x()];
    let extension = match format {
        TextureFormat::Rgba8Unorm => {
            let bytes = Vec::from_iter(texels.as_flattened().iter().map(|channel| (255.0 * channel).round() as u8));
            let (color, format) = (image::ColorType::Rgba8, image::ImageFormat::Png);
            image::save_buffer_with_format(&draft, &bytes, width, height, color, format)?;
            "png"
        }
        TextureFormat::R32Float | TextureFormat::Depth32Float => {
            let channel = SpecificChannels::build().with_channel("Z").with_pixel_fn(|at| (texel(at)[0],));
            Image::from_channels(size, channel).write().to_file(&draft)?;
            "exr"
        }
        _ => {
            let channels = SpecificChannels::rgba(|at| <(f32, f32, f32, f32)>::from(texel(at)));
            Image::from_channels(size, channels).write().to_file(&draft)?;
            "exr"
        }
    };
    Ok(std::fs::rename(draft, folder.join(format!("{name}.{extension}")))?)
}
