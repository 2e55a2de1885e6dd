//! A stage drawn into another renderer's picture.

use glam::DVec2;
use meniscus_gpu::{DepthTest, Format, ImageDesc, Shader};
use meniscus_graph::{Bindings, Graph, Image, Targets};

use super::canvas::{CLEAR, cover, fullscreen};
use crate::stage::{HostTarget, Shaded};
use crate::view::{Captures, View};

/// A host's picture before the stage is drawn over it.
pub(super) struct Before {
    /// Its light, in the stage's shadows, and its linear depth.
    pub backdrop: Shaded,
    target: HostTarget,
    /// What `host/write.frag` needs of it.
    kept: Bindings,
}

pub(super) fn read(graph: &mut Graph, view: &View, target: HostTarget) -> Before {
    let mut image = |name, format| graph.image(name, ImageDesc::new(view.size(), format));
    let [mut color, mut shaded] = ["host.copy", "host.shaded"].map(|name| image(name, Format::Rgba16Float));
    let [mut depth, mut stored] = ["host.linear_depth", "host.device_depth"].map(|name| image(name, Format::R32Float));
    let line = DVec2::from(target.depth_line);
    let mapping = Bindings::new().value("depth_line", line).value("far_device_depth", target.far_device_depth);

    let own = mapping.clone().read("host_color", target.color).read("host_depth", target.depth);
    let own = own.write("color", &mut color).write("depth", &mut depth).write("device_depths", &mut stored);
    graph.compute("host.read", &Shader::new("host/read.comp"), &[view.bindings(), &own], view.size());
    let (captured, own) = (view.with_captures(Captures { depth, color }), Bindings::new().write("shaded", &mut shaded));
    graph.compute("host.shade", &Shader::new("host/shade.comp"), &[captured.bindings(), &own], view.size());
    Before {
        backdrop: Shaded { depth, color: shaded },
        target,
        kept: mapping.read("color", color).read("device_depths", stored),
    }
}

impl Before {
    pub fn write(self, graph: &mut Graph, view: &View, radiance: Image, depth: Image) {
        let Self { mut target, kept, .. } = self;
        // Every depth passes the test against a cleared one.
        let targets = Targets::new().color(&mut target.color, CLEAR).depth(&mut target.depth, CLEAR);
        let own = kept.read("radiance", radiance).read("drawn_depth", depth);
        cover(
            &mut graph.render("host.write", targets, view.bindings()),
            &fullscreen("host/write.frag"),
            DepthTest::Write,
            &own,
        );
        graph.keep(target.color);
    }
}
