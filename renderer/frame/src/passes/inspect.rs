//! Makes any image of a graph fit to look at.

use meniscus_gpu::{Format, ImageDesc, Shader};
use meniscus_graph::{Bindings, Graph, Image};

const RELEASED_TRANSMITTANCE_MAP: &str = "veil_map";

/// Adds a pass that shows the graph's last image called `name` as an sRGB picture, if there is such an image.
///
/// Depths run from white, near, to black. Images with `normal` in their name show x, y and z as red, green and blue.
/// Other floating-point images go through the tone curve.
pub fn inspect(graph: &mut Graph, name: &str) -> Option<Image> {
    let name = if name == RELEASED_TRANSMITTANCE_MAP { "transmittance_map" } else { name };
    let (_, image) = graph.images().filter(|(known, _)| *known == name).last()?;
    let show = match image.desc().format {
        Format::R32Float => "show_linear_depth",
        Format::Depth32Float => "show_device_depth",
        Format::Rgba8 => "show_as_stored",
        _ if name.contains("normal") => "show_normal",
        _ => "show_light",
    };
    let shader = Shader::new("post/inspect.comp").define("SHOW", show).flag("MSAA", image.desc().samples > 1);
    let mut shown = graph.image("inspected", ImageDesc::new(image.size(), Format::Rgba8));
    graph.compute(
        "inspect",
        &shader,
        &[&Bindings::new().read("source", image).write("shown", &mut shown)],
        image.size(),
    );
    Some(shown)
}
