//! The viewer's keys.

use egui::{Key, Modifiers, Ui};

use super::Session;
use crate::editor::Tool;
use crate::navigation::Navigation;

pub const HELP: [(&str, &str); 22] = [
    ("Click", "select"),
    ("Right-click", "add something there, or choose a preset"),
    ("1, 2, 3", "move, turn, scale; Ctrl snaps"),
    ("Ctrl+D, Delete", "duplicate, delete"),
    ("Drag", "orbit"),
    ("Shift+drag, middle drag", "pan"),
    ("Wheel", "zoom"),
    ("Right drag", "look round"),
    ("W A S D, Q E", "fly; faster with Shift"),
    ("F, Home", "go to the selection, or back to the scene's camera"),
    ("K", "give the camera a key with this view"),
    ("Space", "pause"),
    (", and .", "step one frame"),
    ("I", "hide or show the panels"),
    ("G", "all gizmos"),
    ("P", "save a screenshot"),
    ("F11, V", "full screen, vsync"),
    ("Ctrl+Z, Ctrl+Y", "undo, redo"),
    ("Ctrl+R", "render a picture or a video"),
    ("Ctrl+S", "save"),
    ("Ctrl+Q", "quit"),
    ("Ctrl+O, or drop a file", "open"),
];

impl Session {
    pub(super) fn shortcuts(&mut self, ui: &Ui) {
        let command = |key| ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, key));
        // A slow frame may hold several keys, and each must count.
        let presses = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) as i32;
        let pressed = |key| presses(key) > 0;
        // Ctrl+Z would match with Shift too, so it comes second.
        if ui.input_mut(|input| input.consume_key(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z)) || command(Key::Y) {
            self.document.redo();
        }
        if command(Key::Z) {
            self.document.undo();
        }
        if command(Key::O) {
            self.choose_file();
        }
        if command(Key::S) {
            self.document.save();
        }
        if command(Key::R) {
            self.rendering.open(&self.document);
        }
        if self.shows_panels {
            self.editing_shortcuts(command, pressed);
        }
        if pressed(Key::Home) {
            self.navigation = Navigation::default();
        }
        // Lists, dialogs and a river that is being drawn must see it too.
        if ui.input(|input| input.key_pressed(Key::Escape)) {
            (self.shows_help, self.document.notice) = (false, None);
        }
        match presses(Key::Period) - presses(Key::Comma) {
            0 => {}
            frames => self.clock.step(frames.into()),
        }
        self.clock.is_paused ^= pressed(Key::Space);
        self.shows_help ^= pressed(Key::F1) || pressed(Key::H);
        self.shows_panels ^= pressed(Key::I);
        self.shows_gizmos ^= pressed(Key::G);
        self.vsync ^= pressed(Key::V);
        self.toggles_full_screen |= pressed(Key::F11);
        self.wants_screenshot |= pressed(Key::P);
    }

    fn editing_shortcuts(&mut self, command: impl Fn(Key) -> bool, pressed: impl Fn(Key) -> bool) {
        if command(Key::D) {
            self.editor.duplicate(&self.document);
        }
        if pressed(Key::Delete) {
            self.editor.delete();
        }
        if pressed(Key::K) {
            self.key_camera();
        }
        for (key, tool) in [(Key::Num1, Tool::Move), (Key::Num2, Tool::Turn), (Key::Num3, Tool::Scale)] {
            self.editor.manipulator.tool = if pressed(key) { tool } else { self.editor.manipulator.tool };
        }
        self.editor.wants_framing |= pressed(Key::F);
    }
}
