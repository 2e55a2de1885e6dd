//! The post phase: effects, bloom and tone mapping.

use glam::UVec2;
use meniscus_gpu::{DepthTest, Format, ImageDesc, Shader};
use meniscus_graph::{Bindings, Graph, Image, Targets};

use super::canvas::{CLEAR, cover};
use crate::stage::{Effect, Picture, Quality, Stage};
use crate::view::{Captures, View};

/// Bloom halves the picture until it is this many pixels high, so that its spread is the same at any size.
const BLOOM_LEAST_HEIGHT: u32 = 48;

/// From the light of a frame to its picture. Its effects, if it has any, read `depth` as the captured one.
pub(super) fn finish(graph: &mut Graph, stage: &Stage, view: &View, light: Image, depth: Option<Image>) -> Picture {
    let radiance = depth.map_or(light, |depth| effects(graph, view, depth, light, &stage.effects));
    Picture { display: tone_map(graph, radiance, &stage.quality), radiance, depth: None, matte: None, normal: None }
}

/// Runs each effect on the result of the one before.
fn effects(graph: &mut Graph, view: &View, depth: Image, resolved: Image, effects: &[Effect]) -> Image {
    effects.iter().fold(resolved, |color, effect| {
        let view = view.with_captures(Captures { depth, color });
        let mut result = graph.image(&effect.name, color.desc());
        let mut pass = graph.render(&effect.name, Targets::new().color(&mut result, CLEAR), view.bindings());
        cover(&mut pass, &effect.shader, DepthTest::Off, &effect.bindings);
        result
    })
}

/// Turns light into the picture for the screen.
fn tone_map(graph: &mut Graph, radiance: Image, quality: &Quality) -> Image {
    let has_bloom = quality.bloom > 0.0;
    let glow = if has_bloom { bloom(graph, radiance) } else { radiance };
    let mut display = graph.image("display", ImageDesc::new(radiance.size(), Format::Rgba8));
    let bindings = Bindings::new()
        .value("exposure", quality.exposure)
        .value("bloom_strength", quality.bloom)
        .read("radiance", radiance)
        .read("bloom", glow)
        .write("display", &mut display);
    graph.compute("tonemap", &Shader::new("post/tonemap.comp").flag("BLOOM", has_bloom), &[&bindings], radiance.size());
    display
}

/// Blurs over-bright light down a pyramid of halved images, and blends the levels on the way back up.
fn bloom(graph: &mut Graph, radiance: Image) -> Image {
    let mut step = |name, shader: Shader, size: UVec2, inputs: Bindings| {
        let mut result = graph.image("bloom", ImageDesc::new(size, Format::Rgba16Float));
        graph.compute(name, &shader, &[&inputs.write("result", &mut result)], size);
        result
    };
    let mut pyramid: Vec<Image> = Vec::new();
    while pyramid.last().is_none_or(|level| level.size().y >= BLOOM_LEAST_HEIGHT) {
        let larger = *pyramid.last().unwrap_or(&radiance);
        let shader = Shader::new("post/bloom_down.comp").flag("FIRST", pyramid.is_empty());
        pyramid.push(step("bloom.down", shader, (larger.size() + 1) / 2, Bindings::new().read("larger", larger)));
    }
    let blended = pyramid.into_iter().rev().reduce(|smaller, level| {
        let inputs = Bindings::new().read("smaller", smaller).read("level", level);
        step("bloom.up", Shader::new("post/bloom_up.comp"), level.size(), inputs)
    });
    blended.unwrap_or(radiance)
}
