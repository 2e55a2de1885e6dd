//! Each distinct uniform block of a frame, as bytes and as named values.

use std::collections::HashMap;

use meniscus_gpu::shader::{Block, Member, Program, Scalar};
use meniscus_player::Result;
use serde_json::Value;

use super::folder::Folder;
use super::ids::Ids;
use crate::manifest::{Table, Uniform, Uniforms};
use crate::translate::Comments;

/// No resource's id has a hyphen before a letter, so no resource takes this name.
pub const FILE: &str = "data/uniform-blocks.bin";
/// The strictest that any API asks of a uniform buffer's offset.
const ALIGNMENT: usize = 256;

#[derive(Default)]
pub struct UniformBlocks {
    ids: Ids,
    known: HashMap<(String, Vec<u8>), String>,
    table: Table<Uniforms>,
    file: Vec<u8>,
}

impl UniformBlocks {
    /// The id of a block with these contents.
    pub fn add(&mut self, block: &Block, bytes: &[u8], program: &Program) -> String {
        let new = || {
            let id = self.ids.claim(&block.name);
            let comments = Comments::of(program.modules().iter().flat_map(|module| &module.sources));
            let note = |member: &Member| comments.of_member(&block.name, &member.name).map(String::from);
            let members =
                block.members.iter().map(|it| Uniform { member: it.clone(), value: value(it, bytes), note: note(it) });
            let uniforms = Uniforms { start: self.file.len(), bytes: bytes.len(), members: members.collect() };
            self.table.insert(id.clone(), uniforms);
            self.file.extend(bytes);
            self.file.resize(self.file.len().next_multiple_of(ALIGNMENT), 0);
            id
        };
        self.known.entry((format!("{block:?}"), bytes.into())).or_insert_with(new).clone()
    }

    pub fn finish(self, folder: &Folder) -> Result<Table<Uniforms>> {
        folder.write(FILE, self.file)?;
        Ok(self.table)
    }
}

/// A number, a vector, or a list of those for the columns of a matrix or the elements of an array.
fn value(member: &Member, bytes: &[u8]) -> Value {
    let number = |word: &[u8; 4]| match member.scalar {
        // The shortest digits that give the same f32 again.
        Scalar::Float => f32::from_ne_bytes(*word).to_string().parse::<f64>().ok().into(),
        Scalar::Int => i32::from_ne_bytes(*word).into(),
        Scalar::Uint => u32::from_ne_bytes(*word).into(),
    };
    let vector = |index: u32| {
        let words =
            &bytes[(member.offset + index * member.stride) as usize..].as_chunks().0[..member.components as usize];
        if let [only] = words { number(only) } else { words.iter().map(number).collect::<Value>() }
    };
    if member.vectors == 1 && !member.is_array { vector(0) } else { (0..member.vectors).map(vector).collect() }
}
