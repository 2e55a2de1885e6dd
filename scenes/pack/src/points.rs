//! Particles that a program holds in memory, in place of a file's.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use glam::DVec3;

/// Particles by the name that a scene's `file` keys call them. Such a name is not looked for on disk.
pub type NamedPoints = BTreeMap<String, Arc<Points>>;

/// Particles that a program holds. Each list but the first is empty, or as long as that.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Points {
    /// Their centres.
    pub positions: Vec<DVec3>,
    /// Their radii.
    pub radii: Vec<f64>,
    /// What `color_by` picks their colours by, whatever it names.
    pub values: Vec<f64>,
}

impl Points {
    /// Particles with nothing but their centres.
    pub fn new(positions: Vec<DVec3>) -> Self {
        Self { positions, ..Self::default() }
    }
}

impl fmt::Debug for Points {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} points", self.positions.len())
    }
}
