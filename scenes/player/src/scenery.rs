//! The scene's meshes, as they go on each frame's stage.

use std::collections::HashMap;
use std::sync::Arc;

use meniscus_frame::{Batch, Draw, Stage};
use meniscus_pack::Solid;
use meniscus_pack::clock::World;

/// Fewer copies than this are not worth a pipeline of their own.
const LEAST_BATCH: usize = 4;

pub struct Scenery {
    solids: Vec<Solid>,
    batches: Vec<Batch>,
    /// The numbers of the solids that are in no batch.
    single: Vec<usize>,
}

impl Scenery {
    pub fn new(solids: Vec<Solid>, may_move: impl Fn(&Solid) -> bool) -> Self {
        let mut alike: HashMap<_, Vec<usize>> = HashMap::new();
        for (number, solid @ Solid { draw, .. }) in solids.iter().enumerate() {
            let flips = draw.transform.matrix3.determinant() < 0.0;
            let look = (Arc::as_ptr(&solid.data), Arc::as_ptr(&draw.material), draw.casts_shadow, flips);
            alike.entry((!may_move(solid)).then_some(look)).or_default().push(number);
        }
        let mut single = alike.remove(&None).unwrap_or_default();
        let (mut groups, mut batches) = (Vec::from_iter(alike.into_values()), Vec::new());
        groups.sort();
        for group in groups {
            let copies = group.iter().map(|&number| &solids[number].draw).map(|it| (it.transform, it.damp_shift));
            match (group.len() >= LEAST_BATCH).then(|| Batch::new(&solids[group[0]].draw, copies)).flatten() {
                Some(batch) => batches.push(batch),
                None => single.extend(group),
            }
        }
        single.sort_unstable();
        Self { solids, batches, single }
    }

    pub fn show(&self, world: &World, stage: &mut Stage) {
        stage.draws.extend(self.single.iter().map(|&number| placed(&self.solids[number], world)));
        stage.batches.extend_from_slice(&self.batches);
    }

    pub fn solids(&self) -> &[Solid] {
        &self.solids
    }

    pub fn named(&self, name: &str, world: &World) -> Vec<Draw> {
        self.solids.iter().filter(|solid| solid.names.iter().any(|it| it == name)).map(|it| placed(it, world)).collect()
    }
}

pub fn placed(solid: &Solid, world: &World) -> Draw {
    let mut draw = solid.draw.clone();
    draw.transform = world.placement(solid.instance).map_or(draw.transform, |placement| placement * draw.transform);
    draw
}
