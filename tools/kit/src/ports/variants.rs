//! Every program that a port may ask for.
//!
//! Meniscus compiles a variant when it needs one. A port ships them all, so it keeps the macros that change the picture
//! or save much time, and fixes the rest.

use meniscus_gpu::shader::Shader;

/// Its name is that of its last stage.
pub struct Family {
    stages: Vec<String>,
    /// The macros of every variant.
    fixed: &'static str,
    /// Each variant's own, as `NAME` or `NAME=VALUE`, in the order of the alphabet.
    pub variants: Vec<Vec<&'static str>>,
}

/// A variant takes one of the options of each choice.
fn family(stages: &str, fixed: &'static str, choices: &[&[&'static str]]) -> Family {
    let mut variants = choices.iter().fold(vec![Vec::new()], |variants, options| {
        let with =
            |macros: &Vec<_>, option: &'static str| [macros.clone(), option.split_whitespace().collect()].concat();
        variants.iter().flat_map(|macros| options.iter().map(move |option| with(macros, option))).collect()
    });
    variants.iter_mut().for_each(|macros| macros.sort_unstable());
    Family { stages: stages.split(' ').map(String::from).collect(), fixed, variants }
}

impl Family {
    pub fn name(&self) -> &str {
        self.stages.last().map_or("", String::as_str)
    }

    pub fn shader(&self, variant: &[&'static str]) -> Shader {
        let shader = self.stages[1..].iter().cloned().fold(Shader::new(self.stages[0].clone()), Shader::then);
        // An engine's orbs have numbers in the grid only for their colours, and its seas all have a map of whitecaps.
        let implied = [("DETAILS", "NUMBERED"), ("SPECTRUM", "WHITECAPS")].into_iter();
        let implied = implied.filter(|(cause, _)| variant.contains(cause)).map(|(_, name)| name);
        let macros = ["ENGINE"].into_iter().chain(self.fixed.split_whitespace()).chain(variant.iter().copied());
        let defines = macros.chain(implied).map(|text| text.split_once('=').unwrap_or((text, "1")));
        defines.fold(shader, |shader, (name, value)| shader.define(name, value))
    }
}

pub fn all() -> Vec<Family> {
    const SIDES: &[&str] = &["SIDE=256", "SIDE=512", "SIDE=1024"];
    const DETAILS: &[&str] = &["", "DETAILS"];
    const STYLES: &[&str] = &["", "TOON", "TOON ENDLESS", "WATERCOLOR", "WATERCOLOR ENDLESS"];
    const LOOKS: &[&str] = &[
        "HYBRID",
        "HYBRID HAZE",
        "HYBRID MIXED_SIZES",
        "HYBRID VOLUME",
        "HYBRID VOLUME HAZE",
        "HYBRID VOLUME MIXED_SIZES",
        "HYBRID STYLIZED",
        "HYBRID FEW",
        "HYBRID FEW MIXED_SIZES",
        "HYBRID FEW STYLIZED",
        "SKIN",
        "SKIN STYLIZED",
    ];
    const SURFACES: &[&str] =
        &["HYBRID", "HYBRID MIRRORED", "HYBRID TILED", "HYBRID FEW", "HYBRID FEW MIRRORED", "SKIN", "SKIN MIRRORED"];
    const BLURS: &[&str] =
        &["FINE RADIUS=3", "RADIUS=1", "RADIUS=2", "RADIUS=3", "RADIUS=4", "RADIUS=5", "RADIUS=6", "RADIUS=7"];
    let plain = "sea/shrink sea/remember sea/foam orbs/build_count orbs/build_place skin/claim skin/link skin/splat \
        skin/fit skin/pack skin/summarise skin/pack_tints skin/sunlight";
    let mut families = vec![
        family("port/capture.comp", "", &[&["", "MSAA"]]),
        family("port/panorama.comp", "", &[&["", "CUBE", "SHRINK", "AMBIENT"]]),
        family("port/cover.vert port/sky.frag", "", &[]),
        family("port/cover.vert port/shadows.frag", "", &[]),
        family("port/cover.vert port/composite.frag", "", &[]),
        family("frame/fullscreen.vert port/tone.frag", "", &[]),
        family(
            "port/water.vert port/water.frag",
            "ENGINE_COLOR",
            &[STYLES, &["", "SPECTRUM"], &["", "PROCEDURAL_FOAM"]],
        ),
        family("sea/columns.comp", "", &[SIDES, &["", "FOLDS"]]),
        family("sea/rows.comp", "", &[SIDES, &["", "FOLDS"]]),
        family("frame/transmittance.comp", "", &[&["", "GATHERED"]]),
        family("orbs/build_scatter.comp", "", &[DETAILS]),
        family("orbs/tiles.comp", "HYBRID TILED", &[&["", "LIST"]]),
        family("orbs/volume.comp", "HYBRID VOLUME", &[]),
        family("orbs/haze_tally.comp", "HAZE", &[]),
        family("orbs/haze_fill.comp", "HAZE", &[]),
        family("orbs/surface.comp", "", &[SURFACES]),
        family("orbs/shade.comp", "BOUNCES WOBBLE ANTIALIAS", &[LOOKS, DETAILS]),
        family("orbs/edges.comp", "BOUNCES WOBBLE", &[LOOKS, DETAILS]),
        family("skin/blur.comp", "", &[BLURS]),
        family("skin/dye.comp", "DETAILS", &[]),
        family("skin/photons.comp", "SKIN BOUNCES WOBBLE", &[DETAILS]),
    ];
    families.extend(plain.split_whitespace().map(|name| family(&format!("{name}.comp"), "", &[])));
    families
}
