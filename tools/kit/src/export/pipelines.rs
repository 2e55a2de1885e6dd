//! Each distinct pipeline of a frame: its stages, state and layout.

use std::sync::Arc;

use meniscus_gpu::shader::{Slot, SlotKind};
use meniscus_gpu::{Format, Program};
use meniscus_graph::recording::{Entry, Set};
use meniscus_player::Result;

use super::folder::Folder;
use super::ids::Ids;
use super::resources::Resources;
use super::shaders::Shaders;
use crate::manifest::{Binding, BindingKind, Pipeline, Read, State, Table};

pub struct Pipelines<'a> {
    pub table: Table<Pipeline>,
    pub shaders: Shaders<'a>,
    ids: Ids,
    known: Vec<(Arc<Program>, Option<State>, String)>,
}

/// Each binding of a program, with the number of its set and its contents.
pub fn bound<'a>(program: &'a Program, sets: &'a [Set]) -> impl Iterator<Item = (usize, &'a Slot, &'a Entry)> {
    let sets = std::iter::zip(program.sets(), sets).enumerate();
    sets.flat_map(|(set, (slots, entries))| {
        std::iter::zip(slots, &**entries).map(move |(slot, (_, it))| (set, slot, it))
    })
}

impl<'a> Pipelines<'a> {
    pub fn new(folder: &'a Folder) -> Self {
        Self { table: Table::new(), shaders: Shaders::new(folder), ids: Ids::default(), known: Vec::new() }
    }

    /// The id of a pipeline. Its bindings are listed in the order of [`bound`].
    pub fn add(
        &mut self,
        program: &Arc<Program>,
        state: Option<State>,
        sets: &[Set],
        resources: &Resources,
    ) -> Result<String> {
        if let Some((.., id)) = self.known.iter().find(|known| Arc::ptr_eq(&known.0, program) && known.1 == state) {
            return Ok(id.clone());
        }
        let shaders = program.modules().iter().map(|module| Ok(self.shaders.add(program, module)?.0.clone()));
        let shaders: Vec<_> = shaders.collect::<Result<_>>()?;
        let (mut names, mut bindings) = (Ids::default(), Vec::new());
        for (set, slot, entry) in bound(program, sets) {
            let name = names.claim(if let SlotKind::Uniforms(block) = &slot.kind { &block.name } else { &slot.name });
            let kind = match slot.kind {
                SlotKind::Uniforms(_) => BindingKind::Uniforms,
                SlotKind::Sampler(_) => BindingKind::Sampler,
                SlotKind::Texture { multisampled } => {
                    BindingKind::Texture { read: self.read_of(program, set, slot.binding)?, multisampled }
                }
                SlotKind::StorageImage(access) => {
                    BindingKind::StorageImage { access, format: format_of(entry, resources) }
                }
                SlotKind::StorageBuffer(access) => BindingKind::StorageBuffer { access },
            };
            bindings.push(Binding {
                set,
                binding: slot.binding,
                name,
                volume: slot.is_volume,
                array: slot.is_array,
                kind,
            });
        }

        let id = self.ids.claim(shaders.last().map_or("", String::as_str));
        let (vertex_inputs, workgroup_size) =
            (program.vertex_inputs().into(), program.workgroup_size().map(Into::into));
        self.table
            .insert(id.clone(), Pipeline { shaders, state: state.clone(), vertex_inputs, workgroup_size, bindings });
        self.known.push((program.clone(), state, id.clone()));
        Ok(id)
    }

    fn read_of(&mut self, program: &Program, set: usize, binding: u32) -> Result<Read> {
        let most = |read: Read, module| Ok(read.max(self.shaders.add(program, module)?.1.read_of(set, binding)));
        program.modules().iter().try_fold(Read::Fetch, most)
    }
}

fn format_of(storage_image: &Entry, resources: &Resources) -> Format {
    let image = if let Entry::Storage(index) = storage_image { resources.image(*index) } else { None };
    image.expect("the graph checked the kind of each binding").format
}
