//! Meshes with materials, and the phases that they are drawn in.

use std::sync::Arc;

use glam::{DAffine3, DMat3, Mat3};
use meniscus_geometry::Bounds;
use meniscus_gpu::Shader;
use meniscus_graph::Bindings;

use super::lit::Lit;
use super::mesh::Mesh;

/// The two stages of the standard material.
pub(super) const VERTEX_STAGE: &str = "frame/mesh.vert";
pub(super) const LIT_STAGE: &str = "frame/lit.frag";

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
    /// Its stages. Other passes compile it with `DEPTH_ONLY`, `GEOMETRY`, `CLIPPED` or `TRANSLUCENT` defined.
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
    /// What may stand in for a refractive material's shader, to shade each pixel only once: stages that write a record
    /// for each sample, and a compute shader on `frame/deferred.glsl` that shades those.
    pub deferred: Option<[Shader; 2]>,
    /// What it was made from, if it is the standard one.
    pub(crate) lit: Option<Arc<Lit>>,
}

impl Material {
    /// Whether it is the standard one.
    pub(crate) fn is_lit(&self) -> bool {
        self.shader.sources() == [VERTEX_STAGE, LIT_STAGE]
    }

    /// An opaque, one-sided, tone-mapped material.
    pub fn new(shader: Shader, bindings: Bindings) -> Self {
        Self {
            shader,
            bindings,
            phase: Phase::Opaque,
            two_sided: false,
            authored: false,
            feathered: false,
            deferred: None,
            lit: None,
        }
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
    /// Whether ripples break that mirror image up, so that it may be smaller than the picture.
    pub is_rippled: bool,
    /// The y of the plane whose copy it is drawn over.
    pub(crate) layer: f64,
}

impl Plane {
    /// A plane at `height`.
    pub fn new(height: f64, swing: f64, reflects: bool) -> Self {
        Self { height, swing, reflects, is_rippled: false, layer: height }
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
    /// Is added to its material's [`damp_below`](crate::Lit::damp_below), so that copies at any height share one.
    pub damp_shift: f32,
}

impl Draw {
    /// A draw that casts a shadow, and whose plane passes through its origin.
    pub fn new(mesh: Mesh, material: Arc<Material>, transform: DAffine3) -> Self {
        let plane = Plane::new(transform.translation.y, 0.0, false);
        Self { mesh, material, transform, casts_shadow: true, name: "refractive".into(), plane, damp_shift: 0.0 }
    }

    /// Its box in the world.
    pub fn bounds(&self) -> Bounds {
        self.mesh.bounds.transformed(self.transform)
    }

    /// Whether its box is sure to hold all that it draws. Another vertex stage may move the vertices.
    pub(crate) fn can_be_culled(&self) -> bool {
        self.mesh.outline.is_some() && self.material.shader.sources().first().is_some_and(|it| it == VERTEX_STAGE)
    }

    /// Its parameters, if rays can see it as it is drawn.
    pub(crate) fn traceable(&self) -> Option<&Arc<Lit>> {
        self.material.lit.as_ref().filter(|_| self.material.is_lit() && self.can_be_culled())
    }

    /// Whether its transform turns it inside out.
    pub(crate) fn flips(&self) -> bool {
        self.transform.matrix3.determinant() < 0.0
    }

    /// Whether two draws are parts of one surface, and so share a pass. Such parts share the very string of their name.
    pub(crate) fn is_part_with(&self, other: &Self) -> bool {
        let is_drawn_whole = self.material.deferred.is_none() && other.material.deferred.is_none();
        is_drawn_whole && self.plane == other.plane && Arc::ptr_eq(&self.name, &other.name)
    }
}

/// What carries a transform's normals. The cofactors do, and unlike the inverse they exist for a flattened mesh.
pub(crate) fn normal_transform(linear: DMat3) -> Mat3 {
    let [x, y, z] = [linear.x_axis, linear.y_axis, linear.z_axis];
    let cofactors = DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y));
    let largest = cofactors.to_cols_array().into_iter().fold(f64::MIN_POSITIVE, |most, it| most.max(it.abs()));
    (cofactors / if linear.determinant() < 0.0 { -largest } else { largest }).as_mat3()
}
