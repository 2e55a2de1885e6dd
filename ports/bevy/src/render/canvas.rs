//! A camera's colour and depth, to capture and to draw into.

use bevy::core_pipeline::prepass::ViewPrepassTextures;
use bevy::render::view::{ViewDepthTexture, ViewTarget};
use glam::UVec4;
use meniscus_numbers::Uniforms;

use super::view::View;
use crate::gpu::{Manner, Passes, Set, Shape, Target};

pub struct Canvas<'a> {
    pub color: &'a ViewTarget,
    pub depth: &'a ViewDepthTexture,
    /// It has the depth until a liquid is drawn.
    pub prepass: Option<&'a ViewPrepassTextures>,
    /// The view's left, top, width and height.
    pub viewport: UVec4,
}

impl Canvas<'_> {
    pub fn target(&self) -> Target {
        Target { format: self.color.main_texture_format(), samples: self.depth.texture.sample_count() }
    }

    /// The view with the canvas as it now is in its captures.
    pub fn captured(&self, passes: &mut Passes, view: &View) -> View {
        let [depth, color] = self.copy(passes, view, "scene_color", false);
        view.clone().with(|set| set.texture("scene_depth", &depth).texture("scene_color", &color))
    }

    /// Binding 7, from a mirror's view.
    pub fn reflection(&self, passes: &mut Passes, view: &View, name: &str) -> wgpu::Texture {
        let [_, color] = self.copy(passes, view, name, true);
        color
    }

    /// Draws one triangle over the view.
    pub fn cover(&mut self, passes: &mut Passes, view: &View, manner: Manner, name: &str, own: &Set) {
        let prepared = passes.prepare(&view.set, self.target(), manner, name, &[], own);
        let mut pass = passes.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(name),
            color_attachments: &[Some(self.color.get_color_attachment())],
            depth_stencil_attachment: Some(self.depth.get_attachment(wgpu::StoreOp::Store)),
            ..Default::default()
        });
        let [left, top, width, height] = self.viewport.as_vec4().into();
        pass.set_viewport(left, top, width, height, 0.0, 1.0);
        prepared.bind(&mut pass);
        pass.draw(0..3, 0..1);
        self.prepass = self.prepass.filter(|_| manner != Manner::Surface);
    }

    fn copy(&self, passes: &mut Passes, view: &View, name: &str, is_turned: bool) -> [wgpu::Texture; 2] {
        let (inverse, samples, store) = (view.projection.inverse(), self.target().samples, &mut passes.gpu.store);
        let copies =
            [store.texture("scene_depth", Shape::depth(view.size)), store.texture(name, Shape::color(view.size))];
        let uniforms = Uniforms::new().value("to_depth", -inverse.row(2)).value("to_weight", inverse.row(3));
        let own = Set::new()
            .values(uniforms.value("samples", samples).value("is_turned", is_turned))
            .view("source_color", self.color.main_texture_view())
            .view("source_depth", self.prepass.and_then(ViewPrepassTextures::depth_view).unwrap_or(self.depth.view()))
            .texture("depth_capture", &copies[0])
            .texture("color_capture", &copies[1]);
        passes.compute_in(&view.set, "port/capture.comp", &[if samples > 1 { "MSAA" } else { "" }], &own, view.size);
        copies
    }
}
