//! Smooth motion through keys.

use glam::DVec4;

use crate::{At, Problem, Result};

/// A cubic Hermite curve through timed keys. It eases out of the first and into the last, and stays there.
#[derive(Clone, Debug)]
pub struct Track {
    keys: Vec<(f64, DVec4)>,
    is_looped: bool,
}

impl Track {
    /// A track through `keys`, each a time and a value. With none it is zero throughout.
    pub fn new(keys: Vec<(f64, DVec4)>) -> Result<Self> {
        match keys.windows(2).position(|pair| pair[0].0 >= pair[1].0) {
            Some(index) => Err(Problem::new("each key's `time` must be later than the one before").at(index + 1)),
            None => Ok(Self { keys, is_looped: false }),
        }
    }

    /// Makes it leave its first key at the velocity with which it reaches its last.
    pub fn looped(self) -> Self {
        Self { is_looped: true, ..self }
    }

    /// Its value at a time.
    pub fn at(&self, time: f64) -> DVec4 {
        let next = self.keys.partition_point(|key| key.0 <= time);
        if next == 0 || next == self.keys.len() {
            return self.keys.get(next.saturating_sub(1)).map_or(DVec4::ZERO, |key| key.1);
        }
        let ((start, from), (end, to)) = (self.keys[next - 1], self.keys[next]);
        let t = (time - start) / (end - start);
        let bend = (1.0 - t) * self.velocity(next - 1) - t * self.velocity(next);
        from.lerp(to, t * t * (3.0 - 2.0 * t)) + (end - start) * t * (1.0 - t) * bend
    }

    fn velocity(&self, key: usize) -> DVec4 {
        let last = self.keys.len() - 1;
        let [before, after] = match key {
            _ if 0 < key && key < last => [key - 1, key],
            _ if self.is_looped => [last - 1, 0],
            _ => return DVec4::ZERO,
        }
        .map(|from| (self.keys[from + 1].0 - self.keys[from].0, self.keys[from + 1].1 - self.keys[from].1));
        // A value that is held between two keys must not overshoot there.
        let is_held = before.1.cmpeq(DVec4::ZERO) | after.1.cmpeq(DVec4::ZERO);
        DVec4::select(is_held, DVec4::ZERO, (before.1 + after.1) / (before.0 + after.0))
    }
}
