//! What the user is looking at and doing, apart from any window.

mod messages;
mod panels;
mod shortcuts;

use std::path::Path;

use egui::{Key, Modifiers, Rect, Sense, Ui};
use egui_file_dialog::FileDialog;
use glam::{UVec2, Vec2};
use meniscus_frame::{Camera, Transport};
use meniscus_graph::{Executor, Graph, Image, Outcome};
use meniscus_pack::Interface;
use meniscus_player::{Error, Override, Result, Shot, output};

use crate::Options;
use crate::clock::Clock;
use crate::document::{Document, unused_name};
use crate::editor::{Editor, View};
use crate::gizmos::Gizmos;
use crate::navigation::Navigation;
use crate::pacing::{Pacing, Times};
use crate::profiler::Profiler;
use crate::rendering::Rendering;

/// A picture that has stayed for this many frames is drawn at full size.
const RESTING: u32 = 12;

pub struct Session {
    pub document: Document,
    pub clock: Clock,
    pub navigation: Navigation,
    pub pacing: Pacing,
    pub vsync: bool,
    pub shows_help: bool,
    pub shows_gizmos: bool,
    pub toggles_full_screen: bool,
    pub wants_screenshot: bool,
    /// The picture's place in the window, in pixels.
    pub corner: UVec2,
    pub size: UVec2,
    editor: Editor,
    rendering: Rendering,
    key_filter: String,
    shows_profiler: bool,
    chooser: Option<FileDialog>,
    profiler: Profiler,
    shows_panels: bool,
    shows_reference: bool,
    /// The last frame's time and camera, and for how many frames those have stayed.
    rest: (f64, Option<Camera>, u32),
    frames_shown: u32,
    frame_limit: Option<u32>,
    is_quitting: bool,
}

impl Session {
    pub fn new(document: Document, options: &Options) -> Self {
        Self {
            document,
            clock: Clock::new(options.time, options.frames.is_some()),
            navigation: Navigation::default(),
            pacing: Pacing::default(),
            vsync: !options.no_vsync,
            shows_help: false,
            shows_gizmos: false,
            toggles_full_screen: false,
            wants_screenshot: false,
            corner: UVec2::ZERO,
            size: UVec2::ONE,
            editor: Editor::default(),
            rendering: Rendering::default(),
            key_filter: String::new(),
            shows_profiler: false,
            chooser: None,
            profiler: Profiler::default(),
            shows_panels: !options.hide_inspector,
            shows_reference: false,
            rest: (0.0, None, 0),
            frames_shown: 0,
            frame_limit: options.frames,
            is_quitting: false,
        }
    }

    pub fn title(&self) -> String {
        format!("{}{} - Meniscus", self.document.source.name, if self.document.is_edited() { "*" } else { "" })
    }

    pub fn frames_shown(&self) -> u32 {
        self.frames_shown
    }

    pub fn is_over(&self) -> bool {
        self.is_quitting || self.frame_limit.is_some_and(|limit| self.frames_shown >= limit)
    }

    pub fn quit(&mut self) {
        self.is_quitting = self.document.may_close();
    }

    /// Saves edits that the user has not let go of, as when the device is lost or the system ends the program.
    pub fn rescue(&self) {
        match if self.is_quitting { Ok(None) } else { self.document.rescue() } {
            Ok(None) => {}
            Ok(Some(path)) => eprintln!("The unsaved edits are in {}", path.display()),
            Err(error) => eprintln!("The unsaved edits are lost: {error}"),
        }
    }

    /// The dialog is drawn in the window, so it needs nothing of the desktop. On Wayland no file can be dropped.
    pub fn choose_file(&mut self) {
        let folder = std::path::absolute(self.document.source.folder.join(".")).unwrap_or_default();
        self.chooser
            .insert(FileDialog::new().initial_directory(folder).title("Open a scene, particles or a model"))
            .pick_file();
    }

    pub fn open(&mut self, scene: &Path) {
        if self.document.may_close() && self.document.switch_to(scene) {
            self.clock.seek(0.0);
            (self.navigation, self.profiler, self.editor) = Default::default();
            self.pacing = Pacing::new(self.pacing.rate);
        }
    }

    /// Reads the frame's input, and lays out all that is drawn over the picture.
    pub fn interact(&mut self, ui: &mut Ui, window: UVec2, executor: &mut Executor) {
        self.document.reload_if_changed();
        if !ui.ctx().egui_wants_keyboard_input() {
            self.shortcuts(ui);
        }
        if ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Q)) {
            self.quit();
        }
        self.chooser.take_if(|_| ui.input(|input| input.key_pressed(Key::Escape)));
        if let Some(file) = self.chooser.as_mut().and_then(|chooser| {
            chooser.update(ui.ctx());
            chooser.take_picked()
        }) {
            self.open(&file);
        }
        let selected = self.editor.selected.clone();
        let mut edits = if self.shows_panels { panels::show(ui, self, executor) } else { Vec::new() };
        let free = ui.available_rect_before_wrap();
        let [corner, end] = [free.min, free.max]
            .map(|it| (Vec2::new(it.x, it.y) * ui.pixels_per_point()).round().as_uvec2().min(window));
        (self.corner, self.size) = (corner, end.saturating_sub(corner).max(UVec2::ONE));
        edits.extend(self.work_in_picture(ui, free));
        edits.extend(self.editor.take_edits());
        if self.editor.selected != selected {
            self.key_filter.clear();
        }
        self.rendering.show(ui, &mut self.document, executor.device(), self.clock.time());

        let (time, camera) = (self.clock.time(), self.navigation.camera);
        let has_stayed = (time, camera) == (self.rest.0, self.rest.1) && edits.is_empty();
        self.rest = (time, camera, if has_stayed { RESTING.min(self.rest.2 + 1) } else { 0 });
        self.document.edit(edits, ui.input(|input| input.pointer.any_down()));
        if std::mem::take(&mut self.wants_screenshot) {
            self.document.notice = Some(self.screenshot(executor).unwrap_or_else(|error| error.to_string()));
        }
        messages::show(ui, free, self);
    }

    /// Steers the view, and lets the editor and the scene's content read the pointer and draw.
    fn work_in_picture(&mut self, ui: &Ui, area: Rect) -> Vec<Override> {
        let picture = ui.interact(
            area,
            "picture".into(),
            if self.shows_panels { Sense::CLICK | Sense::DRAG } else { Sense::DRAG },
        );
        let (Some(camera), time) = (self.camera(), self.clock.time()) else { return Vec::new() };
        let mut camera = self.navigation.steer(&picture, !self.editor.manipulator.holds(&picture), camera);
        let is_due = !self.editor.has_edits() && std::mem::take(&mut self.editor.wants_framing);
        if let Some(subject) = is_due.then(|| self.editor.subject(&self.document, camera.target())).flatten() {
            camera = self.navigation.frame(camera, subject);
        }

        let mut gizmos = Gizmos::new(ui, area, camera, time, self.shows_gizmos);
        if self.shows_panels {
            gizmos.selected = Some(self.editor.selected.path());
            let view =
                View { ui, picture: &picture, size: self.size, camera, is_own: self.navigation.camera.is_some() };
            self.editor.interact(&view, &mut gizmos, &self.document);
        }
        if let Some(scene) = &mut self.document.scene {
            gizmos.ground = gizmos
                .pointer_ray()
                .filter(|_| ui.input(|it| it.pointer.any_down()))
                .and_then(|ray| scene.pick_uncut(ray));
            scene.interact(&mut gizmos);
        }
        gizmos.finish(self.shows_panels)
    }

    /// The view: the user's own, or else the scene's.
    fn camera(&self) -> Option<Camera> {
        self.navigation.camera.or_else(|| Some(self.document.scene.as_ref()?.camera(self.size, self.clock.time())))
    }

    fn key_camera(&mut self) {
        if let Some((camera, scene)) = self.camera().zip(self.document.scene.as_ref()) {
            self.clock.step(0.0);
            self.document.edit(scene.keying(camera, self.clock.time()), false);
            self.navigation = Navigation::default();
        }
    }

    /// The picture's width over the window's.
    fn scale(&self) -> f64 {
        if self.rest.2 < RESTING { self.pacing.scale() } else { 1.0 }
    }

    fn shot(&self, size: UVec2) -> Shot {
        let mut shot = Shot::new(size, self.clock.time());
        shot.camera = self.navigation.camera;
        shot.inspect.clone_from(&self.profiler.inspected);
        // It costs nothing unless it is looked at, and puts depth and normals on the profiler's list.
        shot.depth = self.shows_panels;
        shot.live = true;
        shot
    }

    fn screenshot(&mut self, executor: &mut Executor) -> Result<String> {
        let (shot, path) = (self.shot(self.size), unused_name(Path::new(""), &self.document.source, "png"));
        let scene = self.document.scene.as_mut().ok_or_else(|| Error::Input("there is no picture to save".into()))?;
        output::save_png(&path, &scene.render(executor, &shot)?.display)?;
        Ok(format!("Saved {}", path.display()))
    }

    /// The frame's graph and its picture, if there is a scene that works.
    pub fn declare(&mut self, executor: &mut Executor) -> Result<Option<(Graph, Image)>> {
        let shot = self.shot((self.size.as_dvec2() * self.scale()).round().as_uvec2().max(UVec2::ONE));
        let Some(scene) = &mut self.document.scene else { return Ok(None) };
        // `reference` converges only on a moment that stays, so turning to it pauses.
        let is_reference = scene.transport(&shot) == Transport::Reference;
        self.clock.is_paused |= is_reference && !self.shows_reference && self.frame_limit.is_none();
        self.shows_reference = is_reference;
        let (graph, picture) = scene.declare(executor, &shot)?;
        self.profiler.list_images(&graph);
        Ok(Some((graph, picture.display)))
    }

    /// Steps back from a frame that failed through bad input. Any other failure ends the program.
    pub fn recover(&mut self, error: Error) -> Result<()> {
        if error.exit_code() != 2 || self.document.scene.is_none() || self.frame_limit.is_some() {
            return Err(error);
        }
        if self.profiler.inspected.take().is_none() {
            self.document.reject(&error);
        }
        Ok(())
    }

    pub fn shown(&mut self, earlier: Option<Outcome>) {
        self.document.accept();
        match earlier.as_ref().and_then(|it| Some((it.frame_ms()?, &it.passes))) {
            _ if self.rest.2 >= RESTING => self.pacing.interrupt(),
            Some((frame_ms, passes)) => {
                let mut times = Times::new();
                for (name, span) in passes.iter().filter_map(|pass| Some((pass.name.clone(), pass.span?))) {
                    *times.entry(name).or_default() += span.duration_ms;
                }
                self.pacing.record(frame_ms, times);
            }
            None => {}
        }
        self.profiler.record(earlier);
        self.clock.tick();
        self.frames_shown = self.frames_shown.saturating_add(1);
    }
}
