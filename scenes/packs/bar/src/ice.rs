//! A pile of cubes, which stands on the cup's floor until the drink can carry it.

use glam::DVec2;

use crate::cup::{ML_PER_CUBIC_METRE, Profile, height_where};

/// `MAX_CUBES` in `bar/ice.frag`.
pub const MAX_CUBES: usize = 8;
/// Of ice over that of a drink: the share of a floating pile that is under the surface.
pub const DENSITY: f64 = 0.917;
/// The cavity's radius, in edges of a cube, that one cube needs and that two side by side need.
const ROOM: [f64; 2] = [0.75, 1.25];
/// The largest edge, over the cavity's greatest radius.
const LARGEST: f64 = 0.72;

#[derive(Clone, Copy, Debug)]
pub struct Cube {
    /// The middle of its underside, while the pile stands on the floor.
    pub rest: DVec2,
    /// From 0 as it is let go to 1 when it has settled.
    pub fall: f64,
}

impl Cube {
    /// The share of it that counts. It grows as the cube plunges in, so that the level never jumps.
    fn presence(&self) -> f64 {
        (3.0 * self.fall - 2.0).clamp(0.0, 1.0)
    }
}

#[derive(Clone, Debug)]
pub struct Pile {
    pub edge: f64,
    pub cubes: Vec<Cube>,
    /// The free places, the lowest last.
    free: Vec<DVec2>,
}

impl Pile {
    /// An empty pile, with a place for each cube that fits below the brim.
    pub fn new(profile: &Profile, edge: f64) -> Self {
        let edge = edge.min(LARGEST * profile.widest);
        let fits = |y: f64, room: f64| {
            (0..=8).all(|step| profile.row(profile.brim.min(y + edge * f64::from(step) / 8.0)).radius >= room * edge)
        };
        let lowest = |room| (0..128).map(|step| profile.height_at(f64::from(step) / 128.0)).find(|&y| fits(y, room));
        // On a flat floor that is drawn from above, a pair fits only a little higher than one cube.
        let [one, two] = ROOM.map(|room| lowest(room).unwrap_or(profile.brim));
        let base = if two < one + 0.4 * edge { two } else { one };

        let tiers = (0..MAX_CUBES).map(|tier| (tier, base + edge * tier as f64));
        let tiers = tiers.take_while(|&(_, y)| y + edge / 2.0 < profile.brim && fits(y, ROOM[0]));
        let places = tiers.flat_map(|(tier, y)| {
            let (origin, side) = (DVec2::new(profile.row(y).center, y), if tier % 2 == 0 { -1.0 } else { 1.0 });
            let (pair, single) = (&[[0.5, 0.0], [-0.56, 0.14]][..], &[[0.04, 0.0]][..]);
            let offsets = if fits(y, ROOM[1]) { pair } else { single };
            offsets.iter().map(move |[x, y]| origin + edge * DVec2::new(side * x, *y))
        });
        let mut free: Vec<_> = places.take(MAX_CUBES).collect();
        free.reverse();
        Self { edge, cubes: Vec::new(), free }
    }

    pub fn is_full(&self) -> bool {
        self.free.is_empty()
    }

    /// Adds a cube if there is a place for it.
    pub fn add(&mut self, fall: f64) {
        self.cubes.extend(self.free.pop().map(|rest| Cube { rest, fall }));
    }

    /// The millilitres of ice below `y`, while the pile stands on the floor.
    pub fn volume_below(&self, y: f64) -> f64 {
        let height = |cube: &Cube| cube.presence() * (y - cube.rest.y).clamp(0.0, self.edge);
        ML_PER_CUBIC_METRE * self.edge * self.edge * self.cubes.iter().map(height).sum::<f64>()
    }

    /// The millilitres that it displaces under a surface at `level`: never more than its weight in drink.
    pub fn displaced(&self, level: f64) -> f64 {
        self.volume_below(level).min(DENSITY * self.volume_below(f64::MAX))
    }

    /// How far a surface at `level` lifts it off the floor.
    pub fn lift(&self, level: f64) -> f64 {
        let displaced = self.displaced(level);
        match displaced < self.volume_below(level) {
            true => level - height_where([0.0, level], displaced, |y| self.volume_below(y)),
            false => 0.0,
        }
    }
}
