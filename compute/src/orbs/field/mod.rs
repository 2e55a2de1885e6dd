//! A built group, as the frame traces and shades it.

mod haze;
mod pixels;
mod tiles;
mod volume;

use glam::{DAffine3, DVec3, Vec3};
use meniscus_frame::{Bounds, Form, Hits, Medium, Refractor, Shaded, Spray, Traced, View};
use meniscus_gpu::Shader;
use meniscus_graph::{Bindings, Graph, Image, Threads};

use super::grid::Grid;
use super::skin::sunlight;
use super::{Group, Kernel, Look, Style, Survey};

/// The same in `orbs/look.glsl`.
const FOAM_ALBEDO: f32 = 0.95;
const FOAM_STAIN: f32 = 0.25;
/// `WETTING` in `orbs/look.glsl`, and a curvature between a skin's faces and its drops. Both are in voxels.
const WETTING: f32 = 1.5;
const SKIN_CURVATURE: f32 = 0.05;
/// Light that wanders through a mist meets up to this many surfaces, times the cube root of its orbs.
const SURFACES_PER_ORB_ACROSS: f64 = 1.3;

/// A group that is ready to be traced in this frame. Put it in [`Stage::traced`](meniscus_frame::Stage).
pub struct Field {
    set: Bindings,
    origin: DVec3,
    survey: Survey,
    bulk: Bounds,
    kernel: Kernel,
    look: Look,
    grid: Option<Grid>,
    has_details: bool,
    spray: Option<Spray>,
    tests_per_ray: f64,
    medium: Medium,
    time: f64,
}

impl Field {
    pub(super) fn new(group: &Group, set: Bindings, grid: Option<Grid>, time: f64) -> Self {
        let Group { origin, survey, kernel, look, .. } = *group;
        let bulk = survey.bulk.transformed(DAffine3::from_translation(origin));
        Self {
            set,
            origin,
            survey,
            bulk,
            kernel,
            look,
            grid,
            has_details: group.details.is_some(),
            spray: spray_of(group),
            tests_per_ray: group.tests_per_ray(),
            medium: medium_of(group),
            time,
        }
    }

    /// Adds a pass that asks about the surface from no view. `own` fills set 2.
    pub(super) fn query(&self, graph: &mut Graph, name: &str, source: &'static str, own: &Bindings, threads: Threads) {
        graph.compute(name, &self.variant(source), &[&Bindings::new(), &self.set, own], threads);
    }

    fn variant(&self, source: &'static str) -> Shader {
        let shader = self.grid.map_or(Shader::new(source).flag("FEW", true), |grid| grid.variant(Shader::new(source)));
        shader
            .flag("HYBRID", self.kernel == Kernel::Hybrid)
            .flag("MARCH", matches!(self.kernel, Kernel::March { .. }))
            .flag("SKIN", self.kernel == Kernel::Skin)
    }

    fn shader(&self, source: &'static str, view: &View) -> Shader {
        self.variant(source).flag("MIRRORED", view.is_mirrored())
    }

    fn shading(&self, source: &'static str, view: &View) -> Shader {
        self.shader(source, view)
            .flag("TRANSLUCENT", view.has_translucent())
            .flag("WOBBLE", self.look.wobble_amplitude > 0.0)
            .flag("DETAILS", self.has_details)
            .flag("FOAM", self.spray.is_some())
            .flag("MIXED_SIZES", self.kernel != Kernel::Skin && self.survey.has_mixed_sizes())
            .flag("BOUNCES", self.look.bounces > 0)
            .flag("STYLIZED", self.look.style != Style::Clear)
    }

    fn placement(&self, view: &View) -> Bindings {
        Bindings::new().value("group_origin", self.origin - view.origin())
    }
}

fn spray_of(group: &Group) -> Option<Spray> {
    let (specks, count) = group.foam.clone().filter(|_| group.kernel == Kernel::Skin)?;
    let mut spray = Spray::new(specks, count, group.skin.spacing);
    spray.origin = group.origin;
    Some(spray)
}

fn medium_of(Group { look, kernel, skin, survey, .. }: &Group) -> Medium {
    let absorption = look.color.map(|channel| -channel.max(1e-4).ln() / look.tint_depth);
    let mut medium = Medium::clear(look.refractive_index, absorption);
    medium.foam = FOAM_ALBEDO * Vec3::ONE.lerp(look.color, FOAM_STAIN);
    medium.tint_depth = look.tint_depth;
    (medium.curvature, medium.wetting) = match kernel {
        Kernel::Skin => (SKIN_CURVATURE / skin.voxel(), WETTING * skin.voxel()),
        _ => (survey.typical_radius.max(1e-9).recip(), 0.0),
    };
    medium
}

impl Traced for Field {
    fn name(&self) -> &str {
        "orbs"
    }

    fn bounds(&self) -> Bounds {
        self.bulk
    }

    fn transmission(&self) -> Option<Vec3> {
        self.look.shadow.then(|| self.look.transmission())
    }

    fn sunlight(&self, graph: &mut Graph, sun: &View) -> Option<Image> {
        (self.kernel == Kernel::Skin && self.look.style == Style::Clear).then(|| {
            let own = self.placement(sun).values(self.look.uniforms(self.time));
            let own = own.value("ground", self.bulk.min.y - self.origin.y);
            sunlight::gather(graph, sun, &self.shading("skin/photons.comp", sun), &self.set, &own)
        })
    }

    fn refractor(&self, origin: DVec3) -> Option<Refractor> {
        let shader = self.variant("orbs/answer.comp").flag("DETAILS", self.has_details);
        let shader = shader.flag("WOBBLE", self.look.wobble_amplitude > 0.0).flag("FOAM", self.spray.is_some());
        let form = Form::Lens(self.look.shadow.then_some(self.bulk));
        let mut lens = Refractor::new("orbs.surface", shader, self.set.clone(), form, self.medium);
        lens.placement =
            Bindings::new().values(self.look.uniforms(self.time)).value("group_origin", self.origin - origin);
        lens.operations = self.tests_per_ray;
        lens.can_fuse = self.kernel == Kernel::Skin;
        if self.kernel != Kernel::Skin {
            lens.most_surfaces =
                lens.most_surfaces.max((SURFACES_PER_ORB_ACROSS * f64::from(self.survey.count).cbrt()) as u32);
        }
        (self.look.style == Style::Clear).then_some(lens)
    }

    fn spray(&self) -> Option<Spray> {
        self.spray.clone()
    }

    fn trace(&self, graph: &mut Graph, view: &View) -> Hits {
        self.find_surface(graph, view)
    }

    fn shade(&self, graph: &mut Graph, view: &View, hits: Hits) -> Shaded {
        self.shade_hits(graph, view, hits)
    }
}
