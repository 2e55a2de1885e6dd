//! Runs the kit's passes. wgpu puts in the barriers.

use wgpu::{BindingResource, CommandEncoder, LoadOp, StoreOp, TextureView};

use crate::kit::{Binding, BindingKind, Call, Draw, Groups, Kit, Load, Pass, Table, Target, Work, damaged, find};
use crate::pipelines::{Kind, Pipeline};
use crate::resources::{Resources, fill, part};
use crate::{Gpu, Result};

pub struct Frame<'a> {
    pub resources: Resources,
    pipelines: Table<Pipeline>,
    gpu: &'a Gpu,
    kit: &'a Kit,
}

impl<'a> Frame<'a> {
    pub fn new(gpu: &'a Gpu, kit: &'a Kit) -> Result<Self> {
        let pipelines =
            kit.pipelines.iter().map(|(id, pipeline)| Ok((id.clone(), Pipeline::new(gpu, kit, id, pipeline)?)));
        Ok(Self { resources: Resources::new(gpu, kit)?, pipelines: pipelines.collect::<Result<_>>()?, gpu, kit })
    }

    pub fn run(&self, pass: &Pass) -> Result<()> {
        let mut encoder =
            self.gpu.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some(&pass.id) });
        match &pass.work {
            Work::Render { color, depth, draws } => self.render(&mut encoder, color.as_ref(), depth.as_ref(), draws)?,
            Work::Compute { call, groups } => self.compute(&mut encoder, call, groups)?,
            Work::Copy { source, target } => self.copy(&mut encoder, source, target)?,
            Work::Zero { targets } => targets.iter().try_for_each(|target| self.zero(&mut encoder, target))?,
            Work::Upload { target, file } => {
                self.gpu.queue.write_buffer(self.resources.buffer(target)?, 0, &self.kit.file(file)?)
            }
        }
        self.gpu.queue.submit([encoder.finish()]);
        Ok(())
    }

    fn render(
        &self,
        encoder: &mut CommandEncoder,
        color: Option<&Target>,
        depth: Option<&Target>,
        draws: &[Draw],
    ) -> Result<()> {
        let attach = |target: &Target| Ok((self.resources.texture(&target.resource)?, target.load));
        let mut pass = begin(encoder, color.map(attach).transpose()?, depth.map(attach).transpose()?);
        draws.iter().try_for_each(|draw| self.draw(&mut pass, draw))
    }

    fn draw(&self, pass: &mut wgpu::RenderPass, draw: &Draw) -> Result<()> {
        let Kind::Render(pipeline) = &find(&self.pipelines, &draw.call.pipeline)?.kind else {
            return Err(damaged(format!("`{}` cannot draw", draw.call.pipeline)));
        };
        pass.set_pipeline(pipeline);
        (0..).zip(self.bind_groups(&draw.call)?).for_each(|(set, group)| pass.set_bind_group(set, &group, &[]));
        for (input, buffer) in (0..).zip(&draw.vertices) {
            pass.set_vertex_buffer(input, self.resources.buffer(buffer)?.slice(..));
        }
        if let Some(indices) = &draw.indices {
            pass.set_index_buffer(self.resources.buffer(indices)?.slice(..), wgpu::IndexFormat::Uint32);
        }
        let [first, end] = draw.instances.unwrap_or([0, 1]);
        match (&draw.indices, &draw.arguments) {
            (Some(_), Some(arguments)) => pass.draw_indexed_indirect(self.resources.buffer(arguments)?, 0),
            (None, Some(arguments)) => pass.draw_indirect(self.resources.buffer(arguments)?, 0),
            (Some(_), None) => pass.draw_indexed(0..draw.count, 0, first..end),
            (None, None) => pass.draw(0..draw.count, first..end),
        }
        Ok(())
    }

    fn compute(&self, encoder: &mut CommandEncoder, call: &Call, groups: &Groups) -> Result<()> {
        let Kind::Compute(pipeline) = &find(&self.pipelines, &call.pipeline)?.kind else {
            return Err(damaged(format!("`{}` cannot be dispatched", call.pipeline)));
        };
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(pipeline);
        (0..).zip(self.bind_groups(call)?).for_each(|(set, group)| pass.set_bind_group(set, &group, &[]));
        match groups {
            &Groups::Direct([x, y, z]) => pass.dispatch_workgroups(x, y, z),
            Groups::Indirect(buffer) => pass.dispatch_workgroups_indirect(self.resources.buffer(buffer)?, 0),
        }
        Ok(())
    }

    fn copy(&self, encoder: &mut CommandEncoder, source: &str, target: &str) -> Result<()> {
        if let Some(source) = self.resources.textures.get(source).map(TextureView::texture) {
            let target = self.resources.texture(target)?.texture();
            for mip_level in 0..source.mip_level_count() {
                let [from, to] =
                    [source, target].map(|it| wgpu::TexelCopyTextureInfo { mip_level, ..it.as_image_copy() });
                encoder.copy_texture_to_texture(from, to, source.size().mip_level_size(mip_level, source.dimension()));
            }
        } else {
            encoder.copy_buffer_to_buffer(self.resources.buffer(source)?, 0, self.resources.buffer(target)?, 0, None);
        }
        Ok(())
    }

    /// WebGPU clears an image by starting to draw into each part of it. Nothing can be drawn into a volume.
    fn zero(&self, encoder: &mut CommandEncoder, id: &str) -> Result<()> {
        let Some(texture) = self.resources.textures.get(id).map(TextureView::texture) else {
            return self.resources.buffer(id).map(|buffer| encoder.clear_buffer(buffer, 0, None));
        };
        if texture.dimension() == wgpu::TextureDimension::D3 {
            let with_levels = 2 * texture.format().theoretical_memory_footprint(texture.size());
            return fill(self.gpu, id, texture, &vec![0; with_levels as usize]);
        }
        for level in 0..texture.mip_level_count() {
            for layer in 0..texture.depth_or_array_layers() {
                let view = part(texture, level, Some(layer), true);
                let (clear, is_depth) = (Some((&view, Load::Clear([0.0; 4]))), texture.format().has_depth_aspect());
                begin(encoder, clear.filter(|_| !is_depth), clear.filter(|_| is_depth));
            }
        }
        Ok(())
    }

    fn bind_groups(&self, call: &Call) -> Result<Vec<wgpu::BindGroup>> {
        let bindings = &find(&self.kit.pipelines, &call.pipeline)?.bindings;
        let group = |(set, layout)| {
            let entries =
                bindings.iter().filter(|binding| usize::from(binding.set) == set).map(|it| self.entry(it, call));
            let entries = &entries.collect::<Result<Vec<_>>>()?;
            Ok(self.gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: Some(&call.pipeline),
                layout,
                entries,
            }))
        };
        find(&self.pipelines, &call.pipeline)?.groups.iter().enumerate().map(group).collect()
    }

    fn entry(&self, binding: &Binding, call: &Call) -> Result<wgpu::BindGroupEntry<'_>> {
        let id = find(&call.bindings, &binding.name)?;
        let resource = match binding.kind {
            BindingKind::Uniforms => {
                let block = find(&self.kit.uniforms, id)?;
                let (offset, size) = (block.start.into(), Some(block.bytes.into()));
                BindingResource::Buffer(wgpu::BufferBinding { buffer: &self.resources.uniforms, offset, size })
            }
            BindingKind::Sampler => BindingResource::Sampler(find(&self.resources.samplers, id)?),
            BindingKind::Texture { .. } | BindingKind::StorageImage { .. } => {
                BindingResource::TextureView(self.resources.texture(id)?)
            }
            BindingKind::StorageBuffer { .. } => self.resources.buffer(id)?.as_entire_binding(),
        };
        Ok(wgpu::BindGroupEntry { binding: binding.binding, resource })
    }
}

type Attachment<'a> = Option<(&'a TextureView, Load)>;

fn begin<'a>(encoder: &'a mut CommandEncoder, color: Attachment, depth: Attachment) -> wgpu::RenderPass<'a> {
    let color = color.map(|(view, load)| {
        let ops = operations(load, |[r, g, b, a]| wgpu::Color { r, g, b, a });
        wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops }
    });
    let depth = depth.map(|(view, load)| {
        let depth_ops = Some(operations(load, |[depth, ..]| depth as f32));
        wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None }
    });
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[color],
        depth_stencil_attachment: depth,
        ..Default::default()
    })
}

fn operations<T>(load: Load, value: impl Fn([f64; 4]) -> T) -> wgpu::Operations<T> {
    let load = if let Load::Clear(numbers) = load { LoadOp::Clear(value(numbers)) } else { LoadOp::Load };
    wgpu::Operations { load, store: StoreOp::Store }
}
