//! Trees with their own colours, light enough to scatter by the thousand. Their leaves have no thickness, so both sides
//! must be drawn.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4};
use meniscus_geometry::MeshData;
use meniscus_geometry::noise::random;

const BARK: Vec4 = Vec4::new(0.1, 0.07, 0.045, 1.0);
/// Deep in the crown, and at its tips.
const NEEDLES: [Vec3; 2] = [Vec3::new(0.014, 0.036, 0.016), Vec3::new(0.06, 0.115, 0.035)];
const LEAVES: [Vec3; 2] = [Vec3::new(0.03, 0.07, 0.015), Vec3::new(0.14, 0.21, 0.035)];

struct Growth {
    mesh: MeshData,
    seed: u32,
    drawn: u32,
}

/// A conifer, with drooping boughs that shorten towards its top.
pub fn pine(seed: u32) -> MeshData {
    const BOUGHS: u32 = 70;
    const SPRIGS: u32 = 13;
    let mut tree = Growth { mesh: MeshData::default(), seed, drawn: 0 };
    tree.limb([Vec3::ZERO, 4.6 * Vec3::Y], [0.08, 0.008]);
    for bough in 0..BOUGHS {
        let rise = (bough as f32 / BOUGHS as f32).powf(0.85);
        let (root, length) = ((0.6 + 3.95 * rise) * Vec3::Y, (1.06 - rise) * (0.65 + 0.45 * tree.lot()));
        let out = level(2.4 * bough as f32 + tree.lot());
        for sprig in 0..SPRIGS {
            let along = (sprig + 1) as f32 / SPRIGS as f32;
            let middle = root + length * (along * out + along * (0.25 * along - 0.55 + 0.7 * rise) * Vec3::Y);
            let aside = [-1.0, 1.0][sprig as usize % 2] * (1.1 - along) * out.cross(Vec3::Y);
            let way = (0.7 * out + aside - 0.35 * Vec3::Y + 0.35 * tree.in_ball()).normalize();
            let color = NEEDLES[0].lerp(NEEDLES[1], along * (0.4 + 0.6 * tree.lot()));
            tree.leaf(middle - 0.1 * length * way, (0.14 + 0.3 * length) * way, 0.2, out + 0.6 * Vec3::Y, color);
        }
    }
    tree.mesh.filling_unit_cube()
}

/// A broad crown of leafy clumps on forked limbs.
pub fn broadleaf(seed: u32) -> MeshData {
    const CLUMPS: u32 = 17;
    const LEAVES_IN_CLUMP: u32 = 220;
    let mut tree = Growth { mesh: MeshData::default(), seed, drawn: 0 };
    let (fork, heart) = (0.75 * Vec3::Y + 0.08 * tree.in_ball(), 1.35 * Vec3::Y);
    let warmth = Vec3::new(0.8 + 0.5 * tree.lot(), 0.9 + 0.2 * tree.lot(), 1.0);
    tree.limb([Vec3::ZERO, fork], [0.075, 0.05]);
    for clump in 0..CLUMPS {
        let rise = 1.45 * (clump as f32 + 0.5) / CLUMPS as f32 - 0.45;
        let way = (1.0 - rise * rise).sqrt() * level(2.4 * clump as f32 + tree.lot()) + rise * Vec3::Y;
        let (middle, radius) = (heart + (0.5 + 0.35 * tree.lot()) * way, 0.24 + 0.14 * tree.lot());
        tree.limb([fork, middle], [0.03, 0.008]);
        for _ in 0..LEAVES_IN_CLUMP {
            let offset = tree.in_ball();
            let stalk = middle + radius * offset * Vec3::new(1.15, 0.75, 1.15);
            let youth = (0.35 + 0.35 * offset.dot(way + Vec3::Y) + 0.3 * tree.lot()).clamp(0.0, 1.0);
            let blade = 0.105 * (offset.with_y(-0.2) + 0.8 * tree.in_ball()).normalize_or(Vec3::X);
            tree.leaf(stalk, blade, 0.42, offset + 0.7 * way, warmth * LEAVES[0].lerp(LEAVES[1], youth));
        }
    }
    tree.mesh.filling_unit_cube()
}

fn level(angle: f32) -> Vec3 {
    let way = Vec2::from_angle(angle);
    Vec3::new(way.x, 0.0, way.y)
}

impl Growth {
    fn lot(&mut self) -> f32 {
        self.drawn += 1;
        random(self.seed, self.drawn)
    }

    fn in_ball(&mut self) -> Vec3 {
        let y = 2.0 * self.lot() - 1.0;
        ((1.0 - y * y).sqrt() * level(TAU * self.lot()) + y * Vec3::Y) * self.lot().cbrt()
    }

    fn limb(&mut self, ends: [Vec3; 2], radii: [f32; 2]) {
        const SIDES: u32 = 5;
        let (first, (right, ahead)) =
            (self.mesh.positions.len() as u32, (ends[1] - ends[0]).normalize().any_orthonormal_pair());
        for side in 0..SIDES {
            let (sine, cosine) = (TAU * side as f32 / SIDES as f32).sin_cos();
            let (out, [own, next]) =
                (cosine * right + sine * ahead, [side, (side + 1) % SIDES].map(|it| first + 2 * it));
            self.mesh.positions.extend([0, 1].map(|end| ends[end] + radii[end] * out));
            self.mesh.normals.extend([out; 2]);
            self.mesh.colors.extend([BARK; 2]);
            self.mesh.triangles.extend([[own, next, own + 1], [next, next + 1, own + 1]]);
        }
    }

    /// One triangle. Its normal leans `outwards`, so that a crown is shaded as a whole.
    fn leaf(&mut self, stalk: Vec3, blade: Vec3, breadth: f32, outwards: Vec3, color: Vec3) {
        let across = breadth * blade.length() * (outwards + self.in_ball()).cross(blade).normalize_or(Vec3::Z);
        let (first, face) = (self.mesh.positions.len() as u32, blade.cross(across).normalize_or(Vec3::Y));
        self.mesh.positions.extend([stalk - across, stalk + blade, stalk + across]);
        self.mesh.normals.extend([(face + outwards.normalize_or_zero()).normalize_or(face); 3]);
        self.mesh.colors.extend([color.extend(1.0); 3]);
        self.mesh.triangles.push([first, first + 1, first + 2]);
    }
}
