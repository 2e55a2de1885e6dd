//! The paths from the camera, one from each pixel.

use meniscus_gpu::{Format, ImageDesc, Shader};
use meniscus_graph::{Bindings, Graph, Input};

use super::aperture::Aperture;
use super::claims::Claims;
use super::film::Take;
use super::indirect::Indirect;
use super::paths::{Band, Paths, Setting};
use super::stock::role;
use super::{Sample, edges};
use crate::stage::{Sighting, Stage};
use crate::view::Lens;

const SHADE: &str = "rays/shade.comp";
/// After so many legs of `reference`, passes of their own would mostly wait. The paths of `traced` are too short to gain.
const SEPARATE_LEGS: usize = 4;
/// However many samples share a pixel, each takes at least this share of its width for its detail.
const FINEST_DETAIL: f64 = 0.25;

/// What one sample's paths are to find.
pub(super) struct Sight<'a> {
    pub setting: &'a Setting<'a>,
    pub stage: &'a Stage,
    pub take: Take,
    pub has_sun_shadows: bool,
    /// What the sun's photons have left, through lenses and through waves.
    pub caustics: Option<Bindings>,
    pub focus: Option<Bindings>,
}

impl Sight<'_> {
    /// `retreats` are those of `rays/motion.comp`, if any mesh has moved.
    pub fn trace(&self, graph: &mut Graph, retreats: Option<Input>) -> Sample {
        let Self { setting, stage, take, .. } = *self;
        let view = setting.view;
        let mut image = |name, format| graph.image(name, ImageDesc::new(view.size(), format));
        let [mut light, mut normal, mut retreat] =
            ["rays.light", "rays.normal", "rays.retreat"].map(|name| image(name, Format::Rgba16Float));
        let mut depth = image("rays.depth", Format::R32Float);
        let mut indirect = self.has_indirect().then(|| Indirect::new(graph, view, take.company == 1));

        let own = Bindings::new().value("pixel_angle", self.pixel_angle());
        let own = self.caustics.iter().chain(&self.focus).fold(own, Bindings::and);
        let aperture = Aperture::new(stage, take);
        let lens = aperture.bindings();
        let start = setting.starting("rays/camera.comp").flag("INDIRECT", self.has_indirect());
        for band in Band::all(graph, view.size()) {
            let band = if self.has_edges() { edges::room_in(band) } else { band };
            let mut paths = Paths::new(graph, setting, "", band, [self.legs(), setting.branches()], &own);
            paths.launch(graph, &start, &lens, indirect.as_mut().map(Indirect::clearing).unwrap_or_default());
            paths.meet_all(graph, &setting.lenses, role::SEEN_FIRST, false);
            if let Some(retreats) = retreats.clone() {
                let own = Bindings::new().read("retreats", retreats).write("retreat", &mut retreat);
                paths.inspect(graph, "rays.motion", &Shader::new("rays/motion.comp"), own);
            }
            let edges = self.has_edges().then(|| edges::refine(graph, setting, &mut paths, &lens));
            self.follow(graph, &mut paths, || {
                let sights = indirect.as_mut().map(Indirect::receiving).unwrap_or_default();
                sights.write("first_depth", &mut depth).write("first_normal", &mut normal)
            });
            let sum = Shader::new("rays/sum.comp").flag("EDGES", self.has_edges());
            paths.gather(graph, "rays.sum", &sum, edges.unwrap_or_default().write("result", &mut light));
        }
        let light = indirect.map_or(light, |indirect| indirect.add_to(graph, setting, &stage.quality, light));
        let light = aperture.defocus(graph, view, light, depth);
        let shader = Shader::new(Sighting::SOURCE).flag("RAYS", true).flag("SHADOWS", self.has_sun_shadows);
        let spray = Sighting { shader: setting.stock.searching(shader), lens, solids: &setting.solids };
        let light = spray.lay(graph, stage, view, light, |_| depth);
        Sample { light, depth, normal, retreat: retreats.and(Some(retreat)), take }
    }

    /// Takes paths from their first hits to their ends. Each pass that shades them writes a new set of `images`.
    fn follow(&self, graph: &mut Graph, paths: &mut Paths, mut images: impl FnMut() -> Bindings) {
        let (setting, mut claims) = (self.setting, None);
        let shading = |shader| self.shading(shader);
        while paths.has_leg() {
            let own = self.has_sun_shadows.then(|| claims.get_or_insert_with(|| Claims::new(graph, paths)).leaving());
            let own = images().and(&own.unwrap_or_default());
            if setting.is_reference && paths.leg() >= SEPARATE_LEGS && paths.can_fuse(&setting.lenses) {
                paths.fuse(graph, setting.lenses.first(), role::SEEN, (SHADE, &shading), own);
            } else {
                if !paths.is_first_leg() {
                    paths.meet_all(graph, &setting.lenses, role::SEEN, false);
                }
                paths.advance(graph, &shading(Shader::new(SHADE)), own);
            }
            if let Some(claims) = claims.take_if(|_| setting.is_reference || !paths.has_leg()) {
                claims.settle(graph, paths, shading);
            }
        }
    }

    /// The variant of a shader that lights the paths.
    fn shading(&self, shader: Shader) -> Shader {
        self.setting
            .branching(shader)
            .flag("SHEETS", !self.setting.sheets.is_empty())
            .flag("SHADOWS", self.stage.quality.shadow_size > 0)
            .flag("LEAVES_CLAIMS", self.has_sun_shadows)
            .flag("LAMPS", !self.stage.lamps.is_empty())
            .flag("CAUSTICS", self.caustics.is_some())
            .flag("FOCUS", self.focus.is_some())
            .flag("INDIRECT", self.has_indirect())
            .flag("EDGES", self.has_edges())
    }

    fn has_indirect(&self) -> bool {
        !self.setting.is_reference && self.stage.quality.occlusion > 0.0
    }

    fn has_edges(&self) -> bool {
        let quality = &self.stage.quality;
        // A matte covers what the first ray meets, so with a clear sky no other may add to it.
        let is_alone = self.take.company == 1 && !self.setting.is_reference && !quality.hides_sky;
        is_alone && quality.msaa && self.setting.has_clear_bodies()
    }

    fn pixel_angle(&self) -> f64 {
        let detail = f64::from(self.take.company).powf(-0.5).max(FINEST_DETAIL);
        match self.stage.camera.lens {
            Lens::Perspective(fov) => detail * 2.0 * (fov / 2.0).tan() / f64::from(self.stage.size.y),
            Lens::Orthographic(_) => 0.0,
        }
    }

    /// The most that a path takes.
    fn legs(&self) -> u32 {
        let Setting { lenses, sheets, stock, is_reference, .. } = self.setting;
        let in_sheets = sheets.iter().map(|(_, sheet)| if sheet.has_sides { 4 } else { 1 }).max().unwrap_or(0);
        let in_lenses = lenses.iter().map(|(_, lens)| lens.most_surfaces.min(128)).max().unwrap_or(0);
        match is_reference {
            true => in_lenses.max(if stock.has_glass { 64 } else { 16 }),
            false if stock.has_glass => 16,
            false if !lenses.is_empty() => 10,
            false => 2 + in_sheets + 4 * u32::from(stock.has_blended),
        }
    }
}
