//! Volumes that water keeps out of, as the maps of `water/mask.glsl`.

use std::sync::Arc;

use glam::{DAffine3, DMat4, DVec2, DVec3, UVec2, Vec2, Vec3Swizzles, Vec4};
use meniscus_frame::{Bounds, texture};
use meniscus_graph::{Asset, Bindings};
use meniscus_pack::clock::World;
use meniscus_pack::{At, Loader, Problem, Result, Solid, each};

use crate::settings::MaskSettings;

/// `MAX_MASKS` in `water/mask.glsl`.
const MAX_MASKS: usize = 16;
const SIDE: u32 = 256;
/// A floor above its ceiling.
const EMPTY: Vec2 = Vec2::new(1.0, 0.0);

pub struct Masks {
    /// From the world, before the mesh moves, to its unit cube; and the mesh's instance.
    boxes: Vec<(DAffine3, usize)>,
    maps: Asset,
}

impl Masks {
    pub fn load(masks: &[MaskSettings], loader: &mut Loader) -> Result<Self> {
        let (mut boxes, mut spans) = (Vec::new(), Vec::new());
        let mut add = |solids: &[Solid], is_open: bool, loader: &mut Loader| {
            for copy in solids.chunk_by(|a, b| a.instance == b.instance) {
                if boxes.len() == MAX_MASKS {
                    let limit = format!("a scene can have {MAX_MASKS} masks and open bodies. Join some into one mesh");
                    return Err(Problem::new(limit));
                }
                let to_box = to_unit_cube(copy)?;
                spans.push(loader.of_solids(copy, is_open, || Ok(rasterise(copy, to_box, is_open)))?);
                boxes.push((to_box, copy[0].instance));
            }
            Ok(())
        };
        add(&Vec::from_iter(loader.solids.iter().filter(|solid| solid.is_vessel).cloned()), true, loader).at("body")?;
        each("mask", masks, |mask| {
            let solids = if mask.visible { loader.solids_named(&mask.mesh) } else { loader.take_solids(&mask.mesh) };
            solids.and_then(|solids| add(&solids, mask.open, loader)).at("mesh")
        })?;
        let size = UVec2::new(SIDE, SIDE * boxes.len() as u32);
        let span =
            |at: UVec2| Vec4::from((spans[(at.y / SIDE) as usize][(at.y % SIDE * SIDE + at.x) as usize], Vec2::ZERO));
        let maps = || if boxes.is_empty() { texture::white().clone() } else { texture::generate("masks", size, span) };
        let maps =
            loader.cached(Vec::from_iter(spans.iter().map(Arc::as_ptr)), || Ok((spans.clone(), maps())))?.1.clone();
        Ok(Self { boxes, maps })
    }

    pub fn is_empty(&self) -> bool {
        self.boxes.is_empty()
    }

    pub fn bindings(&self, world: &World, origin: DVec3) -> Bindings {
        let from_view = |&(to_box, instance): &(DAffine3, usize)| {
            DMat4::from(
                to_box * world.placement(instance).unwrap_or_default().inverse() * DAffine3::from_translation(origin),
            )
        };
        let bindings = Bindings::new().array("to_box", self.boxes.iter().map(from_view));
        bindings.value("mask_count", self.boxes.len() as u32).read("mask_maps", &self.maps)
    }
}

/// The box follows the first solid's own axes, so a turned cuboid is exact.
fn to_unit_cube(solids: &[Solid]) -> Result<DAffine3> {
    let to_own = solids[0].draw.transform.inverse();
    let corners = solids.iter().flat_map(Solid::triangles).flatten().map(|corner| to_own.transform_point3(corner));
    let fit = |it: Bounds| DAffine3::from_scale(it.size().recip()) * DAffine3::from_translation(-it.min) * to_own;
    Bounds::around(corners)
        .map(fit)
        .filter(DAffine3::is_finite)
        .ok_or_else(|| Problem::new("this mesh is flat. A mask needs a volume"))
}

/// The lowest and highest point of the mesh over each texel.
fn rasterise(solids: &[Solid], to_box: DAffine3, is_open: bool) -> Vec<Vec2> {
    let mut spans = vec![EMPTY; (SIDE * SIDE) as usize];
    for triangle in solids.iter().flat_map(Solid::triangles) {
        let corners = triangle.map(|corner| to_box.transform_point3(corner).as_vec3());
        let on_map = corners.map(|corner| (corner.xz() * SIDE as f32 - 0.5).as_dvec2());
        for (texel, shares) in
            meniscus_pack::points_under(on_map, [DVec2::ZERO, DVec2::splat(f64::from(SIDE - 1))], 1e-5)
        {
            let (height, texel) = (shares.as_vec3().dot(corners.map(|it| it.y).into()), texel.as_uvec2());
            let span = &mut spans[(texel.y * SIDE + texel.x) as usize];
            *span = Vec2::new(span.x.min(height), if is_open { 1.0 } else { span.y.max(height) });
        }
    }
    spans
}
