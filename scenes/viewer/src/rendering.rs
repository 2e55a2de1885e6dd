//! Renders the shot to a file on another thread, while the viewer runs on.

use std::sync::Arc;
use std::thread::JoinHandle;

use egui::{Key, Ui};
use meniscus_gpu::Device;
use meniscus_graph::Executor;
use meniscus_player::arguments::parse_size;
use meniscus_player::{Error, Progress, Result, Sequence, Shot};

use crate::document::{Document, unused_name};

pub struct Rendering {
    is_open: bool,
    is_new: bool,
    file: String,
    size: String,
    /// The file that the user has been told is there already.
    warned_of: String,
    job: Option<Job>,
}

struct Job {
    progress: Arc<Progress>,
    thread: Option<JoinHandle<Result<String>>>,
}

impl Default for Rendering {
    fn default() -> Self {
        let (file, warned_of) = Default::default();
        Self { is_open: false, is_new: false, file, size: "1920x1080".into(), warned_of, job: None }
    }
}

impl Rendering {
    pub fn open(&mut self, document: &Document) {
        if self.job.is_none() {
            self.name(document, "png");
        }
        (self.is_open, self.is_new) = (true, true);
    }

    fn name(&mut self, document: &Document, extension: &str) {
        let path = unused_name(&document.source.folder, &document.source, extension);
        self.file = path.file_name().unwrap_or_default().to_string_lossy().into();
    }

    pub fn show(&mut self, ui: &Ui, document: &mut Document, device: &Arc<Device>, time: f64) {
        if let Some(mut job) = self.job.take_if(|job| job.thread.as_ref().is_none_or(JoinHandle::is_finished)) {
            let ended = job.thread.take().and_then(|thread| thread.join().ok());
            document.notice = ended.map(|ended| ended.unwrap_or_else(|error| format!("Not rendered: {error}")));
            self.is_open = false;
        }
        let mut is_open = self.is_open && !ui.input(|input| input.key_pressed(Key::Escape));
        let window = egui::Window::new("Render").open(&mut is_open).resizable(false).collapsible(false);
        window.pivot(egui::Align2::CENTER_CENTER).default_pos(ui.max_rect().center()).show(ui.ctx(), |ui| {
            if let Some(job) = &self.job {
                ui.add(egui::ProgressBar::new(job.progress.share()).show_percentage().desired_width(240.0));
                if ui.button("Stop").clicked() {
                    job.progress.stop();
                }
            } else if self.form(ui, document) {
                self.job =
                    self.start(document, device, time).map_err(|error| document.notice = Some(error.to_string())).ok();
            }
        });
        self.is_open = is_open;
    }

    /// Says whether to begin.
    fn form(&mut self, ui: &mut Ui, document: &Document) -> bool {
        egui::Grid::new("render").show(ui, |ui| {
            ui.label("Size");
            let size = ui.add(egui::TextEdit::singleline(&mut self.size).desired_width(180.0));
            if !ui.is_sizing_pass() && std::mem::take(&mut self.is_new) {
                size.request_focus();
            }
            ui.end_row();
            ui.label("File");
            ui.add(egui::TextEdit::singleline(&mut self.file).desired_width(180.0))
                .on_hover_text("From the scene's folder");
            ui.end_row();
        });
        let row = ui.horizontal(|ui| {
            let kinds = [("This moment", "png"), ("The whole shot", "mp4")];
            for (label, extension) in kinds {
                if ui.selectable_label(self.file.ends_with(extension), label).clicked() {
                    self.name(document, extension);
                }
            }
            ui.button("Render").clicked()
        });
        row.inner || ui.input(|input| input.key_pressed(Key::Enter))
    }

    fn start(&mut self, document: &Document, device: &Arc<Device>, time: f64) -> Result<Job> {
        let size = parse_size(&self.size).map_err(|remedy| Error::Input(format!("For the size, {remedy}")))?;
        let mut sequence = Sequence::new(Shot::new(size, time), document.source.folder.join(self.file.trim()));
        if sequence.picture.exists() && std::mem::replace(&mut self.warned_of, self.file.clone()) != self.file {
            return Err(Error::Input(format!("{} is there already. Render again to replace it", self.file)));
        }
        let (progress, device) = (sequence.progress.insert(Arc::default()).clone(), device.clone());
        let (mut library, source) = (document.library().clone(), document.source.clone());
        let render = move || {
            let mut scene = library.load(source)?;
            sequence.fill_video(&scene);
            sequence.render(&mut scene, &mut Executor::new(device)?)?;
            Ok(format!("Saved {}", sequence.picture.display()))
        };
        let thread = std::thread::Builder::new().spawn(render).map_err(|cause| Error::System(cause.to_string()))?;
        Ok(Job { progress, thread: Some(thread) })
    }
}

impl Drop for Job {
    /// Waiting lets it take away its draft.
    fn drop(&mut self) {
        self.progress.stop();
        self.thread.take().map(JoinHandle::join);
    }
}
