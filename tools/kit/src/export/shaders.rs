//! Each distinct stage of a frame, in every language, and the sources that it was made from.

use std::collections::HashMap;
use std::path::Path;

use meniscus_gpu::shader::{Module, Name, Program};
use meniscus_player::Result;

use super::folder::Folder;
use super::ids::{Ids, plain};
use crate::manifest::{Shader, Table};
use crate::translate::{Translation, entry_point, translate};

pub struct Shaders<'a> {
    pub folder: &'a Folder,
    pub table: Table<Shader>,
    /// A sentence for each translation that is missing.
    pub failures: Vec<String>,
    ids: Ids,
    /// By SPIR-V, since a macro often changes only one stage of a program.
    known: HashMap<Vec<u32>, (String, Translation)>,
    /// The text at each path in the kit.
    sources: HashMap<String, String>,
}

impl<'a> Shaders<'a> {
    pub fn new(folder: &'a Folder) -> Self {
        let (table, known, sources) = Default::default();
        Self { folder, table, failures: Vec::new(), ids: Ids::default(), known, sources }
    }

    /// A stage's id and translation. Its files are written on first use.
    pub fn add(&mut self, program: &Program, module: &Module) -> Result<&(String, Translation)> {
        if !self.known.contains_key(&module.spirv) {
            let (id, translation) = (self.ids.claim(&variant_name(module)), translate(program, module));
            let shader = self.write(&id, module, &translation)?;
            self.table.insert(id.clone(), shader);
            self.known.insert(module.spirv.clone(), (id, translation));
        }
        Ok(&self.known[&module.spirv])
    }

    /// Copies a stage's sources, comments and all, and returns their paths.
    pub fn write_sources(&mut self, module: &Module) -> Result<Vec<String>> {
        let write = |(name, text): &(String, String)| {
            let name = Vec::from_iter(public_name(name).split('/').map(plain)).join("/");
            // A user's files in different folders can share a name.
            let numbered = (2..).map(|number| format!("source/{number}/{name}"));
            let mut paths = std::iter::once(format!("source/{name}")).chain(numbered);
            let path = paths.find(|path| self.sources.entry(path.clone()).or_insert_with(|| text.clone()) == text);
            self.folder.write(path.unwrap_or_default(), text)
        };
        module.sources.iter().map(write).collect()
    }

    fn write(&mut self, id: &str, module: &Module, translation: &Translation) -> Result<Shader> {
        let (mut files, glsl) = (Table::new(), standalone(&module.glsl));
        for (language, extension, code) in [
            ("glsl", "glsl", Ok(glsl.as_bytes())),
            ("spirv", "spv", Ok(bytemuck::cast_slice(&module.spirv))),
            ("wgsl", "wgsl", translation.wgsl.as_ref().map(String::as_bytes)),
            ("hlsl", "hlsl", translation.hlsl.as_ref().map(String::as_bytes)),
            ("msl", "metal", translation.msl.as_ref().map(String::as_bytes)),
        ] {
            match code {
                Ok(code) => {
                    drop(files.insert(language.into(), self.folder.write(format!("shaders/{id}.{extension}"), code)?))
                }
                Err(reason) => self.failures.push(format!("{id} has no {}: {reason}.", language.to_uppercase())),
            }
        }
        Ok(Shader {
            stage: module.stage,
            entry_point: entry_point(module.stage),
            summary: summary(module),
            sources: self.write_sources(module)?,
            defines: module.defines.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect(),
            files,
        })
    }
}

/// The first paragraph of the comment that opens a stage's source.
pub fn summary(module: &Module) -> String {
    Vec::from_iter(module.sources[0].1.lines().map_while(|line| line.strip_prefix("// "))).join(" ")
}

/// A source's logical name, or for a user's file its name without the folders of their machine.
fn public_name(name: &str) -> &str {
    if Path::new(name).is_absolute() { name.rsplit(['/', '\\']).next().unwrap_or(name) } else { name }
}

/// Such as `frame/lit.frag.finish_rock.CLIPPED`, with only the macros that the stage mentions.
fn variant_name(module: &Module) -> String {
    let is_mentioned = |(name, _): &&(Name, Name)| module.sources.iter().any(|(_, text)| text.contains(&**name));
    let macros = module.defines.iter().filter(is_mentioned);
    let words = macros.map(|(name, value)| if value.starts_with(char::is_alphabetic) { &**value } else { &**name });
    Vec::from_iter(std::iter::once(public_name(&module.sources[0].0)).chain(words)).join(".")
}

/// Preprocessed GLSL as a file that compiles with no options.
fn standalone(glsl: &str) -> String {
    let is_code =
        |line: &&str| !(line.starts_with("#line") || line.starts_with("#version") || line.contains("GL_GOOGLE_"));
    let mut lines: Vec<_> = glsl.lines().map(str::trim_end).filter(is_code).collect();
    lines.dedup_by(|a, b| a.is_empty() && b.is_empty());
    format!("#version 450\n{}\n", lines.join("\n"))
}
