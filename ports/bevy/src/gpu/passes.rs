//! Records dispatches and draws of the generated programs.

use std::collections::HashMap;
use std::num::NonZeroU64;

use glam::{UVec2, UVec3};
use wgpu::{AddressMode, BindingResource, BlendFactor, BufferUsages, CompareFunction, FilterMode, TextureFormat};

use super::library::{Binding, Program, Programs};
use super::set::{Bound, Set};
use super::store::Store;

/// The most workgroups along one axis of a dispatch.
const MAX_GROUPS: u32 = 65_535;
const UNIFORM_CHUNK_BYTES: usize = 1 << 18;
const UNIFORM_ALIGNMENT: usize = 256;

pub enum Threads<'a> {
    Grid(UVec3),
    Items(u32),
    Indirect(&'a wgpu::Buffer),
}

impl From<UVec2> for Threads<'_> {
    fn from(size: UVec2) -> Self {
        Self::Grid(size.extend(1))
    }
}

/// A surface is tested and writes depth, a backdrop fills what has no depth, a filter multiplies what is there, and a
/// picture has no depth attachment.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Manner {
    Surface,
    Backdrop,
    Filter,
    Picture,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Target {
    pub format: TextureFormat,
    pub samples: u32,
}

/// What the liquids keep on a device.
pub struct Gpu {
    pub device: wgpu::Device,
    pub store: Store,
    queue: wgpu::Queue,
    programs: Programs,
    computing: HashMap<String, wgpu::ComputePipeline>,
    drawing: HashMap<(String, Manner, Target), wgpu::RenderPipeline>,
    samplers: HashMap<&'static str, wgpu::Sampler>,
    /// Each with the bytes that this frame has put in it, and how many of those have been sent.
    uniforms: Vec<(wgpu::Buffer, Vec<u8>, usize)>,
}

/// A pipeline with its bind groups.
pub struct PreparedDraw(wgpu::RenderPipeline, Vec<wgpu::BindGroup>);

impl PreparedDraw {
    pub fn bind(&self, pass: &mut wgpu::RenderPass) {
        pass.set_pipeline(&self.0);
        (0..).zip(&self.1).for_each(|(set, group)| pass.set_bind_group(set, group, &[]));
    }
}

impl Gpu {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, is_software: bool) -> Self {
        let sampler = |wrap, anisotropy_clamp, compare| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: wrap,
                address_mode_v: wrap,
                address_mode_w: wrap,
                mag_filter: FilterMode::Linear,
                min_filter: FilterMode::Linear,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                anisotropy_clamp,
                compare,
                ..Default::default()
            })
        };
        let samplers = HashMap::from([
            ("linear_clamp", sampler(AddressMode::ClampToEdge, 1, None)),
            ("linear_repeat", sampler(AddressMode::Repeat, 1, None)),
            // As in Meniscus, a software device does without: there it takes longer than the rest of a frame.
            ("anisotropic_repeat", sampler(AddressMode::Repeat, if is_software { 1 } else { 8 }, None)),
            ("shadow_compare", sampler(AddressMode::ClampToEdge, 1, Some(CompareFunction::GreaterEqual))),
        ]);
        let (programs, computing, drawing, uniforms) = Default::default();
        let store = Store::new(device, queue);
        Self { device: device.clone(), store, queue: queue.clone(), programs, computing, drawing, samplers, uniforms }
    }

    pub fn begin_frame(&mut self) {
        self.store.begin_frame();
        self.uniforms.retain_mut(|(_, bytes, sent)| {
            bytes.clear();
            std::mem::take(sent) > 0
        });
    }

    /// Set 0 is filled from `view`, and the others from `own`.
    fn bind(&mut self, program: &Program, view: &Set, own: &Set) -> Vec<wgpu::BindGroup> {
        let group = |(number, (bindings, layout)): (usize, &(Vec<&Binding>, wgpu::BindGroupLayout))| {
            let set = if number == 0 { view } else { own };
            let found = Vec::from_iter(bindings.iter().map(|binding| self.find(binding, set)));
            let entries = std::iter::zip(bindings, &found).map(|(binding, found)| {
                let resource = match found {
                    Some((Bound::Buffer(buffer), offset)) => {
                        let size = binding.block.as_ref().and_then(|block| NonZeroU64::new(block.bytes as u64));
                        BindingResource::Buffer(wgpu::BufferBinding { buffer, offset: *offset, size })
                    }
                    Some((Bound::View(view), _)) => BindingResource::TextureView(view),
                    _ => BindingResource::Sampler(self.samplers.get(&*binding.name).expect(&binding.name)),
                };
                wgpu::BindGroupEntry { binding: binding.binding, resource }
            });
            let (label, entries) = (Some(program.label.as_str()), &Vec::from_iter(entries));
            self.device.create_bind_group(&wgpu::BindGroupDescriptor { label, layout, entries })
        };
        program.sets.iter().enumerate().map(group).collect()
    }

    /// A buffer and an offset in it, or a view.
    fn find(&mut self, binding: &Binding, set: &Set) -> Option<(Bound, u64)> {
        let Some(block) = &binding.block else {
            let whole = wgpu::TextureViewDescriptor { dimension: Some(binding.dimension()), ..Default::default() };
            return Some(match set.bound(&binding.name)? {
                Bound::Texture(texture) => (Bound::View(texture.create_view(&whole)), 0),
                other => (other.clone(), 0),
            });
        };
        let has_room = |(_, bytes, _): &(_, Vec<u8>, _)| bytes.len() + block.bytes <= UNIFORM_CHUNK_BYTES;
        if !self.uniforms.iter().any(has_room) {
            let (size, usage) = (UNIFORM_CHUNK_BYTES as u64, BufferUsages::UNIFORM | BufferUsages::COPY_DST);
            let descriptor = wgpu::BufferDescriptor { label: Some("uniforms"), size, usage, mapped_at_creation: false };
            self.uniforms.push((self.device.create_buffer(&descriptor), Vec::new(), 0));
        }
        let (buffer, bytes, _) = self.uniforms.iter_mut().find(|chunk| has_room(chunk))?;
        let offset = bytes.len() as u64;
        bytes.extend(set.pack(block));
        bytes.resize(bytes.len().next_multiple_of(UNIFORM_ALIGNMENT), 0);
        Some((Bound::Buffer(buffer.clone()), offset))
    }
}

/// Its uniforms are sent when it is dropped, which must be before its encoder is submitted.
pub struct Passes<'a> {
    pub gpu: &'a mut Gpu,
    pub encoder: &'a mut wgpu::CommandEncoder,
}

impl Passes<'_> {
    pub fn zeroed(&mut self, name: &str, bytes: u64) -> wgpu::Buffer {
        let buffer = self.gpu.store.buffer(name, bytes);
        self.encoder.clear_buffer(&buffer, 0, None);
        buffer
    }

    /// For a program with no view.
    pub fn compute<'t>(&mut self, name: &str, flags: &[&str], own: &Set, threads: impl Into<Threads<'t>>) {
        self.compute_in(own, name, flags, own, threads);
    }

    pub fn compute_in<'t>(
        &mut self,
        view: &Set,
        name: &str,
        flags: &[&str],
        own: &Set,
        threads: impl Into<Threads<'t>>,
    ) {
        let program = self.gpu.programs.get(&self.gpu.device, name, flags);
        let (groups, label) = (self.gpu.bind(&program, view, own), Some(program.label.as_str()));
        let pipeline = self.gpu.computing.entry(program.label.clone()).or_insert_with(|| {
            self.gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label,
                layout: Some(&program.layout),
                module: &program.modules[0],
                entry_point: None,
                compilation_options: Default::default(),
                cache: None,
            })
        });
        let mut pass = self.encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label, timestamp_writes: None });
        pass.set_pipeline(pipeline);
        (0..).zip(&groups).for_each(|(set, group)| pass.set_bind_group(set, group, &[]));
        let local = UVec3::from(program.workgroup);
        let UVec3 { x, y, z } = match threads.into() {
            Threads::Indirect(arguments) => return pass.dispatch_workgroups_indirect(arguments, 0),
            Threads::Grid(grid) => (grid + local - 1) / local,
            Threads::Items(items) => {
                let groups = items.div_ceil(local.element_product());
                let rows = groups.div_ceil(MAX_GROUPS).max(1);
                UVec3::new(groups.div_ceil(rows), rows, 1)
            }
        };
        pass.dispatch_workgroups(x, y, z);
    }

    pub fn prepare(
        &mut self,
        view: &Set,
        target: Target,
        manner: Manner,
        name: &str,
        flags: &[&str],
        own: &Set,
    ) -> PreparedDraw {
        let program = self.gpu.programs.get(&self.gpu.device, name, flags);
        let create = || render_pipeline(&self.gpu.device, &program, manner, target);
        let pipeline = self.gpu.drawing.entry((program.label.clone(), manner, target)).or_insert_with(create).clone();
        PreparedDraw(pipeline, self.gpu.bind(&program, view, own))
    }
}

impl Drop for Passes<'_> {
    fn drop(&mut self) {
        for (buffer, bytes, sent) in self.gpu.uniforms.iter_mut().filter(|(_, bytes, sent)| bytes.len() > *sent) {
            self.gpu.queue.write_buffer(buffer, *sent as u64, &bytes[*sent..]);
            *sent = bytes.len();
        }
    }
}

fn render_pipeline(device: &wgpu::Device, program: &Program, manner: Manner, target: Target) -> wgpu::RenderPipeline {
    let keeping =
        |dst_factor| wgpu::BlendComponent { src_factor: BlendFactor::Zero, dst_factor, operation: Default::default() };
    let multiply = wgpu::BlendState { color: keeping(BlendFactor::Src), alpha: keeping(BlendFactor::One) };
    let color =
        wgpu::ColorTargetState { blend: (manner == Manner::Filter).then_some(multiply), ..target.format.into() };
    let depth = wgpu::DepthStencilState {
        format: TextureFormat::Depth32Float,
        depth_write_enabled: Some(manner == Manner::Surface),
        depth_compare: Some(match manner {
            Manner::Surface => CompareFunction::Greater,
            Manner::Backdrop => CompareFunction::Equal,
            Manner::Filter | Manner::Picture => CompareFunction::Always,
        }),
        stencil: Default::default(),
        bias: Default::default(),
    };
    let (entry_point, options) = (None, wgpu::PipelineCompilationOptions::default);
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(&program.label),
        layout: Some(&program.layout),
        vertex: wgpu::VertexState {
            module: &program.modules[0],
            entry_point,
            compilation_options: options(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module: &program.modules[1],
            entry_point,
            compilation_options: options(),
            targets: &[Some(color)],
        }),
        primitive: Default::default(),
        depth_stencil: (manner != Manner::Picture).then_some(depth),
        multisample: wgpu::MultisampleState { count: target.samples, ..Default::default() },
        multiview_mask: None,
        cache: None,
    })
}
