//! The `[[group]]` tables of a scene, and arrays: what moves and repeats things together.

use glam::{DAffine3, DQuat, DVec3, EulerRot};

use crate::{ANYWHERE, At, Problem, Result, each, suggestion};

const MAX_COPIES: usize = 50_000;

crate::settings! {
    /// Axes that meshes, lights and other groups are placed in.
    pub struct GroupSettings {
        /// What its members call it.
        name: String = String::new();
        /// A group that it is in.
        group: Option<String> = None;
        /// Its origin.
        position: [f64; 3] = [0.0; 3], ANYWHERE, "m";
        /// Turns about x, then y, then z.
        rotation: [f64; 3] = [0.0; 3], -3600.0..=3600.0, "°";
        /// Magnifies its members.
        scale: f64 = 1.0, 1e-6..=1e6;
        /// Repeats its members, in its own axes.
        array: Array = Array::default();
    }

    /// Copies in a row, an arc or a ring.
    pub struct Array {
        /// How many copies there are.
        count: u32 = 1, 1.0..=MAX_COPIES as f64;
        /// From each copy to the next.
        step: [f64; 3] = [0.0; 3], ANYWHERE, "m";
        /// Then turns the next about x, y and z, and its step with it. Alone, it makes a ring of a group's members.
        turn: [f64; 3] = [0.0; 3], -360.0..=360.0, "°";
    }
}

/// A scene's groups.
#[derive(Clone, Default)]
pub struct Groups(Vec<GroupSettings>);

/// The turn that a `rotation` key means: degrees about x, then y, then z.
pub fn turn(degrees: DVec3) -> DQuat {
    let [x, y, z] = degrees.to_array().map(f64::to_radians);
    DQuat::from_euler(EulerRot::ZYX, z, y, x)
}

impl Array {
    /// From each copy to the first.
    pub(crate) fn copies(&self) -> impl Iterator<Item = DAffine3> + Clone + use<> {
        let stride = DAffine3::from_rotation_translation(turn(self.turn.into()), self.step.into());
        std::iter::successors(Some(DAffine3::IDENTITY), move |copy| Some(*copy * stride)).take(self.count as usize)
    }
}

impl Groups {
    /// Checks their names and their nesting.
    pub fn new(groups: &[GroupSettings]) -> Result<Self> {
        let (all, mut names) = (Self(groups.into()), std::collections::HashSet::new());
        crate::at_most(1024, "group", groups)?;
        each("group", groups, |group| match !group.name.is_empty() && names.insert(group.name.clone()) {
            true => all.chain(Some(&group.name)).map(drop),
            false => Err(Problem::new("each group needs a name of its own. Give this one another").at("name")),
        })?;
        Ok(all)
    }

    /// From the axes of each copy of the group that a `group` key names, to the world's.
    pub fn frames(&self, name: Option<&str>) -> Result<Vec<DAffine3>> {
        let within = |outer: Vec<DAffine3>, group: &GroupSettings| {
            let (scale, rotation) = (DVec3::splat(group.scale), turn(group.rotation.into()));
            let own = DAffine3::from_scale_rotation_translation(scale, rotation, group.position.into());
            outer.into_iter().flat_map(|outer| group.array.copies().map(move |copy| outer * own * copy)).collect()
        };
        Ok(self.chain(name)?.into_iter().rev().fold(vec![DAffine3::IDENTITY], within))
    }

    /// A group and those round it, from the inside out.
    fn chain<'a>(&'a self, mut name: Option<&'a str>) -> Result<Vec<&'a GroupSettings>> {
        let (mut chain, mut copies) = (Vec::<&GroupSettings>::new(), 1);
        while let Some(wanted) = name {
            let refusal = |message: String| Problem::new(message).at("group");
            let nearest = || suggestion(wanted, self.0.iter().map(|group| group.name.as_str()));
            let group = self.0.iter().find(|group| group.name == wanted);
            let group = group.ok_or_else(|| refusal(format!("no group is called `{wanted}`. {}", nearest())))?;
            copies *= group.array.count as usize;
            if chain.iter().any(|inner| inner.name == wanted) {
                return Err(refusal(format!("`{wanted}` is in itself. Take it out")));
            } else if copies > MAX_COPIES {
                return Err(refusal(format!("arrays in one another can make {MAX_COPIES} copies. Lower a `count`")));
            }
            chain.push(group);
            name = group.group.as_deref();
        }
        Ok(chain)
    }
}
