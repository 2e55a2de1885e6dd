//! How bodies stir the ripples.

use glam::{DVec3, Vec4};
use meniscus_compute::ripples::Stirrers;
use meniscus_graph::Graph;

use crate::body::Body;
use crate::water::Sounding;

/// The size of a stirring ball, as a share of its body's.
const BALL_SHARE: f32 = 0.16;

/// Balls along the bodies' waterlines, in the layout of [`Stirrers`].
#[derive(Default)]
pub struct Balls {
    spheres: Vec<Vec4>,
    states: Vec<[Vec4; 2]>,
}

impl Balls {
    /// One ball where each edge that runs down into the water meets it.
    pub fn add(&mut self, body: &Body, place: DVec3, soundings: &[Sounding]) {
        for &[a, b, c] in &body.hull.mesh.triangles {
            let [a, b, c] = [a, b, c].map(|vertex| &soundings[vertex as usize]);
            for (dry, wet) in
                [(a, b), (b, c), (c, a)].into_iter().filter(|(from, to)| from.depth <= 0.0 && to.depth > 0.0)
            {
                let crossing = wet.surfacing(*dry);
                self.spheres.push((place.as_vec3() + crossing.offset).with_y(0.0).extend(BALL_SHARE * body.size));
                self.states.push([crossing.slip.extend(0.0), Vec4::ZERO]);
            }
        }
    }

    /// Adds the passes that take them to the GPU. Their places are about `origin`.
    pub fn upload(mut self, graph: &mut Graph, origin: DVec3) -> Stirrers {
        // Sizes that change seldom let frames keep their memory.
        let room = self.spheres.len().next_power_of_two().max(1024) as u64;
        let (mut spheres, mut states) =
            (graph.buffer("floating.balls", 16 * room), graph.buffer("floating.slips", 32 * room));
        self.spheres.push(Vec4::ZERO);
        self.states.push([Vec4::ZERO; 2]);
        let count = self.spheres.len().min(room as usize);
        graph.upload("ripples.upload", &mut spheres, &self.spheres[..count]);
        graph.upload("ripples.upload", &mut states, &self.states[..count]);
        Stirrers::new(spheres, states, count as u32, origin)
    }
}
