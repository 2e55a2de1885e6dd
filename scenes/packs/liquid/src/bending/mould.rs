//! A model as an attractor feels it: the signed distance to its surface, on a cube of nodes.

use glam::{DVec3, IVec3, Vec3, Vec4};

use crate::figure::{Closed, points};
use crate::space::ball;

/// `MOULD_SIDE` in `liquid/forces.glsl`.
const SIDE: i32 = 48;
/// The cube's width over the model's longest side.
const MARGIN: f64 = 1.25;

pub struct Mould {
    pub middle: DVec3,
    pub width: f64,
    /// The way out and the distance, as a share of the width.
    pub nodes: Vec<Vec4>,
}

impl Mould {
    pub fn new(model: &Closed) -> Self {
        let (middle, width) = (model.bounds.center(), MARGIN * model.bounds.size().max_element().max(1e-9));
        let gap = width / f64::from(SIDE - 1);
        let mut is_inside = vec![false; SIDE.pow(3) as usize];
        let columns = model.columns(middle - 0.5 * (width + gap), gap, ball(middle, width / 2.0));
        points(&columns).for_each(|node| is_inside[index(node)] = true);

        let [to_inside, to_outside] = [true, false].map(|wanted| distances(is_inside.iter().map(|it| *it == wanted)));
        // The surface lies midway between a node inside and one outside.
        let signed = |node: IVec3| match index(node) {
            at if is_inside[at] => 0.5 - to_outside[at],
            at => to_inside[at] - 0.5,
        };
        let node = |node: IVec3| {
            let across = |axis: IVec3| {
                let layer = (0..27).map(|other| IVec3::new(other % 3, other / 3 % 3, other / 9) - 1);
                layer.map(|offset| offset.dot(axis) as f32 * signed(node + offset)).sum::<f32>() / 18.0
            };
            Vec3::from(IVec3::AXES.map(across)).extend(signed(node) / (SIDE - 1) as f32)
        };
        Self { middle, width, nodes: all_nodes().map(node).collect() }
    }
}

fn index(node: IVec3) -> usize {
    node.clamp(IVec3::ZERO, IVec3::splat(SIDE - 1)).dot(IVec3::new(1, SIDE, SIDE * SIDE)) as usize
}

fn all_nodes() -> impl Iterator<Item = IVec3> {
    (0..SIDE.pow(3)).map(|index| IVec3::new(index % SIDE, index / SIDE % SIDE, index / (SIDE * SIDE)))
}

/// From each node to the nearest that is marked. Squared distances add, so the axes are searched in turn.
fn distances(marks: impl Iterator<Item = bool>) -> Vec<f32> {
    let mut squared = Vec::from_iter(marks.map(|is_marked| if is_marked { 0 } else { 3 * SIDE * SIDE }));
    for (axis, stride) in [1, SIDE, SIDE * SIDE].into_iter().enumerate() {
        let nearest = |node: IVec3| {
            let (own, along) = (index(node) as i32, node[axis]);
            (-along..SIDE - along).map(|away| squared[(own + away * stride) as usize] + away * away).min().unwrap_or(0)
        };
        squared = all_nodes().map(nearest).collect();
    }
    squared.into_iter().map(|squared| (squared as f32).sqrt()).collect()
}
