//! Finds the passes that a result depends on.

use crate::pass::{Pass, Work};
use crate::resource::Resource;

/// Walks back from the results, tracking which resources hold contents that something later wants.
pub(super) fn needed_passes(resources: &[Resource], passes: &[Pass]) -> Vec<bool> {
    let mut wanted: Vec<_> = resources.iter().map(|resource| resource.kept).collect();
    let mut needed = vec![false; passes.len()];
    for (index, pass) in passes.iter().enumerate().rev() {
        let feeds_a_result = pass.uses.iter().any(|used| used.access.writes() && wanted[used.resource]);
        if feeds_a_result || matches!(pass.work, Work::Download { .. }) {
            needed[index] = true;
            for used in &pass.uses {
                wanted[used.resource] = !used.replaces;
            }
        }
    }
    needed
}
