//! Packs, and the content that they load.

use std::path::Path;
use std::sync::Arc;

use glam::DVec3;
use meniscus_frame::Stage;
use meniscus_gpu::Shaders;
use meniscus_graph::{Executor, Graph};
use serde_json::Value;

use crate::interface::Interface;
use crate::loader::Loader;
use crate::problem::{Problem, Result};
use crate::schema::{Field, Setting};
use crate::surface::{self, Request, Surface};

type Mark = fn(&Value, &mut Loader) -> Result<()>;

/// The running part of a scene that one pack has loaded.
pub trait Content {
    /// Points that an automatic camera should keep in view.
    fn outline(&self) -> Vec<DVec3> {
        Vec::new()
    }

    /// Moves its simulation towards `time`, which may lie behind it, and says whether it got there. It adds no more
    /// work to `graph` than one submission should hold, and is called with new graphs until it arrives.
    fn catch_up(&mut self, _graph: &mut Graph, _time: f64) -> Result<bool> {
        Ok(true)
    }

    /// Reads the user's input and draws gizmos. Only the viewer calls it, once before each frame.
    fn interact(&mut self, _user: &mut dyn Interface) {}

    /// Puts itself on the stage, and adds any passes that its draws depend on.
    fn stage(&mut self, graph: &mut Graph, stage: &mut Stage) -> Result<()>;

    /// Its liquid as a closed mesh, if it has such a liquid. It has caught up with the request's time.
    fn surface(
        &mut self,
        _executor: &mut Executor,
        _shaders: &Arc<Shaders>,
        _request: &Request,
    ) -> std::result::Result<Option<Surface>, surface::Error> {
        Ok(None)
    }
}

type Loaded = Result<Vec<Box<dyn Content>>>;
type Load = dyn Fn(&Value, &mut Loader) -> Loaded + Send + Sync;

/// Some top-level keys of the scene file, and the way to load them.
#[derive(Clone)]
pub struct Pack {
    fields: Vec<Field>,
    load: Arc<Load>,
    mark: Mark,
    scene_for_file: fn(&Path) -> Option<String>,
}

impl Pack {
    /// A pack that claims the keys of `S`, a table of [`settings!`](crate::settings).
    pub fn new<S: Setting + 'static>(load: fn(S, &mut Loader) -> Loaded) -> Self {
        let fields = S::kind().into_fields();
        let load = move |scene: &Value, loader: &mut Loader| load(S::deserialize(scene).map_err(Problem::new)?, loader);
        Self { fields, load: Arc::new(load), mark: |_, _| Ok(()), scene_for_file: |_| None }
    }

    /// Lets it mark solids before any pack loads, so that earlier packs know what it will do with them.
    pub fn marking(self, mark: Mark) -> Self {
        Self { mark, ..self }
    }

    /// Lets it open files of its own kinds as scenes. `scene_for_file` takes a file's name and gives the TOML.
    pub fn opening(self, scene_for_file: fn(&Path) -> Option<String>) -> Self {
        Self { scene_for_file, ..self }
    }

    /// The keys that it claims.
    pub fn fields(&self) -> &[Field] {
        &self.fields
    }

    /// Marks the solids that it will use.
    pub fn mark(&self, scene: &Value, loader: &mut Loader) -> Result<()> {
        (self.mark)(scene, loader)
    }

    /// Loads its share of a scene that has been checked against every pack's keys.
    pub fn load(&self, scene: &Value, loader: &mut Loader) -> Result<Vec<Box<dyn Content>>> {
        (self.load)(scene, loader)
    }

    /// A scene that shows one file, if this pack knows its kind.
    pub fn scene_for_file(&self, file: &Path) -> Option<String> {
        (self.scene_for_file)(file)
    }
}
