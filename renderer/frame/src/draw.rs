//! Meshes with materials, and the phases that they are drawn in.

use std::sync::Arc;

use glam::DAffine3;
use meniscus_gpu::{Blend, Cull, DepthTest, Raster, Shader};
use meniscus_graph::{Bindings, RenderPass};

use crate::bounds::Bounds;
use crate::mesh::Mesh;
use crate::view::View;

/// When a material is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// First, writing depth. The captures are not ready.
    #[default]
    Opaque,
    /// After a fresh copy of the picture, writing depth. It shows what is behind it by reading the captures.
    Refractive,
    /// Last, back to front and blended. It can read the captures.
    Transparent,
}

/// A shader and the contents of its set 1.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Material {
    /// Its stages. Other passes compile it with `DEPTH_ONLY`, `GEOMETRY` or `CLIPPED` defined.
    pub shader: Shader,
    /// Its parameters and textures.
    pub bindings: Bindings,
    /// When it is drawn.
    pub phase: Phase,
    /// Whether back faces are drawn too.
    pub two_sided: bool,
    /// Whether its colours skip the tone curve and reach the screen as written.
    pub authored: bool,
    /// Whether it is blended by its alpha even though it is refractive, so that it can fade out over another.
    pub feathered: bool,
}

impl Material {
    /// An opaque, one-sided, tone-mapped material.
    pub fn new(shader: Shader, bindings: Bindings) -> Self {
        Self { shader, bindings, phase: Phase::Opaque, two_sided: false, authored: false, feathered: false }
    }
}

/// The horizontal plane that a refractive draw lies about. Draws on one plane share a copy and a mirror.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Plane {
    /// Its y.
    pub height: f64,
    /// How far the surface strays above and below it.
    pub swing: f64,
    /// Whether binding 7 holds the scene mirrored in it.
    pub reflects: bool,
    /// The y of the plane whose copy it is drawn over.
    pub(crate) layer: f64,
}

impl Plane {
    /// A plane at `height`.
    pub fn new(height: f64, swing: f64, reflects: bool) -> Self {
        Self { height, swing, reflects, layer: height }
    }

    /// Makes it share the copy of the plane at another height, if one is given, so that the two do not see each other.
    pub fn sharing(self, layer: Option<f64>) -> Self {
        Self { layer: layer.unwrap_or(self.layer), ..self }
    }
}

/// One mesh with one material.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Draw {
    /// What is drawn.
    pub mesh: Mesh,
    /// How it looks.
    pub material: Arc<Material>,
    /// From the mesh's space to the world's.
    pub transform: DAffine3,
    /// Whether it is drawn into the sun's shadow map, if it is opaque.
    pub casts_shadow: bool,
    /// The name of its pass, if it is refractive.
    pub name: Arc<str>,
    /// Its plane, if it is refractive.
    pub plane: Plane,
}

/// What a pass wants from its materials.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Output {
    Color,
    DepthOnly,
    /// Depth, with the normal as the colour.
    Geometry,
}

impl Draw {
    /// A draw that casts a shadow, and whose plane passes through its origin.
    pub fn new(mesh: Mesh, material: Arc<Material>, transform: DAffine3) -> Self {
        let plane = Plane::new(transform.translation.y, 0.0, false);
        Self { mesh, material, transform, casts_shadow: true, name: "refractive".into(), plane }
    }

    /// Its box in the world.
    pub fn bounds(&self) -> Bounds {
        self.mesh.bounds.transformed(self.transform)
    }

    pub(crate) fn add_to(&self, pass: &mut RenderPass, view: &View, output: Output) {
        let material = &self.material;
        let shader = material.shader.clone().flag("DEPTH_ONLY", output == Output::DepthOnly);
        let shader = shader.flag("GEOMETRY", output == Output::Geometry).flag("CLIPPED", view.is_mirrored());

        let is_transparent = material.phase == Phase::Transparent;
        let blends = (is_transparent || material.feathered) && output == Output::Color;
        let depth = if blends && is_transparent { DepthTest::Test } else { DepthTest::Write };
        let blend = match (blends, material.authored) {
            (false, _) => Blend::Replace,
            (true, false) => Blend::Over,
            (true, true) => Blend::OverClearingAlpha,
        };
        let both_sides = material.two_sided || output == Output::DepthOnly;
        let mut raster = Raster::new(blend, if both_sides { Cull::None } else { Cull::Back }, depth);
        let linear = self.transform.matrix3;
        let flips = linear.determinant() < 0.0;
        raster.mirrored = view.is_mirrored() != flips;

        // The cofactors carry normals, and unlike the inverse they exist for a flattened mesh.
        let [x, y, z] = [linear.x_axis, linear.y_axis, linear.z_axis];
        let cofactors = glam::DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y));
        let largest = cofactors.to_cols_array().into_iter().fold(f64::MIN_POSITIVE, |most, it| most.max(it.abs()));
        let object = Bindings::new()
            .value("transform", glam::DMat4::from(DAffine3::from_translation(-view.origin()) * self.transform))
            .value("normal_transform", (cofactors / if flips { -largest } else { largest }).as_mat3())
            .value("lit_share", !material.authored)
            .value("blended", blends);
        pass.draw(&shader, raster, &[&material.bindings, &object], &self.mesh.geometry);
    }
}
