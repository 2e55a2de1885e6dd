//! A kind of content, as the player is given it.

use std::path::Path;
use std::sync::Arc;

use serde_json::Value;

use crate::content::Content;
use crate::loader::Loader;
use crate::released::SelfTimed;
use crate::schema::{Field, Setting};
use crate::{Problem, Result};

type Mark = fn(&Value, &mut Loader) -> Result<()>;
type Loaded = Result<Vec<Box<dyn Content>>>;
type Load = dyn Fn(&Value, &mut Loader) -> Loaded + Send + Sync;

/// Some top-level keys of the scene file, and the way to load them.
#[derive(Clone)]
pub struct Pack {
    fields: Vec<Field>,
    load: Arc<Load>,
    shaders: &'static [(&'static str, &'static str)],
    shape: Mark,
    mark: Mark,
    mesh_keys: &'static [&'static str],
    scene_for_file: fn(&Path) -> Option<String>,
}

impl Pack {
    /// A pack that claims the keys of `S`, a table of [`settings!`](crate::settings).
    pub fn new<S: Setting + 'static>(load: fn(S, &mut Loader) -> Loaded) -> Self {
        let fields = S::kind().into_fields();
        let load = move |scene: &Value, loader: &mut Loader| load(S::deserialize(scene).map_err(Problem::new)?, loader);
        Self {
            fields,
            load: Arc::new(load),
            shaders: &[],
            shape: |_, _| Ok(()),
            mark: |_, _| Ok(()),
            mesh_keys: &[],
            scene_for_file: |_| None,
        }
    }

    /// Gives it GLSL of its own: each source's logical name, and its text. Scenes and other shaders can name them.
    pub fn with_shaders(self, shaders: &'static [(&'static str, &'static str)]) -> Self {
        Self { shaders, ..self }
    }

    /// Lets it cut into the loader's `ground`, before that has a mesh or anything stands on it.
    #[doc(hidden)]
    pub fn shaping(self, shape: Mark) -> Self {
        Self { shape, ..self }
    }

    /// Lets it mark solids before any pack loads, so that earlier packs know what it will do with them.
    pub fn marking(self, mark: Mark) -> Self {
        Self { mark, ..self }
    }

    /// Says which of its keys hold the names of meshes, as dotted paths with `*` for each item of a list, inner lists
    /// first. When the viewer renames or removes a mesh, they follow.
    pub fn naming_meshes(self, mesh_keys: &'static [&'static str]) -> Self {
        Self { mesh_keys, ..self }
    }

    /// Lets it open files of its own kinds as scenes. `scene_for_file` takes a file's name and gives the TOML.
    pub fn opening(self, scene_for_file: fn(&Path) -> Option<String>) -> Self {
        Self { scene_for_file, ..self }
    }

    /// The keys that it claims.
    pub fn fields(&self) -> &[Field] {
        &self.fields
    }

    /// Those that hold the names of meshes.
    pub fn mesh_keys(&self) -> &[&'static str] {
        self.mesh_keys
    }

    /// Its own GLSL.
    pub fn shaders(&self) -> &[(&'static str, &'static str)] {
        self.shaders
    }

    /// Cuts into the ground.
    #[doc(hidden)]
    pub fn shape(&self, scene: &Value, loader: &mut Loader) -> Result<()> {
        (self.shape)(scene, loader)
    }

    /// Marks the solids that it will use.
    pub fn mark(&self, scene: &Value, loader: &mut Loader) -> Result<()> {
        (self.mark)(scene, loader)
    }

    /// Loads its share of a scene that has been checked against every pack's keys. Each content has yet to join.
    pub fn contents(&self, scene: &Value, loader: &mut Loader) -> Result<Vec<Box<dyn Content>>> {
        (self.load)(scene, loader)
    }

    /// Like [`Self::contents`], for a player with no clock, which calls `catch_up` and `stage` on each.
    #[deprecated = "use `contents`, and let each join"]
    pub fn load(&self, scene: &Value, loader: &mut Loader) -> Result<Vec<Box<dyn Content>>> {
        let contents = self.contents(scene, loader)?.into_iter();
        contents.map(|content| Ok(Box::new(SelfTimed::new(content, loader)?) as _)).collect()
    }

    /// A scene that shows one file, if this pack knows its kind.
    pub fn scene_for_file(&self, file: &Path) -> Option<String> {
        (self.scene_for_file)(file)
    }
}
