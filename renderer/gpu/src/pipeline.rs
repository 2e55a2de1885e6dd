//! Pipelines, with layouts and vertex input made from reflection.

use std::sync::Arc;

use ash::vk;

use crate::device::Device;
use crate::error::{During, Result};
use crate::format::Format;
use crate::raster::{Raster, TargetFormats};
use crate::shader::{Program, Slot, SlotKind, Stage, defeat_inlining};

/// A compute or graphics pipeline.
pub struct Pipeline {
    device: Arc<Device>,
    pub(crate) raw: vk::Pipeline,
    pub(crate) layout: vk::PipelineLayout,
    pub(crate) set_layouts: Vec<vk::DescriptorSetLayout>,
    pub(crate) bind_point: vk::PipelineBindPoint,
    pub(crate) tessellates: bool,
    modules: Vec<(Stage, vk::ShaderModule)>,
}

impl Pipeline {
    /// The pipeline of a compute program.
    pub fn compute(device: &Arc<Device>, program: &Program) -> Result<Arc<Self>> {
        let pipeline = Self::prepare(device, program, vk::PipelineBindPoint::COMPUTE)?;
        let info = vk::ComputePipelineCreateInfo::default().stage(pipeline.stages()[0]).layout(pipeline.layout);
        // SAFETY: the module and the layout belong to this device and were made from the same program.
        let created = unsafe { device.raw.create_compute_pipelines(device.pipeline_cache, &[info], None) };
        pipeline.finish(program, created.map_err(|(_, result)| result))
    }

    /// The pipeline of a graphics program. Each vertex input reads a tightly packed buffer of its own.
    pub fn graphics(
        device: &Arc<Device>,
        program: &Program,
        raster: Raster,
        targets: TargetFormats,
    ) -> Result<Arc<Self>> {
        use vk::Format as F;
        const FLOAT_VECTORS: [F; 4] = [F::R32_SFLOAT, F::R32G32_SFLOAT, F::R32G32B32_SFLOAT, F::R32G32B32A32_SFLOAT];

        let pipeline = Self::prepare(device, program, vk::PipelineBindPoint::GRAPHICS)?;
        let stages = pipeline.stages();
        let (buffers, attributes): (Vec<_>, Vec<_>) = (0..)
            .zip(program.vertex_inputs())
            .map(|(binding, input)| {
                let format = FLOAT_VECTORS[input.components as usize - 1];
                (
                    vk::VertexInputBindingDescription::default().binding(binding).stride(4 * input.components),
                    vk::VertexInputAttributeDescription { location: input.location, binding, format, offset: 0 },
                )
            })
            .unzip();
        let vertex_input = vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(&buffers)
            .vertex_attribute_descriptions(&attributes);
        let tessellates = pipeline.tessellates;
        let topology =
            if tessellates { vk::PrimitiveTopology::PATCH_LIST } else { vk::PrimitiveTopology::TRIANGLE_LIST };
        let assembly = vk::PipelineInputAssemblyStateCreateInfo::default().topology(topology);
        let tessellation = vk::PipelineTessellationStateCreateInfo::default().patch_control_points(3);
        let viewport = vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
        let dynamic = vk::PipelineDynamicStateCreateInfo::default()
            .dynamic_states(&[vk::DynamicState::VIEWPORT, vk::DynamicState::SCISSOR]);
        let multisample = vk::PipelineMultisampleStateCreateInfo::default()
            .rasterization_samples(vk::SampleCountFlags::from_raw(targets.samples));
        let (rasterization, depth_stencil) = (raster.rasterization(), raster.depth_stencil());
        let (color, color_blend) = (targets.color.map(Format::vk), targets.color.map(|_| raster.color_blend()));
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(color_blend.as_slice());
        let mut rendering = vk::PipelineRenderingCreateInfo::default()
            .color_attachment_formats(color.as_slice())
            .depth_attachment_format(targets.depth.map_or(F::UNDEFINED, Format::vk));

        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(&stages)
            .vertex_input_state(&vertex_input)
            .input_assembly_state(&assembly)
            .tessellation_state(&tessellation)
            .viewport_state(&viewport)
            .rasterization_state(&rasterization)
            .multisample_state(&multisample)
            .depth_stencil_state(&depth_stencil)
            .color_blend_state(&blend)
            .dynamic_state(&dynamic)
            .layout(pipeline.layout)
            .push_next(&mut rendering);
        // SAFETY: all that `info` points to is alive, and the modules and the layout come from the same program.
        let created = unsafe { device.raw.create_graphics_pipelines(device.pipeline_cache, &[info], None) };
        pipeline.finish(program, created.map_err(|(_, result)| result))
    }

    /// Makes the modules and layouts. Each is owned as soon as it exists, so a failure part-way leaks nothing.
    fn prepare(device: &Arc<Device>, program: &Program, bind_point: vk::PipelineBindPoint) -> Result<Self> {
        let mut pipeline = Self {
            device: device.clone(),
            raw: vk::Pipeline::null(),
            layout: vk::PipelineLayout::null(),
            set_layouts: Vec::new(),
            bind_point,
            tessellates: program.modules().iter().any(|module| module.stage == Stage::TessControl),
            modules: Vec::new(),
        };
        for module in program.modules() {
            let patched = device.adapter().inlines_uniforms().then(|| defeat_inlining(&module.spirv));
            let info = vk::ShaderModuleCreateInfo::default().code(patched.as_deref().unwrap_or(&module.spirv));
            // SAFETY: the SPIR-V is shaderc's output, fresh or checksummed.
            let raw = unsafe { device.raw.create_shader_module(&info, None) }.during("load a shader")?;
            pipeline.modules.push((module.stage, raw));
        }
        for slots in program.sets() {
            let bindings: Vec<_> = slots.iter().map(|slot| layout_binding(device, slot)).collect();
            let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
            // SAFETY: reflection gives each binding number once, and the samplers live as long as the device.
            let raw = unsafe { device.raw.create_descriptor_set_layout(&info, None) }.during("create a set layout")?;
            pipeline.set_layouts.push(raw);
        }
        let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&pipeline.set_layouts);
        // SAFETY: the set layouts were just made on this device.
        pipeline.layout =
            unsafe { device.raw.create_pipeline_layout(&info, None) }.during("create a pipeline layout")?;
        Ok(pipeline)
    }

    fn stages(&self) -> Vec<vk::PipelineShaderStageCreateInfo<'static>> {
        let info = vk::PipelineShaderStageCreateInfo::default().name(c"main");
        self.modules.iter().map(|&(stage, module)| info.stage(stage.vk()).module(module)).collect()
    }

    fn finish(mut self, program: &Program, created: ash::prelude::VkResult<Vec<vk::Pipeline>>) -> Result<Arc<Self>> {
        self.raw = created.during("create a pipeline")?[0];
        self.device.name(self.raw, program.name());
        Ok(Arc::new(self))
    }
}

fn layout_binding<'a>(device: &'a Device, slot: &Slot) -> vk::DescriptorSetLayoutBinding<'a> {
    let binding =
        vk::DescriptorSetLayoutBinding::default().binding(slot.binding).descriptor_count(1).stage_flags(slot.stages);
    match slot.kind {
        SlotKind::Sampler(sampler) => binding
            .descriptor_type(vk::DescriptorType::SAMPLER)
            .immutable_samplers(std::slice::from_ref(device.sampler(sampler))),
        SlotKind::Uniforms(_) => binding.descriptor_type(vk::DescriptorType::UNIFORM_BUFFER),
        SlotKind::Texture { .. } => binding.descriptor_type(vk::DescriptorType::SAMPLED_IMAGE),
        SlotKind::StorageImage(_) => binding.descriptor_type(vk::DescriptorType::STORAGE_IMAGE),
        SlotKind::StorageBuffer(_) => binding.descriptor_type(vk::DescriptorType::STORAGE_BUFFER),
    }
}

impl Drop for Pipeline {
    fn drop(&mut self) {
        let device = &self.device.raw;
        // SAFETY: commands hold a reference until they finish, and destroying a null handle does nothing.
        unsafe {
            device.destroy_pipeline(self.raw, None);
            device.destroy_pipeline_layout(self.layout, None);
            self.set_layouts.iter().for_each(|&layout| device.destroy_descriptor_set_layout(layout, None));
            self.modules.iter().for_each(|&(_, module)| device.destroy_shader_module(module, None));
        }
    }
}
