//! A workaround for the lavapipe of Mesa 22, which compiles a shader anew, with its uniforms inlined, each time that
//! it is bound. It never frees those variants, and loses megabytes a frame.
//!
//! It inlines only from a block whose index is a constant. So each block becomes an array of one, indexed by a zero
//! that the driver cannot foresee: the number of set bits in the block's first word, over 64.

use std::collections::HashMap;

use rspirv::binary::Assemble;
use rspirv::dr::{Builder, Instruction, Operand, load_words};
use rspirv::spirv::{Op, StorageClass, Word};

/// How to reach the first word of a block.
struct FirstWord {
    /// How many indices lead there, that of the new array included.
    depth: usize,
    scalar: Word,
    pointer: Word,
}

/// The same shader, with uniforms that lavapipe will not inline.
pub(crate) fn defeat_inlining(spirv: &[u32]) -> Vec<u32> {
    let mut builder = Builder::new_from_module(load_words(spirv).expect("reflection has read it"));
    let uint = builder.type_int(32, 0);
    let [zero, one, six] = [0, 1, 6].map(|value| builder.constant_bit32(uint, value));
    let blocks = make_arrays(&mut builder, one);

    let mut functions = std::mem::take(&mut builder.module_mut().functions);
    for block in functions.iter_mut().flat_map(|function| &mut function.blocks) {
        for mut instruction in std::mem::take(&mut block.instructions) {
            let base = instruction.operands.first().filter(|_| instruction.class.opcode == Op::AccessChain);
            if let Some((variable, first)) = base.and_then(|base| blocks.get_key_value(&base.id_ref_any()?)) {
                let mut emit = |op, kind, operands: &[Word]| {
                    let (id, operands) = (builder.id(), operands.iter().copied().map(Operand::IdRef).collect());
                    block.instructions.push(Instruction::new(op, Some(kind), Some(id), operands));
                    id
                };
                let place = emit(Op::AccessChain, first.pointer, &[vec![*variable], vec![zero; first.depth]].concat());
                let word = emit(Op::Load, first.scalar, &[place]);
                let bits = if first.scalar == uint { word } else { emit(Op::Bitcast, uint, &[word]) };
                let count = emit(Op::BitCount, uint, &[bits]);
                instruction.operands.insert(1, Operand::IdRef(emit(Op::ShiftRightLogical, uint, &[count, six])));
            }
            block.instructions.push(instruction);
        }
    }
    builder.module_mut().functions = functions;
    builder.module().assemble()
}

/// Declares each uniform block again, as an array of one.
fn make_arrays(builder: &mut Builder, one: Word) -> HashMap<Word, FirstWord> {
    let is_block = |global: &mut Instruction| {
        global.class.opcode == Op::Variable && global.operands[0] == Operand::StorageClass(StorageClass::Uniform)
    };
    let globals = &mut builder.module_mut().types_global_values;
    // The first type that each pointer, struct, array, matrix and vector names.
    let inner: HashMap<_, _> = globals
        .iter()
        .filter_map(|it| Some((it.result_id?, it.operands.iter().find_map(Operand::id_ref_any)?)))
        .collect();
    let variables: Vec<_> = globals.extract_if(.., is_block).collect();

    let redeclare = |mut variable: Instruction| {
        let way: Vec<_> = std::iter::successors(variable.result_type, |id| inner.get(id).copied()).collect();
        let (block, scalar) = (*way.get(1)?, *way.last()?);
        let array = builder.type_array(block, one);
        let [whole, pointer] = [array, scalar].map(|kind| builder.type_pointer(None, StorageClass::Uniform, kind));
        variable.result_type = Some(whole);
        let id = variable.result_id?;
        builder.module_mut().types_global_values.push(variable);
        Some((id, FirstWord { depth: way.len() - 1, scalar, pointer }))
    };
    variables.into_iter().filter_map(redeclare).collect()
}
