//! The kit's pipelines, from its WGSL. A descriptor set is a bind group, and binding numbers stay as they are.

use wgpu::{BindingType, BufferBindingType, SamplerBindingType, ShaderStages, TextureSampleType, VertexFormat};

use crate::kit::{self, Binding, BindingKind, Kit, State, VertexInput, damaged, find};
use crate::{Error, Gpu, Result, words};

pub struct Pipeline {
    pub groups: Vec<wgpu::BindGroupLayout>,
    pub kind: Kind,
}

pub enum Kind {
    Render(wgpu::RenderPipeline),
    Compute(wgpu::ComputePipeline),
}

impl Pipeline {
    pub fn new(gpu: &Gpu, kit: &Kit, id: &str, pipeline: &kit::Pipeline) -> Result<Self> {
        let sets = pipeline.bindings.iter().map(|binding| binding.set).max().into_iter().flat_map(|last| 0..=last);
        let groups: Vec<_> = sets.map(|set| group_layout(gpu, kit, pipeline, set)).collect::<Result<_>>()?;
        let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &Vec::from_iter(groups.iter().map(Some)),
            ..Default::default()
        });
        let modules: Vec<_> = pipeline.shaders.iter().map(|id| module(gpu, kit, id)).collect::<Result<_>>()?;
        let kind = match (&pipeline.state, &modules[..]) {
            (None, [module]) => Kind::Compute(gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(id),
                layout: Some(&layout),
                module,
                entry_point: None,
                compilation_options: Default::default(),
                cache: None,
            })),
            (Some(state), [vertex, fragment @ ..]) => {
                Kind::Render(render(gpu, &layout, vertex, fragment.first(), state, &pipeline.vertex_inputs)?)
            }
            _ => return Err(damaged(format!("the pipeline `{id}` has the wrong stages"))),
        };
        gpu.check(id).map(|()| Self { groups, kind })
    }
}

/// A shader's file, and its text.
fn wgsl<'a>(kit: &'a Kit, id: &str) -> Result<(&'a str, String)> {
    let missing = || Error::Kit(format!("the shader `{id}` has no WGSL. The notes in kit.json say what to change"));
    let file = find(&kit.shaders, id)?.files.get("wgsl").ok_or_else(missing)?;
    Ok((file, String::from_utf8_lossy(&kit.file(file)?).into()))
}

fn module(gpu: &Gpu, kit: &Kit, id: &str) -> Result<wgpu::ShaderModule> {
    let (file, code) = wgsl(kit, id)?;
    let source = wgpu::ShaderSource::Wgsl(code.into());
    let module = gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(id), source });
    gpu.check(file).map(|()| module)
}

fn group_layout(gpu: &Gpu, kit: &Kit, pipeline: &kit::Pipeline, set: u8) -> Result<wgpu::BindGroupLayout> {
    let (_, first_stage) = pipeline.shaders.first().map(|id| wgsl(kit, id)).transpose()?.unwrap_or_default();
    let entries = pipeline.bindings.iter().filter(|it| it.set == set).map(|it| {
        // A vertex stage sees only what it declares. Mesa 22's lavapipe crashes if one branches on its fourth block.
        let visibility =
            match (&pipeline.state, first_stage.contains(&format!("@group({set}) @binding({})", it.binding))) {
                (None, _) => ShaderStages::COMPUTE,
                (Some(_), true) => ShaderStages::VERTEX_FRAGMENT,
                (Some(_), false) => ShaderStages::FRAGMENT,
            };
        Ok(wgpu::BindGroupLayoutEntry { binding: it.binding, visibility, ty: binding_type(kit, it)?, count: None })
    });
    let entries = &entries.collect::<Result<Vec<_>>>()?;
    Ok(gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries }))
}

fn binding_type(kit: &Kit, binding: &Binding) -> Result<BindingType> {
    let buffer = |ty| BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
    let view_dimension = match (binding.volume, binding.array) {
        (true, _) => wgpu::TextureViewDimension::D3,
        (_, true) => wgpu::TextureViewDimension::D2Array,
        _ => wgpu::TextureViewDimension::D2,
    };
    Ok(match &binding.kind {
        BindingKind::Uniforms => buffer(BufferBindingType::Uniform),
        BindingKind::StorageBuffer { access } => {
            buffer(BufferBindingType::Storage { read_only: access == "read_only" })
        }
        BindingKind::Sampler => BindingType::Sampler(match find(&kit.samplers, &binding.name)?.compare {
            Some(_) => SamplerBindingType::Comparison,
            None => SamplerBindingType::Filtering,
        }),
        BindingKind::Texture { read, multisampled } => {
            let sample_type = match read.as_str() {
                "compare" => TextureSampleType::Depth,
                read => TextureSampleType::Float { filterable: read == "filter" },
            };
            BindingType::Texture { sample_type, view_dimension, multisampled: *multisampled }
        }
        BindingKind::StorageImage { access, format } => BindingType::StorageTexture {
            access: words::access(access)?,
            format: words::format(format)?,
            view_dimension,
        },
    })
}

fn render(
    gpu: &Gpu,
    layout: &wgpu::PipelineLayout,
    vertex: &wgpu::ShaderModule,
    fragment: Option<&wgpu::ShaderModule>,
    state: &State,
    inputs: &[VertexInput],
) -> Result<wgpu::RenderPipeline> {
    // Each input has a tightly packed buffer of its own.
    let attributes: Vec<_> = inputs.iter().map(attribute).collect::<Result<_>>()?;
    let buffers = attributes.chunks(1).map(|attributes| {
        let (array_stride, step_mode) = (attributes[0].format.size(), wgpu::VertexStepMode::Vertex);
        Some(wgpu::VertexBufferLayout { array_stride, step_mode, attributes })
    });
    let buffers = &Vec::from_iter(buffers);
    let targets = &[color_target(state)?];
    Ok(gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: Some(layout),
        vertex: wgpu::VertexState {
            module: vertex,
            entry_point: None,
            compilation_options: Default::default(),
            buffers,
        },
        fragment: fragment.map(|module| wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets,
        }),
        primitive: wgpu::PrimitiveState {
            front_face: words::front_face(&state.front_face)?,
            cull_mode: words::cull(&state.cull)?,
            ..Default::default()
        },
        depth_stencil: depth_target(state)?,
        multisample: wgpu::MultisampleState { count: state.samples, ..Default::default() },
        multiview_mask: None,
        cache: None,
    }))
}

fn attribute(input: &VertexInput) -> Result<wgpu::VertexAttribute> {
    let format = match input.components {
        1 => VertexFormat::Float32,
        2 => VertexFormat::Float32x2,
        3 => VertexFormat::Float32x3,
        4 => VertexFormat::Float32x4,
        other => return words::unknown(&format!("components: {other}")),
    };
    Ok(wgpu::VertexAttribute { format, offset: 0, shader_location: input.location })
}

fn color_target(state: &State) -> Result<Option<wgpu::ColorTargetState>> {
    let Some(format) = &state.color_format else { return Ok(None) };
    let sum = |source: &str, target: &str| {
        let (src_factor, dst_factor) = (words::factor(source)?, words::factor(target)?);
        Ok(wgpu::BlendComponent { src_factor, dst_factor, operation: wgpu::BlendOperation::Add })
    };
    let blend = state.blend.as_ref().map(|[a, b, c, d]| Ok(wgpu::BlendState { color: sum(a, b)?, alpha: sum(c, d)? }));
    Ok(Some(wgpu::ColorTargetState { blend: blend.transpose()?, ..words::format(format)?.into() }))
}

fn depth_target(state: &State) -> Result<Option<wgpu::DepthStencilState>> {
    let Some(format) = &state.depth_format else { return Ok(None) };
    Ok(Some(wgpu::DepthStencilState {
        format: words::format(format)?,
        depth_write_enabled: Some(state.depth_write),
        depth_compare: Some(state.depth_compare.as_deref().map_or(Ok(wgpu::CompareFunction::Always), words::compare)?),
        stencil: Default::default(),
        bias: Default::default(),
    }))
}
