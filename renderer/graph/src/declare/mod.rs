//! Turns the declaration of a pass into data, and finds its mistakes.

mod compute;
mod copy;
mod render;

use std::sync::Arc;

use meniscus_gpu::shader::{Slot, SlotKind, StorageUse};
use meniscus_gpu::{Access, Program, Shader, Shape};

pub use self::compute::Threads;
pub use self::render::{Geometry, RenderPass, Targets};
use crate::bindings::{Bindings, Bound};
use crate::error::{Error, Misuse, Result};
use crate::graph::{Graph, Origin};
use crate::pass::{Entry, Pass, Set, Use, Work};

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
}

impl<'a> Draft<'a> {
    fn new(graph: &'a mut Graph, name: &str) -> Self {
        Self { graph, name: name.into(), uses: Vec::new() }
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
    fn resolve(&mut self, slot: &str, bound: &Bound) -> Result<usize> {
        let version = match bound {
            Bound::Asset(asset) => return Ok(self.graph.stored(&asset.0)),
            Bound::Read(version) | Bound::Write(version) => version,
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
            let own = self.uses.iter().any(|used| used.resource == version.resource);
            self.fail(if own { Misuse::Conflict } else { Misuse::Dangling }(self.name_of(version.resource)))
        } else {
            Ok(version.resource)
        }
    }

    /// Records one use of a resource, and returns the resource.
    fn touch(&mut self, slot: &str, bound: &Bound, access: Access, contents: Contents) -> Result<usize> {
        let index = self.resolve(slot, bound)?;
        let resource = &self.graph.resources[index];
        match (access.writes(), matches!(bound, Bound::Write(_))) {
            (true, false) => return self.mismatch(index, slot, "a handle bound with `write`"),
            (false, true) => return self.mismatch(index, slot, "a handle bound with `read`"),
            _ => {}
        }
        if contents == Contents::Needed && resource.writers.is_empty() && !matches!(resource.origin, Origin::Stored(_))
        {
            return self.fail(Misuse::Unwritten(self.name_of(index)));
        }
        match self.uses.iter_mut().find(|used| used.resource == index) {
            None => self.uses.push(Use { resource: index, access, replaces: contents == Contents::Replaced }),
            Some(used) => {
                used.access |= access;
                if used.access.writes() || (resource.shape.is_image() && used.access.layout().is_none()) {
                    return self.fail(Misuse::Conflict(self.name_of(index)));
                }
            }
        }
        Ok(index)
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

        let is_asset = matches!(bound, Bound::Asset(_));
        let expected = match (&slot.kind, self.shape_of(resource)) {
            (SlotKind::Texture { .. } | SlotKind::StorageImage(_), Shape::Image(image))
                if slot.is_volume != image.depth.is_some() =>
            {
                if slot.is_volume {
                    "an image of three dimensions"
                } else {
                    "an image of two dimensions"
                }
            }
            (SlotKind::Texture { multisampled }, Shape::Image(image)) if *multisampled == (image.samples > 1) => {
                return Ok(Entry::Texture(resource));
            }
            (SlotKind::StorageImage(_), Shape::Image(image))
                if image.samples == 1 && image.levels == 1 && !is_asset =>
            {
                return Ok(Entry::Storage(resource));
            }
            (SlotKind::StorageBuffer(_), Shape::Buffer(_)) => return Ok(Entry::Storage(resource)),
            (SlotKind::Texture { multisampled: true }, _) => "a multisampled image",
            (SlotKind::Texture { .. }, _) => "an image with one sample",
            (SlotKind::StorageImage(_), _) => "a graph image with one sample and one level",
            _ => "a buffer",
        };
        self.mismatch(resource, &slot.name, expected)
    }
}
