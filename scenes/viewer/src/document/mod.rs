//! The open scene: its edits, its file, and the last version of it that worked.
//!
//! Edits go into the source's text. Its overrides are the command line's, and are never saved.

mod history;
#[cfg(test)]
mod tests;

use std::io::Write;
use std::path::{Path, PathBuf};

use meniscus_pack::schema::Kind;
use meniscus_player::{Error, Library, Override, Result, Scene, Source, output};
use serde_json::Value;

use self::history::History;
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
    pub history: History,
    library: Library,
    /// Kept until the scene that replaced it has drawn a frame.
    fallback: Option<Scene>,
    watch: Watch,
    /// The file's text as it was last read or written. Like the source's, its lines end in a line feed alone.
    saved: String,
    has_crlf: bool,
    is_mid_gesture: bool,
    /// Whether the scene was loaded in the middle of one, and so must be loaded again.
    is_hasty: bool,
    has_warned_of_edits: bool,
    has_warned_of_fault: bool,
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
    pub fn open(mut library: Library, mut source: Source) -> Result<Self> {
        let has_crlf = source.text.contains("\r\n");
        source.text = source.text.replace("\r\n", "\n");
        let (scene, mut watch) = (library.load(source.clone())?, Watch::new());
        watch.add(library.files());
        Ok(Self {
            saved: source.text.clone(),
            source,
            schema: library.schema(),
            value: scene.value().clone(),
            scene: Some(scene),
            error: None,
            notice: None,
            history: History::default(),
            library,
            fallback: None,
            watch,
            has_crlf,
            is_mid_gesture: false,
            is_hasty: false,
            has_warned_of_edits: false,
            has_warned_of_fault: false,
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

    pub fn library(&self) -> &Library {
        &self.library
    }

    pub fn is_edited(&self) -> bool {
        self.source.text != self.saved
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
            let before = self.source.clone();
            self.apply(edits);
            let consequences = self.library.consequences(&before, &self.source);
            if !consequences.is_empty() {
                let keys =
                    Vec::from_iter(consequences.iter().map(|it| it.to_string().trim_end_matches('=').to_owned()));
                self.notice = Some(format!("These named it, and have followed it: {}", keys.join(", ")));
            }
            self.apply(consequences);
            if !self.is_mid_gesture {
                self.history.record(before);
            }
        }
        self.is_mid_gesture = is_button_down && (self.is_mid_gesture || has_edits);
        if has_edits || (self.is_hasty && !self.is_mid_gesture) {
            self.load();
        }
    }

    fn apply(&mut self, edits: Vec<Override>) {
        for edit in edits {
            match self.source.edit(edit) {
                Ok(true) => {}
                Ok(false) => self.notice = Some("That is part of a --set, so it will not be saved".into()),
                Err(error) => self.notice = Some(error.to_string()),
            }
        }
    }

    pub fn undo(&mut self) {
        self.history.undo(&mut self.source);
        self.load();
    }

    pub fn redo(&mut self) {
        self.history.redo(&mut self.source);
        self.load();
    }

    /// A scene with no file of its own gets a new one.
    pub fn save(&mut self) {
        self.notice = Some(match self.try_to_save() {
            Ok(path) => format!("Saved {}", path.display()),
            Err(error) => format!("Not saved: {error}"),
        });
    }

    fn try_to_save(&mut self) -> Result<PathBuf> {
        // The file may have changed since the watch last looked.
        if self.source.file.as_ref().is_some_and(|file| file.exists()) && self.take_in_file()? {
            self.load();
        }
        let mut alone = self.source.clone();
        alone.overrides.clear();
        if let Some(fault) = self.is_edited().then(|| self.library.clone().load(alone).err()).flatten()
            && !std::mem::replace(&mut self.has_warned_of_fault, true)
        {
            return Err(Error::Input(format!("it would not open. Mend it, or save again to keep it anyway.\n{fault}")));
        }
        let path = self.source.file.clone().unwrap_or_else(|| unused_name(&self.source.folder, &self.source, "toml"));
        if self.is_edited() || !path.exists() {
            self.write(&path)?;
        }
        self.saved.clone_from(&self.source.text);
        for source in self.history.versions().chain([&mut self.source]) {
            (source.name, source.file) = (path.display().to_string(), Some(path.clone()));
        }
        self.watch.add(vec![path.clone()]);
        Ok(path)
    }

    fn write(&self, path: &Path) -> Result<()> {
        let text = self.source.text.replace('\n', if self.has_crlf { "\r\n" } else { "\n" });
        output::write(path, |file| {
            file.write_all(text.as_bytes())?;
            // Otherwise a power cut soon after the rename could leave neither version.
            file.flush().and_then(|()| file.get_ref().sync_all())
        })
    }

    /// Saves any edits beside the scene, when the program ends without the user's leave.
    pub fn rescue(&self) -> Result<Option<PathBuf>> {
        let path = self.is_edited().then(|| unused_name(&self.source.folder, &self.source, "toml"));
        path.map(|path| self.write(&path).map(|()| path)).transpose()
    }

    pub fn reload_if_changed(&mut self) {
        let changes = self.watch.changes();
        if changes.iter().any(|file| Some(file) != self.source.file.as_ref()) {
            self.library.shaders = Library::fresh_shaders();
        }
        if !changes.is_empty() {
            self.reload();
        }
    }

    fn reload(&mut self) {
        match self.take_in_file() {
            Ok(_) => self.load(),
            Err(error) => self.error = Some(error.to_string()),
        }
    }

    /// Merges the file's changes into every version, so that no undo takes them back. Says whether it had any.
    fn take_in_file(&mut self) -> Result<bool> {
        let Some(file) = &self.source.file else { return Ok(false) };
        let written = Source::find(file, &self.library)?.text;
        let text = written.replace("\r\n", "\n");
        if text == self.saved {
            return Ok(false);
        }
        let clashes = self.source.take_in(&self.saved, &text)?;
        if !clashes.is_empty() {
            self.notice = Some(format!("The file has changed these too, and its way holds: {}", clashes.join(", ")));
        }
        self.history.versions().try_for_each(|version| version.take_in(&self.saved, &text).map(drop))?;
        (self.has_crlf, self.saved) = (written.len() > text.len(), text);
        Ok(true)
    }

    fn load(&mut self) {
        (self.has_warned_of_edits, self.has_warned_of_fault) = (false, false);
        self.is_hasty = self.is_mid_gesture;
        match self.library.load_at_pace(self.source.clone(), self.is_hasty) {
            Ok(mut scene) => {
                self.scene.iter_mut().for_each(|earlier| scene.succeed(earlier));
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
