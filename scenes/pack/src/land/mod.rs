//! The `[[land]]` tables of a scene. Their heights load first, rivers then lie on those and cut into them, and what is
//! left becomes solids like any other.

mod channel;
mod detail;
mod settings;
mod source;
mod survey;
mod tile;
mod tiling;

use std::sync::Arc;

use glam::{DAffine3, DQuat, DVec2, DVec3, Vec3, Vec3Swizzles};
use meniscus_frame::{Draw, Layer, Lit, Strata};

use self::channel::Stretch;
pub use self::channel::{Section, smooth_min};
use self::detail::Detail;
pub use self::settings::LandSettings;
use self::settings::LayerSettings;
use self::source::Source;
use self::tile::{Country, Tile};
use self::tiling::Tiler;
use crate::images::Texels;
use crate::loader::Loader;
use crate::overhead::Crossing;
use crate::solid::{Owner, Solid};
use crate::{At, Color, Problem, Result, at_most, each};

const MAX_LANDS: usize = 16;
/// The height of a PNG's white, or of a generated peak, over the size.
const RELIEF: f64 = 0.1;
/// The colours and accents of sand, grass, rock and snow.
const NATURAL: [[u32; 2]; 4] = [[0xd2c09c, 0xab9876], [0x48602a, 0x7e7c48], [0x6e6b66, 0x62684a], [0xf2f4f7, 0xd5dde8]];
/// Farther than anything, in metres.
const NOWHERE: f64 = 1e9;

/// A scene's lands, and the channels that rivers cut in them.
#[derive(Clone, Default)]
pub struct Ground {
    /// The height of the water that wets a land, unless that has its own.
    pub shore: Option<f64>,
    lands: Vec<Land>,
    stretches: Vec<Stretch>,
}

#[derive(Clone)]
struct Land {
    settings: LandSettings,
    source: Arc<Source>,
    /// The metres in a cell, and in a height of 1.
    unit: DVec3,
    placement: DAffine3,
    to_own: DAffine3,
    /// Once rivers have cut it.
    tiles: Option<(Arc<Tiler>, Vec<Arc<Tile>>)>,
}

impl Ground {
    /// Reads the heights of the lands.
    pub fn survey(lands: &[LandSettings], loader: &mut Loader) -> Result<Self> {
        at_most(MAX_LANDS, "land", lands)?;
        let lands = each("land", lands, |land| Land::new(land, loader))?;
        for number in (0..lands.len()).filter(|&number| lands[number].source.has_few_levels) {
            let notice = "this map has only 256 levels, so its slopes will be terraced. Save it with 16 bits";
            loader.warnings.push(Problem::new(notice).at("file").at(number).at("land"));
        }
        Ok(Self { lands, ..Self::default() })
    }

    /// Whether there is any.
    pub fn has_land(&self) -> bool {
        !self.lands.is_empty()
    }

    /// A land's `size`, with its `height` as y.
    pub fn dimensions(&self, number: usize) -> Option<DVec3> {
        self.lands.get(number).map(|land| land.unit * (land.source.heights.size - 1).as_dvec2().extend(1.0).xzy())
    }

    /// The height of the highest land before any river has cut it.
    pub fn uncut(&self, at: DVec2) -> Option<f64> {
        let height = |land: &Land| {
            let cells = (land.source.heights.size - 1).as_dvec2();
            let place = land.own(at) / land.unit.xz() + cells / 2.0;
            let is_over = place.clamp(DVec2::ZERO, cells) == place;
            is_over.then(|| land.settings.position[1] + land.unit.y * f64::from(land.source.heights.between(place)))
        };
        self.lands.iter().filter_map(height).reduce(f64::max)
    }

    /// Differs from that of the last load if [`Self::uncut`] may.
    #[doc(hidden)]
    pub fn uncut_key(&self) -> impl std::fmt::Debug + use<> {
        Vec::from_iter(self.lands.iter().map(|land| (Arc::as_ptr(&land.source), land.unit, land.placement)))
    }

    /// Has a river cut its channel, from the source down.
    pub fn cut(&mut self, sections: &[Section]) {
        let river = self.stretches.last().map_or(0, |last| last.river + 1);
        self.stretches.extend(sections.windows(2).map(|pair| Stretch { river, ends: [pair[0], pair[1]] }));
    }

    /// Makes the lands' meshes, and adds them to the loader's solids.
    pub fn build(loader: &mut Loader) -> Result<()> {
        let mut ground = std::mem::take(&mut loader.ground);
        for (number, land) in ground.lands.iter_mut().enumerate() {
            land.build(number, ground.shore, &ground.stretches, loader).at(number).at("land")?;
        }
        loader.ground = ground;
        Ok(())
    }

    /// The height of the highest land as it is drawn.
    pub fn height(&self, at: DVec2) -> Option<f64> {
        Some(self.top(at)?.0.height)
    }

    /// The highest land as it is drawn, and its number.
    pub(crate) fn top(&self, at: DVec2) -> Option<(Crossing, usize)> {
        let top = |(number, land): (usize, &Land)| {
            let ((tiler, tiles), own) = (land.tiles.as_ref()?, land.own(at));
            let Crossing { height, normal } = tiles[tiler.number_at(own)?].overhead().crossings(own).next()?;
            let normal = land.placement.transform_vector3(normal);
            Some((Crossing { height: height + land.settings.position[1], normal }, number))
        };
        self.lands.iter().enumerate().filter_map(top).max_by(|a, b| a.0.height.total_cmp(&b.0.height))
    }

    /// Metres from the edge of the nearest channel; negative in it.
    pub(crate) fn inland(&self, at: DVec2) -> f64 {
        self.stretches.iter().map(|stretch| stretch.bearing(at).1).fold(NOWHERE, f64::min)
    }
}

impl Land {
    fn new(settings: &LandSettings, loader: &mut Loader) -> Result<Self> {
        let source = Source::load(settings, loader)?;
        let size = settings.size.map_or(source.size, DVec2::from);
        let height = settings.height.unwrap_or(if source.has_metres { 1.0 } else { RELIEF * size.max_element() });
        let unit = (size / (source.heights.size - 1).as_dvec2()).extend(height).xzy();
        let turn = DQuat::from_rotation_y(settings.rotation.to_radians());
        let placement = DAffine3::from_rotation_translation(turn, settings.position.into());
        Ok(Self { settings: settings.clone(), source, unit, placement, to_own: placement.inverse(), tiles: None })
    }

    fn own(&self, at: DVec2) -> DVec2 {
        self.to_own.transform_point3(at.extend(0.0).xzy()).xz()
    }

    fn build(&mut self, number: usize, shore: Option<f64>, stretches: &[Stretch], loader: &mut Loader) -> Result<()> {
        let (Self { settings, source, unit, .. }, base) = (&*self, self.settings.position[1]);
        let shore = settings.shore.or(shore).map(|shore| shore - base);
        let on_map = shore.map(|shore| (shore / unit.y) as f32);
        let detail = loader.hasty(("detail", number, Arc::as_ptr(source), settings.triangles), |loader| {
            loader.derived(source, (on_map, settings.triangles), || {
                Ok(Detail::new(&source.heights, on_map, settings.triangles))
            })
        })?;
        let country = Country { source: source.clone(), detail: detail.clone(), unit: *unit };
        let tiler = loader.derived(&detail, (number, unit), || Ok(Tiler::new(country, settings.triangles)))?;
        let own = |section: Section| Section {
            at: self.own(section.at),
            level: section.level - base,
            bed: section.bed - base,
            ..section
        };
        let tiles = tiler.tiles(
            &Vec::from_iter(stretches.iter().map(|it| Stretch { ends: it.ends.map(own), ..*it })),
            loader.is_hasty,
        );

        let (material, (instance, motion)) =
            (Arc::new(self.lit(number, shore, loader)?.material()), loader.new_instance());
        for tile in &tiles {
            let draw = Draw::new(tile.mesh.clone(), material.clone(), self.placement);
            let mut solid = Solid::new(tile.data.clone(), draw, instance, motion.clone());
            (solid.names, solid.owner) = (Vec::from_iter(settings.name.clone()), Some(Owner::new("land", number)));
            loader.solids.push(solid);
        }
        self.tiles = Some((tiler, tiles));
        Ok(())
    }

    /// `shore` is over its own position.
    fn lit(&self, number: usize, shore: Option<f64>, loader: &mut Loader) -> Result<Lit> {
        let Self { settings: land, source, unit, .. } = self;
        let shore = shore.unwrap_or(-NOWHERE) as f32;
        let snow_line = land.snow_line.map_or(NOWHERE, |line| line - land.position[1]) as f32;
        let mut layer = |key, layer: &LayerSettings, natural: [u32; 2], limit| -> Result<_> {
            let map = layer.texture.as_ref().map(|file| loader.texture(file, Texels::Color));
            let map = map.transpose().at("texture").at(key)?;
            let [color, accent] = natural.map(|hex| Color::hex(hex).linear());
            let given = layer.color.map(Color::linear).or(map.as_ref().map(|_| Vec3::ONE));
            let accent = layer.accent.map(Color::linear).or(given.map(|color| 0.8 * color)).unwrap_or(accent);
            Ok(Layer { color: given.unwrap_or(color), accent, map, tile: layer.tile, limit })
        };
        let layers = [
            layer("sand", &land.sand, NATURAL[0], shore)?,
            layer("grass", &land.grass, NATURAL[1], shore + land.beach)?,
            layer("rock", &land.rock, NATURAL[2], land.steep.to_radians().cos())?,
            layer("snow", &land.snow, NATURAL[3], snow_line)?,
        ];
        let survey = loader.hasty(("survey", number, Arc::as_ptr(source)), |loader| {
            loader.derived(source, unit, || Ok(survey::survey(&source.heights, *unit)))
        })?;
        let mut lit = Lit::default();
        // Light that bounces off it takes this one colour.
        lit.color = Color::hex(NATURAL[1][1]).linear().lerp(layers[1].color.min(Vec3::splat(0.3)), 0.5).extend(1.0);
        (lit.roughness, lit.has_map_uvs) = (0.95, true);
        lit.strata = Some(Arc::new(Strata { survey: meniscus_graph::Asset::clone(&survey), layers }));
        Ok(lit)
    }
}
