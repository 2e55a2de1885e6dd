//! A steel trawler in two parts, so that the hull alone can float and carry the other. The bow is towards +x.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Quat, UVec2, Vec2, Vec3};
use meniscus_geometry::MeshData;

const STATIONS: u32 = 260;
const STRAKES: u32 = 48;
/// Linear colours.
const PAINT: Vec3 = Vec3::new(0.27, 0.032, 0.02);
const BOTTOM: Vec3 = Vec3::new(0.018, 0.018, 0.022);
const WHITE: Vec3 = Vec3::new(0.78, 0.78, 0.74);
const DECK: Vec3 = Vec3::new(0.05, 0.1, 0.075);
const GLASS: Vec3 = Vec3::new(0.008, 0.014, 0.02);
const YELLOW: Vec3 = Vec3::new(0.7, 0.42, 0.03);
const ORANGE: Vec3 = Vec3::new(0.85, 0.16, 0.02);

/// A closed hull with a flared bow, a rising sheer and bulwarks. It looks right at about 40 by 10 by 9.5 m.
pub fn hull() -> MeshData {
    // A point of the starboard side, from the stern at 0 to the bow at 1, and from the keel at 0 to the rail at 1.
    let side = |along: f32, up: f32| {
        let (fore, aft) = (((along - 0.52) / 0.48).max(0.0), (1.0 - along / 0.3).max(0.0));
        let sheer = 6.4 + 3.4 * (((along - 0.3) / 0.7).max(0.0)).powi(2) + 0.4 * aft * aft;
        let bilge = (FRAC_PI_2 * (up / (0.4 + 0.6 * fore)).min(1.0)).sin().powf(0.35 + 0.5 * fore);
        let breadth = 4.75 * bilge * (1.0 - fore.powf(1.7 + 1.5 * up * up)) * (1.0 - 0.16 * aft * aft);
        let keel = 2.4 * aft * aft + 0.8 * fore.powi(8);
        Vec3::new(35.5 * along + 4.5 * fore * fore * up * up, keel + (sheer - keel) * up, breadth.max(0.0))
    };
    let inside = |along: f32, share: f32| {
        let (rail, foot) = (side(along, 1.0), side(along, 0.86));
        let [rail, foot] = [rail, foot].map(|it| it.with_z((it.z - 0.2).max(0.0)));
        [side(along, 1.0), rail, foot, foot.with_z(0.0)][(3.0 * share).round() as usize]
    };
    let painted = |at: Vec3, up: f32| {
        let coat = if (0.87..0.93).contains(&up) { WHITE } else { PAINT };
        BOTTOM.lerp(coat, (4.0 * (at.y - 3.1)).clamp(0.0, 1.0))
    };

    let mut mesh = MeshData::default();
    let mut plate = |cells: UVec2, point: &dyn Fn(Vec2) -> Vec3, color: &dyn Fn(Vec3, Vec2) -> Vec3| {
        for mirrored in [false, true] {
            let first = mesh.positions.len();
            mesh.add_sheet(cells, |uv| {
                if mirrored { point(uv.with_x(1.0 - uv.x)) * Vec3::new(1.0, 1.0, -1.0) } else { point(uv) }
            });
            mesh.colors
                .extend((first..mesh.positions.len()).map(|it| color(mesh.positions[it], mesh.uvs[it]).extend(1.0)));
        }
    };
    plate(UVec2::new(STATIONS, STRAKES), &|uv| side(uv.x, 1.0 - uv.y), &|at, uv| painted(at, 1.0 - uv.y));
    plate(UVec2::new(1, STRAKES), &|uv| side(0.0, 1.0 - uv.y) * Vec3::new(1.0, 1.0, uv.x), &|at, uv| {
        painted(at, 1.0 - uv.y)
    });
    for (step, color) in [WHITE, 0.6 * WHITE, DECK].into_iter().enumerate() {
        plate(UVec2::new(STATIONS, 1), &|uv| inside(uv.x, (step as f32 + 1.0 - uv.y) / 3.0), &|_, _| color);
    }
    // The transom's own bulwark closes the deck.
    let (rail, foot) = (side(0.0, 1.0), inside(0.0, 1.0));
    plate(UVec2::ONE, &|uv| Vec3::new(0.02, rail.y + uv.y * (foot.y - rail.y), rail.z * (1.0 - uv.x)), &|_, _| {
        0.6 * WHITE
    });
    mesh.filling_unit_cube()
}

/// What stands on that hull's deck: a wheelhouse, a funnel, masts, a gantry and rigging. It looks right at about 31 by 15
/// by 8 m.
pub fn topsides() -> MeshData {
    let mut mesh = MeshData::default();
    let mut block = |middle: [f32; 3], size: [f32; 3], color: Vec3| {
        for (axis, hand) in (0..6).map(|face| (face / 2, [-1.0, 1.0][face % 2])) {
            let [out, across, along] = [0, 2, 1].map(|turn| Vec3::AXES[(axis + turn) % 3] * Vec3::from(size));
            let point =
                |uv: Vec2| Vec3::from(middle) + hand * (0.5 * out + (uv.x - 0.5) * across) + (uv.y - 0.5) * along;
            mesh.add_sheet(UVec2::ONE, point);
        }
        mesh.colors.resize(mesh.positions.len(), color.extend(1.0));
    };
    block([21.0, 1.9, 0.0], [12.0, 3.8, 6.6], WHITE);
    block([20.6, 3.86, 0.0], [13.6, 0.14, 7.9], WHITE);
    block([22.2, 5.1, 0.0], [6.4, 2.4, 6.0], WHITE);
    block([22.3, 6.38, 0.0], [7.2, 0.18, 6.7], WHITE);
    block([16.6, 5.6, 0.0], [2.0, 3.4, 1.9], PAINT);
    block([16.6, 7.4, 0.0], [2.1, 0.5, 2.0], BOTTOM);
    block([10.5, 0.7, 0.0], [3.0, 1.4, 3.2], 0.4 * WHITE);
    block([21.6, 9.3, 0.0], [1.3, 0.1, 1.3], WHITE);
    block([22.0, 9.65, 0.0], [0.25, 0.18, 2.0], WHITE);
    block([28.6, 2.3, 0.0], [1.6, 1.1, 2.6], DECK);
    block([7.6, 0.5, 1.9], [1.8, 1.0, 1.2], ORANGE);
    block([12.9, 1.0, -1.9], [1.6, 2.0, 1.6], PAINT);
    block([22.2, 4.2, 0.0], [6.5, 0.22, 6.1], PAINT);
    for door in [17.9, 24.05] {
        block([door, 2.2, 0.0], [0.8, 1.9, 6.68], 0.45 * WHITE);
    }
    for pane in (-2..=2).map(|pane| pane as f32) {
        block([22.2, 5.5, 1.12 * pane], [6.46, 0.85, 0.95], GLASS);
        block([22.2 + 1.2 * pane, 5.5, 0.0], [1.0, 0.85, 6.06], GLASS);
        block([21.0 + 2.1 * pane, 2.8, 0.0], [0.45, 0.45, 6.66], GLASS);
        block([21.0, 2.9, 1.2 * pane], [12.06, 0.4, 0.4], GLASS);
    }

    let mut spar = |from: [f32; 3], to: [f32; 3], radius: f32, color: Vec3| {
        let (from, to) = (Vec3::from(from), Vec3::from(to));
        let turn = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize());
        mesh.add_sheet(UVec2::new(10, 3), |uv| {
            let ring = if uv.y == 0.0 || uv.y == 1.0 { 0.0 } else { radius } * Vec2::from_angle(-TAU * uv.x);
            (if uv.y < 0.5 { to } else { from }) + turn * Vec3::new(ring.x, 0.0, ring.y)
        });
        mesh.colors.resize(mesh.positions.len(), color.extend(1.0));
    };
    spar([21.6, 6.4, 0.0], [21.2, 15.0, 0.0], 0.13, WHITE);
    spar([21.35, 11.6, -2.0], [21.35, 11.6, 2.0], 0.06, WHITE);
    spar([31.0, 1.5, 0.0], [31.0, 9.5, 0.0], 0.12, YELLOW);
    spar([0.6, 7.0, -3.2], [0.6, 7.0, 3.2], 0.32, YELLOW);
    spar([4.6, 1.7, -1.8], [4.6, 1.7, 1.8], 1.15, Vec3::new(0.03, 0.14, 0.1));
    spar([14.0, 0.0, 1.5], [14.0, 5.4, 1.5], 0.3, YELLOW);
    spar([14.0, 5.2, 1.5], [6.5, 7.2, 1.0], 0.18, YELLOW);
    spar([21.2, 14.5, 0.0], [31.0, 9.4, 0.0], 0.025, BOTTOM);
    for hand in [-1.0, 1.0] {
        // Floodlights, aerial domes, stays, trawl warps and a row of floats.
        spar([25.5, 6.75, 2.0 * hand], [25.9, 6.7, 2.0 * hand], 0.22, BOTTOM);
        spar([20.0, 6.4, 2.3 * hand], [20.0, 7.5, 2.3 * hand], 0.38, WHITE);
        spar([21.35, 11.6, 1.9 * hand], [19.0, 6.4, 3.2 * hand], 0.02, BOTTOM);
        spar([31.0, 8.8, 0.0], [29.5, 2.0, 2.6 * hand], 0.02, BOTTOM);
        spar([0.6, 6.6, 2.0 * hand], [9.5, 1.2, 1.4 * hand], 0.035, BOTTOM);
        spar([4.6, 1.7, 1.8 * hand], [4.6, 1.7, 1.92 * hand], 1.55, 0.5 * YELLOW);
        for x in (0..5).map(|float| 19.0 + 0.62 * float as f32) {
            spar([x, 4.1, 3.7 * hand], [x, 4.65, 3.7 * hand], 0.22, ORANGE);
        }
        spar([1.0, 0.0, 3.5 * hand], [0.6, 7.0, 3.0 * hand], 0.3, YELLOW);
        spar([3.4, 0.0, 3.5 * hand], [0.7, 5.8, 3.1 * hand], 0.15, YELLOW);
        spar([19.6, 6.4, 1.6 * hand], [21.4, 11.0, 0.0], 0.07, WHITE);
        spar([21.2, 14.2, 0.0], [0.6, 7.2, 2.8 * hand], 0.025, BOTTOM);
        spar([24.0, 6.4, 2.8 * hand], [23.8, 11.0, 2.9 * hand], 0.03, WHITE);
        spar([14.4, 4.4, 2.9 * hand], [17.8, 4.4, 2.9 * hand], 0.5, ORANGE);
        [4.45, 4.95].into_iter().for_each(|y| spar([13.9, y, 3.85 * hand], [27.3, y, 3.85 * hand], 0.03, WHITE));
        (0..10)
            .map(|post| 13.9 + 1.489 * post as f32)
            .for_each(|x| spar([x, 3.9, 3.85 * hand], [x, 4.95, 3.85 * hand], 0.03, WHITE));
    }
    [4.45, 4.95].into_iter().for_each(|y| spar([27.3, y, -3.85], [27.3, y, 3.85], 0.03, WHITE));
    mesh.filling_unit_cube()
}
