//! A program: the SPIR-V of its stages and the interface that they share.

use ash::vk;
use glam::UVec3;

use super::reflect::Reflection;
use super::slot::{Slot, VertexInput};
use super::{Name, ShaderError, ShaderStage};

/// The number of descriptor sets that every Vulkan device can bind.
pub(crate) const MAX_SETS: u32 = 4;
/// The most bindings that a set may have, as a mask of them has this many bits.
pub(crate) const MAX_BINDINGS_PER_SET: u32 = 32;

/// One compiled stage.
#[derive(Debug)]
#[non_exhaustive]
pub struct Module {
    /// The name of its source.
    pub name: String,
    /// Its stage.
    pub stage: ShaderStage,
    /// The text of that source and of each that it includes, under the names that they were asked for by.
    pub sources: Vec<(String, String)>,
    /// The macros that it was compiled with.
    pub defines: Vec<(Name, Name)>,
    /// Its source, with includes and macros expanded.
    pub glsl: String,
    /// Its code.
    pub spirv: Vec<u32>,
}

/// Compiled stages with their reflected interface.
#[derive(Debug)]
pub struct Program {
    modules: Vec<Module>,
    sets: Vec<Vec<Slot>>,
    /// The bindings of set 0 that a stage declares and does not use.
    idle: Vec<Slot>,
    vertex_inputs: Vec<VertexInput>,
    workgroup_size: Option<UVec3>,
}

impl Program {
    pub(super) fn link(modules: Vec<Module>) -> Result<Self, ShaderError> {
        let (sets, idle, vertex_inputs) = Default::default();
        let mut program = Self { modules: Vec::new(), sets, idle, vertex_inputs, workgroup_size: None };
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
            ShaderStage::Vertex => self.vertex_inputs = reflection.vertex_inputs()?,
            ShaderStage::Compute => self.workgroup_size = reflection.workgroup_size(),
            _ => {}
        }
        self.idle.extend(reflection.idle_slots(module.stage, 0).filter(|slot| slot.binding < MAX_BINDINGS_PER_SET));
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

    /// What the layout of a set holds, by binding. Set 0 of a draw has all that is declared, for every stage. So the
    /// programs that include one declaration have one layout, and a pass binds that set once for all of them.
    pub(crate) fn layout_of(&self, set: usize) -> Vec<Slot> {
        let mut slots = self.sets[set].clone();
        if set == 0 && self.workgroup_size.is_none() {
            slots.extend_from_slice(&self.idle);
            slots.iter_mut().for_each(|slot| slot.stages = vk::ShaderStageFlags::ALL_GRAPHICS);
        }
        slots.sort_by_key(|slot| slot.binding);
        slots.dedup_by_key(|slot| slot.binding);
        slots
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
