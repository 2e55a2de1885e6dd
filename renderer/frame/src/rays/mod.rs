//! The picture that rays make. `docs/light.md` gives the method.

mod aperture;
mod caustics;
mod claims;
mod edges;
mod film;
mod focus;
mod indirect;
mod maps;
mod paths;
mod shelves;
mod sight;
mod solids;
mod stock;

use std::sync::Arc;

use glam::{DAffine3, DVec2, DVec3, Vec3};
use meniscus_gpu::Shader;
use meniscus_graph::{Bindings, Buffer, Graph, Image, Input};

pub use self::film::Exposure;
use self::film::{Film, Take};
use self::paths::Setting;
use self::sight::Sight;
use self::solids::{Legacy, Place, Solids};
use self::stock::{FIRST_GLASS, FIRST_LENS, MEDIA, Stock};
use crate::stage::tree::Care;
use crate::stage::{Form, Medium, Refractor, Stage, Transport};
use crate::textures::texture;
use crate::view::{Camera, NOTHING, Role, View};

/// The angle of the real sun's radius.
const SUN_RADIUS: f64 = 0.0047;

/// What rays keep from one frame to the next: the scene's trees, and the mean of the samples so far.
#[derive(Default)]
pub struct Tracer {
    /// What the next frame is for.
    pub exposure: Exposure,
    solids: Option<Solids>,
    legacy: Legacy,
    /// A window's, a saved picture's, and that picture's matte's.
    films: [Option<Film>; 3],
    /// The last frame's, and that of the last frame before it that showed another moment or view.
    moments: [Option<Moment>; 2],
}

#[derive(Clone)]
struct Moment {
    time: f64,
    camera: Camera,
    places: Arc<[Place]>,
}

/// One sample of each pixel.
#[derive(Clone, Copy)]
pub(crate) struct Sample {
    /// As [`Picture::radiance`](crate::Picture::radiance).
    pub light: Image,
    pub depth: Image,
    pub normal: Image,
    /// As `rays/motion.comp` writes it, if any mesh has moved.
    retreat: Option<Image>,
    take: Take,
}

impl Tracer {
    /// One for the same scene after an edit, which need only take in what has changed. In the middle of a drag it
    /// `is_hasty`: its trees are rougher, and its window's picture goes on from this one's as if things had moved.
    #[doc(hidden)]
    pub fn successor(&self, is_hasty: bool) -> Self {
        let stock = self.solids.as_ref().map(|solids| solids.stock.clone()).or_else(|| self.legacy.stock.clone());
        let legacy = Legacy { stock, care: if is_hasty { Care::Hasty } else { Care::Full } };
        let film = self.films[0].as_ref().filter(|_| is_hasty).map(Film::disturbed);
        // The copies may have changed, so only the camera's motion is known.
        let last = self.moments[0].clone().filter(|_| is_hasty).map(|last| Moment { places: Arc::default(), ..last });
        Self { legacy, films: [film, None, None], moments: [last, None], ..Self::default() }
    }

    /// Makes the next frame the first that any later one's motion is measured from.
    pub fn forget_motion(&mut self) {
        self.moments = Default::default();
    }

    /// Adds the passes that trace a stage, with its traced objects as `lenses`.
    pub(crate) fn trace(&mut self, graph: &mut Graph, stage: &Stage, view: &View, lenses: &[Refractor]) -> Sample {
        let is_reference = stage.quality.transport == Transport::Reference;
        let take = match self.exposure {
            Exposure::Single => Take::SINGLE,
            Exposure::Live => Film::of_size(&mut self.films[0], stage.size).next(stage, is_reference),
            Exposure::Sample(number, count) => Take::sample(number, count),
        };
        let (lenses, sheets) = stage.refractors.iter().chain(lenses).partition(|it| matches!(it.form, Form::Lens(_)));
        let (lenses, sheets) = (numbered(lenses, FIRST_LENS..FIRST_GLASS), numbered(sheets, 1..FIRST_LENS));
        let (solids, solid_set) = Solids::update(&mut self.solids, &mut self.legacy, graph, stage, &sheets);

        // The samples of one picture may spread over its shutter, but its motion is that of its first.
        let [last, earlier] = &mut self.moments;
        if !matches!(self.exposure, Exposure::Sample(1.., _)) {
            let now = Moment { time: stage.time, camera: stage.camera, places: solids.places().clone() };
            let is_new = |last: &Moment| (last.time, last.camera) != (now.time, now.camera);
            *earlier = last.replace(now.clone()).filter(is_new).or(earlier.take());
        }
        let retreats = earlier.as_ref().and_then(|earlier| solids.retreats(graph, &earlier.places, view.origin()));

        let sun = sun_sample(stage.lighting.sun_direction.as_dvec3(), take);
        let shared = Bindings::new()
            .value("sun", sun)
            .value("jitter", take.jitter())
            .value("sample_number", take.number)
            .value("hides_sky", stage.quality.hides_sky)
            .value("sea", sea(&sheets) - view.origin().y)
            .read("media", media(graph, view, &solids.stock, lenses.iter().chain(&sheets)));
        let may_start_in_glass = solids.may_be_in_glass(&stage.camera);
        let setting = Setting {
            may_start_in_glass,
            view,
            stock: &solids.stock,
            lenses,
            sheets,
            shared,
            solids: solid_set,
            is_reference,
            fuses_legs: stage.quality.fuses_legs.unwrap_or(!graph.capabilities().software),
        };

        let has_sun = stage.lighting.sunlight() != Vec3::ZERO;
        let has_sun_shadows = has_sun && stage.quality.shadow_size > 0;
        let caustics = has_sun_shadows.then(|| caustics::cast(graph, &setting, solids.glass, sun)).flatten();
        let focus = has_sun.then(|| focus::cast(graph, &setting, &stage.camera)).flatten();
        Sight { setting: &setting, stage, take, has_sun_shadows, caustics, focus }.trace(graph, retreats)
    }

    /// Adds a frame's `light` to its film, if it has one, and returns the mean.
    pub(crate) fn develop(&mut self, graph: &mut Graph, view: &View, sample: Sample, light: Image) -> Image {
        let (motion, kept) = match self.exposure {
            Exposure::Single => return light,
            Exposure::Live => (self.motion(view, sample), &mut self.films[0]),
            Exposure::Sample(..) => (Bindings::new(), &mut self.films[1]),
        };
        Film::of_size(kept, view.size()).add(graph, view, sample.take, light, motion)
    }

    /// [`Picture::matte`](crate::Picture::matte), for a frame whose `depth` has what was drawn too.
    pub(crate) fn matte(&mut self, graph: &mut Graph, view: &View, sample: Sample, depth: Image) -> Image {
        let mut matte = graph.image("matte", sample.normal.desc());
        let own = self.motion(view, sample).read("first_normal", sample.normal).read("whole_depth", depth);
        let sets = [view.bindings(), &own.write("matte", &mut matte)];
        graph.compute("rays.matte", &Shader::new("rays/matte.comp"), &sets, view.size());
        match self.exposure {
            Exposure::Sample(..) => {
                Film::of_size(&mut self.films[2], view.size()).add(graph, view, sample.take, matte, Bindings::new())
            }
            _ => matte,
        }
    }

    /// Set 1 of `rays/earlier.glsl`.
    fn motion(&self, view: &View, sample: Sample) -> Bindings {
        let earlier =
            self.moments[1].as_ref().map(|it| view.through(Role::Main, &it.camera, view.size(), DAffine3::IDENTITY));
        Bindings::new()
            .value("earlier_projection", earlier.as_ref().unwrap_or(view).view_projection())
            .read("first_depth", sample.depth)
            .read("retreat", sample.retreat.map_or(texture::black().into(), Input::from))
    }
}

/// The `sea` of `rays/leg.glsl`, in the world.
fn sea(sheets: &[(u32, &Refractor)]) -> DVec2 {
    let heights = |(_, sheet): &(u32, &Refractor)| match sheet.form {
        Form::Sheet(level, swing) => Some(DVec2::new(level + swing, level - swing - sheet.endless_reach?)),
        _ => None,
    };
    sheets.iter().find_map(heights).unwrap_or(DVec2::splat(NOTHING.into()))
}

/// Liquids past the limit share the last number.
fn numbered(liquids: Vec<&Refractor>, numbers: std::ops::Range<u32>) -> Vec<(u32, &Refractor)> {
    numbers.clone().chain(std::iter::repeat(numbers.end - 1)).zip(liquids).collect()
}

/// The table of `rays/media.glsl`.
fn media<'a>(
    graph: &mut Graph,
    view: &View,
    stock: &Stock,
    liquids: impl Iterator<Item = &'a (u32, &'a Refractor)>,
) -> Buffer {
    let mut table = vec![Medium::clear(1.0, Vec3::ZERO).packed(NOTHING); MEDIA as usize];
    for (number, liquid) in liquids {
        let level = if let Form::Sheet(level, _) = liquid.form { (level - view.origin().y) as f32 } else { NOTHING };
        table[*number as usize] = liquid.medium.packed(level);
    }
    table[FIRST_GLASS as usize..].iter_mut().zip(&stock.glasses).for_each(|(row, glass)| *row = glass.packed(NOTHING));
    let mut buffer = graph.buffer("rays.media", size_of_val(&table[..]) as u64);
    graph.upload("rays.media", &mut buffer, &table);
    buffer
}

/// Each sample takes one point of the sun's disc, so that shadows and caustics soften alike.
fn sun_sample(middle: DVec3, take: Take) -> DVec3 {
    let (across, down) = middle.normalize_or(DVec3::Y).any_orthonormal_pair();
    (middle + SUN_RADIUS * (take.on_disc().x * across + take.on_disc().y * down)).normalize_or(DVec3::Y)
}
