//! The host's own two passes. Nothing here knows of Meniscus.

use ash::vk;

use super::vulkan::{Result, Vulkan};

const TRIANGLE: &str = "#version 450
void main() { gl_Position = vec4(4.0 * vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) - 1.0, 0.0, 1.0); }";

pub struct Pipelines {
    pub layout: vk::PipelineLayout,
    pub set: vk::DescriptorSet,
    pub solids: vk::Pipeline,
    pub particles: vk::Pipeline,
}

impl Pipelines {
    pub fn new(vulkan: &mut Vulkan, extent: vk::Extent2D, format: vk::Format, particles: vk::Buffer) -> Result<Self> {
        let (layout, set) = layout_and_set(vulkan, particles)?;
        let mut stage = |glsl, kind, stage| -> Result<_> {
            Ok(vk::PipelineShaderStageCreateInfo::default()
                .stage(stage)
                .module(vulkan.shader(glsl, kind)?)
                .name(c"main"))
        };
        let compute =
            stage(include_str!("particles.comp"), shaderc::ShaderKind::Compute, vk::ShaderStageFlags::COMPUTE)?;
        let stages = [
            stage(TRIANGLE, shaderc::ShaderKind::Vertex, vk::ShaderStageFlags::VERTEX)?,
            stage(include_str!("solids.frag"), shaderc::ShaderKind::Fragment, vk::ShaderStageFlags::FRAGMENT)?,
        ];
        let input = vk::PipelineVertexInputStateCreateInfo::default();
        let assembly =
            vk::PipelineInputAssemblyStateCreateInfo::default().topology(vk::PrimitiveTopology::TRIANGLE_LIST);
        let whole = [vk::Viewport::default().width(extent.width as f32).height(extent.height as f32).max_depth(1.0)];
        let scissors = [extent.into()];
        let viewport = vk::PipelineViewportStateCreateInfo::default().viewports(&whole).scissors(&scissors);
        let raster = vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0);
        let samples =
            vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(vk::SampleCountFlags::TYPE_1);
        let depth = vk::PipelineDepthStencilStateCreateInfo::default().depth_test_enable(true).depth_write_enable(true);
        let depth = depth.depth_compare_op(vk::CompareOp::ALWAYS);
        let replace =
            [vk::PipelineColorBlendAttachmentState::default().color_write_mask(vk::ColorComponentFlags::RGBA)];
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&replace);
        let formats = [format];
        let mut targets = vk::PipelineRenderingCreateInfo::default()
            .color_attachment_formats(&formats)
            .depth_attachment_format(vk::Format::D32_SFLOAT);
        let drawing = vk::GraphicsPipelineCreateInfo::default()
            .stages(&stages)
            .vertex_input_state(&input)
            .input_assembly_state(&assembly)
            .viewport_state(&viewport)
            .rasterization_state(&raster)
            .multisample_state(&samples)
            .depth_stencil_state(&depth)
            .color_blend_state(&blend)
            .layout(layout)
            .push_next(&mut targets);
        let computing = vk::ComputePipelineCreateInfo::default().stage(compute).layout(layout);
        // SAFETY: both descriptions are complete.
        let made = unsafe {
            let (device, cache) = (&vulkan.device, vk::PipelineCache::null());
            [
                device.create_graphics_pipelines(cache, &[drawing], None),
                device.create_compute_pipelines(cache, &[computing], None),
            ]
        };
        let [solids, particles] =
            made.map(|it| it.map(|it| vulkan.own(it[0], ash::Device::destroy_pipeline)).map_err(|it| it.1));
        Ok(Self { layout, set, solids: solids?, particles: particles? })
    }
}

fn layout_and_set(vulkan: &mut Vulkan, particles: vk::Buffer) -> Result<(vk::PipelineLayout, vk::DescriptorSet)> {
    let (kind, stages, device) = (vk::DescriptorType::STORAGE_BUFFER, vk::ShaderStageFlags::ALL, vulkan.device.clone());
    let bindings =
        [vk::DescriptorSetLayoutBinding::default().descriptor_type(kind).descriptor_count(1).stage_flags(stages)];
    let sizes = [vk::DescriptorPoolSize { ty: kind, descriptor_count: 1 }];
    let constants = [vk::PushConstantRange::default().stage_flags(stages).size(128)];
    let contents = [vk::DescriptorBufferInfo::default().buffer(particles).range(vk::WHOLE_SIZE)];
    // SAFETY: each description is complete, and the pool has room for the set.
    unsafe {
        let sets = device
            .create_descriptor_set_layout(&vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings), None)?;
        let sets = [vulkan.own(sets, ash::Device::destroy_descriptor_set_layout)];
        let pool = device
            .create_descriptor_pool(&vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes), None)?;
        let pool = vulkan.own(pool, ash::Device::destroy_descriptor_pool);
        let set = device.allocate_descriptor_sets(
            &vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&sets),
        )?[0];
        device.update_descriptor_sets(
            &[vk::WriteDescriptorSet::default().dst_set(set).descriptor_type(kind).buffer_info(&contents)],
            &[],
        );
        let layout = vk::PipelineLayoutCreateInfo::default().set_layouts(&sets).push_constant_ranges(&constants);
        Ok((vulkan.own(device.create_pipeline_layout(&layout, None)?, ash::Device::destroy_pipeline_layout), set))
    }
}
