//! `kit.json`. Its tables refer to each other by id, and to files by their path in the kit.

use std::collections::BTreeMap;

use meniscus_gpu::shader::{Member, ShaderStage, StorageUse, VertexInput};
use meniscus_gpu::{Format, ImageDesc, Load, Part};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::look::Look;

pub const FILE: &str = "kit.json";
pub const FORMAT: &str = "meniscus-kit";
/// The latest version. Raise it with any change that an older reader would get wrong.
pub const VERSION: u32 = 2;

pub type Table<T> = BTreeMap<String, T>;

#[derive(Serialize)]
pub struct Manifest {
    pub format: &'static str,
    pub version: u32,
    pub scene: String,
    pub scene_file: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub liquid_mask: Option<String>,
    pub size: [u32; 2],
    pub time: f64,
    pub device: String,
    pub notes: Vec<String>,
    pub passes: Vec<Pass>,
    pub pipelines: Table<Pipeline>,
    pub shaders: Table<Shader>,
    pub resources: Table<Resource>,
    pub samplers: Table<Value>,
    pub uniform_file: &'static str,
    pub uniforms: Table<Uniforms>,
    pub vectors: Vec<Vectors>,
}

#[derive(Serialize)]
pub struct Pass {
    pub id: String,
    pub name: String,
    pub reads: Vec<String>,
    pub writes: Vec<String>,
    pub images: Vec<Reference>,
    #[serde(flatten)]
    pub work: Work,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Work {
    Render { color: Option<Target>, depth: Option<Target>, draws: Vec<Draw> },
    Compute { call: Call, groups: Groups },
    Copy { source: String, target: String },
    Zero { targets: Vec<String> },
    Upload { target: String, file: String },
}

#[derive(Serialize)]
pub struct Target {
    pub resource: String,
    pub load: Load,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Groups {
    Direct([u32; 3]),
    Indirect(String),
}

/// A pipeline, and the id that fills each of its bindings.
#[derive(Serialize)]
pub struct Call {
    pub pipeline: String,
    pub bindings: Map<String, Value>,
}

#[derive(Serialize)]
pub struct Draw {
    pub call: Call,
    pub vertices: Vec<String>,
    pub indices: Option<String>,
    pub count: u32,
    /// The first instance and the one after the last, unless it is a single copy.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instances: Option<[u32; 2]>,
    /// The buffer of an indirect draw.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arguments: Option<String>,
}

/// An image as a pass left it.
#[derive(Serialize, Deserialize)]
pub struct Reference {
    pub resource: String,
    /// What a port calls its own file, less the extension.
    pub name: String,
    pub look: Look,
    pub png: String,
    pub exr: Option<String>,
}

#[derive(Serialize)]
pub struct Pipeline {
    pub shaders: Vec<String>,
    pub state: Option<State>,
    pub vertex_inputs: Vec<VertexInput>,
    pub workgroup_size: Option<[u32; 3]>,
    pub bindings: Vec<Binding>,
}

#[derive(Clone, PartialEq, Serialize)]
pub struct State {
    pub color_format: Option<Format>,
    pub depth_format: Option<Format>,
    pub samples: u32,
    #[serde(flatten)]
    pub raster: Value,
}

#[derive(Serialize)]
pub struct Binding {
    pub set: usize,
    pub binding: u32,
    pub name: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub volume: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub array: bool,
    #[serde(flatten)]
    pub kind: BindingKind,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum BindingKind {
    Uniforms,
    Sampler,
    Texture { read: Read, multisampled: bool },
    StorageImage { access: StorageUse, format: Format },
    StorageBuffer { access: StorageUse },
}

/// The most that a shader asks of a texture. WebGPU wants to know in advance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Read {
    Fetch,
    Filter,
    Compare,
}

#[derive(Serialize)]
pub struct Shader {
    pub stage: ShaderStage,
    pub entry_point: &'static str,
    pub summary: String,
    /// The main source, then its includes.
    pub sources: Vec<String>,
    pub defines: Table<String>,
    /// By language.
    pub files: Table<String>,
}

#[derive(Serialize)]
pub struct Resource {
    #[serde(flatten)]
    pub shape: Shape,
    /// Its bytes before the frame. Without a file it starts as zeros.
    pub file: Option<String>,
    pub preview: Option<String>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Shape {
    Image(ImageDesc),
    Buffer {
        bytes: u64,
    },
    /// A view of one level or layer of the image `of`.
    Part {
        of: String,
        #[serde(flatten)]
        part: Part,
    },
}

/// The contents of a uniform block, and where they lie in the uniform file.
#[derive(Serialize)]
pub struct Uniforms {
    pub start: usize,
    pub bytes: usize,
    pub members: Vec<Uniform>,
}

#[derive(Serialize)]
pub struct Uniform {
    #[serde(flatten)]
    pub member: Member,
    pub value: Value,
    /// What its GLSL says of it, such as its unit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

#[derive(Serialize)]
pub struct Vectors {
    pub file: String,
    pub source: String,
    pub summary: String,
    pub inputs: Vec<String>,
    pub outputs: Vec<String>,
}

/// The earliest version that has such resources and draws, so that a reader of that version still opens the kit.
pub fn version_for(resources: &Table<Resource>, passes: &[Pass]) -> u32 {
    let is_plain_resource = |resource: &Resource| match resource.shape {
        Shape::Image(image) => image.is_picture(),
        Shape::Buffer { .. } => true,
        Shape::Part { .. } => false,
    };
    let has_plain_draws = |pass: &Pass| match &pass.work {
        Work::Render { draws, .. } => draws.iter().all(|draw| draw.instances.is_none() && draw.arguments.is_none()),
        _ => true,
    };
    if resources.values().all(is_plain_resource) && passes.iter().all(has_plain_draws) { 1 } else { 2 }
}

impl Manifest {
    /// JSON in which whatever is short, or a list of numbers, stays on one line.
    pub fn to_json(&self) -> String {
        indented(&serde_json::json!(self), "\n") + "\n"
    }
}

fn indented(value: &Value, newline: &str) -> String {
    const LONGEST_LINE: usize = 160;
    let (flat, inner) = (value.to_string(), format!("{newline}  "));
    let block =
        |open, items: Vec<String>, close| format!("{open}{inner}{}{newline}{close}", items.join(&format!(",{inner}")));
    match value {
        _ if flat.len() <= LONGEST_LINE => flat,
        Value::Array(items) if !items[0].is_number() => {
            block('[', items.iter().map(|item| indented(item, &inner)).collect(), ']')
        }
        Value::Object(fields) => {
            let field = |(key, item): (&String, _)| format!("{}: {}", Value::from(&**key), indented(item, &inner));
            block('{', fields.iter().map(field).collect(), '}')
        }
        _ => flat,
    }
}
