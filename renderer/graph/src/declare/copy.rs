//! Copy passes: fills, uploads, copies and downloads.

use std::sync::Arc;

use bytemuck::Pod;
use meniscus_gpu::{Access, Shape};

use super::{Contents, Draft};
use crate::bindings::{Bound, Input, Referent};
use crate::error::{Misuse, Result};
use crate::graph::Graph;
use crate::handle::{Buffer, Handle, Version};
use crate::outcome::Ticket;
use crate::pass::Work;
use crate::resource::Origin;
use crate::stored::Stored;

impl Graph {
    /// Adds a pass that fills resources with zeros.
    pub fn zero<D>(&mut self, name: &str, targets: &mut [&mut Handle<D>]) {
        let mut draft = Draft::new(self, name);
        let targets = targets.iter_mut().map(|target| draft.copy_target(target.advance(), Contents::Replaced));
        let work = targets.collect::<Result<_>>().map(|targets| Work::Zero { targets });
        draft.finish(work);
    }

    /// Adds a pass that writes `items` at the start of a buffer, through memory that frames reuse.
    pub fn upload<T: Pod>(&mut self, name: &str, target: &mut Buffer, items: &[T]) {
        let mut draft = Draft::new(self, name);
        let bytes = Arc::new(bytemuck::cast_slice(items).to_vec());
        let work = draft.copy_target(target.advance(), Contents::Optional).and_then(|resource| {
            let fits = bytes.len() as u64 <= target.desc;
            if fits {
                Ok(Work::Upload { target: resource, bytes })
            } else {
                draft.fail(Misuse::Overflow(draft.name_of(resource)))
            }
        });
        draft.finish(work);
    }

    /// Adds a pass that copies one resource into another of the same shape.
    pub fn copy<D>(&mut self, name: &str, source: impl Into<Input>, target: &mut Handle<D>) {
        let mut draft = Draft::new(self, name);
        let work = draft.copy_source(&source.into().0).and_then(|source| {
            let target = draft.copy_target(target.advance(), Contents::Replaced)?;
            if draft.shape_of(source) != draft.shape_of(target) {
                return draft.fail(Misuse::Shapes(draft.name_of(source), draft.name_of(target)));
            }
            Ok(Work::Copy { source, target })
        });
        draft.finish(work);
    }

    /// Adds a pass that reads a resource back as it is at this point of the frame.
    pub fn download(&mut self, source: impl Into<Input>) -> Ticket {
        let number = self.passes.iter().filter(|pass| matches!(pass.work, Work::Download { .. })).count();
        let mut draft = Draft::new(self, "download");
        let work = draft.copy_source(&source.into().0).and_then(|source| match draft.shape_of(source) {
            Shape::Image(image) if image.samples > 1 => draft.mismatch(source, "source", "an image with one sample"),
            _ => Ok(Work::Download { source }),
        });
        draft.finish(work);
        Ticket { graph: self.id, number }
    }

    /// Adds a pass that gives a stored resource its first contents.
    pub(crate) fn initialise(&mut self, stored: &Arc<Stored>) {
        let target = self.push(stored.name.clone(), stored.shape, Origin::Unfilled(stored.clone()));
        let version = Version { graph: self.id, resource: target, writes: 0 };
        let mut draft = Draft::new(self, "initialise");
        let work = draft.copy_target(version, Contents::Replaced).map(|target| match stored.initial.is_empty() {
            true => Work::Zero { targets: vec![target] },
            false => Work::Upload { target, bytes: stored.initial.clone() },
        });
        draft.finish(work);
    }
}

impl Draft<'_> {
    fn copy_source(&mut self, source: &Bound) -> Result<usize> {
        self.touch("source", source, Access::COPY_SOURCE, Contents::Needed)
    }

    fn copy_target(&mut self, target: Version, contents: Contents) -> Result<usize> {
        self.touch("target", &Referent::Write(target).into(), Access::COPY_TARGET, contents)
    }
}
