//! Describes recorded passes in the kit's terms, and writes the files that they name.

use std::sync::Arc;

use meniscus_gpu::shader::SlotKind;
use meniscus_gpu::{Adapter, Load, Program};
use meniscus_graph::recording::{self, Entry, Recording, Set};
use meniscus_player::Result;
use serde_json::{Value, json};

use super::folder::Folder;
use super::ids::plain;
use super::pipelines::{Pipelines, bound};
use super::resources::Resources;
use super::uniforms::UniformBlocks;
use crate::manifest::{Call, Draw, Groups, Pass, State, Table, Target, Work};

type Attachment = Option<(usize, Load)>;

/// Gathers the tables that passes refer to.
pub struct Describer<'a> {
    pub resources: Resources<'a>,
    pub pipelines: Pipelines<'a>,
    pub uniforms: UniformBlocks,
    pub samplers: Table<Value>,
    recording: &'a Recording,
    adapter: &'a Adapter,
    folder: &'a Folder,
}

impl<'a> Describer<'a> {
    pub fn new(recording: &'a Recording, adapter: &'a Adapter, folder: &'a Folder) -> Self {
        let (resources, pipelines) = (Resources::new(recording, folder), Pipelines::new(folder));
        Self { resources, pipelines, uniforms: Default::default(), samplers: Table::new(), recording, adapter, folder }
    }

    pub fn passes(&mut self) -> Result<Vec<Pass>> {
        let mut passes = Vec::new();
        let digits = self.recording.passes.len().to_string().len().max(2);
        for (number, pass) in (1..).zip(&self.recording.passes) {
            let id = format!("{number:0digits$}-{}", plain(&pass.name));
            let images = pass.images.iter().map(|(index, image)| self.resources.write_reference(&id, *index, image));
            passes.push(Pass {
                name: pass.name.to_string(),
                reads: self.resources.ids(&pass.reads),
                writes: self.resources.ids(&pass.writes),
                images: images.collect::<Result<_>>()?,
                work: self.work(&id, &pass.work)?,
                id,
            });
        }
        Ok(passes)
    }

    fn work(&mut self, pass: &str, work: &recording::Work) -> Result<Work> {
        let id = |index: &usize| self.resources.id(*index);
        Ok(match work {
            recording::Work::Render { color, depth, draws } => {
                let target = |(index, load)| Target { resource: id(&index), load };
                Work::Render {
                    color: color.map(target),
                    depth: depth.map(target),
                    draws: draws.iter().map(|draw| self.draw(draw, [*color, *depth])).collect::<Result<_>>()?,
                }
            }
            recording::Work::Dispatch { program, sets, groups } => Work::Compute {
                groups: match groups {
                    recording::Groups::Direct(groups) => Groups::Direct(groups.to_array()),
                    recording::Groups::Indirect(arguments) => Groups::Indirect(id(arguments)),
                },
                call: self.call(program, None, sets)?,
            },
            recording::Work::Copy { source, target } => Work::Copy { source: id(source), target: id(target) },
            recording::Work::Zero { targets } => Work::Zero { targets: self.resources.ids(targets) },
            recording::Work::Upload { target, bytes } => {
                Work::Upload { target: id(target), file: self.folder.write(format!("data/{pass}.bin"), &**bytes)? }
            }
            recording::Work::Download { .. } => unreachable!("a recording leaves downloads out"),
        })
    }

    fn draw(&mut self, draw: &recording::Draw, targets: [Attachment; 2]) -> Result<Draw> {
        let [color, depth] = targets.map(|target| target.and_then(|(index, _)| self.resources.image(index)));
        let state = State {
            color_format: color.map(|image| image.format),
            depth_format: depth.map(|image| image.format),
            samples: color.or(depth).map_or(1, |image| image.samples),
            raster: json!(draw.raster.spelled_out()),
        };
        Ok(Draw {
            call: self.call(&draw.program, Some(state), &draw.sets)?,
            vertices: self.resources.ids(&draw.vertices),
            indices: draw.indices.map(|index| self.resources.id(index)),
            count: draw.count,
            instances: (draw.instances != (0..1)).then_some([draw.instances.start, draw.instances.end]),
            arguments: draw.arguments.map(|index| self.resources.id(index)),
        })
    }

    fn call(&mut self, program: &Arc<Program>, state: Option<State>, sets: &[Set]) -> Result<Call> {
        let pipeline = self.pipelines.add(program, state, sets, &self.resources)?;
        let contents = bound(program, sets).map(|(_, slot, entry)| match (&slot.kind, entry) {
            (SlotKind::Uniforms(block), Entry::Uniforms(bytes)) => self.uniforms.add(block, bytes, program),
            (SlotKind::Sampler(sampler), _) => {
                self.samplers.insert(sampler.name().into(), json!(sampler.spelled_out(self.adapter)));
                sampler.name().into()
            }
            (_, Entry::Texture(index) | Entry::Storage(index)) => self.resources.id(*index),
            _ => unreachable!("the graph fills each slot with an entry of its kind"),
        });
        let names = self.pipelines.table[&pipeline].bindings.iter().map(|binding| binding.name.clone());
        Ok(Call { bindings: names.zip(contents.map(Value::from)).collect(), pipeline })
    }
}
