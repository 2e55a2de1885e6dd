//! A frame's images and buffers: their ids, what they start from, and the images after each pass.

use std::collections::BTreeMap;

use meniscus_gpu::{ImageDesc, Shape};
use meniscus_graph::Download;
use meniscus_graph::recording::{RecordedResource, Recording};
use meniscus_player::Result;

use super::folder::Folder;
use super::ids::Ids;
use crate::look::Look;
use crate::manifest::{self, Reference, Resource, Table};
use crate::pixels::{Pixels, write_png};

pub struct Resources<'a> {
    recorded: &'a [RecordedResource],
    /// Of those that are used.
    ids: BTreeMap<usize, String>,
    folder: &'a Folder,
}

impl<'a> Resources<'a> {
    pub fn new(recording: &'a Recording, folder: &'a Folder) -> Self {
        let (mut taken, mut ids) = (Ids::default(), BTreeMap::new());
        for &index in recording.passes.iter().flat_map(|pass| pass.reads.iter().chain(&pass.writes)) {
            ids.entry(index).or_insert_with(|| taken.claim(&recording.resources[index].name));
        }
        for (index, view) in recording.resources.iter().enumerate() {
            if view.part_of.is_some_and(|(whole, _)| ids.contains_key(&whole)) {
                ids.insert(index, taken.claim(&view.name));
            }
        }
        Self { recorded: &recording.resources, ids, folder }
    }

    pub fn id(&self, index: usize) -> String {
        self.ids[&index].clone()
    }

    pub fn ids(&self, indices: &[usize]) -> Vec<String> {
        indices.iter().map(|&index| self.id(index)).collect()
    }

    pub fn image(&self, index: usize) -> Option<ImageDesc> {
        if let Shape::Image(desc) = self.recorded[index].shape { Some(desc) } else { None }
    }

    /// Writes an image as `pass` left it: a picture, and the exact numbers if they are floats.
    pub fn write_reference(&self, pass: &str, index: usize, download: &Download) -> Result<Reference> {
        let (resource, pixels) = (self.id(index), Pixels::downloaded(download));
        let (name, look) = (format!("{pass}-{resource}"), Look::of(&pixels));
        let png = self.write_picture(format!("reference/{name}.png"), &pixels, look)?;
        let write_exr = || self.folder.write_with(format!("reference/{name}.exr"), |it| pixels.write_exr(it));
        Ok(Reference { exr: pixels.is_float.then(write_exr).transpose()?, resource, name, look, png })
    }

    /// Writes the meshes, textures and buffers that the frame starts from.
    pub fn write_initial(&self) -> Result<Table<Resource>> {
        self.ids.iter().map(|(&index, id)| Ok((id.clone(), self.initial(id, &self.recorded[index])?))).collect()
    }

    fn initial(&self, id: &str, recorded: &RecordedResource) -> Result<Resource> {
        if let Some((whole, part)) = recorded.part_of {
            return Ok(Resource {
                shape: manifest::Shape::Part { of: self.id(whole), part },
                file: None,
                preview: None,
            });
        }
        let initial = recorded.initial.as_ref();
        let file = initial.map(|initial| self.folder.write(format!("data/{id}.bin"), &initial.bytes)).transpose()?;
        Ok(match recorded.shape {
            Shape::Buffer(bytes) => Resource { shape: manifest::Shape::Buffer { bytes }, file, preview: None },
            Shape::Image(desc) => {
                let pixels = initial.filter(|_| desc.is_picture()).map(Pixels::downloaded);
                let preview = pixels.map(|it| self.write_picture(format!("data/{id}.png"), &it, Look::of(&it)));
                Resource { shape: manifest::Shape::Image(desc), file, preview: preview.transpose()? }
            }
        })
    }

    fn write_picture(&self, path: String, pixels: &Pixels, look: Look) -> Result<String> {
        self.folder.write_with(path, |file| write_png(file, pixels.size, look.show(pixels, pixels).as_flattened()))
    }
}
