//! Graphics passes.

use std::sync::Arc;

use meniscus_gpu::shader::{Name, VertexInput};
use meniscus_gpu::{Access, Format, Load, Program, Raster, Shader, Shape};

use super::{Contents, Draft};
use crate::bindings::{Bindings, Bound, Source};
use crate::error::{Misuse, Result};
use crate::graph::Graph;
use crate::handle::Image;
use crate::pass::{Draw, Set, Work};

/// What a graphics pass draws into.
#[derive(Debug, Default)]
pub struct Targets {
    color: Option<(Bound, Load)>,
    depth: Option<(Bound, Load)>,
}

impl Targets {
    /// No targets yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Draws colour into `image`, and moves the handle on to the written version.
    pub fn color(self, image: &mut Image, load: Load) -> Self {
        Self { color: Some((Bound::Write(image.advance()), load)), ..self }
    }

    /// Tests depth against `image`, and moves the handle on to the written version.
    pub fn depth(self, image: &mut Image, load: Load) -> Self {
        Self { depth: Some((Bound::Write(image.advance()), load)), ..self }
    }
}

/// Triangles: a buffer for each vertex input, by the input's name, and optional indices.
#[derive(Clone, Debug)]
pub struct Geometry {
    attributes: Bindings,
    vertices: u32,
    indices: Option<(Source, u32)>,
}

impl Geometry {
    /// A list of `vertices` with no attributes yet.
    pub fn new(vertices: u32) -> Self {
        Self { attributes: Bindings::new(), vertices, indices: None }
    }

    /// Feeds the vertex input `name` from tightly packed floats.
    pub fn attribute(self, name: impl Into<Name>, buffer: impl Into<Source>) -> Self {
        Self { attributes: self.attributes.read(name, buffer), ..self }
    }

    /// Draws through `count` 32-bit indices.
    pub fn indexed(self, buffer: impl Into<Source>, count: u32) -> Self {
        Self { indices: Some((buffer.into(), count)), ..self }
    }
}

/// A graphics pass that is taking draws. It joins the graph when it is dropped.
pub struct RenderPass<'a> {
    draft: Draft<'a>,
    work: Result<Work>,
    shared: &'a Bindings,
    /// Set 0 as each program so far needs it.
    shared_sets: Vec<(Arc<Program>, Set)>,
}

impl Graph {
    /// Begins a graphics pass whose draws all take descriptor set 0 from `shared`.
    pub fn render<'a>(&'a mut self, name: &str, targets: Targets, shared: &'a Bindings) -> RenderPass<'a> {
        let mut draft = Draft::new(self, name);
        let work = draft.targets(&targets);
        RenderPass { draft, work, shared, shared_sets: Vec::new() }
    }
}

impl RenderPass<'_> {
    /// Adds a draw. `sets` fills the descriptor sets from 1 on.
    pub fn draw(&mut self, shader: &Shader, raster: Raster, sets: &[&Bindings], geometry: &Geometry) {
        match (self.declare(shader, raster, sets, geometry), &mut self.work) {
            (Ok(draw), Ok(Work::Render { draws, .. })) => draws.push(draw),
            (Err(mistake), Ok(_)) => self.work = Err(mistake),
            _ => {}
        }
    }

    fn declare(&mut self, shader: &Shader, raster: Raster, sets: &[&Bindings], geometry: &Geometry) -> Result<Draw> {
        let program = self.draft.program(shader)?;
        if program.workgroup_size().is_some() {
            return self.draft.fail(Misuse::Needs("a vertex shader, not a compute shader"));
        }
        let set = |set| match set {
            0 => self.shared_set(&program),
            _ => self.draft.set(&program, set, sets.get(set - 1).copied()),
        };
        let sets = (0..program.sets().len()).map(set).collect::<Result<_>>()?;
        let vertices =
            program.vertex_inputs().iter().map(|input| self.draft.attribute(input, geometry)).collect::<Result<_>>()?;
        let (indices, count) = match &geometry.indices {
            Some((indices, count)) => (Some(self.draft.vertex_input("indices", &indices.0, *count, 1)?), *count),
            None => (None, geometry.vertices),
        };
        Ok(Draw { program, raster, sets, vertices, indices, count })
    }

    fn shared_set(&mut self, program: &Arc<Program>) -> Result<Set> {
        if let Some((_, set)) = self.shared_sets.iter().find(|(known, _)| Arc::ptr_eq(known, program)) {
            return Ok(set.clone());
        }
        let set = self.draft.set(program, 0, Some(self.shared))?;
        self.shared_sets.push((program.clone(), set.clone()));
        Ok(set)
    }
}

impl Drop for RenderPass<'_> {
    fn drop(&mut self) {
        let work = std::mem::replace(&mut self.work, Ok(Work::Zero { targets: Vec::new() }));
        self.draft.finish(work);
    }
}

impl Draft<'_> {
    fn targets(&mut self, targets: &Targets) -> Result<Work> {
        let color =
            targets.color.as_ref().map(|target| self.target("color", target, Access::COLOR_TARGET)).transpose()?;
        let depth =
            targets.depth.as_ref().map(|target| self.target("depth", target, Access::DEPTH_TARGET)).transpose()?;
        let extent = |resource| match self.shape_of(resource) {
            Shape::Image(image) => Some((image.size(), image.samples)),
            Shape::Buffer(_) => None,
        };
        match (color, depth) {
            (None, None) => self.fail(Misuse::Needs("a colour or depth target")),
            (Some((a, _)), Some((b, _))) if extent(a) != extent(b) => {
                self.fail(Misuse::Shapes(self.name_of(a), self.name_of(b)))
            }
            _ => Ok(Work::Render { color, depth, draws: Vec::new() }),
        }
    }

    fn target(&mut self, slot: &str, (bound, load): &(Bound, Load), access: Access) -> Result<(usize, Load)> {
        let resource =
            self.touch(slot, bound, access, if *load == Load::Keep { Contents::Needed } else { Contents::Replaced })?;
        if matches!(self.shape_of(resource), Shape::Image(image) if image.depth.is_some()) {
            return self.mismatch(resource, "target", "an image of two dimensions");
        }
        let is_depth = matches!(self.shape_of(resource), Shape::Image(image) if image.format == Format::Depth32Float);
        match (access == Access::DEPTH_TARGET, is_depth) {
            (true, false) => self.mismatch(resource, slot, "a depth image"),
            (false, true) => self.mismatch(resource, slot, "a colour image"),
            _ => Ok((resource, *load)),
        }
    }

    fn attribute(&mut self, input: &VertexInput, geometry: &Geometry) -> Result<usize> {
        match geometry.attributes.find_resource(&input.name) {
            Some(bound) => self.vertex_input(&input.name, bound, geometry.vertices, input.components),
            None => self.fail(Misuse::Unbound(input.name.clone())),
        }
    }

    fn vertex_input(&mut self, slot: &str, bound: &Bound, count: u32, words_each: u32) -> Result<usize> {
        let resource = self.touch(slot, bound, Access::VERTEX_INPUT, Contents::Needed)?;
        match self.shape_of(resource) {
            Shape::Buffer(bytes) if bytes >= 4 * u64::from(count) * u64::from(words_each) => Ok(resource),
            Shape::Buffer(_) => self.fail(Misuse::Overflow(self.name_of(resource))),
            Shape::Image(_) => self.mismatch(resource, slot, "a buffer"),
        }
    }
}
