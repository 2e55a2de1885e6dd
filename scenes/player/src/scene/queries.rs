//! What lies over a place, or along a ray.

use glam::{DAffine3, DVec2, DVec3, Vec3Swizzles};
use meniscus_frame::Bounds;
use meniscus_pack::{Footing, Owner, Solid, SurfacePoint};

use super::Scene;

/// A ray looks for a surface in steps that grow by this share, and then halves the last so many times.
const STRIDE: f64 = 0.01;
const HALVINGS: u32 = 20;
const FARTHEST: f64 = 2e4;

impl Scene {
    /// The highest liquid surface over `(x, z)`, if there is one that no land covers.
    pub fn surface(&self, at: DVec2, time: f64) -> Option<SurfacePoint> {
        let surface = meniscus_pack::highest_surface(self.shown.liquids(), at, f64::MAX, time);
        surface.filter(|surface| self.ground.height(at).is_none_or(|land| land < surface.height))
    }

    /// The height of the ground at `(x, z)`: the land as it is drawn, or where there is none, the highest mesh that
    /// does not move and is not over the water there.
    pub fn ground(&self, at: DVec2, time: f64) -> Option<f64> {
        self.soundings(at, self.surface(at, time))[0]
    }

    /// How deep the highest liquid is at `(x, z)`: down to the ground, or else as far as it reaches.
    pub fn depth(&self, at: DVec2, time: f64) -> Option<f64> {
        self.soundings(at, self.surface(at, time))[1]
    }

    /// Both of those, under a `surface` that is known.
    #[doc(hidden)]
    pub fn soundings(&self, at: DVec2, surface: Option<SurfacePoint>) -> [Option<f64>; 2] {
        let footing = self.footing.get_or_init(|| Footing::new(&self.ground, self.scenery.solids()));
        let ground = footing.under(at, surface.map_or(f64::MAX, |surface| surface.height)).map(|it| it.height);
        [ground, surface.map(|it| it.height - ground.map_or(it.bottom, |ground| ground.max(it.bottom)))]
    }

    /// Whether it has a `[[land]]`.
    pub fn has_land(&self) -> bool {
        self.ground.has_land()
    }

    /// What the unit `direction` first meets among the tables, and where.
    #[doc(hidden)]
    pub fn pick(&self, (origin, direction): (DVec3, DVec3), time: f64) -> Option<(Owner, DVec3)> {
        let (mut owner, mut nearest) = (None, FARTHEST);
        for solid in self.scenery.solids().iter().filter(|solid| solid.owner.is_some()) {
            let back = self.moved(solid).inverse();
            if let Some(distance) =
                solid.met_by(back.transform_point3(origin), back.transform_vector3(direction), nearest)
            {
                (owner, nearest) = (solid.owner, distance);
            }
        }
        for (its, liquid) in &self.pickable {
            let is_wet = |point: DVec3| {
                liquid.surface(point.xz(), time).is_some_and(|it| (it.bottom..it.height).contains(&point.y))
            };
            if let Some(distance) = entry(|distance| is_wet(origin + distance * direction), nearest) {
                (owner, nearest) = (Some(*its), distance);
            }
        }
        Some((owner?, origin + nearest * direction))
    }

    /// Where it meets the land as that was before rivers cut it, which stays put while one is dragged.
    #[doc(hidden)]
    pub fn pick_uncut(&self, (origin, direction): (DVec3, DVec3)) -> Option<DVec3> {
        let is_in_land = |point: DVec3| self.ground.uncut(point.xz()).is_some_and(|height| height > point.y);
        entry(|distance| is_in_land(origin + distance * direction), FARTHEST)
            .map(|distance| origin + distance * direction)
    }

    /// The triangles of the meshes and lands called `name`, as they were placed.
    #[doc(hidden)]
    pub fn triangles_named(&self, name: &str) -> impl Iterator<Item = [DVec3; 3]> {
        self.scenery
            .solids()
            .iter()
            .filter(move |solid| solid.names.iter().any(|it| it == name))
            .flat_map(Solid::triangles)
    }

    /// The way towards the sun.
    #[doc(hidden)]
    pub fn sun_direction(&self) -> DVec3 {
        self.lights.lighting.sun_direction.as_dvec3()
    }

    /// The box round a table's solids, where the last frame put them.
    #[doc(hidden)]
    pub fn bounds_of(&self, owner: Owner) -> Option<Bounds> {
        let solids = self.scenery.solids().iter().filter(|solid| solid.owner == Some(owner));
        solids
            .map(|solid| solid.draw.mesh.bounds.transformed(self.moved(solid) * solid.draw.transform))
            .reduce(Bounds::union)
    }

    /// The extents of a mesh's first copy along its own axes, or a land's `size` and `height`.
    #[doc(hidden)]
    pub fn size_of(&self, owner: Owner) -> Option<DVec3> {
        if owner.list == "land" {
            return self.ground.dimensions(owner.number);
        }
        let mut solids = self.scenery.solids().iter().filter(|solid| solid.owner == Some(owner)).peekable();
        let (instance, first) = solids.peek().map(|solid| (solid.instance, solid.draw.transform))?;
        let unturned = DAffine3::from_quat(first.to_scale_rotation_translation().1.inverse());
        let own = solids
            .filter(|solid| solid.instance == instance)
            .map(|it| it.draw.mesh.bounds.transformed(unturned * it.draw.transform));
        own.reduce(Bounds::union).map(Bounds::size)
    }

    /// From the axes of a group's first copy to the world's.
    #[doc(hidden)]
    pub fn axes_of(&self, group: Option<&str>) -> DAffine3 {
        self.groups.frames(group).map_or(DAffine3::IDENTITY, |frames| frames[0])
    }

    fn moved(&self, solid: &Solid) -> DAffine3 {
        self.shown.placement(solid.instance).unwrap_or_default()
    }
}

/// How far a ray goes before it first `is_under` a surface.
fn entry(is_under: impl Fn(f64) -> bool, farthest: f64) -> Option<f64> {
    let steps = std::iter::successors(Some(0.05), |distance| Some(distance * (1.0 + STRIDE)));
    let under =
        steps.take_while(|distance| *distance < farthest).chain([farthest]).find(|distance| is_under(*distance))?;
    let halve = |[dry, wet]: [f64; 2], _| {
        if is_under(dry.midpoint(wet)) { [dry, dry.midpoint(wet)] } else { [dry.midpoint(wet), wet] }
    };
    (under > 0.05).then(|| (0..HALVINGS).fold([under / (1.0 + STRIDE), under], halve)[1])
}
