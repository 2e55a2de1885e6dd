//! Live GPU times and memory, and the choice of which graph image to look at.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use egui::{Color32, Sense, Stroke, Ui, vec2};
use meniscus_graph::{Executor, Graph, Outcome};

/// In frames.
const HISTORY: usize = 240;
/// A figure is the mean of this many frames, so that it can be read.
const SMOOTHING: usize = 20;
const PLOT_COLOR: Color32 = Color32::from_rgb(90, 200, 230);

#[derive(Default)]
pub struct Profiler {
    /// The graph image that is shown in place of the picture.
    pub inspected: Option<String>,
    images: BTreeSet<String>,
    frames: VecDeque<Outcome>,
}

impl Profiler {
    pub fn list_images(&mut self, graph: &Graph) {
        self.images = graph.images().map(|(name, _)| name.into()).filter(|name| name != "inspected").collect();
    }

    pub fn record(&mut self, outcome: Option<Outcome>) {
        self.frames.extend(outcome);
        self.frames.drain(..self.frames.len().saturating_sub(HISTORY));
    }

    pub fn show(&mut self, ui: &mut Ui, executor: &mut Executor) {
        ui.label(&executor.device().adapter().name);
        let shown = self.inspected.clone().unwrap_or_else(|| "the picture".into());
        egui::ComboBox::from_label("Show").selected_text(shown).width(170.0).height(600.0).show_ui(ui, |ui| {
            ui.selectable_value(&mut self.inspected, None, "the picture");
            for name in &self.images {
                ui.selectable_value(&mut self.inspected, Some(name.clone()), name);
            }
        });
        let help = "Make each pass wait for the one before, so that its time is its own. The frame takes longer";
        ui.checkbox(&mut executor.isolate_passes, "Isolate passes").on_hover_text(help);

        let Some(latest) = self.frames.back() else { return };
        let mebibytes = |bytes: u64| bytes as f64 / f64::from(1 << 20);
        let (in_use, saved) =
            (mebibytes(executor.device().memory_use().bytes), mebibytes(latest.bytes_saved_by_aliasing));
        ui.label(format!("{in_use:.1} MiB in use, {saved:.1} MiB saved by aliasing"));

        let mut seen = BTreeSet::new();
        egui::Grid::new("passes").striped(true).min_row_height(14.0).show(ui, |ui| {
            self.row(ui, "frame", 40.0, |frame| frame.frame_ms().unwrap_or(0.0));
            for name in latest.passes.iter().map(|pass| &pass.name).filter(|name| seen.insert(Arc::clone(name))) {
                self.row(ui, name, 14.0, |frame| {
                    frame
                        .passes
                        .iter()
                        .filter(|pass| pass.name == *name)
                        .filter_map(|pass| Some(pass.span?.duration_ms))
                        .sum()
                });
            }
        });
    }

    /// A name, its recent time, and a plot of its history from zero to its peak.
    fn row(&self, ui: &mut Ui, name: &str, height: f32, time: impl Fn(&Outcome) -> f64) {
        let times: Vec<_> = self.frames.iter().map(|frame| time(frame) as f32).collect();
        let recent = &times[times.len().saturating_sub(SMOOTHING)..];
        ui.label(name);
        ui.monospace(format!("{:7.3} ms", recent.iter().sum::<f32>() / recent.len() as f32));

        let (area, response) = ui.allocate_exact_size(vec2(80.0, height), Sense::hover());
        let peak = times.iter().copied().fold(1e-6, f32::max);
        let point =
            |(index, time): (usize, &f32)| area.lerp_inside(vec2(index as f32 / HISTORY as f32, 1.0 - time / peak));
        ui.painter().line(times.iter().enumerate().map(point).collect(), Stroke::new(1.0, PLOT_COLOR));
        response.on_hover_text(format!("The peak of the last {} frames is {peak:.3} ms", times.len()));
        ui.end_row();
    }
}
