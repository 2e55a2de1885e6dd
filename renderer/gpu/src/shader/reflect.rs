//! Reads bindings, block layouts and vertex inputs out of one SPIR-V module.

use std::collections::{HashMap, HashSet};

use glam::UVec3;
use rspirv::dr::{Instruction, Module, Operand};
use rspirv::spirv::{Decoration, Dim, ExecutionMode, ImageFormat, Op, StorageClass, Word};

use super::ShaderStage;
use super::slot::{Slot, SlotKind, StorageUse, VertexInput};
use super::uniforms::{Block, Member, Scalar};
use crate::format::Format;
use crate::sampler::Sampler;

/// An id, or a member of a struct type.
type Target = (Word, Option<u32>);

pub(super) struct Reflection<'a> {
    module: &'a Module,
    definitions: HashMap<Word, &'a Instruction>,
    names: HashMap<Target, &'a str>,
    decorations: HashMap<(Target, Decoration), u32>,
    /// The ids that the code refers to.
    used: HashSet<Word>,
}

impl<'a> Reflection<'a> {
    pub fn new(module: &'a Module) -> Self {
        let mut names = HashMap::new();
        let mut decorations = HashMap::new();
        for instruction in module.debug_names.iter().chain(&module.annotations) {
            let (target, rest) = match instruction.operands.as_slice() {
                [Operand::IdRef(id), Operand::LiteralBit32(member), rest @ ..] => ((*id, Some(*member)), rest),
                [Operand::IdRef(id), rest @ ..] => ((*id, None), rest),
                _ => continue,
            };
            match rest {
                [Operand::LiteralString(name)] => drop(names.insert(target, name.as_str())),
                [Operand::Decoration(decoration), value @ ..] => {
                    decorations.insert((target, *decoration), value.first().map_or(0, number));
                }
                _ => {}
            }
        }
        let definitions = module.types_global_values.iter().filter_map(|item| Some((item.result_id?, item))).collect();
        let code = module.functions.iter().flat_map(|function| function.all_inst_iter());
        let used = code.flat_map(|instruction| &instruction.operands).filter_map(Operand::id_ref_any).collect();
        Self { module, definitions, names, decorations, used }
    }

    pub fn workgroup_size(&self) -> Option<UVec3> {
        self.module.execution_modes.iter().find_map(|mode| match mode.operands.as_slice() {
            [_, Operand::ExecutionMode(ExecutionMode::LocalSize), x, y, z] => {
                Some(UVec3::new(number(x), number(y), number(z)))
            }
            _ => None,
        })
    }

    pub fn vertex_inputs(&self) -> Result<Vec<VertexInput>, String> {
        let inputs = self.variables().filter(|&(_, class, _)| class == StorageClass::Input);
        inputs
            .filter_map(|(id, _, ty)| {
                Some((self.name((id, None)), self.decoration((id, None), Decoration::Location)?, ty))
            })
            .map(|(name, location, ty)| match self.vector(ty) {
                Some((Scalar::Float, components)) => Ok(VertexInput { name: name.into(), location, components }),
                _ => Err(format!("the vertex input `{name}` must be a float or a vector of floats")),
            })
            .collect()
    }

    /// The bindings that the code refers to, each with its set. glslang leaves out functions that are never called.
    pub fn slots(&self, stage: ShaderStage) -> Result<Vec<(u32, Slot)>, String> {
        let used = self.variables().filter(|(id, ..)| self.used.contains(id));
        used.filter_map(|variable| self.slot(variable, stage).transpose()).collect()
    }

    /// The other bindings of a set, but for any that could not be bound.
    pub fn idle_slots(&self, stage: ShaderStage, set: u32) -> impl Iterator<Item = Slot> {
        let idle = self.variables().filter(|(id, ..)| !self.used.contains(id));
        let slots = idle.filter_map(move |variable| self.slot(variable, stage).ok()?);
        slots.filter_map(move |(own_set, slot)| (own_set == set).then_some(slot))
    }

    fn slot(
        &self,
        (id, class, ty): (Word, StorageClass, Word),
        stage: ShaderStage,
    ) -> Result<Option<(u32, Slot)>, String> {
        let names = [(id, None), (ty, Some(0))].map(|target| self.name(target));
        let name = names.into_iter().find(|name| !name.is_empty()).unwrap_or_default();
        if class == StorageClass::PushConstant {
            return Err(format!("`{name}` is a push constant. Put it in a uniform block"));
        }
        let Some(binding) = self.decoration((id, None), Decoration::Binding) else { return Ok(None) };
        let kind = self.slot_kind(name, id, class, ty)?;
        let (is_volume, is_array, format) = match self.operands_of(ty, Op::TypeImage) {
            Some([_, Operand::Dim(dimensions), _, arrayed, _, _, Operand::ImageFormat(qualifier), ..]) => {
                let format = Format::of_qualifier(*qualifier);
                if format.is_none() && *qualifier != ImageFormat::Unknown {
                    return Err(format!("the format of `{name}` must be rgba8, rgba16f, r32f, rg32f or rgba32f"));
                }
                (*dimensions == Dim::Dim3D, number(arrayed) == 1, format)
            }
            _ => (false, false, None),
        };
        let slot = Slot { name: name.into(), binding, kind, is_volume, is_array, format, stages: stage.vk() };
        Ok(Some((self.decoration((id, None), Decoration::DescriptorSet).unwrap_or(0), slot)))
    }

    fn slot_kind(&self, name: &str, id: Word, class: StorageClass, ty: Word) -> Result<SlotKind, String> {
        const SAMPLED: u32 = 1;
        let definition = self.definitions[&ty];
        match (definition.class.opcode, definition.operands.as_slice()) {
            (Op::TypeStruct, _) if class == StorageClass::Uniform => self.block(ty).map(SlotKind::Uniforms),
            (Op::TypeStruct, _) => Ok(SlotKind::StorageBuffer(self.storage_use((ty, Some(0))))),
            (Op::TypeImage, [_, Operand::Dim(Dim::Dim2D | Dim::Dim3D), _, _, multisampled, sampled, ..]) => {
                Ok(match number(sampled) {
                    SAMPLED => SlotKind::Texture { multisampled: number(multisampled) == 1 },
                    _ => SlotKind::StorageImage(self.storage_use((id, None))),
                })
            }
            (Op::TypeSampler, _) => {
                let sampler = Sampler::ALL.into_iter().find(|sampler| sampler.name() == name);
                let known = || Sampler::ALL.map(Sampler::name).join(", ");
                sampler
                    .map(SlotKind::Sampler)
                    .ok_or_else(|| format!("the sampler `{name}` must be named one of {}", known()))
            }
            (Op::TypeSampledImage, _) => Err(format!(
                "`{name}` is a combined sampler. Declare it as `texture2D` and read it through \
                 `sampler2D({name}, linear_repeat)`"
            )),
            _ => Err(format!("`{name}` must be a block, a sampler or an image of two or three dimensions")),
        }
    }

    fn storage_use(&self, target: Target) -> StorageUse {
        let has = |decoration| self.decoration(target, decoration).is_some();
        match (has(Decoration::NonWritable), has(Decoration::NonReadable)) {
            (true, _) => StorageUse::ReadOnly,
            (_, true) => StorageUse::WriteOnly,
            _ => StorageUse::ReadWrite,
        }
    }

    fn block(&self, ty: Word) -> Result<Block, String> {
        let members = (0..).zip(&self.definitions[&ty].operands).map(|(index, member)| {
            let target = (ty, Some(index));
            self.member(target, number(member)).ok_or_else(|| {
                format!(
                    "the uniform `{}` must be a 32-bit number, vector or matrix, or an array of those",
                    self.name(target)
                )
            })
        });
        Ok(Block::new(self.name((ty, None)), members.collect::<Result<_, _>>()?))
    }

    fn member(&self, target: Target, mut ty: Word) -> Option<Member> {
        let (mut rows, mut stride, mut is_array) = (1, 0, false);
        if let Some([element, length]) = self.operands_of(ty, Op::TypeArray) {
            rows = number(self.operands_of(number(length), Op::Constant)?.first()?);
            stride = self.decoration((ty, None), Decoration::ArrayStride)?;
            (ty, is_array) = (number(element), true);
        }
        // In std140 the columns of an array of matrices are evenly spaced, so they read as one longer array.
        if let Some([column, columns]) = self.operands_of(ty, Op::TypeMatrix) {
            rows *= number(columns);
            stride = self.decoration(target, Decoration::MatrixStride)?;
            ty = number(column);
        }
        let (scalar, components) = self.vector(ty)?;
        let offset = self.decoration(target, Decoration::Offset)?;
        Some(Member { name: self.name(target).into(), offset, scalar, components, vectors: rows, stride, is_array })
    }

    fn vector(&self, ty: Word) -> Option<(Scalar, u32)> {
        let definition = self.definitions[&ty];
        match (definition.class.opcode, definition.operands.as_slice()) {
            (Op::TypeVector, [component, count]) => Some((self.vector(number(component))?.0, number(count))),
            (Op::TypeFloat, [Operand::LiteralBit32(32), ..]) => Some((Scalar::Float, 1)),
            (Op::TypeInt, [Operand::LiteralBit32(32), signed]) => {
                Some((if number(signed) == 1 { Scalar::Int } else { Scalar::Uint }, 1))
            }
            _ => None,
        }
    }

    /// Each global variable's id, storage class and type.
    fn variables(&self) -> impl Iterator<Item = (Word, StorageClass, Word)> {
        let variables = self.module.types_global_values.iter().filter(|item| item.class.opcode == Op::Variable);
        variables.filter_map(|variable| match self.operands_of(variable.result_type?, Op::TypePointer)? {
            [Operand::StorageClass(class), ty] => Some((variable.result_id?, *class, number(ty))),
            _ => None,
        })
    }

    fn operands_of(&self, id: Word, opcode: Op) -> Option<&'a [Operand]> {
        self.definitions.get(&id).filter(|item| item.class.opcode == opcode).map(|item| item.operands.as_slice())
    }

    fn name(&self, target: Target) -> &'a str {
        self.names.get(&target).copied().unwrap_or_default()
    }

    fn decoration(&self, target: Target, decoration: Decoration) -> Option<u32> {
        self.decorations.get(&(target, decoration)).copied()
    }
}

fn number(operand: &Operand) -> u32 {
    match operand {
        Operand::IdRef(value) | Operand::LiteralBit32(value) => *value,
        _ => 0,
    }
}
