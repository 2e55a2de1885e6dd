//! The panels round the picture.

use std::path::Path;

use egui::{Button, DragValue, Panel, ScrollArea, Ui};
use meniscus_graph::Executor;
use meniscus_player::{Override, builtin};

use super::Session;
use crate::editor::outline::Outline;
use crate::editor::{Tool, point_along, stock, timeline};
use crate::inspector;
use crate::navigation::Navigation;

/// Lays them out, and returns the edits made in them.
pub fn show(ui: &mut Ui, session: &mut Session, executor: &mut Executor) -> Vec<Override> {
    Panel::top("menus").exact_size(28.0).show(ui, |ui| ui.horizontal_centered(|ui| menus(ui, session)));
    let mut edits = Panel::bottom("time").exact_size(64.0).show(ui, |ui| time(ui, session)).inner;
    Panel::left("outline").default_size(150.0).show(ui, |ui| {
        let (document, selected) = (&session.document, &mut session.editor.selected);
        let mut outline = Outline { schema: &document.schema, scene: &document.value, selected };
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| outline.show(ui));
    });
    Panel::right("inspector").default_size(290.0).show(ui, |ui| {
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            ui.selectable_value(&mut session.shows_profiler, false, "Inspector");
            ui.selectable_value(&mut session.shows_profiler, true, "Profiler");
        });
        ui.separator();
        match session.shows_profiler {
            true => drop(ScrollArea::both().auto_shrink(false).show(ui, |ui| session.profiler.show(ui, executor))),
            false => edits.extend(inspect(ui, session)),
        }
    });
    edits
}

fn menus(ui: &mut Ui, session: &mut Session) {
    let entry =
        |ui: &mut Ui, is_on, label, keys| ui.add_enabled(is_on, Button::new(label).shortcut_text(keys)).clicked();
    egui::MenuBar::new().ui(ui, |ui| {
        ui.menu_button("File", |ui| {
            if entry(ui, true, "Open", "Ctrl+O") {
                session.choose_file();
            }
            ui.menu_button("Built-in scenes", |ui| {
                let mut list = |ui: &mut Ui| {
                    builtin::all()
                        .filter(|it| ui.button(it.name).on_hover_text(it.summary).clicked())
                        .for_each(|it| session.open(Path::new(it.name)))
                };
                ScrollArea::vertical().show(ui, &mut list);
            });
            if entry(ui, true, "Save", "Ctrl+S") {
                session.document.save();
            }
            session.wants_screenshot |= entry(ui, true, "Screenshot", "P");
            if entry(ui, true, "Quit", "Ctrl+Q") {
                session.quit();
            }
        });
        ui.menu_button("Edit", |ui| {
            let Session { document, editor, .. } = &mut *session;
            let is_listed = editor.selected.place().is_some();
            if entry(ui, document.history.can_undo(), "Undo", "Ctrl+Z") {
                document.undo();
            }
            if entry(ui, document.history.can_redo(), "Redo", "Ctrl+Y") {
                document.redo();
            }
            if entry(ui, is_listed, "Duplicate", "Ctrl+D") {
                editor.duplicate(document);
            }
            if entry(ui, is_listed, "Delete", "Delete") {
                editor.delete();
            }
        });
        stock::SHELVES.iter().for_each(|(shelf, title)| drop(ui.menu_button(*title, |ui| choices(ui, shelf, session))));
        ui.menu_button("View", |ui| {
            session.editor.wants_framing |= entry(ui, true, "Go to the selection", "F");
            session.toggles_full_screen |= entry(ui, true, "Full screen", "F11");
            ui.checkbox(&mut session.shows_gizmos, "All gizmos");
            ui.checkbox(&mut session.vsync, "Vsync");
            ui.add(DragValue::new(&mut session.pacing.rate).range(0..=1000).suffix(" fps"))
                .on_hover_text("The scene is drawn smaller when that holds this rate. With 0 it never is");
        });
        ui.toggle_value(&mut session.shows_help, "Help");
        ui.separator();
        tools(ui, session);
        ui.separator();
        if ui.button("Render").on_hover_text("To a picture or a video. Ctrl+R").clicked() {
            session.rendering.open(&session.document);
        }
    });
}

/// From a menu, things are added in the middle of the picture.
fn choices(ui: &mut Ui, shelf: &'static str, session: &mut Session) {
    let (document, camera) = (&session.document, session.camera());
    ScrollArea::vertical().show(ui, |ui| {
        for choice in stock::shelf(shelf) {
            let is_chosen =
                ui.add_enabled(session.editor.offers(&choice, document), Button::new(choice.name)).clicked();
            if let Some((scene, camera)) = document.scene.as_ref().zip(camera).filter(|_| is_chosen) {
                let middle =
                    point_along((camera.position, camera.forward()), scene, session.clock.time(), camera.focus);
                session.editor.choose(choice, document, None, middle);
            }
        }
    });
}

fn tools(ui: &mut Ui, session: &mut Session) {
    let gizmo = &mut session.editor.manipulator;
    for (tool, label, key) in [(Tool::Move, "Move", "1"), (Tool::Turn, "Turn", "2"), (Tool::Scale, "Scale", "3")] {
        ui.selectable_value(&mut gizmo.tool, tool, label).on_hover_text(key);
    }
    let snapping = &mut gizmo.snapping;
    ui.checkbox(&mut snapping.is_on, "Snap").on_hover_text("Holding Ctrl does the opposite");
    ui.add(match gizmo.tool {
        Tool::Move => DragValue::new(&mut snapping.distance).range(0.001..=1000.0).speed(0.01).suffix(" m"),
        Tool::Turn => DragValue::new(&mut snapping.angle).range(0.1..=180.0).suffix("°"),
        Tool::Scale => DragValue::new(&mut snapping.scale).range(0.01..=10.0).speed(0.01),
    });
}

fn inspect(ui: &mut Ui, session: &mut Session) -> Vec<Override> {
    let Session { document, editor, key_filter, .. } = session;
    let Some(keys) = editor.selected.keys(&document.schema, &document.value) else { return Vec::new() };
    ui.horizontal(|ui| {
        ui.add(egui::TextEdit::singleline(key_filter).hint_text("Find a key").desired_width(90.0));
        ui.add(egui::Label::new(egui::RichText::new(editor.selected.title(&document.value)).strong()).truncate());
    });
    let controls = |ui: &mut Ui| inspector::show(ui, &editor.selected.0, keys.fields, keys.given, key_filter);
    ScrollArea::both().auto_shrink(false).id_salt(&editor.selected).show(ui, controls).inner
}

fn time(ui: &mut Ui, session: &mut Session) -> Vec<Override> {
    ui.add_space(3.0);
    ui.horizontal(|ui| {
        let clock = &mut session.clock;
        if ui.button("⏮").on_hover_text("One frame back").clicked() {
            clock.step(-1.0);
        }
        clock.is_paused ^= ui.button(if clock.is_paused { "▶" } else { "⏸" }).clicked();
        if ui.button("⏭").on_hover_text("One frame on").clicked() {
            clock.step(1.0);
        }
        let mut time = clock.time();
        if ui.add_sized([64.0, 18.0], DragValue::new(&mut time).speed(0.02).fixed_decimals(2).suffix(" s")).changed() {
            clock.seek(time);
        }
        ui.separator();
        camera_controls(ui, session);
    });
    let Session { document, clock, editor, .. } = session;
    let duration = document.scene.as_ref().map_or(1.0, |scene| scene.duration());
    timeline::show(ui, clock, &document.value, duration, &mut editor.selected)
}

fn camera_controls(ui: &mut Ui, session: &mut Session) {
    if ui.button("Set key").on_hover_text("Give the camera a key with this view, at this moment. K").clicked() {
        session.key_camera();
    }
    let camera = session.navigation.camera;
    let keep = ui.add_enabled(camera.is_some(), Button::new("Keep view"));
    let keep = keep.on_hover_text("Make this the scene's camera. If that has keys, set the one at this moment");
    if let Some((camera, scene)) = camera.zip(session.document.scene.as_ref()).filter(|_| keep.clicked()) {
        session.document.edit(scene.keeping(camera, session.clock.time()), false);
    }
    if ui.add_enabled(camera.is_some(), Button::new("Reset view")).clicked() || keep.clicked() {
        session.navigation = Navigation::default();
    }
}
