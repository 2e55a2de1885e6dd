//! From the keys of a look to the shader and the uniforms of `water/core.glsl` and its styles.

use glam::{DVec2, Vec3};
use meniscus_frame::{Form, Material, Medium, Phase, Refractor, Stage, texture};
use meniscus_gpu::Shader;
use meniscus_graph::{Asset, Bindings};
use meniscus_numbers::water::look::drifting;
use meniscus_pack::{At, Loader, Result, Texels};

use crate::settings::{LookSettings, NoiseSource, Style};
use crate::textures;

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
        let uniforms = look.uniforms(heading)?;
        let flags = [
            ("NO_RIPPLES", look.ripples.strength == 0.0),
            ("NO_CAUSTICS", look.caustics.strength == 0.0),
            ("OWN_NORMALS", look.ripples.texture.is_some()),
            ("OWN_CAUSTICS", look.caustics.texture.is_some()),
            ("PROCEDURAL_FOAM", look.foam.noise == NoiseSource::Procedural),
        ];
        let bindings = maps(look, loader)?.values(uniforms);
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
        self.bindings.clone().values(drifting(origin, drift, time))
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
        self.material_on(geometry, may_defer, bindings, variant)
    }

    /// `geometry` is the stages before the fragment's.
    pub fn material_on(
        &self,
        geometry: Shader,
        may_defer: bool,
        bindings: Bindings,
        variant: impl Fn(Shader) -> Shader,
    ) -> Material {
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
