//! A built group of orbs, and the passes that find and shade it in each pixel of a view.

use std::sync::Arc;

use bevy::prelude::Entity;
use glam::{DAffine3, DVec3};
use meniscus_geometry::Bounds;
use meniscus_numbers::orbs::{Grid, Haze, Style, Tiles, Volume};

use super::skin;
use super::view::{Role, View};
use crate::gpu::{Passes, Set, Shape, Threads};
use crate::scene::orbs::Snapshot;

/// Up to this many orbs are faster without a grid.
const FEW: u32 = 32;
/// `EDGES_PER_WORKGROUP` in `orbs/layer.glsl`, and the most workgroups that one dispatch can have.
const EDGES_PER_WORKGROUP: u32 = 32;
const MAX_EDGE_WORKGROUPS: u32 = 65_535;
/// A queue of edges that is empty, and one that is full, which has each pixel shaded from its centre alone.
const QUEUE_STARTS: [[u32; 4]; 2] = [[0, 1, 1, 0], [0, 1, 1, 1 << 31]];

pub struct Field {
    pub entity: Entity,
    pub snapshot: Arc<Snapshot>,
    pub origin: DVec3,
    pub time: f64,
    set: Set,
    flags: Vec<&'static str>,
    has_grid: bool,
}

fn on(flags: &[(&'static str, bool)]) -> Vec<&'static str> {
    flags.iter().filter(|(_, is_on)| *is_on).map(|(flag, _)| *flag).collect()
}

impl Field {
    pub fn build(passes: &mut Passes, entity: Entity, snapshot: &Arc<Snapshot>) -> Self {
        let Snapshot { spheres, details, survey, skin, look, .. } = &**snapshot;
        let (has_grid, has_details) = (skin.is_none() && survey.count > FEW, !details.is_empty());
        let flags = on(&[
            (if skin.is_some() { "SKIN" } else { "HYBRID" }, true),
            ("FEW", skin.is_none() && !has_grid),
            ("DETAILS", has_details),
            ("STYLIZED", look.style != Style::Clear),
            ("MIXED_SIZES", skin.is_none() && look.style == Style::Clear && survey.has_mixed_sizes()),
        ]);
        // Rays take their tolerances from the blend.
        let mut set = Set::new().values(survey.uniforms(skin.map_or(survey.blend, |skin| skin.voxel())));
        set = set.buffer("spheres", &passes.gpu.store.upload(&format!("{entity} spheres"), spheres));
        if has_details {
            set = set.buffer("details", &passes.gpu.store.upload(&format!("{entity} details"), details));
        }
        if let Some(skin) = skin {
            set = skin::build(passes, &entity.to_string(), skin, survey, set);
        } else if has_grid {
            let grid = Grid::new(survey, survey.blend, has_details);
            for (table, bytes) in grid.tables() {
                let buffer = passes.gpu.store.buffer(&format!("{entity} {table}"), bytes);
                if ["slots", "blocks", "summary"].contains(&table) {
                    passes.encoder.clear_buffer(&buffer, 0, None);
                }
                set = set.buffer(table, &buffer);
            }
            set = set.values(grid.uniforms());
            for (step, items) in [("count", survey.count), ("place", grid.slots), ("scatter", survey.count)] {
                passes.compute(&format!("orbs/build_{step}.comp"), &flags, &set, Threads::Items(items));
            }
        }
        let mut field =
            Self { entity, snapshot: snapshot.clone(), origin: DVec3::ZERO, time: 0.0, set, flags, has_grid };
        if field.has_long_paths() && survey.is_mist() {
            field.fill_haze(passes);
        }
        field
    }

    pub fn bounds(&self) -> Bounds {
        self.snapshot.survey.bulk.transformed(DAffine3::from_translation(self.origin))
    }

    /// Whether any of it lies above a height, or below it.
    pub fn reaches(&self, height: f64, above: bool) -> bool {
        if above { self.bounds().max.y > height } else { self.bounds().min.y < height }
    }

    /// Finds the surface in each pixel of a view.
    pub fn trace(&self, passes: &mut Passes, view: &View) -> Set {
        let hits = Set::new().texture("hit_depth", &self.image(passes, view, "depth", Shape::depth(view.size)));
        let hits = hits.texture("hit_normal", &self.image(passes, view, "normal", Shape::color(view.size)));
        let mut own = self.placed(view).and(&hits);
        if let Some(tiles) =
            Tiles::new(&self.snapshot.survey, view.size).filter(|_| self.has_grid && view.role == Role::Main)
        {
            own = own.values(tiles.uniforms).buffer("tiling", &passes.zeroed("tiling", tiles.bytes));
            own = own.buffer("lists", &passes.gpu.store.buffer("lists", tiles.list_bytes));
            for flag in ["", "LIST"] {
                passes.compute_in(&view.set, "orbs/tiles.comp", &[flag], &own, Threads::Items(tiles.threads));
            }
        }
        let flags =
            [self.flags.clone(), on(&[("TILED", own.has("tiling")), ("MIRRORED", view.role == Role::Mirror)])].concat();
        passes.compute_in(&view.set, "orbs/surface.comp", &flags, &own, view.size);
        hits
    }

    /// Gives the layer that `port/composite.frag` reads. The view has its captures.
    pub fn shade(&self, passes: &mut Passes, view: &View, hits: &Set, antialias: bool) -> Set {
        let mut own = self.placed(view).and(hits);
        if let Some(volume) = Volume::new(&self.snapshot.survey, view.size).filter(|_| self.has_long_paths()) {
            let shape = Shape { format: wgpu::TextureFormat::Rgba8Unorm, ..Shape::volume(volume.size) };
            own = own.values(volume.uniforms()).texture("volume", &passes.gpu.store.texture("volume", shape));
            passes.compute("orbs/volume.comp", &[], &own, Threads::Grid(volume.size));
        }
        let (store, flags) =
            (&mut passes.gpu.store, [self.flags.clone(), on(&[("VOLUME", own.has("volume"))])].concat());
        let room = view.size.element_product().div_ceil(EDGES_PER_WORKGROUP).min(MAX_EDGE_WORKGROUPS);
        let (queue, starts) = (store.buffer("edge queue", 16), store.upload("edge queue starts", &QUEUE_STARTS));
        let layer = Set::new().texture("layer_depth", &store.texture("layer depth", Shape::depth(view.size)));
        let layer = layer.texture("layer_color", &store.texture("layer color", Shape::color(view.size)));
        let own = own.and(&layer).buffer("edge_queue", &queue);
        let own = own.buffer("edges", &store.buffer("edges", u64::from(4 * EDGES_PER_WORKGROUP * room)));
        passes.encoder.copy_buffer_to_buffer(&starts, if antialias { 0 } else { 16 }, &queue, 0, 16);
        passes.compute_in(&view.set, "orbs/shade.comp", &flags, &own, view.size);
        if antialias {
            passes.compute_in(&view.set, "orbs/edges.comp", &flags, &own, Threads::Indirect(&queue));
        }
        layer
    }

    /// What `frame/transmittance.comp` reads of it. Sunlight is followed through a clear skin, for its caustic.
    pub fn sunlight(&self, passes: &mut Passes, sun: &View) -> Set {
        let Snapshot { skin, look, survey, .. } = &*self.snapshot;
        if skin.is_none() || look.style != Style::Clear {
            return self.trace(passes, sun);
        }
        let gathered = Set::new().texture("sunlight", &self.image(passes, sun, "sunlight", Shape::color(sun.size)));
        let own = self.placed(sun).and(&gathered).value("ground", survey.bulk.min.y);
        let own = own.buffer("landed", &passes.zeroed("landed", 12 * u64::from(sun.size.element_product())));
        let own = own.texture("hit_depth", &self.image(passes, sun, "depth", Shape::depth(sun.size)));
        for step in ["skin/photons.comp", "skin/sunlight.comp"] {
            passes.compute_in(&sun.set, step, &self.flags, &own, sun.size);
        }
        gathered
    }

    fn has_long_paths(&self) -> bool {
        self.has_grid && self.snapshot.look.style == Style::Clear && self.snapshot.look.bounces > 0
    }

    fn fill_haze(&mut self, passes: &mut Passes) {
        let Haze { size, uniforms } = Haze::new(&self.snapshot.survey);
        let haze = passes.gpu.store.texture(&format!("{} haze", self.entity), Shape::volume(size));
        self.set = self.set.clone().values(uniforms).texture("haze", &haze);
        self.flags.push("HAZE");
        let own = self.set.clone().buffer("tallies", &passes.zeroed("tallies", 4 * u64::from(size.element_product())));
        passes.compute("orbs/haze_tally.comp", &[], &own, Threads::Items(self.snapshot.survey.count));
        passes.compute("orbs/haze_fill.comp", &[], &own, Threads::Grid(size));
    }

    fn placed(&self, view: &View) -> Set {
        self.set
            .clone()
            .values(self.snapshot.look.uniforms(self.time).value("group_origin", self.origin - view.origin()))
    }

    fn image(&self, passes: &mut Passes, view: &View, kind: &str, shape: Shape) -> wgpu::Texture {
        passes.gpu.store.texture(&format!("{} {:?} {kind}", self.entity, view.role), shape)
    }
}
