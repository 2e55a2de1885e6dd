//! The last step towards a window.

use glam::UVec2;
use meniscus_gpu::{DepthTest, Shader};
use meniscus_graph::{Bindings, Graph, Image, Targets};

use super::canvas::{CLEAR, cover};

/// Adds a pass that draws a finished picture over the whole of `target`, whether or not that has an sRGB format.
/// A smaller picture is smoothly enlarged. With no picture, it only clears the target.
pub fn present(graph: &mut Graph, picture: Option<Image>, target: &mut Image) {
    present_within(graph, picture, target, UVec2::ZERO, target.desc().size());
}

/// The same over a part of it. The rest is for panels to cover.
pub fn present_within(graph: &mut Graph, picture: Option<Image>, target: &mut Image, corner: UVec2, size: UVec2) {
    let shader = Shader::new("frame/fullscreen.vert").then("post/present.frag");
    let shader = shader.flag("SRGB_TARGET", target.desc().format.is_srgb());
    let shader = shader.flag("ENLARGED", picture.is_some_and(|it| it.desc().size().cmplt(size).any()));
    let bindings = picture.iter().fold(Bindings::new(), |bindings, picture| bindings.read("picture", *picture));
    let bindings = bindings.value("corner", corner.as_vec2()).value("extent", size.as_vec2());
    let mut pass = graph.render("present", Targets::new().color(target, CLEAR), &bindings);
    if picture.is_some() {
        cover(&mut pass, &shader, DepthTest::Off, &Bindings::new());
    }
}
