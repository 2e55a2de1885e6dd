//! A generated splash, as dense as a solver's: a rippled pool with a crown, whose rim breaks into fingers and drops.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3};
use meniscus_frame::noise::random;

use super::Particles;

/// In metres, as are all lengths here.
const POOL_RADIUS: f64 = 1.3;
const POOL_DEPTH: f64 = 0.11;
const CROWN_RADIUS: f64 = 0.42;
const CROWN_HEIGHT: f64 = 0.62;
/// How much wider the crown is at its top.
const FLARE: f64 = 0.3;
const FINGERS: u32 = 22;
const BALLS_PER_FINGER: u32 = 24;
const SPRAY: u32 = 260;
/// How far a particle strays from its place in the lattice, in spacings.
const SHAKE: f64 = 0.3;

struct Ball {
    center: DVec3,
    radius: f64,
}

/// Exactly `count` particles, each with the radius of a ball that holds its share of the volume.
pub fn particles(count: usize) -> Particles {
    const TRIAL_SPACING: f64 = 0.016;
    let balls = balls();
    let mut spacing = TRIAL_SPACING * (fill(TRIAL_SPACING, &balls).len() as f64 / (1.004 * count as f64)).cbrt();
    let mut all = fill(spacing, &balls);
    while all.len() < count {
        spacing *= 0.995;
        all = fill(spacing, &balls);
    }
    Particles {
        positions: (0..count).map(|index| all[index * all.len() / count]).collect(),
        radii: vec![spacing * (0.75 / PI).cbrt(); count],
        ..Particles::default()
    }
}

/// The points of a shaken lattice that lie in the liquid. Each column starts at a height of its own, so that a gentle
/// slope has no terraces.
fn fill(spacing: f64, balls: &[Ball]) -> Vec<DVec3> {
    let (reach, mut points) = ((POOL_RADIUS / spacing) as i32 + 1, Vec::new());
    for z in -reach..=reach {
        let in_row: Vec<_> =
            balls.iter().filter(|it| (it.center.z - spacing * f64::from(z)).abs() < it.radius).collect();
        for x in -reach..=reach {
            let (at, seed) = (spacing * DVec2::new(x.into(), z.into()), (x + 40_000 * z) as u32);
            let chance = |index: u32| f64::from(random(seed, index));
            let mut next = 0;
            for (low, high) in spans(at, &in_row) {
                let [first, end] = [low, high].map(|height| (height / spacing - chance(0)).ceil() as u32);
                for layer in first.max(next)..end {
                    let shake = SHAKE * (2.0 * DVec3::from([1, 2, 3].map(|axis| chance(3 * layer + axis))) - 1.0);
                    points.push(DVec3::new(at.x, spacing * (f64::from(layer) + chance(0)), at.y) + spacing * shake);
                }
                next = next.max(end);
            }
        }
    }
    points
}

/// The heights between which a column is liquid, by their lower ends. They may overlap.
fn spans(at: DVec2, balls: &[&Ball]) -> Vec<(f64, f64)> {
    let (radius, angle) = (at.length(), at.to_angle());
    let chord = |ball: &&Ball| {
        let half = (ball.radius.powi(2) - DVec2::new(ball.center.x, ball.center.z).distance_squared(at)).sqrt();
        (half > 0.0).then_some((ball.center.y - half, ball.center.y + half))
    };
    let mut spans: Vec<_> = balls.iter().filter_map(chord).chain([(0.0, pool_height(radius, angle))]).collect();
    // The wall is thick at its foot and thin at the top. Its outer face is its underside.
    let out = (radius - crown_radius(angle)) / FLARE;
    let half_thickness = (0.008 + 0.03 * (-9.0 * out.max(0.0)).exp()) / FLARE;
    let [under, over] = [-1.0, 1.0].map(|side| (out + side * half_thickness).max(0.0).powf(0.55));
    if over > 0.0 {
        spans.push((CROWN_HEIGHT * under, CROWN_HEIGHT * over.min(lip(angle))));
    }
    spans.retain(|(low, high)| low < high);
    spans.sort_by(|a, b| a.0.total_cmp(&b.0));
    spans
}

fn pool_height(radius: f64, angle: f64) -> f64 {
    let (edge, from_crown) =
        (POOL_RADIUS * (0.95 + 0.03 * (3.0 * angle).sin() + 0.02 * (5.0 * angle).cos()), radius - CROWN_RADIUS);
    let rounding = (1.0 - (1.0 - ((edge - radius) / 0.16).clamp(0.0, 1.0)).powi(2)).sqrt();
    let rings = 0.014 * (-1.6 * from_crown.abs()).exp() * (30.0 * from_crown + 0.5 * (2.0 * angle).sin()).cos();
    let crater = 0.55 * POOL_DEPTH * (-(radius / (0.8 * CROWN_RADIUS)).powi(4)).exp();
    rounding * (POOL_DEPTH + rings - crater + 0.1 * (-(from_crown / 0.07).abs()).exp())
}

fn crown_radius(angle: f64) -> f64 {
    CROWN_RADIUS + 0.012 * (3.0 * angle + 1.0).sin() + 0.005 * (f64::from(FINGERS) * angle).cos()
}

/// The share of its height that the crown reaches.
fn lip(angle: f64) -> f64 {
    0.86 + 0.06 * (2.0 * angle).sin() + 0.1 * (0.5 + 0.5 * (f64::from(FINGERS) * angle).cos()).powi(2)
}

/// A point of the crown's wall, or where the wall would go on to, at a share of its height.
fn on_crown(angle: f64, height: f64) -> DVec3 {
    let across = DVec2::from_angle(angle) * (crown_radius(angle) + FLARE * height.powf(1.0 / 0.55));
    DVec3::new(across.x, CROWN_HEIGHT * height, across.y)
}

/// The rim, the fingers with a drop past each, and the spray.
fn balls() -> Vec<Ball> {
    let chance = |stream: u32, index: u32| f64::from(random(stream, index));
    let rim = (0..FINGERS * BALLS_PER_FINGER).map(|index| {
        let angle = TAU * f64::from(index) / f64::from(FINGERS * BALLS_PER_FINGER);
        Ball { center: on_crown(angle, lip(angle)), radius: 0.016 }
    });
    let fingers = (0..FINGERS * BALLS_PER_FINGER).map(|index| {
        let (finger, step) = (index / BALLS_PER_FINGER, index % BALLS_PER_FINGER);
        let (angle, length) = (TAU * f64::from(finger) / f64::from(FINGERS), 0.06 + 0.16 * chance(1, finger));
        let (along, radius) = match BALLS_PER_FINGER - step {
            1 => (length + 0.09 + 0.1 * chance(2, finger), 0.014 + 0.012 * chance(3, finger)),
            2 => (length, 0.023),
            _ => (length * f64::from(step) / f64::from(BALLS_PER_FINGER - 2), 0.017 - 0.0002 * f64::from(step)),
        };
        Ball { center: on_crown(angle + 0.3 * along * (chance(4, finger) - 0.5), lip(angle) + along), radius }
    });
    let spray = (0..SPRAY).map(|index| {
        let center = on_crown(TAU * chance(5, index), 1.1 + 0.45 * chance(6, index));
        Ball {
            center: center.with_y(center.y * (1.15 - 0.7 * chance(7, index).powi(2))),
            radius: 0.004 + 0.01 * chance(8, index).powi(3),
        }
    });
    rim.chain(fingers).chain(spray).collect()
}

#[cfg(test)]
mod tests {
    use meniscus_compute::orbs::Skin;

    use super::*;

    #[test]
    fn it_has_exactly_its_count_and_radii_that_agree_with_its_density() {
        assert_eq!([1, 7, 1000].map(|count| particles(count).positions.len()), [1, 7, 1000]);
        let splash = particles(200_000);
        let radius = f64::from(Skin::RADIUS_PER_SPACING) * Skin::spacing_of(&splash.positions).unwrap();
        assert!((radius / splash.radii[0] - 1.0).abs() < 0.02, "{radius} against {}", splash.radii[0]);
    }
}
