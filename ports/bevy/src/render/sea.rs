//! The passes that sum a sea's waves into maps, and that keep its whitecaps.

use std::sync::Arc;

use bevy::prelude::Entity;
use glam::{UVec2, UVec3, Vec4};
use meniscus_numbers::water::patterns::Pattern;
use meniscus_numbers::water::sea::Sea;
use meniscus_numbers::water::sea::cascades::{CASCADES, MOVING};
use meniscus_numbers::water::sea::whitecaps::{TICKS, WINDOW};
use wgpu::TextureViewDimension::D2Array;

use crate::gpu::{Passes, Set, Shape, Threads, level_of};

/// From one step of the whitecaps' memory to the next, in seconds.
const STEP: f64 = TICKS as f64 / 120.0;

pub struct SeaMaps {
    pub sea: Arc<Sea>,
    pub waves: wgpu::Texture,
    pub whitecaps: wgpu::Texture,
    rhythms: wgpu::Buffer,
    /// For each state.
    amplitudes: Vec<wgpu::Buffer>,
    /// `None` if no crest ever breaks.
    memory: Option<wgpu::Buffer>,
    /// That the maps show.
    time: Option<f64>,
}

impl SeaMaps {
    pub fn new(passes: &mut Passes, entity: Entity, sea: &Arc<Sea>, foam: f64) -> Self {
        let (store, side) = (&mut passes.gpu.store, sea.memory_side());
        let memory =
            sea.has_whitecaps(foam).then(|| store.buffer(&format!("{entity} memory"), 4 * u64::from(side * side)));
        let states = sea.amplitudes().enumerate();
        Self {
            amplitudes: states
                .map(|(state, all)| store.upload(&format!("{entity} amplitudes {state}"), &all))
                .collect(),
            rhythms: store.upload(&format!("{entity} rhythms"), &sea.rhythms()),
            waves: store
                .texture(&format!("{entity} waves"), Shape::maps(sea.cascades.resolution, (CASCADES + MOVING) as u32)),
            whitecaps: match memory {
                Some(_) => store.texture(&format!("{entity} whitecaps"), Shape::maps(side, 1)),
                None => store.pattern("clear", || Pattern { size: UVec2::ONE, texels: vec![Vec4::ZERO] }),
            },
            sea: sea.clone(),
            memory,
            time: None,
        }
    }

    pub fn advance(&mut self, passes: &mut Passes, time: f64) {
        let before = self.time.replace(time);
        if before == Some(time) {
            return;
        }
        self.transform(passes, &self.waves, time);
        shrink(passes, &self.waves);
        let Some(memory) = &self.memory else { return };

        // The memory forgets all but a window of its past, so a jump takes only that window's steps.
        let step_at = |time: f64| (time / STEP + 1e-6).floor() as i64;
        let (now, size) = (step_at(time), UVec2::splat(self.sea.memory_side()));
        let window = now - step_at(WINDOW) - 1..=now;
        let last = before.map(step_at).filter(|last| window.contains(last)).unwrap_or_else(|| {
            passes.encoder.clear_buffer(memory, 0, None);
            *window.start()
        });
        for step in last + 1..=now {
            let own = self.folding(passes, step as f64 * STEP, STEP).buffer("memory", memory);
            passes.compute("sea/remember.comp", &[], &own, size);
        }
        let own = self.folding(passes, time, time - now as f64 * STEP).buffer("memory", memory);
        passes.compute("sea/foam.comp", &[], &own.view("map", &level_of(&self.whitecaps, 0, D2Array)), size);
        shrink(passes, &self.whitecaps);
    }

    fn folding(&self, passes: &mut Passes, time: f64, since: f64) -> Set {
        let folds = passes.gpu.store.texture("folds", Shape::color(UVec2::splat(self.sea.cascades.resolution)));
        self.transform(passes, &folds, time);
        Set::new().values(self.sea.folding(time, since)).texture("folds", &folds)
    }

    /// Fills the first level of the waves' maps, or of one layer of folds. Columns go first, as most are empty.
    fn transform(&self, passes: &mut Passes, maps: &wgpu::Texture, time: f64) {
        let (side, layers, (uniforms, [earlier, later])) =
            (maps.width(), maps.depth_or_array_layers(), self.sea.modes(time));
        let (size, are_folds) = (format!("SIDE={side}"), layers == 1);
        let flags = [size.as_str(), if are_folds { "FOLDS" } else { "" }];
        let columns = 2 * self.sea.cascades.reach(if are_folds { 0 } else { MOVING }) as u32 + 1;
        let own = Set::new()
            .values(uniforms)
            .buffer("rhythms", &self.rhythms)
            .buffer("earlier", &self.amplitudes[earlier])
            .buffer("later", &self.amplitudes[later])
            .buffer("halfway", &passes.gpu.store.buffer("halfway", 16 * u64::from(layers * side * columns)))
            .view("maps", &level_of(maps, 0, D2Array));
        passes.compute("sea/columns.comp", &flags, &own, Threads::Grid(UVec3::new(side / 4, columns, layers)));
        passes.compute("sea/rows.comp", &flags, &own, Threads::Grid(UVec3::new(side / 4, side, layers)));
    }
}

/// Fills the levels under the first.
fn shrink(passes: &mut Passes, maps: &wgpu::Texture) {
    for level in 1..maps.mip_level_count() {
        let own = Set::new()
            .view("finer", &level_of(maps, level - 1, D2Array))
            .view("coarser", &level_of(maps, level, D2Array));
        let size = UVec2::splat(maps.width() >> level).extend(maps.depth_or_array_layers());
        passes.compute("sea/shrink.comp", &[], &own, Threads::Grid(size));
    }
}
