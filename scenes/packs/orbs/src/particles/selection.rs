//! Which of a file's named numbers make a particle, whatever the format.

use glam::DVec3;
use meniscus_pack::table::Names;
use meniscus_pack::{Problem, Result, suggestion};

use super::{Attribute, Particles};

pub const POSITION: [Names; 3] =
    [&["x", "points:0", "points_0", "px"], &["y", "points:1", "points_1", "py"], &["z", "points:2", "points_2", "pz"]];
const POSITION_VECTOR: Names = &["position", "positions", "pos", "points", "p", "x"];
const RADIUS: Names = &["radius", "pscale", "r"];
const VELOCITY: Names = &["velocity", "v", "vel", "velocities"];
/// What follows a vector's name when each component has a column of its own.
const ENDINGS: [Names; 5] = [
    &[":0", ":1", ":2", ":3", ":4"],
    &["_0", "_1", "_2", "_3", "_4"],
    &["_x", "_y", "_z"],
    &["x", "y", "z"],
    &[".x", ".y", ".z"],
];

const MAX_CARRIED_WIDTH: usize = 4;
/// Wider fields are passed over, so that a header cannot ask for endless components.
const MAX_FIELD_WIDTH: usize = 256;

/// What the caller asks for, besides positions and radii.
#[derive(Clone, Copy)]
pub struct Wanted<'a> {
    pub attribute: Option<&'a str>,
    /// `None` leaves out the velocity too.
    pub carried: Option<&'a [String]>,
}

/// A scalar or vector that a file has for each particle.
pub struct Field {
    name: String,
    width: usize,
}

impl Field {
    pub fn new(name: &str, width: usize) -> Self {
        Self { name: name.to_lowercase(), width }
    }

    fn can_be_asked_for(&self) -> bool {
        !self.name.is_empty() && (1..=MAX_FIELD_WIDTH).contains(&self.width)
    }
}

/// One component of one field.
#[derive(Clone, Copy, PartialEq)]
pub struct Slot {
    pub field: usize,
    pub component: usize,
}

/// The numbers to read for each particle.
pub struct Selection {
    /// The position, then any radius, then any attribute, then what is carried.
    pub slots: Vec<Slot>,
    has_radius: bool,
    attribute_width: usize,
    /// Names and widths.
    carried: Vec<(String, usize)>,
}

impl Selection {
    /// For formats whose positions are found by name.
    pub fn by_name(fields: &[Field], wanted: Wanted) -> Result<Self> {
        let fields = Fields(fields);
        // Beside a `g`, an `r` is red.
        let radius = if fields.scalar(&["g"]).is_some() { &RADIUS[..2] } else { RADIUS };
        Self::new(fields, fields.position()?, fields.scalar(radius), wanted)
    }

    /// For formats that set positions apart. The first of `fields` stands for them, and has no name.
    pub fn with_positions_first(fields: &[Field], wanted: Wanted) -> Result<Self> {
        let (fields, position) = (Fields(fields), (0..3).map(|component| Slot { field: 0, component }));
        Self::new(fields, position.collect(), fields.scalar(RADIUS), wanted)
    }

    fn new(fields: Fields, mut slots: Vec<Slot>, radius: Option<Slot>, wanted: Wanted) -> Result<Self> {
        let attribute = wanted.attribute.map(|name| fields.for_color(name)).transpose()?.unwrap_or_default();
        let carried = wanted.carried.map(|names| fields.to_carry(names)).transpose()?.unwrap_or_default();
        slots.extend(radius.iter().chain(&attribute).chain(carried.iter().flat_map(|(_, slots)| slots)));
        let carried = carried.into_iter().map(|(name, slots)| (name.into(), slots.len())).collect();
        Ok(Self { slots, has_radius: radius.is_some(), attribute_width: attribute.len(), carried })
    }

    /// No particles yet, with room for `capacity` of them.
    pub fn start(&self, capacity: usize) -> Particles {
        let attribute = |(name, width): &(String, usize)| Attribute {
            name: name.clone(),
            width: *width,
            values: Vec::with_capacity(capacity * width),
        };
        Particles {
            spacing: None,
            positions: Vec::with_capacity(capacity),
            radii: Vec::with_capacity(if self.has_radius { capacity } else { 0 }),
            attribute: Vec::with_capacity(if self.attribute_width > 0 { capacity } else { 0 }),
            carried: self.carried.iter().map(attribute).collect(),
        }
    }

    /// Whether this gives the same quantities as `earlier` particles have.
    pub fn continues(&self, earlier: &Particles) -> bool {
        let carried = earlier.carried.iter().map(|it| (&it.name, it.width));
        self.has_radius != earlier.radii.is_empty()
            && carried.eq(self.carried.iter().map(|(name, width)| (name, *width)))
    }

    /// Adds particles whose `numbers` follow each other, each in the order of `slots`.
    pub fn push(&self, particles: &mut Particles, numbers: &[f64]) -> Result<()> {
        let attribute_start = 3 + usize::from(self.has_radius);
        for row in numbers.chunks_exact(self.slots.len()) {
            let (attribute, carried) = row[attribute_start..].split_at(self.attribute_width);
            if !carried.is_empty() {
                carry(particles, carried)?;
            }
            particles.push(DVec3::from_slice(row), self.has_radius.then(|| row[3]), attribute)?;
        }
        Ok(())
    }
}

fn carry(particles: &mut Particles, mut numbers: &[f64]) -> Result<()> {
    for attribute in &mut particles.carried {
        let own;
        (own, numbers) = numbers.split_at(attribute.width);
        if let Some(number) = own.iter().find(|number| !(**number as f32).is_finite()) {
            let what = format!("has {number:e} in `{}`. Remove it, or mend what wrote it", attribute.name);
            return Err(particles.fault(what));
        }
        attribute.values.extend(own.iter().map(|number| *number as f32));
    }
    Ok(())
}

/// Finds quantities among fields by the ways that solvers spell them.
#[derive(Clone, Copy)]
struct Fields<'a>(&'a [Field]);

impl Fields<'_> {
    fn whole(self, name: &str) -> Option<Vec<Slot>> {
        let field = self.0.iter().position(|it| it.name == name && it.can_be_asked_for())?;
        Some((0..self.0[field].width).map(|component| Slot { field, component }).collect())
    }

    fn scalar(self, names: Names) -> Option<Slot> {
        let find = |name: &&str| self.0.iter().position(|it| it.name == *name && it.width == 1);
        names.iter().find_map(find).map(|field| Slot { field, component: 0 })
    }

    /// A vector with a column for each component. The longest spelling wins.
    fn split(self, stem: &str) -> Option<Vec<Slot>> {
        let parts = |endings: Names| endings.iter().map_while(|end| self.scalar(&[&format!("{stem}{end}")])).collect();
        ENDINGS.into_iter().rev().map(parts).max_by_key(Vec::len).filter(|parts| parts.len() > 1)
    }

    fn three_vector(self, stems: Names) -> Option<Vec<Slot>> {
        stems.iter().flat_map(|stem| [self.whole(stem), self.split(stem)]).flatten().find(|slots| slots.len() == 3)
    }

    fn position(self) -> Result<Vec<Slot>> {
        let missing = |name| Problem::new(format!("the particles have no `{name}`. Save them with x, y and z"));
        let scalars: Result<_> =
            POSITION.iter().map(|names| self.scalar(names).ok_or_else(|| missing(names[0]))).collect();
        scalars.or_else(|problem| self.three_vector(POSITION_VECTOR).ok_or(problem))
    }

    fn named(self, name: &str) -> Result<Vec<Slot>> {
        let lower = name.to_lowercase();
        let velocity = if lower == "velocity" { self.three_vector(VELOCITY) } else { None };
        velocity.or_else(|| self.whole(&lower)).or_else(|| self.split(&lower)).ok_or_else(|| {
            let known = self.0.iter().filter(|it| it.can_be_asked_for()).map(|it| it.name.as_str());
            let known = known.chain(self.three_vector(VELOCITY).map(|_| "velocity"));
            Problem::new(format!("the particles have no attribute `{name}`. {}", suggestion(name, known)))
        })
    }

    /// Of a vector that is split into columns, the first three give the colour.
    fn for_color(self, name: &str) -> Result<Vec<Slot>> {
        let mut slots = self.named(name)?;
        if slots.iter().all(|slot| slot.component == 0) {
            slots.truncate(3);
        }
        Ok(slots)
    }

    fn to_carry(self, names: &[String]) -> Result<Vec<(&str, Vec<Slot>)>> {
        let velocity = self.three_vector(VELOCITY);
        let mut carried = Vec::from_iter(velocity.clone().map(|slots| ("velocity", slots)));
        for name in names {
            let slots = self.named(name)?;
            if slots.len() > MAX_CARRIED_WIDTH {
                let remedy = "Save the ones that you need as attributes of their own";
                return Err(Problem::new(format!("`{name}` has over {MAX_CARRIED_WIDTH} components. {remedy}")));
            }
            let is_repeated = carried.iter().any(|(known, _)| known.to_lowercase() == name.to_lowercase());
            if !is_repeated && velocity.as_ref() != Some(&slots) {
                carried.push((name, slots));
            }
        }
        Ok(carried)
    }
}
