//! The open scene: its edits, its file, and the last version of it that worked.

use std::io::Write;
use std::path::{Path, PathBuf};

use meniscus_pack::schema::Kind;
use meniscus_player::{Error, Library, Override, Result, Scene, Source, output};
use serde_json::Value;

use crate::watch::Watch;

pub struct Document {
    pub source: Source,
    pub schema: Kind,
    /// The source's keys, even while they do not load, so that the inspector can mend them.
    pub value: Value,
    pub scene: Option<Scene>,
    /// Why the scene that is running is not the source's.
    pub error: Option<String>,
    pub notice: Option<String>,
    library: Library,
    /// Kept until the scene that replaced it has drawn a frame.
    fallback: Option<Scene>,
    watch: Watch,
    /// The source's overrides before each edit since it was saved.
    history: Vec<Vec<Override>>,
    is_mid_gesture: bool,
    has_warned_of_edits: bool,
}

/// A file named after a scene that is not in `folder` yet.
pub fn unused_name(folder: &Path, source: &Source, extension: &str) -> PathBuf {
    let stem = Path::new(&source.name).file_stem().unwrap_or_default().to_string_lossy().replace('*', "");
    (1..)
        .map(|number| folder.join(format!("{stem}_{number}.{extension}")))
        .find(|path| !path.exists())
        .unwrap_or_default()
}

impl Document {
    pub fn open(mut library: Library, source: Source) -> Result<Self> {
        let (scene, mut watch) = (library.load(source.clone())?, Watch::new());
        watch.add(library.files());
        Ok(Self {
            source,
            schema: library.schema(),
            value: scene.value().clone(),
            scene: Some(scene),
            error: None,
            notice: None,
            library,
            fallback: None,
            watch,
            history: Vec::new(),
            is_mid_gesture: false,
            has_warned_of_edits: false,
        })
    }

    /// Opens another scene, and says whether that worked.
    pub fn switch_to(&mut self, scene: &Path) -> bool {
        match Source::find(scene, &self.library).and_then(|source| Self::open(self.library.clone(), source)) {
            Ok(other) => *self = other,
            Err(error) => {
                self.notice = Some(error.to_string());
                return false;
            }
        }
        true
    }

    pub fn is_edited(&self) -> bool {
        !self.history.is_empty()
    }

    /// Unsaved edits are let go only when that is asked for twice.
    pub fn may_close(&mut self) -> bool {
        let may_close = !self.is_edited() || std::mem::replace(&mut self.has_warned_of_edits, true);
        if !may_close {
            self.notice = Some("There are unsaved edits. Save them with Ctrl+S, or do that again to drop them".into());
        }
        may_close
    }

    /// Applies edits. Those made while a button stays down are undone together.
    pub fn edit(&mut self, edits: Vec<Override>, is_button_down: bool) {
        let has_edits = !edits.is_empty();
        if has_edits {
            if !self.is_mid_gesture {
                self.history.push(self.source.overrides.clone());
            }
            edits.into_iter().for_each(|edit| self.source.set(edit));
            self.has_warned_of_edits = false;
            self.load();
        }
        self.is_mid_gesture = is_button_down && (self.is_mid_gesture || has_edits);
    }

    pub fn undo(&mut self) {
        if let Some(overrides) = self.history.pop() {
            self.source.overrides = overrides;
            self.load();
        }
    }

    /// A scene with no file of its own gets a new one.
    pub fn save(&mut self) {
        let path = self.source.file.clone().unwrap_or_else(|| unused_name(&self.source.folder, &self.source, "toml"));
        let saved =
            self.source.edited_text().and_then(|text| output::write(&path, |file| file.write_all(text.as_bytes())));
        match saved.and_then(|()| Source::find(&path, &self.library)) {
            Ok(source) => {
                (self.source, self.notice) = (source, Some(format!("Saved {}", path.display())));
                self.history.clear();
                self.watch.add(vec![path]);
            }
            Err(error) => self.notice = Some(format!("Not saved: {error}")),
        }
    }

    pub fn reload_if_changed(&mut self) {
        let changes = self.watch.changes();
        if changes.is_empty() {
            return;
        }
        if changes.iter().any(|file| Some(file) != self.source.file.as_ref()) {
            self.library.shaders = Library::fresh_shaders();
        }
        match self.source.file.as_ref().map(|file| Source::find(file, &self.library)).transpose() {
            Ok(fresh) => {
                self.source.text = fresh.map_or_else(|| self.source.text.clone(), |fresh| fresh.text);
                self.load();
            }
            Err(error) => self.error = Some(error.to_string()),
        }
    }

    fn load(&mut self) {
        match self.library.load(self.source.clone()) {
            Ok(scene) => {
                (self.value, self.error) = (scene.value().clone(), None);
                let replaced = self.scene.replace(scene);
                self.fallback = self.fallback.take().or(replaced);
            }
            Err(error) => {
                self.value = self.source.value().unwrap_or_else(|_| self.value.take());
                self.error = Some(error.to_string());
            }
        }
        self.watch.add(self.library.files());
    }

    /// The scene has drawn a frame, and so has read all its shaders.
    pub fn accept(&mut self) {
        self.fallback = None;
        self.watch.add(self.library.files());
    }

    /// The scene has failed to draw.
    pub fn reject(&mut self, error: &Error) {
        (self.scene, self.error) = (self.fallback.take(), Some(error.to_string()));
    }
}
