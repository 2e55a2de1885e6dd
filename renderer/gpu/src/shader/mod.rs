//! GLSL to SPIR-V to layouts. Nothing here needs a device.

mod compile;
mod no_inlining;
mod program;
mod reflect;
mod slot;
mod sources;
mod uniforms;

use std::borrow::Cow;
use std::path::Path;

use ash::vk;
use serde::Serialize;

pub use self::compile::Shaders;
pub(crate) use self::no_inlining::defeat_inlining;
pub(crate) use self::program::{MAX_BINDINGS_PER_SET, MAX_SETS};
pub use self::program::{Module, Program};
pub use self::slot::{Slot, SlotKind, StorageUse, VertexInput};
pub use self::uniforms::{Block, Member, Scalar, Value};

/// The name of a source, a macro or a binding. Most are literals, which cost nothing to copy.
pub type Name = Cow<'static, str>;

/// Which sources make a program, and with which macros.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shader {
    sources: Vec<Name>,
    defines: Vec<(Name, Name)>,
}

impl Shader {
    /// A program of one source: a logical name such as `frame/copy.comp`, or an absolute path.
    /// The extension gives the stage; one that names no stage, such as `.glsl`, means a fragment shader.
    pub fn new(source: impl Into<Name>) -> Self {
        Self { sources: vec![source.into()], defines: Vec::new() }
    }

    /// Adds the next stage.
    pub fn then(mut self, source: impl Into<Name>) -> Self {
        self.sources.push(source.into());
        self
    }

    /// The name of each stage's source.
    pub fn sources(&self) -> &[Name] {
        &self.sources
    }

    /// Defines a macro in every stage.
    pub fn define(mut self, name: impl Into<Name>, value: impl Into<Name>) -> Self {
        self.defines.push((name.into(), value.into()));
        self
    }

    /// Defines a macro as 1 if `enabled`, and leaves it undefined otherwise.
    pub fn flag(self, name: impl Into<Name>, enabled: bool) -> Self {
        if enabled { self.define(name, "1") } else { self }
    }
}

/// A programmable stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "these are Vulkan's stages")]
pub enum ShaderStage {
    Vertex,
    TessControl,
    TessEvaluation,
    Fragment,
    Compute,
}

/// The released name of [`ShaderStage`].
#[deprecated = "use `ShaderStage`"]
pub type Stage = ShaderStage;

impl ShaderStage {
    fn of(source: &str) -> Self {
        match Path::new(source).extension().and_then(|extension| extension.to_str()) {
            Some("vert") => Self::Vertex,
            Some("tesc") => Self::TessControl,
            Some("tese") => Self::TessEvaluation,
            Some("comp") => Self::Compute,
            _ => Self::Fragment,
        }
    }

    pub(crate) fn vk(self) -> vk::ShaderStageFlags {
        match self {
            Self::Vertex => vk::ShaderStageFlags::VERTEX,
            Self::TessControl => vk::ShaderStageFlags::TESSELLATION_CONTROL,
            Self::TessEvaluation => vk::ShaderStageFlags::TESSELLATION_EVALUATION,
            Self::Fragment => vk::ShaderStageFlags::FRAGMENT,
            Self::Compute => vk::ShaderStageFlags::COMPUTE,
        }
    }
}

/// A shader that is missing, does not compile, or uses what Meniscus cannot bind.
#[derive(Clone, Debug, thiserror::Error)]
#[error("the shader {source_name} cannot be used:\n{message}")]
#[non_exhaustive]
pub struct ShaderError {
    /// The source that was being compiled.
    pub source_name: String,
    /// The compiler's words, with files and lines.
    pub message: String,
}
