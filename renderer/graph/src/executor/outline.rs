//! All that decides a graph's commands, apart from the bytes of its uniforms and uploads.

use std::hash::{Hash, Hasher};
use std::mem::discriminant;
use std::sync::Arc;

use foldhash::HashMap;
use meniscus_gpu::Load;

use super::residency::Residency;
use crate::graph::Graph;
use crate::pass::{Draw, Entry, Groups, Set, Work};
use crate::plan::PlanOptions;
use crate::resource::Origin;

/// Two graphs with the same `key` give the same commands, as long as what they name by address lives.
pub(super) struct Outline<'a> {
    pub key: Key,
    /// The bytes that may differ, in an order that the key decides.
    pub payloads: Vec<&'a [u8]>,
    /// The size of its payloads and downloads.
    pub host_bytes: u64,
    /// For each set that several draws share, the length of the key where it was described.
    shared_sets: HashMap<usize, usize>,
}

/// Every byte that is hashed into it, so that two keys never collide.
#[derive(PartialEq)]
pub(super) struct Key(Vec<u8>);

impl Hasher for Key {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    /// Indices and tags are nearly all small.
    fn write_usize(&mut self, number: usize) {
        match u16::try_from(number) {
            Ok(small) if small < u16::MAX => self.write_u16(small),
            _ => (u16::MAX, number as u64).hash(self),
        }
    }

    fn finish(&self) -> u64 {
        unreachable!("keys are compared whole")
    }
}

impl<'a> Outline<'a> {
    pub fn new(graph: &'a Graph, residency: &Residency, options: PlanOptions, isolate_passes: bool) -> Self {
        let key = Key(Vec::with_capacity(256 * graph.passes.len()));
        let mut outline = Self { key, payloads: Vec::new(), host_bytes: 0, shared_sets: HashMap::default() };
        outline.add((options.cull, options.alias, isolate_passes, graph.resources.len(), graph.passes.len()));
        for resource in &graph.resources {
            outline.add((discriminant(&resource.origin), resource.kept));
            match &resource.origin {
                Origin::Transient => outline.add(resource.shape),
                Origin::Stored(stored) | Origin::Unfilled(stored) => outline.add(stored.id),
                Origin::External(image) => outline.add(Arc::as_ptr(image).addr()),
                // No commands that use it are submitted twice.
                Origin::Lent(..) => outline.add(graph.id),
                Origin::Part { whole, part } => outline.add((whole, part)),
            }
        }
        for pass in &graph.passes {
            outline.add((&pass.name, pass.uses.len()));
            pass.uses.iter().for_each(|used| outline.add((used.resource, used.access, used.replaces)));
            outline.add_work(&pass.work, graph);
        }
        // A history's two images change places.
        for &resource in graph.histories.as_flattened() {
            outline.add((resource, residency.address_of(&graph.resources[resource].origin)));
        }
        outline
    }

    fn add(&mut self, part: impl Hash) {
        part.hash(&mut self.key);
    }

    fn add_payload(&mut self, bytes: &'a [u8]) {
        self.add(bytes.len());
        self.host_bytes += bytes.len() as u64;
        self.payloads.push(bytes);
    }

    fn add_work(&mut self, work: &'a Work, graph: &Graph) {
        self.add(discriminant(work));
        match work {
            Work::Dispatch { program, sets, groups } => {
                self.add((Arc::as_ptr(program).addr(), discriminant(groups)));
                match groups {
                    Groups::Direct(groups) => self.add(groups),
                    Groups::Indirect(arguments) => self.add(arguments),
                }
                sets.iter().for_each(|set| self.add_set(set));
            }
            Work::Render { color, depth, draws } => {
                let bits = |load| if let Load::Clear(value) = load { Some(value.map(f32::to_bits)) } else { None };
                self.add(([color, depth].map(|target| target.map(|(image, load)| (image, bits(load)))), draws.len()));
                for Draw { program, raster, sets, vertices, indices, count, instances, arguments } in draws {
                    self.add((Arc::as_ptr(program).addr(), raster, vertices, indices, count, instances, arguments));
                    sets.iter().for_each(|set| self.add_set(set));
                }
            }
            Work::Copy { source, target } => self.add((source, target)),
            Work::Zero { targets } => self.add(targets),
            Work::Upload { target, bytes } => {
                self.add(target);
                self.add_payload(bytes);
            }
            Work::Download { source } => {
                self.add(source);
                self.host_bytes = self.host_bytes.saturating_add(graph.resources[*source].shape.bytes());
            }
        }
    }

    /// Draws that share a set share its staged bytes, so which of them do is part of the key.
    fn add_set(&mut self, set: &'a Set) {
        let (here, is_shared) = (self.key.0.len(), Arc::strong_count(set) > 1);
        let described_at = if is_shared { *self.shared_sets.entry(set.as_ptr().addr()).or_insert(here) } else { here };
        self.add(here - described_at);
        for (_, entry) in set.iter().filter(|_| described_at == here) {
            match entry {
                Entry::Uniforms(bytes) => self.add_payload(bytes),
                Entry::Texture(resource) | Entry::Storage(resource) => self.add(resource),
                Entry::Sampler => {}
            }
        }
    }
}
