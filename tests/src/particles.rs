//! Particles with known shapes, one metre apart, and files of them.

use glam::DVec3;
use meniscus_frame::noise::random;

/// Three numbers from 0 to 1.
pub fn chance(seed: u32, index: usize) -> DVec3 {
    DVec3::from([0, 1, 2].map(|axis| f64::from(random(seed, 3 * index as u32 + axis))))
}

/// The middles of unit cubes that fill a box about the origin.
pub fn lattice([x, y, z]: [u32; 3]) -> Vec<DVec3> {
    let middle = (DVec3::from([x, y, z].map(f64::from)) - 1.0) / 2.0;
    (0..x * y * z).map(|index| DVec3::from([index % x, index / x % y, index / x / y].map(f64::from)) - middle).collect()
}

/// Each moved by up to 0.3 along each axis, as SPH leaves them.
pub fn shaken(points: &[DVec3], seed: u32) -> Vec<DVec3> {
    points.iter().enumerate().map(|(index, point)| *point + 0.6 * (chance(seed, index) - 0.5)).collect()
}

/// All moved alike.
pub fn moved(points: &[DVec3], by: [f64; 3]) -> Vec<DVec3> {
    points.iter().map(|point| *point + DVec3::from(by)).collect()
}

/// A shaken ball about the origin.
pub fn ball(radius: f64, seed: u32) -> Vec<DVec3> {
    shaken(&lattice([2 * radius as u32 + 2; 3]), seed).into_iter().filter(|point| point.length() < radius).collect()
}

/// A file with x, y, z and the columns named in `more`, which `values` fills for each point.
pub fn csv(points: &[DVec3], more: &str, values: impl Fn(DVec3) -> Vec<f64>) -> String {
    let row = |point: &DVec3| {
        let numbers: Vec<_> = point.to_array().into_iter().chain(values(*point)).map(|it| it.to_string()).collect();
        numbers.join(",") + "\n"
    };
    format!("x,y,z{more}\n{}", points.iter().map(row).collect::<String>())
}
