//! Which of a ribbon's triangles may lie over a place. Each run of them is sorted into cells when it is first asked
//! about, so a river that is being dragged pays only for where boats and the camera are.

use std::ops::Range;
use std::sync::OnceLock;

use foldhash::HashMap;
use glam::{DVec2, IVec2};

/// In triangles.
const RUN: usize = 2048;

#[derive(Clone, Debug)]
pub struct Gazetteer {
    origin: DVec2,
    cell_size: f64,
    runs: Vec<Run>,
}

#[derive(Clone, Debug)]
struct Run {
    numbers: Range<u32>,
    /// Its least and its greatest cell.
    extent: [IVec2; 2],
    cells: OnceLock<HashMap<IVec2, Vec<u32>>>,
}

impl Gazetteer {
    pub fn new(triangles: impl Iterator<Item = [DVec2; 3]>, cell_size: f64) -> Self {
        let mut extents: Vec<(u32, DVec2, DVec2)> = Vec::new();
        for (number, [a, b, c]) in triangles.enumerate() {
            extents.extend((number % RUN == 0).then_some((0, a, a)));
            let (count, least, most) = &mut extents[number / RUN];
            (*count, *least, *most) = (*count + 1, least.min(a.min(b).min(c)), most.max(a.max(b).max(c)));
        }
        let origin = extents.first().map_or(DVec2::ZERO, |first| first.1);
        let empty = Self { origin, cell_size, runs: Vec::new() };
        let run = |(first, (count, least, most)): (u32, (u32, DVec2, DVec2))| Run {
            numbers: first..first + count,
            extent: [least, most].map(|corner| empty.cell(corner)),
            cells: OnceLock::new(),
        };
        Self { runs: (0..).step_by(RUN).zip(extents).map(run).collect(), ..empty }
    }

    /// In order. `triangle` gives the corners that it was made with.
    pub fn near(&self, place: DVec2, triangle: impl Fn(u32) -> [DVec2; 3]) -> impl Iterator<Item = u32> {
        let cell = self.cell(place);
        let runs = self.runs.iter().filter(move |run| cell.clamp(run.extent[0], run.extent[1]) == cell);
        runs.filter_map(move |run| run.cells.get_or_init(|| self.sorted(run, &triangle)).get(&cell)).flatten().copied()
    }

    fn sorted(&self, run: &Run, triangle: impl Fn(u32) -> [DVec2; 3]) -> HashMap<IVec2, Vec<u32>> {
        let mut cells = HashMap::<_, Vec<_>>::default();
        for number in run.numbers.clone() {
            let [a, b, c] = triangle(number).map(|corner| self.cell(corner));
            let (least, most) = (a.min(b).min(c), a.max(b).max(c));
            for cell in (least.y..=most.y).flat_map(|z| (least.x..=most.x).map(move |x| IVec2::new(x, z))) {
                cells.entry(cell).or_default().push(number);
            }
        }
        cells
    }

    fn cell(&self, place: DVec2) -> IVec2 {
        ((place - self.origin) / self.cell_size).floor().as_ivec2()
    }
}
