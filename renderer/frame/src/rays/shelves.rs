//! The trees, triangles and vertices of a scene's meshes, each once and one after another.
//!
//! A drag changes a few meshes at each step. So it leaves the others where they are, and the GPU puts the few behind them.

use std::sync::Arc;

use bytemuck::Pod;
use foldhash::{HashMap, HashSet};
use meniscus_gpu::Shader;
use meniscus_graph::{Asset, Bindings, Graph, Input, Threads};
use rayon::prelude::*;

use crate::stage::outline::Outline;
use crate::stage::tree::{Care, Extent, Link};

/// Each buffer's name in the shaders, and in the graph.
const NAMES: [(&str, &str); 3] =
    [("mesh_boxes", "rays.boxes"), ("triangles", "rays.triangles"), ("vertices", "rays.vertices")];
/// The bytes that a thread of `rays/join.comp` moves. Every item is some of those.
const WORD: u64 = 16;
/// A joined buffer has room for a power of two more bytes than this, so that it seldom changes its size.
const LEAST_ROOM: u64 = 1 << 20;

/// A mesh, and whether it is swollen as glass.
#[derive(Clone)]
pub(super) struct Ware(pub Arc<Outline>, pub bool);

/// Where a mesh's parts are.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub root: Link,
    pub first_vertex: u32,
    /// `None` if it has no triangles.
    pub extent: Option<Extent>,
}

pub(super) struct Shelves {
    lasting: Arc<Shelf>,
    /// What a drag has added.
    recent: Option<Shelf>,
}

struct Shelf {
    slots: HashMap<Ware, Slot>,
    buffers: [Asset; 3],
    /// The items in each of those, and in the shelf before it.
    ends: [usize; 3],
}

impl PartialEq for Ware {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) && self.1 == other.1
    }
}

impl Eq for Ware {}

impl std::hash::Hash for Ware {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (Arc::as_ptr(&self.0), self.1).hash(state);
    }
}

impl Shelves {
    /// `earlier` ones are used again if they hold the same, or in haste if they leave room in the `largest` buffer.
    #[allow(clippy::mutable_key_type, reason = "a ware is known by its address")]
    pub fn new(wares: impl Iterator<Item = Ware>, earlier: Option<&Self>, care: Care, largest: u64) -> Self {
        let mut seen = HashSet::default();
        let wares = Vec::from_iter(wares.filter(|ware| seen.insert(ware.clone())));
        let amended = earlier.map(|earlier| earlier.lasting.clone()).and_then(|lasting| {
            let missing = Vec::from_iter(wares.iter().filter(|ware| !lasting.slots.contains_key(ware)).cloned());
            if care == Care::Full && (!missing.is_empty() || lasting.slots.len() > wares.len()) {
                return None;
            }
            let recent = (!missing.is_empty()).then(|| Shelf::new(&missing, lasting.ends, care));
            Some(Self { lasting, recent })
        });
        let fits =
            |shelves: &Self| (0..NAMES.len()).all(|part| shelves.joined_bytes(part).is_none_or(|it| it <= largest));
        amended
            .filter(fits)
            .unwrap_or_else(|| Self { lasting: Arc::new(Shelf::new(&wares, [0; 3], Care::Full)), recent: None })
    }

    pub fn slot(&self, ware: &Ware) -> Slot {
        *self.recent.as_ref().and_then(|recent| recent.slots.get(ware)).unwrap_or_else(|| &self.lasting.slots[ware])
    }

    /// Their part of set 3.
    pub fn bindings(&self, graph: &mut Graph) -> Bindings {
        let bind = |bindings: Bindings, part: usize| bindings.read(NAMES[part].0, self.buffer(graph, part));
        (0..NAMES.len()).fold(Bindings::new(), bind)
    }

    fn buffer(&self, graph: &mut Graph, part: usize) -> Input {
        let lasting = &self.lasting.buffers[part];
        let Some((recent, bytes)) = self.recent.as_ref().zip(self.joined_bytes(part)) else { return lasting.into() };
        let (recent, mut whole) = (&recent.buffers[part], graph.buffer(NAMES[part].1, bytes));
        let words = |asset: &Asset| (asset.bytes().len() as u64 / WORD) as u32;
        // An empty shelf holds one item that nothing counts.
        let before = if self.lasting.ends[part] == 0 { 0 } else { words(lasting) };
        let own = Bindings::new().value("first_count", before).value("count", before + words(recent));
        let own = own.read("first", lasting).read("second", recent).write("whole", &mut whole);
        graph.compute("rays.join", &Shader::new("rays/join.comp"), &[&own], Threads::Items(before + words(recent)));
        whole.into()
    }

    fn joined_bytes(&self, part: usize) -> Option<u64> {
        let [lasting, recent] = [&*self.lasting, self.recent.as_ref()?].map(|it| it.buffers[part].bytes().len() as u64);
        Some(lasting + recent.next_power_of_two().max(LEAST_ROOM))
    }
}

impl Shelf {
    /// It comes after so many nodes, triangles and vertices.
    fn new(wares: &[Ware], starts: [usize; 3], care: Care) -> Self {
        let each = wares.par_iter().with_max_len(1);
        let meshes: Vec<_> = each
            .map(|Ware(mesh, is_glass)| rayon::join(|| mesh.searchable(*is_glass, care), || mesh.vertices()))
            .collect();
        let (mut slots, mut ends, mut firsts) = (HashMap::default(), starts, Vec::new());
        for (ware, (mesh, vertices)) in std::iter::zip(wares, &meshes) {
            let [nodes, triangles, first_vertex] = ends;
            let (root, extent) = (mesh.tree.root.after(nodes, triangles), mesh.extent);
            slots.insert(ware.clone(), Slot { root, first_vertex: first_vertex as u32, extent });
            firsts.push((nodes, triangles));
            ends = [nodes + mesh.tree.nodes.len(), triangles + mesh.triangles.len(), first_vertex + vertices.len()];
        }
        let nodes = || {
            let each = std::iter::zip(&meshes, firsts);
            let moved =
                each.flat_map(|((mesh, _), first)| mesh.tree.nodes.iter().map(move |it| it.after(first.0, first.1)));
            never_empty(NAMES[0].1, &Vec::from_iter(moved))
        };
        let triangles = || end_to_end(NAMES[1].1, meshes.iter().map(|(mesh, _)| &mesh.triangles[..]));
        let vertices = || end_to_end(NAMES[2].1, meshes.iter().map(|(_, vertices)| &vertices[..]));
        let (triangles, (nodes, vertices)) = rayon::join(triangles, || rayon::join(nodes, vertices));
        let buffers = [nodes, triangles, vertices];
        Self { slots, buffers, ends }
    }
}

pub(super) fn never_empty<T: Pod>(name: &str, items: &[T]) -> Asset {
    end_to_end(name, [items].into_iter())
}

/// Vulkan has no empty buffer.
fn end_to_end<'a, T: Pod>(name: &str, parts: impl Iterator<Item = &'a [T]>) -> Asset {
    let parts = Vec::from_iter(parts.filter(|part| !part.is_empty()));
    if parts.is_empty() { Asset::buffer(name, &[T::zeroed()]) } else { Asset::of_parts(name, &parts) }
}
