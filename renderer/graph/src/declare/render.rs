//! Graphics passes.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;
use meniscus_gpu::shader::{Name, VertexInput};
use meniscus_gpu::{Access, Format, Load, Part, Program, Raster, Shader, Shape};

use super::{Contents, Draft};
use crate::bindings::{Bindings, Bound, Input, Referent};
use crate::error::{Misuse, Result};
use crate::graph::Graph;
use crate::handle::Image;
use crate::pass::{Draw, Set, Work};

/// What a graphics pass draws into.
#[derive(Debug, Default)]
pub struct Targets {
    color: Option<Target>,
    depth: Option<Target>,
}

/// An image, and what the pass starts from, unless that may be anything.
type Target = (Bound, Option<Load>);

impl Targets {
    /// No targets yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Draws colour into `image`, and moves the handle on to the written version.
    pub fn color(self, image: &mut Image, load: Load) -> Self {
        Self { color: Some((Bound::writing(image, None), Some(load))), ..self }
    }

    /// Like [`Self::color`], but what is not drawn holds anything. Some GPUs take as long to clear as to draw.
    pub fn color_uncleared(self, image: &mut Image) -> Self {
        Self { color: Some((Bound::writing(image, None), None)), ..self }
    }

    /// Tests depth against `image`, and moves the handle on to the written version.
    pub fn depth(self, image: &mut Image, load: Load) -> Self {
        Self { depth: Some((Bound::writing(image, None), Some(load))), ..self }
    }

    /// Like [`Self::color`], for one level or layer.
    pub fn color_part(self, image: &mut Image, part: Part, load: Load) -> Self {
        Self { color: Some((Bound::writing(image, Some(part)), Some(load))), ..self }
    }

    /// Like [`Self::depth`], for one level or layer.
    pub fn depth_part(self, image: &mut Image, part: Part, load: Load) -> Self {
        Self { depth: Some((Bound::writing(image, Some(part)), Some(load))), ..self }
    }
}

/// Triangles: a buffer for each vertex input, by the input's name, and optional indices.
#[derive(Clone, Debug)]
pub struct Geometry {
    /// Shared, as each of a scatter's thousands of draws has a clone.
    attributes: Arc<Bindings>,
    vertices: u32,
    indices: Option<(Input, u32)>,
    instances: Range<u32>,
    arguments: Option<Input>,
}

impl Geometry {
    /// A list of `vertices` with no attributes yet.
    pub fn new(vertices: u32) -> Self {
        Self { attributes: Arc::default(), vertices, indices: None, instances: 0..1, arguments: None }
    }

    /// Feeds the vertex input `name` from tightly packed floats.
    pub fn attribute(self, name: impl Into<Name>, buffer: impl Into<Input>) -> Self {
        Self { attributes: Arc::new(Arc::unwrap_or_clone(self.attributes).read(name, buffer)), ..self }
    }

    /// Draws through `count` 32-bit indices.
    pub fn indexed(self, buffer: impl Into<Input>, count: u32) -> Self {
        Self { indices: Some((buffer.into(), count)), ..self }
    }

    /// Draws a copy for each `gl_InstanceIndex` in `instances`.
    pub fn instances(self, instances: Range<u32>) -> Self {
        Self { instances, ..self }
    }

    /// Takes the counts from a `VkDrawIndirectCommand` at the start of a buffer, or with indices from its indexed
    /// form. Its first instance must be 0.
    pub fn indirect(self, arguments: impl Into<Input>) -> Self {
        Self { arguments: Some(arguments.into()), ..self }
    }

    /// How many vertices each attribute must hold. Indices that a pass writes are left to robust buffer access.
    fn vertices_reached(&self) -> u64 {
        let indexed = match &self.indices {
            Some((Input(Bound { to: Referent::Asset(asset), .. }), count)) => asset.0.vertices_indexed(*count),
            _ => 0,
        };
        indexed.max(self.vertices.into())
    }
}

/// A graphics pass that is taking draws. It joins the graph when it is dropped.
pub struct RenderPass<'a> {
    draft: Draft<'a>,
    work: Result<Work>,
    shared: &'a Bindings,
    /// The sets filled so far, by their program's address, their number and their bindings' id.
    sets: HashMap<(usize, usize, Option<u64>), Set>,
}

impl Graph {
    /// Begins a graphics pass whose draws all take descriptor set 0 from `shared`.
    pub fn render<'a>(&'a mut self, name: &str, targets: Targets, shared: &'a Bindings) -> RenderPass<'a> {
        let mut draft = Draft::new(self, name);
        let work = draft.targets(&targets);
        RenderPass { draft, work, shared, sets: HashMap::default() }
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
        let bindings = |set: usize| set.checked_sub(1).map_or(Some(self.shared), |own| sets.get(own).copied());
        let sets: Vec<_> = (0..program.sets().len()).map(bindings).collect();
        let sets = sets.into_iter().enumerate().map(|(set, it)| self.set(&program, set, it)).collect::<Result<_>>()?;

        let (draft, reach) = (&mut self.draft, geometry.vertices_reached());
        let vertices = program.vertex_inputs().iter().map(|input| draft.attribute(input, geometry, reach));
        let vertices = vertices.collect::<Result<_>>()?;
        let count = geometry.indices.as_ref().map_or(geometry.vertices, |(_, count)| *count);
        let mut read = |slot, input: Option<&Input>, access, words| {
            input.map(|input| draft.words(slot, &input.0, access, words)).transpose()
        };
        let indices = read("indices", geometry.indices.as_ref().map(|it| &it.0), Access::VERTEX_INPUT, count.into())?;
        let words = if indices.is_some() { 5 } else { 4 };
        let arguments = read("arguments", geometry.arguments.as_ref(), Access::INDIRECT, words)?;
        Ok(Draw { program, raster, sets, vertices, indices, count, instances: geometry.instances.clone(), arguments })
    }

    fn set(&mut self, program: &Arc<Program>, set: usize, bindings: Option<&Bindings>) -> Result<Set> {
        let key = (Arc::as_ptr(program).addr(), set, bindings.map(Bindings::id));
        if let Some(known) = self.sets.get(&key) {
            return Ok(known.clone());
        }
        let filled = self.draft.set(program, set, bindings)?;
        self.sets.insert(key, filled.clone());
        Ok(filled)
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

    fn target(&mut self, slot: &str, (bound, load): &Target, access: Access) -> Result<(usize, Load)> {
        let contents = if *load == Some(Load::Keep) { Contents::Needed } else { Contents::Replaced };
        let resource = self.touch(slot, bound, access, contents)?;
        if matches!(self.shape_of(resource), Shape::Image(image) if image.depth.is_some()) {
            return self.mismatch(resource, "target", "an image of two dimensions");
        }
        if matches!(self.shape_of(resource), Shape::Image(image) if image.layers.is_some() || image.levels > 1) {
            return self.mismatch(resource, slot, "one level of one layer");
        }
        let is_depth = matches!(self.shape_of(resource), Shape::Image(image) if image.format == Format::Depth32Float);
        match (access == Access::DEPTH_TARGET, is_depth) {
            (true, false) => self.mismatch(resource, slot, "a depth image"),
            (false, true) => self.mismatch(resource, slot, "a colour image"),
            _ => Ok((resource, load.unwrap_or(Load::Keep))),
        }
    }

    fn attribute(&mut self, input: &VertexInput, geometry: &Geometry, vertices: u64) -> Result<usize> {
        match geometry.attributes.find_resource(&input.name) {
            Some(bound) => self.words(&input.name, bound, Access::VERTEX_INPUT, vertices * u64::from(input.components)),
            None => self.fail(Misuse::Unbound(input.name.clone())),
        }
    }
}
