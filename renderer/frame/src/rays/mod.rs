//! The picture that rays make. `docs/light.md` gives the method.

mod aperture;
mod caustics;
mod edges;
mod film;
mod focus;
mod indirect;
mod maps;
mod paths;
mod solids;
mod stock;

use std::sync::Arc;

use glam::{DAffine3, DVec3, Vec3};
use meniscus_gpu::{Format, ImageDesc, Shader};
use meniscus_graph::{Bindings, Buffer, Graph, Image, Input};

use self::aperture::Aperture;
pub use self::film::Exposure;
use self::film::{Film, Take};
use self::indirect::Indirect;
use self::paths::{Band, Paths, Setting};
use self::solids::{Place, Solids};
use self::stock::{FIRST_GLASS, FIRST_LENS, MEDIA, Stock, role};
use crate::stage::{Form, Medium, Refractor, Stage, Transport};
use crate::textures::texture;
use crate::view::{Camera, Lens, NOTHING, Role, View};

/// The angle of the real sun's radius.
const SUN_RADIUS: f64 = 0.0047;
/// However many samples share a pixel, each takes at least this share of its width for its detail.
const FINEST_DETAIL: f64 = 0.25;

/// What rays keep from one frame to the next: the scene's trees, and the mean of the samples so far.
#[derive(Default)]
pub struct Tracer {
    /// What the next frame is for.
    pub exposure: Exposure,
    solids: Option<Solids>,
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
        let (solids, solid_set) = Solids::update(&mut self.solids, graph, stage, &sheets);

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
        };

        let has_sun = stage.lighting.sunlight() != Vec3::ZERO;
        let has_shadows = stage.quality.shadow_size > 0;
        let caustics = (has_sun && has_shadows).then(|| caustics::cast(graph, &setting, solids.glass, sun));
        let (caustics, focus) =
            (caustics.flatten(), has_sun.then(|| focus::cast(graph, &setting, &stage.camera)).flatten());
        let shader = setting
            .branching("rays/shade.comp")
            .flag("SHEETS", !setting.sheets.is_empty())
            .flag("SHADOWS", has_shadows)
            .flag("LAMPS", !stage.lamps.is_empty())
            .flag("CAUSTICS", caustics.is_some())
            .flag("FOCUS", focus.is_some());
        let sunlight = caustics.iter().chain(&focus).fold(Bindings::new(), Bindings::and);
        from_camera(graph, &setting, stage, take, shader, sunlight, retreats)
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

/// Follows a path from each pixel, and lights it with `shader`.
fn from_camera(
    graph: &mut Graph,
    setting: &Setting,
    stage: &Stage,
    take: Take,
    shader: Shader,
    sunlight: Bindings,
    retreats: Option<Input>,
) -> Sample {
    let (view, quality) = (setting.view, &stage.quality);
    let mut image = |name, format| graph.image(name, ImageDesc::new(view.size(), format));
    let [mut light, mut normal, mut retreat] =
        ["rays.light", "rays.normal", "rays.retreat"].map(|name| image(name, Format::Rgba16Float));
    let mut depth = image("rays.depth", Format::R32Float);
    let mut indirect = (!setting.is_reference && quality.occlusion > 0.0).then(|| Indirect::new(graph, view));
    // A matte covers what the first ray meets, so with a clear sky no other may add to it.
    let is_alone = take.company == 1 && !setting.is_reference && !quality.hides_sky;
    let has_edges = is_alone && quality.msaa && setting.has_clear_bodies();
    let shader = shader.flag("INDIRECT", indirect.is_some()).flag("EDGES", has_edges);

    let detail = f64::from(take.company).powf(-0.5).max(FINEST_DETAIL);
    let pixel_angle = match stage.camera.lens {
        Lens::Perspective(fov) => detail * 2.0 * (fov / 2.0).tan() / f64::from(stage.size.y),
        Lens::Orthographic(_) => 0.0,
    };
    let own = sunlight.value("pixel_angle", pixel_angle).value("hides_sky", quality.hides_sky);
    let aperture = Aperture::new(stage, take);
    let lens = aperture.bindings();
    let start = setting.starting("rays/camera.comp").flag("INDIRECT", indirect.is_some());
    for band in Band::all(graph, view.size()) {
        let band = if has_edges { edges::room_in(band) } else { band };
        let mut paths = Paths::new(graph, setting, "", band, [legs(setting), setting.branches()], &own);
        paths.launch(graph, &start, &lens, indirect.as_mut().map(Indirect::clearing).unwrap_or_default());
        paths.meet_all(graph, &setting.lenses, role::SEEN_FIRST, false);
        if let Some(retreats) = retreats.clone() {
            let own = Bindings::new().read("retreats", retreats).write("retreat", &mut retreat);
            paths.inspect(graph, "rays.motion", &Shader::new("rays/motion.comp"), own);
        }
        let edges = if has_edges { edges::refine(graph, setting, &mut paths, &lens) } else { Bindings::new() };
        while paths.has_leg() {
            if !paths.is_first_leg() {
                paths.meet_all(graph, &setting.lenses, role::SEEN, false);
            }
            let sights = indirect.as_mut().map(Indirect::receiving).unwrap_or_default();
            paths.advance(graph, &shader, sights.write("first_depth", &mut depth).write("first_normal", &mut normal));
        }
        let sum = Shader::new("rays/sum.comp").flag("EDGES", has_edges);
        paths.gather(graph, "rays.sum", &sum, edges.write("result", &mut light));
        if let Some(indirect) = &mut indirect {
            indirect.bounce(graph, setting, &paths, quality);
        }
    }
    let light = indirect.map_or(light, |indirect| indirect.add_to(graph, view, light));
    let light = aperture.defocus(graph, view, light, depth);
    Sample { light, depth, normal, retreat: retreats.and(Some(retreat)), take }
}

/// The most that a path from the camera takes.
fn legs(setting: &Setting) -> u32 {
    let (has_lenses, has_glass) = (!setting.lenses.is_empty(), setting.stock.has_glass);
    let in_sheets = setting.sheets.iter().map(|(_, sheet)| if sheet.has_sides { 4 } else { 1 }).max().unwrap_or(0);
    match setting.is_reference {
        true if has_glass => 64,
        true if has_lenses => 32,
        true => 16,
        false if has_glass => 16,
        false if has_lenses => 10,
        false => 2 + in_sheets + 4 * u32::from(setting.stock.has_blended),
    }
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
