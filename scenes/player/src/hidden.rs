//! Finds what is wholly buried in a land or a mesh.

use std::collections::BTreeSet;

use glam::DVec3;
use meniscus_frame::{Bounds, Phase};
use meniscus_pack::{At, Footing, Loader, Owner, Problem, Solid};
use serde_json::Value;

/// The top and the bottom of a mesh's box are each tried at this many places each way.
const TRIES: u32 = 5;
/// So many of a buried thing's points are looked for from the camera. It may be indoors.
const GLANCES: usize = 4;
/// A larger mesh is taken to hide nothing, as searching it would slow the load.
const MOST_TRIANGLES: usize = 1_000_000;

/// A warning for each such table.
pub fn warnings(scene: &Value, loader: &Loader, solids: &[Solid], camera: DVec3) -> Vec<Problem> {
    let tables = Vec::from_iter(solids.chunk_by(|a, b| a.owner == b.owner).filter(|table| !table[0].is_loose));
    let is_opaque =
        |solid: &&Solid| solid.draw.material.phase == Phase::Opaque && solid.data.triangles.len() < MOST_TRIANGLES;
    let footing = Footing::new(&loader.ground, Solid::unscattered(solids).filter(is_opaque));

    let warning = |owner: Owner, part: Option<Owner>, points: &mut dyn Iterator<Item = DVec3>| {
        let covered = points
            .map(|point| Some((point, footing.cover(point, owner).filter(|it| part.is_none() || it.list == "land")?)));
        let covered: Vec<_> = covered.collect::<Option<_>>()?;
        let covers = BTreeSet::from_iter(covered.iter().map(|it| it.1));
        let is_screened = |&(point, _): &(DVec3, Owner)| {
            let mut screens = solids.iter().filter(|solid| solid.owner.is_some_and(|owner| covers.contains(&owner)));
            screens.any(|solid| solid.met_by(camera, point - camera, 1.0).is_some())
        };
        covered.iter().step_by(covered.len().div_ceil(GLANCES).max(1)).all(is_screened).then_some(())?;
        let names = Vec::from_iter(covers.iter().map(|cover| title(scene, *cover)));
        let remedy = match (owner.list, covers.first()?.list) {
            ("river", "land") => "Draw it as a `plan`, and it will lie on the land",
            ("river", _) => "Make that a `[[land]]`, which a river cuts into, or raise the river",
            ("mesh", _) => "Raise it, or set `on_ground = true`",
            _ => "Raise it, or move it",
        };
        let own = title(scene, owner) + &String::from_iter(part.map(|part| format!(".{}.{}", part.list, part.number)));
        let problem = Problem::new(format!("{own} is hidden entirely by {}. {remedy}", names.join(" and ")));
        Some(part.into_iter().chain([owner]).fold(problem, |problem, table| problem.at(table.number).at(table.list)))
    };
    let meshes = tables.iter().filter(|table| !table[0].is_land()).filter_map(|table| {
        warning(table[0].owner?, None, &mut table.iter().flat_map(|solid| lids(solid.draw.bounds())))
    });
    let others = loader.sights.iter().filter_map(|it| warning(it.owner, it.part, &mut it.points.iter().copied()));
    meshes.chain(others).collect()
}

fn lids(bounds: Bounds) -> impl Iterator<Item = DVec3> {
    let share = |step: u32| f64::from(step) / f64::from(TRIES - 1);
    let shares = [1.0, 0.001]
        .into_iter()
        .flat_map(move |y| (0..TRIES * TRIES).map(move |it| DVec3::new(share(it % TRIES), y, share(it / TRIES))));
    shares.map(move |shares| bounds.min + bounds.size() * shares)
}

fn title(scene: &Value, Owner { list, number }: Owner) -> String {
    let name = ["name", "file", "shape"].iter().find_map(|key| scene[list][number][key].as_str());
    format!("{list}.{number}{}", name.map(|name| format!(" (`{name}`)")).unwrap_or_default())
}
