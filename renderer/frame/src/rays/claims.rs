//! The sunlight that paths are owed, as `rays/claims.glsl` keeps it.

use meniscus_gpu::Shader;
use meniscus_graph::{Bindings, Buffer, Graph};

use super::paths::Paths;

/// The queue of the paths that have left one.
pub(super) struct Claims {
    head: Buffer,
    queue: Buffer,
}

impl Claims {
    pub fn new(graph: &mut Graph, paths: &Paths) -> Self {
        let mut head = graph.buffer("rays.queue_head", 16);
        graph.zero("rays.start", &mut [&mut head]);
        Self { head, queue: graph.buffer("rays.claims", 4 * u64::from(paths.room())) }
    }

    /// For the passes that shade the paths.
    pub fn leaving(&mut self) -> Bindings {
        Bindings::new().write("claims_head", &mut self.head).write("claims", &mut self.queue)
    }

    /// `shading` makes the variant of a shader that lights these paths.
    pub fn settle(self, graph: &mut Graph, paths: &mut Paths, shading: impl Fn(Shader) -> Shader) {
        paths.settle(graph, &shading(Shader::new("rays/settle.comp")), [self.head, self.queue]);
    }
}
