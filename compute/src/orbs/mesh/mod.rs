//! A group's surface as triangles, cut on the GPU by marching cubes. The mesh is closed and manifold.
//!
//! It takes three graphs, since each says how much memory the next needs: one finds where the surface may be, one
//! counts its vertices and triangles, and one writes them.

mod cases;
mod lattice;

use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock};

use glam::{Vec3, Vec4};
use meniscus_gpu::{Shader, Shaders};
use meniscus_graph::{Asset, Bindings, Buffer, Executor, Graph, Input, Persistent, Threads};

use super::grid::Grid;
use super::skin::workgroups;
use super::{Group, Kernel};

/// The most vertices of one group's mesh.
pub const MAX_VERTICES: u32 = 1 << 25;
/// A skin's cell, in voxels. No film is thinner.
const SKIN_CELL: f32 = 0.5;
/// Orbs get cells that would give them about this many vertices if none touched another.
const ORB_VERTICES: f32 = 4e6;
/// A lattice cuts a sphere at about this many vertices for each square cell of its radius.
const VERTICES_PER_SQUARED_RADIUS: f32 = 19.0;
const MOST_CELLS_PER_RADIUS: f32 = 12.0;
/// How far beyond a particle its quantities reach on a skin, in voxels.
const SKIN_CARRY: f32 = 2.5;

static CASES: LazyLock<Asset> = LazyLock::new(|| Asset::buffer("mesh.cases", &cases::table()));

/// Up to four numbers that each orb has, to be carried to the vertices near it.
#[derive(Clone, Debug)]
pub struct Quantity {
    values: Input,
    width: u32,
    stride: u32,
    is_color: bool,
}

impl Quantity {
    /// The first `width` of every `stride` floats in `values`.
    pub fn new(values: impl Into<Input>, width: u32, stride: u32) -> Self {
        Self { values: values.into(), width: width.clamp(1, 4), stride, is_color: false }
    }

    /// The linear colours in a group's [`details`](Group::details).
    pub fn colors(details: impl Into<Input>) -> Self {
        Self { is_color: true, ..Self::new(details, 3, 2) }
    }

    fn bytes_for(&self, count: u32) -> u64 {
        let last = if self.is_color { 1 } else { self.width };
        count.checked_sub(1).map_or(0, |before| 4 * (u64::from(before) * u64::from(self.stride) + u64::from(last)))
    }
}

/// A surface, about its group's origin.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Triangles {
    /// A position and a normal each.
    pub vertices: Vec<[Vec3; 2]>,
    /// Anticlockwise from outside.
    pub indices: Vec<[u32; 3]>,
    /// For each [`Quantity`], its numbers at each vertex.
    pub carried: Vec<Vec<f32>>,
}

/// Why there is no mesh.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The cells are too small for so large a surface.
    #[error(
        "cells of {0:.2e} m give a mesh past the limit of {MAX_VERTICES} vertices, or of a million blocks of cells"
    )]
    TooFine(f32),
    /// A graph failed.
    #[error(transparent)]
    Graph(#[from] meniscus_graph::Error),
}

/// Cuts a group's surface with cells `cell` metres wide, or of a size that suits it.
///
/// `declare` gives the group and its quantities for a graph. It is called for each, and must give the same. The
/// surface of [`Kernel::March`] is taken to be that of [`Kernel::Hybrid`].
pub fn extract(
    executor: &mut Executor,
    shaders: &Arc<Shaders>,
    cell: Option<f32>,
    declare: &mut dyn FnMut(&mut Graph) -> (Group, Vec<Quantity>),
) -> Result<Triangles, Error> {
    let mut job = Job { executor, shaders, declare };
    let (boxes, suitable) = job.locate()?;
    let (cell, blocks) = lattice::fitting(&boxes, cell.map_or(suitable, |cell| cell..=cell));
    let blocks = blocks.ok_or(Error::TooFine(cell))?;
    let count = blocks.len() as u32;
    let lattice = Lattice {
        set: Bindings::new()
            .value("block_count", count)
            .value("cell", cell)
            .read("lattice", &Asset::buffer("mesh.lattice", &blocks))
            .read("cases", &*CASES),
        signs: Persistent::new("mesh.signs", 4 * 64 * u64::from(count)),
        rows: Persistent::new("mesh.rows", 8 * 64 * u64::from(count)),
        count,
    };

    let (mut firsts, mut sums) = (Vec::new(), [0_u32; 2]);
    for total in job.count(&lattice)? {
        firsts.push(sums);
        sums = [sums[0] + (total & 0xffff), sums[1] + (total >> 16)];
        if sums[0] > MAX_VERTICES {
            return Err(Error::TooFine(cell));
        }
    }
    Ok(job.write(&lattice, &firsts, sums)?)
}

/// The shaders that cut a skin and blended orbs.
#[doc(hidden)]
pub fn shaders() -> Vec<Shader> {
    let cutting = ["mesh/signs.comp", "mesh/count.comp", "mesh/connect.comp", "mesh/settle.comp"].map(Shader::new);
    let of_skin = |shader: Shader| shader.flag("FEW", true).flag("SKIN", true);
    let of_both = cutting.into_iter().flat_map(|shader| [of_skin(shader.clone()), shader.flag("HYBRID", true)]);
    let carrying = [false, true].map(|is_color| Shader::new("mesh/carry.comp").flag("COLOR", is_color));
    let carrying = carrying.map(|shader| shader.flag("NUMBERED", true));
    of_both.chain([of_skin(Shader::new("mesh/boxes.comp"))]).chain(carrying).collect()
}

struct Job<'a> {
    executor: &'a mut Executor,
    shaders: &'a Arc<Shaders>,
    declare: &'a mut dyn FnMut(&mut Graph) -> (Group, Vec<Quantity>),
}

struct Lattice {
    /// Set 2 of `mesh/lattice.glsl`, but for what passes write.
    set: Bindings,
    signs: Persistent<u64>,
    rows: Persistent<u64>,
    count: u32,
}

impl Job<'_> {
    fn begin(&mut self) -> (Graph, Group, Vec<Quantity>) {
        let mut graph = Graph::new(self.shaders, self.executor.capabilities());
        let (mut group, quantities) = (self.declare)(&mut graph);
        if group.kernel == Kernel::Trace {
            group.survey.blend = 0.0;
        }
        if group.kernel != Kernel::Skin {
            group.kernel = Kernel::Hybrid;
        }
        group.details = None;
        (graph, group, quantities)
    }

    /// Boxes that hold the surface, and the cells that suit it.
    fn locate(&mut self) -> meniscus_graph::Result<(Vec<[Vec3; 2]>, RangeInclusive<f32>)> {
        let (mut graph, group, _) = self.begin();
        if group.kernel == Kernel::Skin {
            let (field, bricks) = (group.build(&mut graph, 0.0), group.skin.bricks(&group.survey));
            let mut boxes = graph.buffer("mesh.boxes", 32 * u64::from(bricks));
            let own = Bindings::new().write("boxes", &mut boxes);
            field.query(&mut graph, "mesh.boxes", "mesh/boxes.comp", &own, Threads::Items(bricks));
            let ticket = graph.download(boxes);
            let boxes = self.executor.run(graph)?.take(ticket).to_vec::<[Vec4; 2]>();
            let cell = SKIN_CELL * group.skin.voxel();
            return Ok((boxes.iter().map(|it| it.map(Vec4::truncate)).collect(), cell..=cell));
        }
        let ticket = graph.download(group.spheres);
        let mut spheres = self.executor.run(graph)?.take(ticket).to_vec::<Vec4>();
        spheres.truncate(group.in_use as usize);
        let (blend, radius) = (group.survey.blend, group.survey.typical_radius);
        spheres.retain(|sphere| sphere.w + blend > 0.0 && sphere.is_finite());
        let squares: f32 = spheres.iter().map(|sphere| sphere.w.powi(2)).sum();
        let cell = (VERTICES_PER_SQUARED_RADIUS * squares / ORB_VERTICES).sqrt().max(radius / MOST_CELLS_PER_RADIUS);
        let ball = |sphere: &Vec4| [-1.0, 1.0].map(|side| sphere.truncate() + side * (sphere.w + blend));
        Ok((spheres.iter().map(ball).collect(), cell.min(radius)..=radius))
    }

    /// `Totals` of `mesh/count.comp`.
    fn count(&mut self, lattice: &Lattice) -> meniscus_graph::Result<Vec<u32>> {
        let (mut graph, group, _) = self.begin();
        let (mut signs, mut rows) = (graph.persistent(&lattice.signs), graph.persistent(&lattice.rows));
        let (field, threads) = (group.build(&mut graph, 0.0), workgroups(lattice.count, 64));
        let own = lattice.set.clone().write("signs", &mut signs);
        field.query(&mut graph, "mesh.signs", "mesh/signs.comp", &own, threads);

        let mut totals = graph.buffer("mesh.totals", 4 * u64::from(lattice.count));
        let own = lattice.set.clone().read("signs", signs).write("rows", &mut rows).write("totals", &mut totals);
        field.query(&mut graph, "mesh.count", "mesh/count.comp", &own, threads);
        let ticket = graph.download(totals);
        Ok(self.executor.run(graph)?.take(ticket).to_vec())
    }

    fn write(&mut self, lattice: &Lattice, firsts: &[[u32; 2]], sums: [u32; 2]) -> meniscus_graph::Result<Triangles> {
        let (mut graph, group, quantities) = self.begin();
        let (field, [vertex_count, triangle_count]) = (group.build(&mut graph, 0.0), sums);
        let mut vertices = graph.buffer("mesh.vertices", 24 * u64::from(vertex_count));
        let mut indices = graph.buffer("mesh.indices", 12 * u64::from(triangle_count));
        let own = lattice.set.clone().read("firsts", &Asset::buffer("mesh.firsts", firsts));
        let own = own.read("signs", graph.persistent(&lattice.signs)).read("rows", graph.persistent(&lattice.rows));
        let own = own.write("ends", &mut vertices).write("indices", &mut indices);
        field.query(&mut graph, "mesh.connect", "mesh/connect.comp", &own, workgroups(lattice.count, 64));

        let own = Bindings::new().value("vertex_count", vertex_count).write("ends", &mut vertices);
        field.query(&mut graph, "mesh.settle", "mesh/settle.comp", &own, Threads::Items(vertex_count));

        let carried = carry(&mut graph, &group, &quantities, vertices, vertex_count);
        let carried: Vec<_> = carried.into_iter().map(|values| graph.download(values)).collect();
        let [vertices, indices] = [vertices, indices].map(|buffer| graph.download(buffer));
        let mut outcome = self.executor.run(graph)?;
        Ok(Triangles {
            vertices: outcome.take(vertices).to_vec(),
            indices: outcome.take(indices).to_vec(),
            carried: carried.into_iter().map(|ticket| outcome.take(ticket).to_vec()).collect(),
        })
    }
}

/// Adds the passes that give each quantity's values at the vertices.
fn carry(graph: &mut Graph, group: &Group, quantities: &[Quantity], vertices: Buffer, count: u32) -> Vec<Buffer> {
    let reach = match group.kernel {
        Kernel::Skin => SKIN_CARRY * group.skin.voxel(),
        _ => group.survey.blend + 0.1 * group.survey.typical_radius,
    };
    let grid = Grid::new(&group.survey, reach, true);
    let set = grid.build(graph, "mesh.grid", group.bindings().value("blend", group.survey.blend));
    let carry = |quantity: &Quantity| {
        let mut carried = graph.buffer("mesh.carried", 4 * u64::from(quantity.width) * u64::from(count));
        let own = Bindings::new()
            .value("vertex_count", count)
            .value("width", quantity.width)
            .value("stride", quantity.stride)
            .read("vertices", vertices)
            .read("values", quantity.values.clone())
            .needing("values", quantity.bytes_for(group.drawn()))
            .write("carried", &mut carried);
        let shader = grid.variant(Shader::new("mesh/carry.comp").flag("COLOR", quantity.is_color));
        graph.compute("mesh.carry", &shader, &[&Bindings::new(), &set, &own], Threads::Items(count));
        carried
    };
    quantities.iter().map(carry).collect()
}
