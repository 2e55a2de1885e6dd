//! The parts of `kit.json` that it takes to draw the frame.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use crate::{Error, Result};

/// The latest that it reads.
const VERSION: u32 = 2;

/// Entries by id.
pub type Table<T> = BTreeMap<String, T>;

#[derive(Deserialize)]
pub struct Kit {
    #[serde(skip)]
    folder: PathBuf,
    pub passes: Vec<Pass>,
    pub pipelines: Table<Pipeline>,
    pub shaders: Table<Shader>,
    pub resources: Table<Resource>,
    pub samplers: Table<Sampler>,
    pub uniform_file: String,
    pub uniforms: Table<Uniforms>,
}

#[derive(Deserialize)]
pub struct Pass {
    pub id: String,
    pub images: Vec<Image>,
    #[serde(flatten)]
    pub work: Work,
}

#[derive(Deserialize)]
pub struct Image {
    pub resource: String,
    pub name: String,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Work {
    Render { color: Option<Target>, depth: Option<Target>, draws: Vec<Draw> },
    Compute { call: Call, groups: Groups },
    Copy { source: String, target: String },
    Zero { targets: Vec<String> },
    Upload { target: String, file: String },
}

#[derive(Deserialize)]
pub struct Target {
    pub resource: String,
    pub load: Load,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Load {
    Keep,
    Clear([f64; 4]),
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Groups {
    Direct([u32; 3]),
    Indirect(String),
}

#[derive(Deserialize)]
pub struct Call {
    pub pipeline: String,
    pub bindings: Table<String>,
}

#[derive(Deserialize)]
pub struct Draw {
    pub call: Call,
    pub vertices: Vec<String>,
    pub indices: Option<String>,
    pub count: u32,
    pub instances: Option<[u32; 2]>,
    pub arguments: Option<String>,
}

#[derive(Deserialize)]
pub struct Pipeline {
    pub shaders: Vec<String>,
    pub state: Option<State>,
    pub vertex_inputs: Vec<VertexInput>,
    pub bindings: Vec<Binding>,
}

#[derive(Deserialize)]
pub struct State {
    pub color_format: Option<String>,
    pub depth_format: Option<String>,
    pub samples: u32,
    pub cull: String,
    pub front_face: String,
    pub depth_compare: Option<String>,
    pub depth_write: bool,
    pub blend: Option<[String; 4]>,
}

#[derive(Deserialize)]
pub struct VertexInput {
    pub location: u32,
    pub components: u32,
}

#[derive(Deserialize)]
pub struct Binding {
    pub set: u8,
    pub binding: u32,
    pub name: String,
    #[serde(default)]
    pub volume: bool,
    #[serde(default)]
    pub array: bool,
    #[serde(flatten)]
    pub kind: BindingKind,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum BindingKind {
    Uniforms,
    Sampler,
    Texture { read: String, multisampled: bool },
    StorageImage { access: String, format: String },
    StorageBuffer { access: String },
}

#[derive(Deserialize)]
pub struct Shader {
    pub files: Table<String>,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Resource {
    Image(Texture),
    Buffer { bytes: u32, file: Option<String> },
    Part { of: String, level: u32, layer: Option<u32> },
}

#[derive(Deserialize)]
pub struct Texture {
    pub width: u32,
    pub height: u32,
    pub depth: Option<u32>,
    pub layers: Option<u32>,
    pub format: String,
    pub samples: u32,
    pub levels: u32,
    pub file: Option<String>,
}

#[derive(Deserialize)]
pub struct Sampler {
    pub address: String,
    pub anisotropy: u16,
    pub compare: Option<String>,
}

#[derive(Deserialize)]
pub struct Uniforms {
    pub start: u32,
    pub bytes: std::num::NonZeroU32,
}

impl Kit {
    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join("kit.json");
        let unreadable = |error: &dyn Display| damaged(format!("{}: {error}", path.display()));
        let text = std::fs::read(&path).map_err(|error| unreadable(&error))?;
        let manifest: Value = serde_json::from_slice(&text).map_err(|error| unreadable(&error))?;
        if manifest["format"] != "meniscus-kit" || !(1..=VERSION).any(|version| manifest["version"] == version) {
            return Err(unreadable(&format!("this is not a kit of version 1 to {VERSION}")));
        }
        Ok(Self { folder: folder.into(), ..serde_json::from_slice(&text).map_err(|error| unreadable(&error))? })
    }

    pub fn file(&self, path: &str) -> Result<Vec<u8>> {
        let path = self.folder.join(path);
        std::fs::read(&path).map_err(|error| damaged(format!("{}: {error}", path.display())))
    }
}

pub fn find<'a, T>(table: &'a Table<T>, id: &str) -> Result<&'a T> {
    table.get(id).ok_or_else(|| damaged(format!("kit.json refers to `{id}`, which it does not define")))
}

pub fn damaged(problem: impl Display) -> Error {
    Error::Kit(format!("{problem}. Make the kit again with `meniscus export`"))
}
