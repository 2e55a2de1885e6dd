//! Pipelines, with layouts and vertex input made from reflection.

use std::ffi::CStr;
use std::sync::Arc;

use ash::vk;

use crate::device::Device;
use crate::error::{During, Error, Result};
use crate::format::Format;
use crate::raster::{Raster, TargetFormats};
use crate::set_layout::SetLayout;
use crate::shader::{Program, ShaderStage, defeat_inlining};

/// Numbers by the driver's own names for them, such as registers and spills.
type Statistics = Vec<(String, f64)>;

/// A compute or graphics pipeline.
pub struct Pipeline {
    pub(crate) device: Arc<Device>,
    pub(crate) raw: vk::Pipeline,
    pub(crate) layout: vk::PipelineLayout,
    pub(crate) sets: Vec<Arc<SetLayout>>,
    /// For each set, a bit for each binding that its shaders use.
    pub(crate) needs: Vec<u32>,
    /// What it draws into; `None` for a compute pipeline.
    pub(crate) targets: Option<TargetFormats>,
    /// The bytes that a vertex takes from each input.
    pub(crate) strides: Vec<u32>,
    pub(crate) tessellates: bool,
    modules: Vec<(ShaderStage, vk::ShaderModule)>,
}

impl Pipeline {
    /// The pipeline of a compute program.
    pub fn compute(device: &Arc<Device>, program: &Program) -> Result<Arc<Self>> {
        let pipeline = Self::prepare(device, program, None)?;
        let flags = pipeline.flags() | vk::PipelineCreateFlags::DISPATCH_BASE;
        let info =
            vk::ComputePipelineCreateInfo::default().flags(flags).stage(pipeline.stages()[0]).layout(pipeline.layout);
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

        let pipeline = Self::prepare(device, program, Some(targets))?;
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
            .flags(pipeline.flags())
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

    /// Whether a descriptor set `set` that is bound for one of the two also serves the other.
    pub fn shares_set(&self, other: &Self, set: usize) -> bool {
        let layouts = self.sets.get(..=set).zip(other.sets.get(..=set));
        layouts.is_some_and(|(own, others)| std::iter::zip(own, others).all(|(a, b)| Arc::ptr_eq(a, b)))
    }

    /// What the driver says of each stage that it compiled, by the stage's name. Empty unless the device was opened
    /// with [`statistics`](crate::DeviceOptions::statistics), and has them.
    pub fn statistics(&self) -> Result<Vec<(String, Statistics)>> {
        use vk::PipelineExecutableStatisticFormatKHR as Kind;
        const ACTION: &str = "read a pipeline's statistics";
        let Some(functions) = &self.device.statistics else { return Ok(Vec::new()) };
        let text = |name: std::result::Result<&CStr, _>| name.unwrap_or_default().to_string_lossy().into_owned();
        let info = vk::PipelineInfoKHR::default().pipeline(self.raw);
        // SAFETY: the feature is on, the pipeline captured its statistics, and each value is read as its format says.
        unsafe {
            let named = |statistic: &vk::PipelineExecutableStatisticKHR| {
                let value = match statistic.format {
                    Kind::BOOL32 => statistic.value.b32.into(),
                    Kind::INT64 => statistic.value.i64 as f64,
                    Kind::UINT64 => statistic.value.u64 as f64,
                    _ => statistic.value.f64,
                };
                (text(statistic.name_as_c_str()), value)
            };
            let stages = functions.get_pipeline_executable_properties(&info).during(ACTION)?;
            let of_stage = |(index, stage): (u32, &vk::PipelineExecutablePropertiesKHR)| {
                let info = vk::PipelineExecutableInfoKHR::default().pipeline(self.raw).executable_index(index);
                let statistics = functions.get_pipeline_executable_statistics(&info).during(ACTION)?;
                Ok((text(stage.name_as_c_str()), statistics.iter().map(named).collect()))
            };
            (0..).zip(&stages).map(of_stage).collect()
        }
    }

    fn flags(&self) -> vk::PipelineCreateFlags {
        self.device.statistics.as_ref().map_or(Default::default(), |_| vk::PipelineCreateFlags::CAPTURE_STATISTICS_KHR)
    }

    pub(crate) fn bind_point(&self) -> vk::PipelineBindPoint {
        self.targets.map_or(vk::PipelineBindPoint::COMPUTE, |_| vk::PipelineBindPoint::GRAPHICS)
    }

    /// Makes the modules and layouts. Each is owned as soon as it exists, so a failure part-way leaks nothing.
    fn prepare(device: &Arc<Device>, program: &Program, targets: Option<TargetFormats>) -> Result<Self> {
        if let Some(reason) = flaw(device, program, targets) {
            return Err(Error::Pipeline { program: program.name().into(), reason });
        }
        let layout = |set| SetLayout::of(device, program.layout_of(set));
        let mut pipeline = Self {
            device: device.clone(),
            raw: vk::Pipeline::null(),
            layout: vk::PipelineLayout::null(),
            sets: (0..program.sets().len()).map(layout).collect::<Result<_>>()?,
            needs: program.sets().iter().map(|slots| slots.iter().map(|slot| 1 << slot.binding).sum()).collect(),
            targets,
            strides: program.vertex_inputs().iter().map(|input| 4 * input.components).collect(),
            tessellates: program.modules().iter().any(|module| module.stage == ShaderStage::TessControl),
            modules: Vec::new(),
        };
        for module in program.modules() {
            let patched = device.adapter().inlines_uniforms().then(|| defeat_inlining(&module.spirv));
            let info = vk::ShaderModuleCreateInfo::default().code(patched.as_deref().unwrap_or(&module.spirv));
            // SAFETY: the SPIR-V is shaderc's output, fresh or checksummed.
            let raw = unsafe { device.raw.create_shader_module(&info, None) }.during("load a shader")?;
            pipeline.modules.push((module.stage, raw));
        }
        let layouts: Vec<_> = pipeline.sets.iter().map(|set| set.raw).collect();
        let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&layouts);
        // SAFETY: the set layouts belong to this device, and the pipeline keeps them alive.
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

/// Why a program cannot draw into `targets`, or without them cannot be dispatched.
fn flaw(device: &Device, program: &Program, targets: Option<TargetFormats>) -> Option<&'static str> {
    use ShaderStage::{Compute, TessControl, TessEvaluation, Vertex};
    let stages: Vec<_> = program.modules().iter().map(|module| module.stage).collect();
    let Some(targets) = targets else {
        return (stages != [Compute]).then_some("a dispatch needs one compute stage");
    };
    let has = |stage| stages.contains(&stage);
    let is_repeated = (1..stages.len()).any(|index| stages[..index].contains(&stages[index]));
    let samples = device.limits().framebuffer_color_sample_counts.as_raw();
    let flaws = [
        (!has(Vertex) || has(Compute) || is_repeated, "a draw needs a vertex stage, and each stage at most once"),
        (has(TessControl) != has(TessEvaluation), "tessellation needs both of its stages"),
        (has(TessControl) && !device.adapter().capabilities().tessellation, "this device does not tessellate"),
        (targets.color == Some(Format::Depth32Float), "the colour target has a depth format"),
        (targets.depth.is_some_and(|it| it != Format::Depth32Float), "the depth target has a colour format"),
        (!targets.samples.is_power_of_two() || targets.samples & samples == 0, "this device lacks that many samples"),
    ];
    flaws.into_iter().find_map(|(has, flaw)| has.then_some(flaw))
}

impl Drop for Pipeline {
    fn drop(&mut self) {
        let device = &self.device.raw;
        // SAFETY: commands hold a reference until they finish, and destroying a null handle does nothing.
        unsafe {
            device.destroy_pipeline(self.raw, None);
            device.destroy_pipeline_layout(self.layout, None);
            self.modules.iter().for_each(|&(_, module)| device.destroy_shader_module(module, None));
        }
    }
}
