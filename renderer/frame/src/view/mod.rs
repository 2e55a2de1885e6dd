//! A view of the stage, and the descriptor set 0 that belongs to it.

mod camera;
mod frustum;
mod lamp;
mod lighting;
mod panorama;

use std::sync::LazyLock;

use glam::{DAffine3, DMat4, DVec3, DVec4, UVec2, Vec4};
use half::f16;
use meniscus_geometry::Bounds;
use meniscus_gpu::{Format, ImageDesc, Shader};
use meniscus_graph::{Asset, Bindings, Image, Input};

pub use self::camera::{Camera, Lens};
pub(crate) use self::frustum::Frustum;
pub use self::lamp::Lamp;
pub use self::lighting::Lighting;
pub use self::panorama::Panorama;
use crate::textures::{noise_map, texture};

/// `view.time` starts again after this many seconds, before f32 gets too coarse for smooth motion.
const TIME_PERIOD: f64 = 3600.0;
/// `NOTHING` in `frame/view.glsl`.
pub(crate) const NOTHING: f32 = 1e30;

/// The main camera's, a mirror's or the sun's view.
///
/// Shaders work in world axes about [`View::origin`], the main camera, so f32 is precise wherever that is.
#[derive(Clone, Debug)]
pub struct View {
    role: Role,
    size: UVec2,
    origin: DVec3,
    eye: DVec3,
    view_projection: DMat4,
    /// About the origin.
    clip_plane: DVec4,
    mirrored: bool,
    has_translucent: bool,
    /// Whether it has no panorama, no lamp and no transmittance map.
    lacks: [bool; 3],
    bindings: Bindings,
}

/// What a view is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// All that the camera sees.
    Main,
    /// The part of that beyond a liquid's surface.
    Beyond,
    /// The camera's depth and normals.
    Geometry,
    Mirror,
    Sun,
}

/// The copy of a picture that later draws read.
#[derive(Clone, Copy)]
pub(crate) struct Captures {
    pub depth: Image,
    pub color: Image,
}

impl View {
    pub(crate) fn main(camera: &Camera, size: UVec2, lighting: &Lighting, time: f64) -> Self {
        let bindings = lighting
            .bindings(time)
            .and(&NEUTRAL)
            .value("world_origin", camera.position)
            .value("time", time.rem_euclid(TIME_PERIOD))
            .read("noise_map", noise_map());
        let (origin, view_projection) = (camera.position, DMat4::IDENTITY);
        let (role, clip_plane) = (Role::Main, DVec4::W);
        let (mirrored, has_translucent, lacks) = (false, false, [false; 3]);
        let unaimed = Self {
            role,
            size,
            origin,
            eye: origin,
            view_projection,
            clip_plane,
            mirrored,
            has_translucent,
            lacks,
            bindings,
        };
        unaimed.through(role, camera, size, DAffine3::IDENTITY)
    }

    pub(crate) fn lit_by(self, panorama: Option<&Panorama>, lamps: &[Lamp]) -> Self {
        let lacks = [panorama.is_none(), lamps.is_empty(), true];
        let lamps = lamp::bindings(lamps, self.origin);
        Self { lacks, ..self }.with(|bindings| bindings.and(&panorama::bindings(panorama)).and(&lamps))
    }

    pub(crate) fn with_transmittance(self, map: Input, projection: DMat4) -> Self {
        Self { lacks: [self.lacks[0], self.lacks[1], false], ..self }
            .with(|set| set.read("transmittance_map", map).value("transmittance_projection", projection))
    }

    /// A shader without its code for the light that this view lacks.
    pub(crate) fn trimmed(&self, shader: Shader) -> Shader {
        let flags = ["NO_SKY_IMAGE", "NO_LAMPS", "NO_TRANSMITTANCE"].into_iter().zip(self.lacks);
        flags.fold(shader, |shader, (name, is_lacking)| shader.flag(name, is_lacking))
    }

    /// The same stage through another camera, which `reflection` may turn inside out.
    pub(crate) fn through(&self, role: Role, camera: &Camera, size: UVec2, reflection: DAffine3) -> Self {
        let aspect = f64::from(size.x) / f64::from(size.y);
        let pose = reflection * DAffine3::from_rotation_translation(camera.rotation, camera.position);
        let relative = DAffine3::from_translation(-self.origin) * pose;
        let view_projection = camera.projection(aspect) * DMat4::from(relative.inverse());
        let (half, axes) = (camera.half_extent(aspect), pose.matrix3);
        let bindings = self
            .bindings
            .clone()
            .value("view_projection", view_projection)
            .value("eye", relative.translation)
            .value("forward", -axes.z_axis)
            .value("right", axes.x_axis * half.x)
            .value("down", -axes.y_axis * half.y)
            .value("size", size)
            .value("near", camera.near)
            .value("far", camera.far())
            .value("orthographic", matches!(camera.lens, Lens::Orthographic(_)));
        let mirrored = axes.determinant() < 0.0;
        Self {
            role,
            clip_plane: self.clip_plane,
            size,
            origin: self.origin,
            eye: pose.translation,
            view_projection,
            mirrored,
            has_translucent: false,
            lacks: self.lacks,
            bindings,
        }
    }

    /// The same picture in fewer pixels.
    pub(crate) fn shrunk(self, scale: f32) -> Self {
        let size = (self.size.as_vec2() * scale).ceil().as_uvec2().max(UVec2::ONE);
        Self { size, ..self }.with(|bindings| bindings.value("size", size.as_vec2()))
    }

    /// Keeps only what lies above `height`, or below it.
    pub(crate) fn clipped(self, height: f64, keep_above: bool) -> Self {
        let plane = DVec4::new(0.0, 1.0, 0.0, self.origin.y - height);
        self.with_clip_plane(if keep_above { plane } else { -plane })
    }

    /// Keeps only what lies farther along `forward` than some of a box does.
    pub(crate) fn clipped_before(self, bounds: Bounds, forward: DVec3) -> Self {
        let nearest = (bounds.center() - self.origin).dot(forward) - 0.5 * bounds.size().dot(forward.abs());
        self.with_clip_plane(forward.extend(-nearest))
    }

    fn with_clip_plane(self, clip_plane: DVec4) -> Self {
        Self { clip_plane, ..self }.with(|bindings| bindings.value("clip_plane", clip_plane))
    }

    /// Whether its clip plane leaves any of a box.
    pub(crate) fn keeps(&self, bounds: Bounds) -> bool {
        bounds.corners().into_iter().any(|corner| (corner - self.origin).extend(1.0).dot(self.clip_plane) >= 0.0)
    }

    pub(crate) fn is_clipped(&self) -> bool {
        self.clip_plane != DVec4::W
    }

    pub(crate) fn with_translucent(self, layer: Option<Captures>) -> Self {
        let Some(Captures { depth, color }) = layer else { return self };
        Self { has_translucent: true, ..self }
            .with(|bindings| bindings.read("translucent_depth", depth).read("translucent_color", color))
    }

    pub(crate) fn with_captures(&self, captures: Captures) -> Self {
        self.clone().with(|bindings| bindings.read("scene_depth", captures.depth).read("scene_color", captures.color))
    }

    pub(crate) fn with(self, change: impl FnOnce(Bindings) -> Bindings) -> Self {
        Self { bindings: change(self.bindings), ..self }
    }

    pub(crate) fn in_role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    pub(crate) fn frustum(&self) -> Frustum {
        Frustum::new(self.origin, self.view_projection, self.clip_plane)
    }

    pub(crate) fn view_projection(&self) -> DMat4 {
        self.view_projection
    }

    /// A name for a pass or image of this view, such as `opaque.mirror`.
    pub fn name(&self, base: &str) -> String {
        let suffix = match self.role {
            Role::Main => "",
            Role::Beyond => ".beyond",
            Role::Geometry => ".geometry",
            Role::Mirror => ".mirror",
            Role::Sun => ".sun",
        };
        [base, suffix].concat()
    }

    /// Its size in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The point of the world that shaders call zero.
    pub fn origin(&self) -> DVec3 {
        self.origin
    }

    /// Where in the world it looks from.
    pub fn eye(&self) -> DVec3 {
        self.eye
    }

    /// Whether it is the whole of what the camera sees.
    pub fn is_main(&self) -> bool {
        self.role == Role::Main
    }

    /// Whether it is seen in a mirror.
    pub fn is_mirrored(&self) -> bool {
        self.mirrored
    }

    /// Whether blended things lie over its captures. Shaders that are to see them need `TRANSLUCENT` defined.
    pub fn has_translucent(&self) -> bool {
        self.has_translucent
    }

    /// Its descriptor set 0.
    pub fn bindings(&self) -> &Bindings {
        &self.bindings
    }
}

/// A transmittance map that lets everything through.
pub(crate) static TRANSPARENT: LazyLock<Asset> =
    LazyLock::new(|| texture::generate("transparent", UVec2::ONE, |_| Vec4::ONE));

/// What a view binds for a capture that is switched off or not ready: nothing is there, and nothing is in shadow.
static NEUTRAL: LazyLock<Bindings> = LazyLock::new(|| {
    let texel = |format| ImageDesc::new(UVec2::ONE, format);
    let empty = Asset::texture("no color", texel(Format::Rgba16Float), &[f16::ZERO, f16::ZERO, f16::ZERO, f16::MAX]);
    let outside_the_map = DMat4::from_cols(DVec4::ZERO, DVec4::ZERO, DVec4::ZERO, DVec4::ONE);
    Bindings::new()
        .read("transmittance_map", &*TRANSPARENT)
        .value("transmittance_projection", outside_the_map)
        .read("scene_depth", &Asset::texture("no depth", texel(Format::R32Float), &[NOTHING]))
        .read("scene_color", &empty)
        .read("reflection", &empty)
        .read("shadow_map", &Asset::texture("no shadow", texel(Format::Depth32Float), &[0.0_f32]))
        .value("shadow_projection", DMat4::ZERO)
        .value("shadow_texel", 0.0)
        .value("mirror_height", 0.0)
        .value("has_reflection", false)
        .value("clip_plane", DVec4::W)
});
