//! Effects over the whole picture.

use meniscus_gpu::Shader;
use meniscus_graph::Bindings;

/// A shader that runs over the whole picture.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Effect {
    /// Its pass's name.
    pub name: String,
    /// Its stages.
    pub shader: Shader,
    /// Its set 1.
    pub bindings: Bindings,
}

impl Effect {
    /// An effect. For a post effect, `shader` is `frame/fullscreen.vert` and a source on `frame/effect.glsl`.
    pub fn new(name: impl Into<String>, shader: Shader, bindings: Bindings) -> Self {
        Self { name: name.into(), shader, bindings }
    }
}
