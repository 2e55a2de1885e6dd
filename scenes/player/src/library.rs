//! The packs and shaders that scenes are loaded with.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use meniscus_gpu::Shaders;
use meniscus_pack::schema::{Kind, Setting};
use meniscus_pack::{At, Cache, Loader, MeshSettings, Pack, Problem, files};
use serde::Deserialize;

use crate::error::Result;
use crate::references;
use crate::scene::Scene;
use crate::settings::{Settings, VERSION};
use crate::source::{Override, Source};

/// The packs and shaders that scenes are loaded with. By default, those that are built in.
#[derive(Clone)]
#[non_exhaustive]
pub struct Library {
    /// Compiles and keeps shaders. Replace it to see edits to their files.
    pub shaders: Arc<Shaders>,
    packs: Vec<Pack>,
    cache: Cache,
    files: Vec<PathBuf>,
    /// The last load's, which the next need not repeat.
    warnings: Vec<String>,
}

impl Default for Library {
    fn default() -> Self {
        let empty = Self {
            shaders: Self::fresh_shaders(),
            packs: Vec::new(),
            cache: Cache::default(),
            files: Vec::new(),
            warnings: Vec::new(),
        };
        let packs = [
            meniscus_water::pack(),
            meniscus_floating::pack(),
            meniscus_orbs::pack(),
            meniscus_liquid::pack(),
            meniscus_bar::pack(),
        ];
        packs.into_iter().fold(empty, Self::with_pack)
    }
}

impl Library {
    /// Shaders with nothing compiled yet. Files in the folders of `MENISCUS_SHADERS` replace the built-in sources.
    pub fn fresh_shaders() -> Arc<Shaders> {
        Arc::new(crate::overlay::folders().fold(Shaders::default(), Shaders::with_overlay))
    }

    /// Adds a pack, which loads after those already here.
    pub fn with_pack(mut self, pack: Pack) -> Self {
        self.packs.push(pack);
        self
    }

    /// Every key of a scene.
    pub fn schema(&self) -> Kind {
        let own = Settings::kind().into_fields();
        Kind::Table(own.into_iter().chain(self.packs.iter().flat_map(Pack::fields).cloned()).collect())
    }

    /// Checks a scene's keys and values, without reading any file that it names.
    pub fn check_keys(&self, source: &Source) -> Result<()> {
        self.conform(&mut source.value()?).map_err(|problem| source.locate(&problem))
    }

    fn conform(&self, scene: &mut serde_json::Value) -> meniscus_pack::Result<()> {
        check_version(scene).and_then(|()| self.schema().conform(scene))
    }

    /// Checks a scene, and loads all that it names. What the last load read or generated is used again.
    pub fn load(&mut self, source: Source) -> Result<Scene> {
        self.load_at_pace(source, false)
    }

    /// A hasty load, as in the middle of a drag, keeps what is slow to make and matters little, such as a sea's shore.
    #[doc(hidden)]
    pub fn load_at_pace(&mut self, source: Source, is_hasty: bool) -> Result<Scene> {
        let mut value = source.value()?;
        self.packs.iter().flat_map(Pack::shaders).for_each(|&(name, text)| self.shaders.add_source(name, text));
        let mut loader = Loader::new(&source.folder, self.shaders.clone(), self.cache.clone());
        (loader.points, loader.is_hasty) = (source.points.clone(), is_hasty);
        let scene = self.conform(&mut value).and_then(|()| Scene::load(&source, value, &self.packs, &mut loader));
        self.files = source.file.iter().chain(loader.files()).cloned().collect();
        let scene = scene.map_err(|problem| source.locate(&problem))?;
        let earlier = std::mem::replace(&mut self.warnings, scene.warnings().into());
        self.warnings
            .iter()
            .filter(|it| !earlier.contains(it))
            .for_each(|warning| tracing::warn!("warning: {warning}"));
        self.cache = loader.cache();
        Ok(scene)
    }

    /// The further changes that an edit needs, if it has renamed or removed a mesh that other keys name.
    #[doc(hidden)]
    pub fn consequences(&self, before: &Source, after: &Source) -> Vec<Override> {
        let conformed =
            |source: &Source| source.value().ok().and_then(|mut it| self.conform(&mut it).ok().map(|()| it));
        let names = |scene: &serde_json::Value| {
            let mut loader = Loader::new(&after.folder, self.shaders.clone(), self.cache.clone());
            for mesh in Settings::deserialize(scene).ok()?.mesh {
                let mut bare = MeshSettings::default();
                (bare.name, bare.file) = (mesh.name, mesh.file);
                bare.load(&mut loader).ok()?;
            }
            Some(BTreeSet::from_iter(
                loader.solids.into_iter().flat_map(|solid| solid.names).chain(named(scene, "land")),
            ))
        };
        let mended = || {
            let (before, after) = (conformed(before)?, conformed(after)?);
            let keys = self.packs.iter().flat_map(Pack::mesh_keys).copied().chain(["camera.follow"]);
            let groups = [&before, &after].map(|scene| BTreeSet::from_iter(named(scene, "group")));
            let mut changes = references::regroup(&after, &groups);
            if before["mesh"] != after["mesh"] || before["land"] != after["land"] {
                changes.extend(references::mend(&after, keys, [&names(&before)?, &names(&after)?]));
            }
            Some(changes)
        };
        mended().unwrap_or_default()
    }

    /// The files that the last load named, whether or not it succeeded, and the shader files read so far.
    pub fn files(&self) -> Vec<PathBuf> {
        self.files.iter().cloned().chain(self.shaders.files_read()).collect()
    }

    pub(crate) fn scene_for_file(&self, file: &Path) -> Option<String> {
        let is_model = ["gltf", "glb", "obj"].contains(&files::extension(file).as_str());
        let model = || {
            format!(
                "version = 1\nrender.quality = \"traced\"\n\n[[mesh]]\nfile = {}\n",
                toml_edit::Value::from(&*file.to_string_lossy())
            )
        };
        is_model.then(model).or_else(|| self.packs.iter().find_map(|pack| pack.scene_for_file(file)))
    }
}

fn named<'a>(scene: &'a serde_json::Value, list: &str) -> impl Iterator<Item = String> + use<'a> {
    scene[list].as_array().into_iter().flatten().filter_map(|table| table["name"].as_str().map(String::from))
}

/// Comes before the other keys, which a later version may have changed.
fn check_version(scene: &serde_json::Value) -> meniscus_pack::Result<()> {
    match scene["version"].as_f64().filter(|version| *version > VERSION.into()) {
        Some(version) => {
            Err(Problem::new(format!("this scene has version {version}. Upgrade Meniscus to open it")).at("version"))
        }
        None => Ok(()),
    }
}
