//! A program: the SPIR-V of its stages and the interface that they share.

use ash::vk;
use glam::UVec3;
use serde::Serialize;

use super::reflect::Reflection;
use super::uniforms::Block;
use super::{Name, ShaderError, Stage};
use crate::descriptors::MAX_BINDINGS_PER_SET;
use crate::sampler::Sampler;

/// The number of descriptor sets that every Vulkan device can bind.
const MAX_SETS: u32 = 4;

/// One compiled stage.
#[derive(Debug)]
#[non_exhaustive]
pub struct Module {
    /// The name of its source.
    pub name: String,
    /// Its stage.
    pub stage: Stage,
    /// The text of that source and of each that it includes, under the names that they were asked for by.
    pub sources: Vec<(String, String)>,
    /// The macros that it was compiled with.
    pub defines: Vec<(Name, Name)>,
    /// Its source, with includes and macros expanded.
    pub glsl: String,
    /// Its code.
    pub spirv: Vec<u32>,
}

/// A binding that a program uses. Those that it only declares are left out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Slot {
    /// The variable's name, or the first member's for a block that has none.
    pub name: String,
    /// Its number in the set.
    pub binding: u32,
    /// What it takes.
    pub kind: SlotKind,
    /// Whether that is an image of three dimensions.
    pub is_volume: bool,
    pub(crate) stages: vk::ShaderStageFlags,
}

/// What a binding takes.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum SlotKind {
    /// A uniform block, filled by member name.
    Uniforms(Block),
    /// One of the fixed samplers.
    Sampler(Sampler),
    /// An image to sample or fetch from.
    Texture {
        /// Whether it is a `texture2DMS`.
        multisampled: bool,
    },
    /// A storage image.
    StorageImage(StorageUse),
    /// A storage buffer.
    StorageBuffer(StorageUse),
}

/// The memory qualifier of a storage resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "these are GLSL's qualifiers")]
pub enum StorageUse {
    ReadOnly,
    WriteOnly,
    ReadWrite,
}

/// A vertex attribute of 32-bit floats.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct VertexInput {
    /// The variable's name.
    pub name: String,
    /// Its location.
    pub location: u32,
    /// Floats for each vertex.
    pub components: u32,
}

/// Compiled stages with their reflected interface.
#[derive(Debug)]
pub struct Program {
    modules: Vec<Module>,
    sets: Vec<Vec<Slot>>,
    vertex_inputs: Vec<VertexInput>,
    workgroup_size: Option<UVec3>,
}

impl Program {
    pub(super) fn link(modules: Vec<Module>) -> Result<Self, ShaderError> {
        let mut program =
            Self { modules: Vec::new(), sets: Vec::new(), vertex_inputs: Vec::new(), workgroup_size: None };
        for module in modules {
            program.add(&module).map_err(|message| ShaderError { source_name: module.name.clone(), message })?;
            program.modules.push(module);
        }
        Ok(program)
    }

    fn add(&mut self, module: &Module) -> Result<(), String> {
        let spirv = rspirv::dr::load_words(&module.spirv).map_err(|error| error.to_string())?;
        let reflection = Reflection::new(&spirv);
        match module.stage {
            Stage::Vertex => self.vertex_inputs = reflection.vertex_inputs()?,
            Stage::Compute => self.workgroup_size = reflection.workgroup_size(),
            _ => {}
        }
        for (set, slot) in reflection.slots(module.stage)? {
            if set >= MAX_SETS || slot.binding >= MAX_BINDINGS_PER_SET {
                return Err(format!(
                    "`{}` needs a set below {MAX_SETS} and a binding below {MAX_BINDINGS_PER_SET}",
                    slot.name
                ));
            }
            self.sets.resize(self.sets.len().max(set as usize + 1), Vec::new());
            let slots = &mut self.sets[set as usize];
            match slots.iter_mut().find(|known| known.binding == slot.binding) {
                None => slots.push(slot),
                Some(known) if known.name == slot.name && known.kind == slot.kind => known.stages |= slot.stages,
                Some(known) => {
                    let place = format!("set {set}, binding {}", slot.binding);
                    return Err(format!("`{}` and `{}` are both at {place}. Move one of them", known.name, slot.name));
                }
            }
        }
        Ok(())
    }

    /// The name of its last stage's source.
    pub fn name(&self) -> &str {
        self.modules.last().map_or("", |module| &module.name)
    }

    /// Its stages, in pipeline order.
    pub fn modules(&self) -> &[Module] {
        &self.modules
    }

    /// The bindings in use, for each descriptor set.
    pub fn sets(&self) -> &[Vec<Slot>] {
        &self.sets
    }

    /// The attributes that its vertex stage declares.
    pub fn vertex_inputs(&self) -> &[VertexInput] {
        &self.vertex_inputs
    }

    /// Its local size, if it is a compute program.
    pub fn workgroup_size(&self) -> Option<UVec3> {
        self.workgroup_size
    }
}
