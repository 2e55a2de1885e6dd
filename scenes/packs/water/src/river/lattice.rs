//! Triangles over a lattice of heights: two for each cell, or a few for a whole block of cells where the land is smooth.

use std::collections::{BTreeSet, HashMap};

use glam::{IVec2, Vec3, Vec4};
use meniscus_frame::MeshData;

/// The cells along a block.
const BLOCK: i32 = 4;
/// How far a block's triangles may be from its heights, in cells, and from its colours.
const HEIGHT_ERROR: f32 = 0.06;
const COLOR_ERROR: f32 = 0.01;
/// Round a square, so that its triangles face up.
pub const CORNERS: [IVec2; 4] = [IVec2::ZERO, IVec2::Y, IVec2::ONE, IVec2::X];

#[derive(Default)]
pub struct Lattice {
    /// The position and colour at each corner of a cell.
    pub points: HashMap<IVec2, (Vec3, Vec4)>,
    /// Those with land.
    pub cells: BTreeSet<[i32; 2]>,
}

impl Lattice {
    /// Whether a block is whole, and as good as flat.
    fn is_smooth(&self, block: IVec2) -> bool {
        let within = |side: i32| (0..side * side).map(move |index| IVec2::new(index % side, index / side));
        if !within(BLOCK).all(|cell| self.cells.contains(&(BLOCK * block + cell).to_array())) {
            return false;
        }
        let [a, b, c, d] = CORNERS.map(|corner| self.points[&(BLOCK * (block + corner))]);
        let most = HEIGHT_ERROR * (d.0.x - a.0.x) / BLOCK as f32;
        let twist = (a.0.y + c.0.y - b.0.y - d.0.y).abs() / 4.0;
        within(BLOCK + 1).all(|step| {
            let ((position, color), share) = (self.points[&(BLOCK * block + step)], step.as_vec2() / BLOCK as f32);
            let blend = a.0.lerp(d.0, share.x).lerp(b.0.lerp(c.0, share.x), share.y);
            (position.y - blend.y).abs() + twist < most && color.abs_diff_eq(a.1, COLOR_ERROR)
        })
    }

    /// The diagonal that is nearer to level follows the shore, where the other would cut teeth into it.
    fn halves(&self, [a, b, c, d]: [IVec2; 4]) -> [[IVec2; 3]; 2] {
        let rise = |from: IVec2, to: IVec2| (self.points[&from].0.y - self.points[&to].0.y).abs();
        if rise(a, c) <= rise(b, d) { [[a, b, c], [a, c, d]] } else { [[a, b, d], [b, c, d]] }
    }

    pub fn mesh(&self) -> MeshData {
        let block_of = |cell: [i32; 2]| IVec2::from(cell).div_euclid(IVec2::splat(BLOCK)).to_array();
        let mut smooth: BTreeSet<_> = self.cells.iter().copied().map(block_of).collect();
        smooth.retain(|block| self.is_smooth((*block).into()));

        let rough = self.cells.iter().filter(|cell| !smooth.contains(&block_of(**cell)));
        let mut triangles =
            Vec::from_iter(rough.flat_map(|cell| self.halves(CORNERS.map(|it| IVec2::from(*cell) + it))));
        for block in smooth.iter().map(|block| IVec2::from(*block)) {
            // A side that meets small cells has all their corners, or it would crack.
            let side = |number: usize| {
                let (start, along) = (CORNERS[number], CORNERS[(number + 1) % 4] - CORNERS[number]);
                let steps = if smooth.contains(&(block + along.perp()).to_array()) { 1 } else { BLOCK };
                (0..steps).map(move |step| BLOCK * (block + start) + step * along)
            };
            let rim = Vec::from_iter((0..4).flat_map(side));
            match rim[..] {
                [a, b, c, d] => triangles.extend(self.halves([a, b, c, d])),
                _ => triangles
                    .extend((0..rim.len()).map(|it| [BLOCK * block + BLOCK / 2, rim[it], rim[(it + 1) % rim.len()]])),
            }
        }

        let (mut mesh, mut numbers) = (MeshData::default(), HashMap::new());
        for triangle in triangles {
            mesh.triangles.push(triangle.map(|at| {
                *numbers.entry(at).or_insert_with(|| {
                    mesh.positions.push(self.points[&at].0);
                    mesh.colors.push(self.points[&at].1);
                    mesh.positions.len() as u32 - 1
                })
            }));
        }
        mesh
    }
}

#[test]
fn it_covers_each_cell_once_without_a_crack_and_spends_its_triangles_on_the_rough_land() {
    let height = |at: Vec3| 0.3 * at.x + 3.0 * (-0.05 * at.distance_squared(Vec3::new(5.0, 0.0, -3.0))).exp();
    let all = |side: i32| (0..side * side).map(move |index| IVec2::new(index % side, index / side) - 31);
    let point = |at: IVec2| Vec3::new(at.x as f32, 0.0, at.y as f32);
    let points = all(71).map(|at| (at, (point(at).with_y(height(point(at))), Vec4::ONE))).collect();
    let mesh = Lattice { points, cells: all(70).map(|at| at.to_array()).collect() }.mesh();

    let edges = BTreeSet::from_iter(mesh.triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]));
    let open = edges.iter().filter(|(from, to)| !edges.contains(&(*to, *from)));
    let rim: f32 = open
        .map(|&(from, to)| (mesh.positions[from as usize] - mesh.positions[to as usize]).with_y(0.0).length())
        .sum();
    let area: f32 = mesh.corners().map(|[a, b, c]| (b - a).cross(c - a).y / 2.0).sum();
    assert_eq!([rim, area], [4.0 * 70.0, 70.0 * 70.0]);
    let middles = mesh.corners().filter(|[a, b, _]| a.distance(*b) > 2.0).map(|[a, b, c]| (a + b + c) / 3.0);
    assert!(middles.into_iter().all(|it| (it.y - height(it.with_y(0.0))).abs() < 1.5 * HEIGHT_ERROR));
    assert!(mesh.triangles.len() < 70 * 70, "{}", mesh.triangles.len());
}
