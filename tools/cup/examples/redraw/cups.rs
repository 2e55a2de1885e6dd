//! The three cups.

use std::f32::consts::TAU;

use glam::Vec2;
use meniscus_bar::pencil::rounded;

use crate::easel::{CHALK, Easel, LEAD, mirrored, ring, turned};

fn curve(points: &[[f32; 2]]) -> Vec<Vec2> {
    rounded(&Vec::from_iter(points.iter().copied().map(Vec2::from)))
}

pub fn tumbler() -> Easel {
    let mut easel = Easel::new(43.0, 43.0, 88.0);
    let outer = curve(&[[43.0, 88.0], [38.6, 6.0], [38.3, 1.5], [36.5, 0.0]]);
    easel.vessel(&outer, &curve(&[[40.2, 88.0], [36.4, 30.0], [35.8, 20.0], [31.0, 17.0]]));
    cut_base(&mut easel, 37.0, 13.0, 7);
    easel
}

pub fn stemmed() -> Easel {
    let mut easel = Easel::new(46.0, 46.0, 142.0);
    let foot = curve(&[[33.0, 1.8], [33.4, 0.8], [33.0, 0.0]]);
    easel.glass(&turned(&foot));
    easel.shade(&[ring(Vec2::new(31.0, 1.8), [-0.12, 0.2]), ring(Vec2::new(15.0, 3.0), [0.2, -0.12])].concat());
    easel.stroke(&ring(foot[0], [0.0, 0.5]), LEAD.with_w(0.7), 0.5);
    easel.stroke(&ring(Vec2::new(26.0, 2.0), [0.28, 0.5]), CHALK, 1.1);
    easel.outline(&turned(&foot));

    let bowl = [[38.5, 142.0], [44.0, 120.0], [46.5, 96.0], [38.0, 73.0], [17.0, 61.0]];
    let stem = [[4.5, 56.0], [3.2, 44.0], [3.0, 20.0], [3.8, 8.0], [10.0, 3.0]];
    let inner = curve(&[[36.2, 142.0], [41.7, 120.0], [44.0, 96.5], [36.0, 75.5], [16.0, 65.5], [0.5, 64.5]]);
    easel.vessel(&curve(&[bowl, stem].concat()), &inner);
    easel.stroke(&mirrored(&curve(&[[9.0, 60.5], [1.8, 55.0], [0.9, 40.0], [0.9, 16.0], [2.2, 6.0]])), CHALK, 1.1);
    easel.stroke(&curve(&[[7.0, 60.0], [2.4, 54.0], [1.6, 40.0], [1.6, 16.0], [4.0, 5.0]]), LEAD.with_w(0.45), 0.7);
    easel
}

pub fn stein() -> Easel {
    let mut easel = Easel::new(44.0, 78.0, 124.0);
    let outside = curve(&[[39.3, 108.0], [56.0, 113.0], [76.0, 104.0], [78.0, 68.0], [66.0, 36.0], [42.2, 27.0]]);
    let inside = curve(&[[41.7, 39.0], [58.0, 45.0], [67.5, 69.0], [66.5, 96.0], [55.0, 101.5], [39.8, 96.0]]);
    easel.glass(&[&outside[..], &inside].concat());
    easel.shade(
        &[&outside[outside.len() / 2..], &curve(&[[42.0, 32.0], [62.0, 40.0], [71.0, 66.0], [72.0, 85.0]])].concat(),
    );
    easel.stroke(&curve(&[[45.0, 105.5], [57.0, 108.5], [70.0, 102.0], [72.5, 88.0]]), CHALK, 1.8);
    easel.outline(&outside);
    easel.outline(&inside);

    let outer = curve(&[[38.5, 124.0], [42.2, 24.0], [42.5, 16.0], [45.0, 12.0], [45.0, 2.0], [43.0, 0.0]]);
    easel.vessel(&outer, &curve(&[[35.2, 124.0], [38.0, 36.0], [38.3, 23.0], [33.0, 20.0]]));
    easel.stroke(&ring(Vec2::new(43.0, 15.0), [0.0, 0.5]), LEAD.with_w(0.8), 0.55);
    cut_base(&mut easel, 43.0, 12.0, 9);
    easel
}

/// Arched facets round a thick base, bright on the lamp's side and shaded on the other.
fn cut_base(easel: &mut Easel, radius: f32, height: f32, facets: u8) {
    for facet in 0..facets {
        let place = |[across, up]: [f32; 2]| {
            let turn = 0.5 * (f32::from(facet) + across) / f32::from(facets);
            ring(Vec2::new(radius, 1.2 + up * (height - 2.0)), [turn; 2])[0]
        };
        let arch = rounded(&[[0.08, 0.0], [0.08, 0.7], [0.3, 1.0], [0.7, 1.0], [0.92, 0.7], [0.92, 0.0]].map(place));
        let towards_lamp = -(0.5 * TAU * (f32::from(facet) + 0.5) / f32::from(facets)).cos();
        if towards_lamp < -0.3 {
            easel.shade(&arch);
        } else {
            easel.fill(&arch, CHALK.with_w(0.15 + 0.3 * towards_lamp.max(0.0)));
        }
        easel.stroke(&[[0.72, 0.15], [0.7, 0.72]].map(place), CHALK, 0.9);
        easel.stroke(&arch, LEAD.with_w(0.75), 0.45);
    }
}
