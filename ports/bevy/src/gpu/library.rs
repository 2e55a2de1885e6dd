//! The generated programs, compiled as they are first used.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use serde::Deserialize;
use wgpu::{BindingType, TextureFormat, TextureSampleType, TextureViewDimension};

static LIBRARY: LazyLock<Library> =
    LazyLock::new(|| serde_json::from_str(include_str!("../generated/programs.json")).expect("it was generated"));
// Git may check the file out with either kind of line ends.
static DECLARATIONS: LazyLock<Vec<String>> = LazyLock::new(|| {
    include_str!("../generated/declarations.wgsl").replace('\r', "").split("\n\n").map(String::from).collect()
});

#[derive(Deserialize)]
struct Library {
    bindings: Vec<Binding>,
    programs: HashMap<String, Family>,
}

#[derive(Deserialize)]
struct Family {
    flags: Vec<String>,
    variants: HashMap<String, Variant>,
}

#[derive(Deserialize)]
struct Variant {
    /// The numbers of each stage's declarations.
    stages: Vec<Vec<usize>>,
    bindings: Vec<usize>,
    workgroup: [u32; 3],
}

#[derive(Deserialize)]
pub struct Binding {
    set: usize,
    pub binding: u32,
    pub name: String,
    layout: Layout,
    pub block: Option<Block>,
}

#[derive(Deserialize)]
pub struct Block {
    pub bytes: usize,
    /// The name, scalar, offset and components of each, and the bytes from one of its vectors to the next.
    pub members: Vec<(String, String, usize, usize, usize)>,
}

/// In WebGPU's words.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Layout {
    Buffer { r#type: String },
    Sampler { r#type: String },
    Texture { sample_type: String, view_dimension: String, multisampled: bool },
    StorageTexture { format: String, view_dimension: String },
}

impl Binding {
    pub fn dimension(&self) -> TextureViewDimension {
        match &self.layout {
            Layout::Texture { view_dimension: word, .. } | Layout::StorageTexture { view_dimension: word, .. }
                if word != "2d" =>
            {
                if word == "3d" {
                    TextureViewDimension::D3
                } else {
                    TextureViewDimension::D2Array
                }
            }
            _ => TextureViewDimension::D2,
        }
    }

    fn kind(&self) -> BindingType {
        let view_dimension = self.dimension();
        match &self.layout {
            Layout::Buffer { r#type } => {
                let storage = wgpu::BufferBindingType::Storage { read_only: r#type != "storage" };
                let ty = if r#type == "uniform" { wgpu::BufferBindingType::Uniform } else { storage };
                BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None }
            }
            Layout::Sampler { r#type } if r#type == "comparison" => {
                BindingType::Sampler(wgpu::SamplerBindingType::Comparison)
            }
            Layout::Sampler { .. } => BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
            &Layout::Texture { ref sample_type, multisampled, .. } => {
                let float = TextureSampleType::Float { filterable: sample_type == "float" };
                let sample_type = if sample_type == "depth" { TextureSampleType::Depth } else { float };
                BindingType::Texture { sample_type, view_dimension, multisampled }
            }
            Layout::StorageTexture { format, .. } => {
                let format = match format.as_str() {
                    "r32float" => TextureFormat::R32Float,
                    "rgba8unorm" => TextureFormat::Rgba8Unorm,
                    _ => TextureFormat::Rgba16Float,
                };
                BindingType::StorageTexture { access: wgpu::StorageTextureAccess::WriteOnly, format, view_dimension }
            }
        }
    }
}

pub struct Program {
    pub label: String,
    pub modules: Vec<wgpu::ShaderModule>,
    pub sets: Vec<(Vec<&'static Binding>, wgpu::BindGroupLayout)>,
    pub layout: wgpu::PipelineLayout,
    pub workgroup: [u32; 3],
}

#[derive(Default)]
pub struct Programs(HashMap<String, Arc<Program>>);

impl Programs {
    /// Flags are macros, as `NAME` or `NAME=VALUE`. Those that the program does not vary by are ignored.
    pub fn get(&mut self, device: &wgpu::Device, name: &str, flags: &[&str]) -> Arc<Program> {
        let family = &LIBRARY.programs[name];
        let key = Vec::from_iter(family.flags.iter().map(String::as_str).filter(|flag| flags.contains(flag))).join(" ");
        let compile = |label: &String| Arc::new(compile(device, label, &family.variants[&key]));
        self.0.entry(format!("{name} {key}")).or_insert_with_key(compile).clone()
    }
}

fn compile(device: &wgpu::Device, label: &str, variant: &Variant) -> Program {
    let all = Vec::from_iter(variant.bindings.iter().map(|&number| &LIBRARY.bindings[number]));
    // A vertex stage sees only what it declares. Mesa 22's lavapipe crashes if one branches on its fourth block.
    let visibility = |it: &Binding| {
        let place = format!("@group({}) @binding({})", it.set, it.binding);
        match &variant.stages[..] {
            [_] => wgpu::ShaderStages::COMPUTE,
            [vertex, ..] if vertex.iter().any(|&number| DECLARATIONS[number].contains(&place)) => {
                wgpu::ShaderStages::VERTEX_FRAGMENT
            }
            _ => wgpu::ShaderStages::FRAGMENT,
        }
    };
    let set = |number: usize| {
        let bindings = Vec::from_iter(all.iter().copied().filter(|binding| binding.set == number));
        let entry = |it: &&Binding| wgpu::BindGroupLayoutEntry {
            binding: it.binding,
            visibility: visibility(it),
            ty: it.kind(),
            count: None,
        };
        let entries = &Vec::from_iter(bindings.iter().map(entry));
        (bindings, device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some(label), entries }))
    };
    let module = |stage: &Vec<usize>| {
        let code = Vec::from_iter(stage.iter().map(|&number| DECLARATIONS[number].as_str())).join("\n\n");
        device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some(label),
            source: wgpu::ShaderSource::Wgsl(code.into()),
        })
    };
    let sets = Vec::from_iter((0..=all.iter().map(|binding| binding.set).max().unwrap_or(0)).map(set));
    let bind_group_layouts = &Vec::from_iter(sets.iter().map(|(_, layout)| Some(layout)));
    let layout =
        device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() });
    Program {
        label: label.into(),
        modules: variant.stages.iter().map(module).collect(),
        sets,
        layout,
        workgroup: variant.workgroup,
    }
}
