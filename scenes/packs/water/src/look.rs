//! From the keys of a look to the shader and the uniforms of `water/core.glsl` and its styles.

use std::f64::consts::TAU;

use glam::{DVec2, DVec4, Vec3};
use meniscus_frame::noise::random;
use meniscus_frame::{Form, Material, Medium, Phase, Refractor, Stage, texture};
use meniscus_gpu::Shader;
use meniscus_graph::{Asset, Bindings};
use meniscus_pack::{At, Loader, Problem, Result, Texels};

use crate::settings::{LookSettings, NoiseSource, Style};
use crate::textures;
use crate::waves::GRAVITY;

/// These three are as in `water/medium.glsl` and `water/ripples.glsl`.
const PATTERN_PERIOD: f64 = 512.0;
const CLOCK_PERIOD: f64 = 256.0;
const RIPPLES: u32 = 28;
/// The longest ripple over the shortest.
const RIPPLE_RANGE: f64 = 16.0;
/// Ripples at their true speed look frantic without the blur of a real shutter.
const RIPPLE_SLOWING: f64 = 0.55;
/// `WATER_INDEX` in `water/medium.glsl`, and `SCATTERING` and `CREST_TINT` in `water/style_pbr.glsl`.
const INDEX: f32 = 1.333;
const SCATTERING: f32 = 0.42;
const CREST_TINT: Vec3 = Vec3::new(1.0, 0.9, 0.62);
/// `FOAM_END` in `water/foam.glsl`, and `FILM_DEPTH` in `water/style_pbr.glsl`.
const FOAM_END: f32 = 3.0;
const FILM_DEPTH: f32 = 0.02;

/// All of a surface's material that stays the same from frame to frame.
pub struct Look {
    pub style: Style,
    flags: [(&'static str, bool); 5],
    bindings: Bindings,
    medium: Medium,
    /// How far under the surface a mesh leaves a mark on it, in metres.
    pub reach: f64,
    pub is_rippled: bool,
    /// Whether its style's fragment shader is the user's, which a compute shader cannot stand in for.
    has_own_fragment: bool,
}

impl Look {
    /// `heading` is the way that ripples mostly run.
    pub fn load(look: &LookSettings, style: Style, heading: DVec2, loader: &mut Loader) -> Result<Self> {
        if !(2..=8).contains(&look.ramp.len()) {
            return Err(Problem::new(format!("a ramp has 2 to 8 colours, not {}", look.ramp.len())).at("ramp"));
        }
        let flags = [
            ("NO_RIPPLES", look.ripples.strength == 0.0),
            ("NO_CAUSTICS", look.caustics.strength == 0.0),
            ("OWN_NORMALS", look.ripples.texture.is_some()),
            ("OWN_CAUSTICS", look.caustics.texture.is_some()),
            ("PROCEDURAL_FOAM", look.foam.noise == NoiseSource::Procedural),
        ];
        let bindings = maps(look, loader)?
            .value("shallow", Vec3::from(look.shallow.0))
            .value("deep", Vec3::from(look.deep.0))
            .value("max_distance", look.max_distance)
            .value("absorption", Vec3::from(look.absorption))
            .value("turbidity", look.turbidity)
            .value("refraction", look.refraction)
            .value("glint", look.glint)
            .value("glow", look.glow)
            .value("edge_pixels", look.edge_pixels)
            .array("washes", look.ramp.iter().map(|wash| Vec3::from(wash.0)))
            .value("wash_count", look.ramp.len() as u32)
            .value("bleed", look.bleed)
            .array("trains", (0..RIPPLES).map(|index| ripple(index, look.ripples.wavelength, heading)))
            .value("ripple_strength", look.ripples.strength)
            .value("ripple_frequency", look.ripples.wavelength.recip())
            .value("rain", look.rain)
            .value("foam_color", look.foam.color.linear())
            .value("foam_distance", look.foam.distance)
            .value("foam_frequency", look.foam.scale.recip())
            .value("foam_softness", look.foam.softness)
            .value("foam_distortion", look.foam.distortion)
            .value("crest_foam", look.foam.crests)
            .value("caustic_strength", look.caustics.strength)
            .value("caustic_frequency", look.caustics.scale.recip())
            .value("caustic_depth", look.caustics.depth)
            .value("streak_heading", heading)
            .value("froth_frequency", 0.5 / look.foam.scale);
        Ok(Self {
            style,
            flags,
            bindings,
            medium: medium(look),
            reach: (FOAM_END * look.foam.distance).max(FILM_DEPTH).into(),
            is_rippled: look.ripples.strength > 0.0,
            has_own_fragment: loader.shaders.is_replaced(&fragment_stage(style)),
        })
    }

    /// Set 1 for a camera over `origin`, but for the waves and the masks.
    pub fn bindings(&self, origin: DVec2, drift: DVec2, time: f64) -> Bindings {
        let bindings = self.bindings.clone().value("clock", time.rem_euclid(CLOCK_PERIOD));
        let bindings = bindings.value("ripple_origin", wrapped(origin));
        bindings.value("ground_origin", wrapped(origin)).value("drift_origin", wrapped(origin - drift * time))
    }

    /// Any shader that includes this look's files.
    pub fn variant(&self, shader: Shader) -> Shader {
        self.flags.iter().fold(shader, |shader, (name, on)| shader.flag(*name, *on))
    }

    /// With or without the tessellation stages. Only small triangles gain by being deferred.
    pub fn material(
        &self,
        [tessellated, may_defer]: [bool; 2],
        bindings: Bindings,
        variant: impl Fn(Shader) -> Shader,
    ) -> Material {
        let vertex = Shader::new("water/surface.vert").flag("TESSELLATED", tessellated);
        let geometry = if tessellated { vertex.then("water/surface.tesc").then("water/surface.tese") } else { vertex };
        let variant = |shader| variant(self.variant(shader));
        let mut material = Material::new(variant(geometry.clone().then(fragment_stage(self.style))), bindings);
        material.deferred = (may_defer && !self.has_own_fragment).then(|| {
            let shade = Shader::new("water/shade.comp").flag(self.style_name().to_uppercase(), true);
            [geometry.then("water/thin.frag").flag("THIN", true), shade].map(variant)
        });
        material.phase = Phase::Refractive;
        material.two_sided = true;
        material.authored = self.style != Style::Pbr;
        material
    }

    /// Whether rays find it on this stage. Only the realistic style is clear water to them.
    pub fn is_traced(&self, stage: &Stage) -> bool {
        stage.is_traced() && self.style == Style::Pbr
    }

    /// `shader` is on `water/crossing.glsl`.
    pub fn refractor(&self, name: &str, shader: Shader, bindings: Bindings, form: Form) -> Refractor {
        Refractor::new(name, self.variant(shader), bindings, form, self.medium)
    }

    pub fn style_name(&self) -> String {
        format!("{:?}", self.style).to_lowercase()
    }
}

fn fragment_stage(style: Style) -> String {
    format!("water/{style:?}.frag").to_lowercase()
}

/// The same point of every pattern, within the first period.
pub fn wrapped(point: DVec2) -> DVec2 {
    point.rem_euclid(DVec2::splat(PATTERN_PERIOD))
}

fn medium(look: &LookSettings) -> Medium {
    let mut medium = Medium::clear(INDEX, look.absorption.into());
    medium.turbidity = look.turbidity;
    medium.murk = [look.shallow, look.deep].map(|color| SCATTERING * color.linear());
    medium.deep_from = look.max_distance;
    medium.foam = look.foam.color.linear();
    medium.glow = look.glow * look.shallow.linear() * CREST_TINT;
    medium.glint = look.glint;
    medium.focusing = look.caustics.strength;
    medium
}

fn maps(look: &LookSettings, loader: &mut Loader) -> Result<Bindings> {
    let mut map = |file: &Option<String>, generated: fn() -> &'static Asset| match file {
        Some(file) => loader.texture(file, Texels::Data),
        None => Ok(generated().clone()),
    };
    let distortion =
        map(&look.foam.distortion_texture, || &textures::DISTORTION).at("distortion_texture").at("foam")?;
    Ok(Bindings::new()
        .read("foam_map", &map(&look.foam.texture, || &textures::FOAM).at("texture").at("foam")?)
        .read("distortion_map", &distortion)
        .read("normal_map", &map(&look.ripples.texture, texture::white).at("texture").at("ripples")?)
        .read("caustic_map", &map(&look.caustics.texture, || &textures::CAUSTICS).at("texture").at("caustics")?)
        .read("lace_map", &*textures::LACE))
}

/// One train of ripples, rounded so that it repeats with the patterns and the clock.
fn ripple(index: u32, longest: f64, heading: DVec2) -> DVec4 {
    let length = longest * RIPPLE_RANGE.powf(-f64::from(index) / f64::from(RIPPLES - 1));
    let turn = 1.7 * (2.0 * (0.618_034 * f64::from(index) + 0.5).fract() - 1.0);
    let per_metre = (DVec2::from_angle(turn).rotate(heading) / length * PATTERN_PERIOD).round() / PATTERN_PERIOD;
    let per_second = (RIPPLE_SLOWING * (GRAVITY / (TAU * length)).sqrt() * CLOCK_PERIOD).round() / CLOCK_PERIOD;
    per_metre.extend(per_second).extend(random(5, index).into())
}
