//! The last step towards a window.

use meniscus_gpu::{DepthTest, Shader};
use meniscus_graph::{Bindings, Graph, Image, Targets};

use super::canvas::{CLEAR, cover};

/// Adds a pass that draws a finished picture over the whole of `target`, whether or not that has an sRGB format.
/// A smaller picture is smoothly enlarged. With no picture, it only clears the target.
pub fn present(graph: &mut Graph, picture: Option<Image>, target: &mut Image) {
    let shader = Shader::new("frame/fullscreen.vert").then("post/present.frag");
    let shader = shader.flag("SRGB_TARGET", target.desc().format.is_srgb());
    let shader = shader.flag("ENLARGED", picture.is_some_and(|it| it.desc().size().cmplt(target.desc().size()).any()));
    let bindings = picture.iter().fold(Bindings::new(), |bindings, picture| bindings.read("picture", *picture));
    let mut pass = graph.render("present", Targets::new().color(target, CLEAR), &bindings);
    if picture.is_some() {
        cover(&mut pass, &shader, DepthTest::Off, &Bindings::new());
    }
}
