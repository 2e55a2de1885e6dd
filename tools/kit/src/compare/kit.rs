//! Pairs a port's images with a kit's references, by name.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use meniscus_pack::{Problem, files};
use meniscus_player::Result;
use serde::Deserialize;
use serde_json::Value;

use super::Files;
use crate::manifest::{FILE, FORMAT, Reference, VERSION};

/// The largest manifest, in mebibytes.
const MAX_FILE_SIZE: u64 = 256;

#[derive(Deserialize)]
struct Pass {
    id: String,
    reads: Vec<String>,
    writes: Vec<String>,
    images: Vec<Reference>,
}

pub struct Matched {
    pub files: Vec<Files>,
    /// The names of the references that the port has no image for.
    pub missing: Vec<String>,
    passes: Vec<Pass>,
}

/// The kit that a path stands for, if it is a folder or a manifest.
pub fn folder_of(path: &Path) -> Option<PathBuf> {
    if path.is_dir() { Some(path.into()) } else { path.ends_with(FILE).then(|| path.with_file_name("")) }
}

/// An EXR file is paired with the kit's EXR, and a PNG with its PNG.
pub fn match_files(kit: &Path, port: &Path) -> Result<Matched> {
    let passes = read_passes(&kit.join(FILE))?;
    let (mut files, mut missing) = (Vec::new(), Vec::new());
    for (pass, image) in passes.iter().flat_map(|pass| pass.images.iter().map(move |image| (pass, image))) {
        let choices = [("exr", image.exr.as_ref().unwrap_or(&image.png)), ("png", &image.png)];
        let mut pairs =
            choices.into_iter().map(|(kind, own)| (kit.join(own), port.join(format!("{}.{kind}", image.name))));
        match pairs.find(|(_, port)| port.is_file()) {
            Some((reference, port)) => {
                files.push(Files { pass: Some(pass.id.clone()), reference, port, look: Some(image.look) })
            }
            None => missing.push(image.name.clone()),
        }
    }
    if files.is_empty() {
        let example = missing.last().map_or("", String::as_str);
        let remedy = format!("Give a folder of images named like the kit's references, such as {example}.png");
        return Err(Problem::in_file(port, format!("there is nothing to compare here. {remedy}")).into());
    }
    Ok(Matched { files, missing, passes })
}

impl Matched {
    /// The passes whose results reach `id` without being compared on the way, so that its fault may be theirs.
    pub fn unchecked_before(&self, id: &str) -> Vec<String> {
        let (mut needed, mut unchecked) = (HashSet::new(), Vec::new());
        for pass in self.passes.iter().rev().skip_while(|pass| pass.id != id) {
            for image in pass.images.iter().filter(|image| !self.missing.contains(&image.name)) {
                needed.remove(&image.resource);
            }
            if pass.id == id || pass.writes.iter().any(|resource| needed.contains(resource)) {
                needed.extend(pass.reads.iter().chain(&pass.writes));
                unchecked.push(pass.id.clone());
            }
        }
        unchecked.into_iter().skip(1).rev().collect()
    }
}

fn read_passes(path: &Path) -> Result<Vec<Pass>> {
    let problem = |what: String| Problem::in_file(path, format!("{what}. Make a kit with `meniscus export`"));
    if !path.exists() {
        return Err(problem("there is no such file, so the first folder is not a kit".into()).into());
    }
    let damaged = |error: serde_json::Error| problem(format!("this is damaged: {error}"));
    let manifest: Value = serde_json::from_str(&files::read_text(path, MAX_FILE_SIZE)?).map_err(damaged)?;
    if manifest["format"] != FORMAT || !(1..=VERSION).any(|version| manifest["version"] == version) {
        return Err(problem(format!("this is not a kit of version 1 to {VERSION}")).into());
    }
    Ok(Vec::deserialize(&manifest["passes"]).map_err(damaged)?)
}
