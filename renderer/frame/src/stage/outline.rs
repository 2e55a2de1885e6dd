//! A mesh as rays meet it.

use std::borrow::Cow;
use std::sync::OnceLock;

use bytemuck::{Pod, Zeroable};
use foldhash::HashMap;
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use meniscus_graph::Asset;

use super::tree::{Care, Extent, Tree, around};

/// Glass is swollen by this share of its size, so that bodies which touch overlap, and leave no air between them.
const SWELLING: f32 = 5e-4;

/// The buffers that a mesh is drawn from, and what is made of them when a ray first needs it.
#[derive(Debug)]
pub(crate) struct Outline {
    pub positions: Asset,
    pub normals: Asset,
    pub uvs: Asset,
    pub colors: Asset,
    pub map_uvs: Option<Asset>,
    pub indices: Asset,
    /// As it is, and swollen.
    pub searchable: [OnceLock<Searchable>; 2],
}

#[derive(Clone, Debug)]
pub(crate) struct Searchable {
    pub tree: Tree,
    /// In the tree's order.
    pub triangles: Vec<[Corner; 3]>,
    /// `None` if it has none.
    pub extent: Option<Extent>,
}

/// A `Corner` of `rays/solids.glsl`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Corner {
    position: Vec3,
    vertex: u32,
}

/// A `Vertex` of `rays/coats.glsl`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Vertex {
    normal: [i16; 2],
    color: [u8; 4],
    uv: Vec2,
    map_uvs: [f32; 4],
}

impl Outline {
    /// Only what is made with full care is kept.
    pub fn searchable(&self, is_glass: bool, care: Care) -> Cow<'_, Searchable> {
        let (kept, make) = (&self.searchable[usize::from(is_glass)], || self.make_searchable(is_glass, care));
        match care {
            Care::Full => Cow::Borrowed(kept.get_or_init(make)),
            Care::Hasty => kept.get().map_or_else(|| Cow::Owned(make()), Cow::Borrowed),
        }
    }

    fn make_searchable(&self, is_glass: bool, care: Care) -> Searchable {
        let (positions, mut indices) = (items::<Vec3>(&self.positions), items::<[u32; 3]>(&self.indices));
        let is_sound = |vertex: &u32| positions.get(*vertex as usize).is_some_and(|it| it.is_finite());
        indices.retain(|triangle| triangle.iter().all(is_sound));
        let positions = if is_glass { swollen(&positions, &indices) } else { positions };
        let corners =
            |triangle: [u32; 3]| triangle.map(|vertex| Corner { position: positions[vertex as usize], vertex });
        let extents = Vec::from_iter(indices.iter().map(|it| around(corners(*it).map(|corner| [corner.position; 2]))));
        let tree = Tree::of_triangles(&extents, care);
        let triangles = tree.order.iter().map(|&number| corners(indices[number as usize])).collect();
        Searchable { tree, triangles, extent: (!extents.is_empty()).then(|| around(extents)) }
    }

    pub fn vertices(&self) -> Vec<Vertex> {
        let (uvs, colors) = (items::<Vec2>(&self.uvs), items::<Vec4>(&self.colors));
        let map_uvs = self.map_uvs.as_ref().map(items::<[f32; 4]>);
        let vertex = |(index, normal): (usize, Vec3)| {
            let (uv, color) = (uvs[index], colors[index]);
            Vertex {
                normal: unfolded(normal).to_array().map(|part| (32_767.0 * part).round() as i16),
                color: color.truncate().map(f32::sqrt).extend(color.w).to_array().map(|it| (255.0 * it).round() as u8),
                uv,
                map_uvs: map_uvs.as_ref().map_or([uv.x, uv.y, uv.x, uv.y], |all| all[index]),
            }
        };
        items::<Vec3>(&self.normals).into_iter().enumerate().map(vertex).collect()
    }
}

fn items<T: Pod>(buffer: &Asset) -> Vec<T> {
    bytemuck::pod_collect_to_vec(buffer.bytes())
}

/// As `pack_normal` in `rays/leg.glsl`.
fn unfolded(normal: Vec3) -> Vec2 {
    let on_octahedron = normal / normal.abs().element_sum().max(f32::MIN_POSITIVE);
    let level = on_octahedron.xz();
    if on_octahedron.y >= 0.0 { level } else { (1.0 - on_octahedron.zx().abs()).copysign(level) }
}

/// Vertices in one place move together, so that no edge opens.
fn swollen(positions: &[Vec3], triangles: &[[u32; 3]]) -> Vec<Vec3> {
    let [least, most] = around(positions.iter().filter(|it| it.is_finite()).map(|position| [*position; 2]));
    let size = most - least;
    let cell = |position: Vec3| ((position - least) / size.max_element() * 1e6).round().as_ivec3();
    let mut outwards: HashMap<_, Vec3> = HashMap::default();
    for triangle in triangles {
        let [a, b, c] = triangle.map(|vertex| positions[vertex as usize]);
        for [corner, next, last] in [[a, b, c], [b, c, a], [c, a, b]] {
            let (side, other) = (next - corner, last - corner);
            if let Some(normal) = side.cross(other).try_normalize() {
                *outwards.entry(cell(corner)).or_default() += normal * side.angle_between(other);
            }
        }
    }
    let outward = |position| outwards.get(&cell(position)).map_or(Vec3::ZERO, |sum| sum.normalize_or_zero());
    positions.iter().map(|&position| position + SWELLING * size * outward(position)).collect()
}
