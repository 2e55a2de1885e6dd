//! Adds draws and batches to a pass, leaving out those that its view cannot see.

use glam::{DAffine3, DMat4};
use meniscus_geometry::Bounds;
use meniscus_gpu::{Blend, Capabilities, Cull, DepthTest, Raster, Shader};
use meniscus_graph::{Bindings, RenderPass};

use crate::stage::{Batch, Draw, Phase, normal_transform, split};
use crate::view::{Frustum, View};

/// What a pass wants from its materials.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Output {
    Color,
    /// Colour and opacity, blended over nothing.
    Translucent,
    DepthOnly,
    /// Depth, of as much of a transparent material as it is opaque.
    Shadow,
    /// Depth, with the normal as the colour.
    Geometry,
    /// Depth, and the records that a deferred shader reads.
    Thin,
}

impl Output {
    fn is_depth_only(self) -> bool {
        matches!(self, Self::DepthOnly | Self::Shadow)
    }
}

/// How one pass draws meshes.
pub(super) struct Painter<'a> {
    view: &'a View,
    output: Output,
    /// `None` for a kit, which lists every mesh as a plain draw, so that a port can move the camera and the lights.
    frustum: Option<Frustum>,
}

impl<'a> Painter<'a> {
    pub fn new(view: &'a View, output: Output, capabilities: Capabilities) -> Self {
        Self { view, output, frustum: capabilities.instancing.then(|| view.frustum()) }
    }

    pub fn draw(&self, pass: &mut RenderPass, draw: &Draw) {
        if draw.can_be_culled() && !self.sees(draw.bounds()) {
            return;
        }
        let object = Bindings::new()
            .value("transform", DMat4::from(DAffine3::from_translation(-self.view.origin()) * draw.transform))
            .value("normal_transform", normal_transform(draw.transform.matrix3))
            .value("lit_share", !draw.material.authored)
            .value("blended", self.blends(draw))
            .value("damp_shift", draw.damp_shift);
        pass.draw(&self.shader(draw), self.raster(draw), &[&draw.material.bindings, &object], &draw.mesh.geometry);
    }

    pub fn batch(&self, pass: &mut RenderPass, batch: &Batch) {
        if self.frustum.is_none() {
            return batch.draws().for_each(|draw| self.draw(pass, &draw));
        }
        if !self.sees(batch.bounds()) {
            return;
        }
        let (pattern, [coarse, fine]) = (batch.pattern(), split(self.view.origin()));
        let copies = Bindings::new()
            .value("coarse_origin", coarse)
            .value("fine_origin", fine)
            .value("lit_share", !pattern.material.authored)
            .value("blended", self.blends(pattern))
            .read("copies", batch.table());
        let (shader, mut geometry) = (self.shader(pattern).flag("INSTANCED", true), pattern.mesh.geometry.clone());
        for run in batch.runs(|bounds| self.sees(bounds)) {
            geometry = geometry.instances(run);
            pass.draw(&shader, self.raster(pattern), &[&pattern.material.bindings, &copies], &geometry);
        }
    }

    fn sees(&self, bounds: Bounds) -> bool {
        self.frustum.as_ref().is_none_or(|frustum| frustum.meets(bounds))
    }

    fn shader(&self, draw: &Draw) -> Shader {
        if let Some([thin, _]) = draw.material.deferred.as_ref().filter(|_| self.output == Output::Thin) {
            return thin.clone();
        }
        let shader = draw.material.shader.clone().flag("DEPTH_ONLY", self.output.is_depth_only());
        let shader =
            shader.flag("DITHERED", self.output == Output::Shadow && draw.material.phase == Phase::Transparent);
        let shader = shader.flag("GEOMETRY", self.output == Output::Geometry);
        let is_lit = self.frustum.is_some() && matches!(self.output, Output::Color | Output::Translucent);
        let shader = if is_lit { self.view.trimmed(shader) } else { shader };
        shader.flag("CLIPPED", self.view.is_clipped()).flag("TRANSLUCENT", self.view.has_translucent())
    }

    fn blends(&self, Draw { material, .. }: &Draw) -> bool {
        (material.phase == Phase::Transparent || material.feathered)
            && matches!(self.output, Output::Color | Output::Translucent)
    }

    pub fn raster(&self, draw: &Draw) -> Raster {
        let (material, blends) = (&draw.material, self.blends(draw));
        let depth = if blends && material.phase == Phase::Transparent { DepthTest::Test } else { DepthTest::Write };
        let blend = match (blends, material.authored && self.output == Output::Color) {
            (false, _) => Blend::Replace,
            (true, false) => Blend::Over,
            (true, true) => Blend::OverClearingAlpha,
        };
        let both_sides = material.two_sided || self.output.is_depth_only();
        let mut raster = Raster::new(blend, if both_sides { Cull::None } else { Cull::Back }, depth);
        raster.mirrored = self.view.is_mirrored() != draw.flips();
        raster
    }
}
