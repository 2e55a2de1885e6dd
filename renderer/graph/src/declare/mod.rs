//! Turns the declaration of a pass into data, and finds its mistakes.

mod compute;
mod copy;
mod render;

use std::sync::Arc;

use foldhash::HashMap;
use meniscus_gpu::shader::{Slot, SlotKind, StorageUse};
use meniscus_gpu::{Access, Part, Program, Shader, Shape};

pub use self::compute::{Threads, Workload};
pub use self::render::{Geometry, RenderPass, Targets};
use crate::bindings::{Bindings, Bound, Referent};
use crate::error::{Error, Misuse, Result};
use crate::graph::Graph;
use crate::pass::{Entry, Pass, Set, Use, Work};
use crate::resource::Origin;

/// Whether a use depends on what the resource held before.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Contents {
    Needed,
    /// Some may survive, but none has to be there.
    Optional,
    Replaced,
}

/// A pass on its way into a graph.
struct Draft<'a> {
    graph: &'a mut Graph,
    name: Arc<str>,
    uses: Vec<Use>,
    /// Where each resource is in `uses`.
    places: HashMap<usize, usize>,
    /// Each binding of an image: the image, the part, and whether it is written.
    image_uses: Vec<(usize, Option<Part>, bool)>,
}

impl<'a> Draft<'a> {
    fn new(graph: &'a mut Graph, name: &str) -> Self {
        Self { graph, name: name.into(), uses: Vec::new(), places: HashMap::default(), image_uses: Vec::new() }
    }

    /// Adds the pass to the graph, or keeps its mistake.
    fn finish(&mut self, work: Result<Work>) {
        match work {
            Ok(work) => {
                self.graph.add_pass(Pass { name: self.name.clone(), uses: std::mem::take(&mut self.uses), work })
            }
            Err(mistake) => drop(self.graph.mistake.get_or_insert(mistake)),
        }
    }

    fn fail<T>(&self, misuse: Misuse) -> Result<T> {
        Err(Error::Misuse { pass: self.name.to_string(), misuse })
    }

    fn name_of(&self, resource: usize) -> String {
        self.graph.resources[resource].name.to_string()
    }

    fn shape_of(&self, resource: usize) -> Shape {
        self.graph.resources[resource].shape
    }

    fn mismatch<T>(&self, resource: usize, slot: &str, expected: &'static str) -> Result<T> {
        self.fail(Misuse::Mismatch { resource: self.name_of(resource), slot: slot.into(), expected })
    }

    fn program(&self, shader: &Shader) -> Result<Arc<Program>> {
        Ok(self.graph.shaders.program(shader)?)
    }

    /// The resource behind a binding, provided that the handle is its latest version.
    fn resolve(&mut self, slot: &str, to: &Referent) -> Result<usize> {
        let version = match to {
            Referent::Asset(asset) => return Ok(self.graph.stored(&asset.0)),
            Referent::Read(version) | Referent::Write(version) => version,
        };
        if version.graph != self.graph.id {
            return self.fail(Misuse::Foreign(slot.into()));
        }
        let writers = &self.graph.resources[version.resource].writers;
        if let Some(&writer) = writers.get(version.writes as usize) {
            let writer = self.graph.passes[writer].name.to_string();
            self.fail(Misuse::Stale { resource: self.name_of(version.resource), writer })
        } else if version.writes as usize > writers.len() {
            // Either no pass took the write, or this one did and also reads its own result.
            let own = self.places.contains_key(&version.resource);
            self.fail(if own { Misuse::Conflict } else { Misuse::Dangling }(self.name_of(version.resource)))
        } else {
            Ok(version.resource)
        }
    }

    /// Records one use of a resource, and returns the resource, or the view of the part that is bound.
    fn touch(&mut self, slot: &str, bound: &Bound, access: Access, contents: Contents) -> Result<usize> {
        let index = self.resolve(slot, &bound.to)?;
        let resource = &self.graph.resources[index];
        match (access.writes(), matches!(bound.to, Referent::Write(_))) {
            (true, false) => return self.mismatch(index, slot, "a handle bound with `write`"),
            (false, true) => return self.mismatch(index, slot, "a handle bound with `read`"),
            _ => {}
        }
        if let Shape::Image(desc) = resource.shape
            && let Some(flaw) = desc.flaw()
        {
            return self.fail(Misuse::Image { resource: self.name_of(index), reason: flaw.into() });
        }
        if contents == Contents::Needed
            && resource.writers.is_empty()
            && !matches!(resource.origin, Origin::Stored(_) | Origin::Lent(..))
        {
            return self.fail(Misuse::Unwritten(self.name_of(index)));
        }
        let replaces = contents == Contents::Replaced && bound.part.is_none();
        self.add_use(Use { resource: index, access, replaces }, bound.part)?;
        let Some(part) = bound.part else { return Ok(index) };
        self.graph.part(index, part).map_or_else(|| self.mismatch(index, slot, "a level or layer that it has"), Ok)
    }

    /// Reads combine if one layout serves them. A write combines only with a dispatch's reads of other parts.
    fn add_use(&mut self, new: Use, part: Option<Part>) -> Result<()> {
        let (resource, writes) = (new.resource, new.access.writes());
        let is_image = self.shape_of(resource).is_image();
        let is_apart = |&(other, other_part, other_writes): &(usize, Option<Part>, bool)| {
            other != resource || !(writes || other_writes) || part.zip(other_part).is_some_and(|(a, b)| !a.overlaps(b))
        };
        let place = *self.places.entry(resource).or_insert(self.uses.len());
        if let Some(used) = self.uses.get_mut(place) {
            used.access |= new.access;
            let in_dispatch = Access::COMPUTE_SAMPLED | Access::COMPUTE_READ | Access::COMPUTE_WRITE;
            let combines = match used.access.writes() {
                true => is_image && in_dispatch.contains(used.access) && self.image_uses.iter().all(is_apart),
                false => !is_image || in_dispatch.contains(used.access) || used.access.layout().is_some(),
            };
            if !combines {
                return self.fail(Misuse::Conflict(self.name_of(resource)));
            }
        } else {
            self.uses.push(new);
        }
        self.image_uses.extend(is_image.then_some((resource, part, writes)));
        Ok(())
    }

    /// Like [`Self::touch`], for a read of at least `words` from a buffer.
    fn words(&mut self, slot: &str, bound: &Bound, access: Access, words: u64) -> Result<usize> {
        let resource = self.touch(slot, bound, access, Contents::Needed)?;
        self.holding(resource, slot, 4 * words)
    }

    fn holding(&self, resource: usize, slot: &str, least_bytes: u64) -> Result<usize> {
        match self.shape_of(resource) {
            Shape::Buffer(bytes) if bytes >= least_bytes => Ok(resource),
            Shape::Buffer(_) => self.fail(Misuse::Overflow(self.name_of(resource))),
            Shape::Image(_) => self.mismatch(resource, slot, "a buffer"),
        }
    }

    /// Fills the slots of one descriptor set.
    fn set(&mut self, program: &Program, set: usize, bindings: Option<&Bindings>) -> Result<Set> {
        let (empty, is_compute) = (Bindings::new(), program.workgroup_size().is_some());
        let entry = |slot: &Slot| Ok((slot.binding, self.entry(slot, bindings.unwrap_or(&empty), is_compute)?));
        program.sets()[set].iter().map(entry).collect()
    }

    fn entry(&mut self, slot: &Slot, bindings: &Bindings, is_compute: bool) -> Result<Entry> {
        let (access, contents) = match &slot.kind {
            SlotKind::Sampler(_) => return Ok(Entry::Sampler),
            SlotKind::Uniforms(block) => {
                let bytes = block.pack(|name| bindings.find_value(name));
                return bytes.map(Entry::Uniforms).or_else(|problem| self.fail(Misuse::Uniform(problem)));
            }
            SlotKind::Texture { .. } if is_compute => (Access::COMPUTE_SAMPLED, Contents::Needed),
            SlotKind::Texture { .. } => (Access::DRAW_SAMPLED, Contents::Needed),
            SlotKind::StorageImage(usage) | SlotKind::StorageBuffer(usage) => match (usage, is_compute) {
                (StorageUse::ReadOnly, true) => (Access::COMPUTE_READ, Contents::Needed),
                (StorageUse::ReadOnly, false) => (Access::DRAW_READ, Contents::Needed),
                (StorageUse::ReadWrite, true) => (Access::COMPUTE_WRITE, Contents::Needed),
                (StorageUse::WriteOnly, true) => (Access::COMPUTE_WRITE, Contents::Optional),
                (_, false) => return self.fail(Misuse::Needs("`readonly` on every storage resource of a draw")),
            },
        };
        let Some(bound) = bindings.find_resource(&slot.name) else {
            return self.fail(Misuse::Unbound(slot.name.clone()));
        };
        let resource = self.touch(&slot.name, bound, access, contents)?;

        let is_texture = matches!(slot.kind, SlotKind::Texture { .. });
        let expected = match (&slot.kind, self.shape_of(resource)) {
            (SlotKind::StorageBuffer(_), _) => {
                return self.holding(resource, &slot.name, bindings.least_bytes(&slot.name)).map(Entry::Storage);
            }
            (_, Shape::Buffer(_)) => Some("an image"),
            _ if !is_texture && matches!(bound.to, Referent::Asset(_)) => Some("a graph image, not an asset"),
            (_, Shape::Image(image)) => slot.wants_instead_of(image),
        };
        match expected {
            Some(expected) => self.mismatch(resource, &slot.name, expected),
            None if is_texture => Ok(Entry::Texture(resource)),
            None => Ok(Entry::Storage(resource)),
        }
    }
}
