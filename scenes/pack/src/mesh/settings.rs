//! The keys of a `[[mesh]]` table.

use crate::groups::Array;
use crate::{ANYWHERE, Color, CustomShader};

crate::choices! {
    /// A procedural shape, as scene files name it.
    #[non_exhaustive]
    #[allow(missing_docs, reason = "each is what its name says")]
    pub enum Shape {
        Box, Sphere, Cone, Plane, Cylinder, Rock, Terrain, Island, Boat, PaperBoat, Boulder, Ice, Lathe, Dew, Bush,
        Beach, Ship, Topsides, Surfer, Board, Tree, Pine
    }
    /// A procedural pattern, as scene files name it.
    #[non_exhaustive]
    #[allow(missing_docs, reason = "each is what its name says")]
    pub enum FinishName { Plain, Rock, Sand, Wood, Tiles, Checker, Stripes, Paper, Oak, Stone, Spiral, Mist, Steel }
    pub enum PhaseName { Opaque, Refractive, Transparent }
}

crate::settings! {
    /// A procedural shape or a model file, and its material.
    pub struct MeshSettings {
        /// A name for other tables to refer to.
        name: Option<String> = None;
        /// A procedural shape. Without this or a file, it is a box.
        shape: Option<Shape> = None;
        /// Up to 256 points, each a radius and a height over `position`, to spin round y. A `lathe` is a closed solid if
        /// both ends are on the axis, or the last point is the first. `dew` is beads on the outside or the top.
        profile: Vec<[f64; 2]> = Vec::new(), -1e6..=1e6, "m";
        /// How far from each corner of the profile it starts to curve. Each curve takes at most half of a side.
        rounding: f32 = 0.0, 0.0..=1e6, "m";
        /// The radius of the largest bead of `dew`.
        bead: f32 = 0.002, 1e-6..=1e6, "m";
        /// A glTF, GLB or OBJ file.
        file: Option<String> = None;
        /// Its centre; or a file's origin, unless `size` is given.
        position: [f64; 3] = [0.0; 3], ANYWHERE, "m";
        /// Its full extents. Without this a shape is 1 m across, and a profile or a file keeps its own scale.
        size: Option<[f64; 3]> = None, 0.0..=1e6, "m";
        /// Turns about x, then y, then z.
        rotation: [f64; 3] = [0.0; 3], -3600.0..=3600.0, "°";
        /// The group in whose axes it is placed.
        group: Option<String> = None;
        /// Stands it on the land, or where there is none on the meshes before it. The y of `position` is then how far its foot is over that.
        on_ground: bool = false;
        /// How far it then leans with the slope.
        lean: f64 = 0.0, 0.0..=1.0;
        /// Moves and turns it smoothly through these poses. Liquids feel it, and bodies pass through it.
        keys: Vec<Key> = Vec::new();
        /// Its base colour, which multiplies a file's own.
        color: Option<Color> = None;
        /// Shows its colour as written, with no light or tone curve.
        unlit: bool = false;
        /// Below 1, it is blended over what lies behind.
        opacity: f32 = 1.0, 0.0..=1.0;
        /// From a mirror to matt. Without this it is 0.8, or a file's own.
        roughness: Option<f32> = None, 0.0..=1.0;
        /// How much it reflects as a metal does. Without this it is 0, or a file's own.
        metallic: Option<f32> = None, 0.0..=1.0;
        /// The share of it that is glass. Without this it is 0, or a file's own. Glass is white and polished by default.
        transmission: Option<f32> = None, 0.0..=1.0;
        /// The glass's index of refraction: 1.333 for water, 1.31 for ice. Without this it is 1.5, or a file's own.
        ior: Option<f32> = None, 1.0..=4.0;
        /// The thickness of glass that gives white light its `color`. Without this the colour tints once, at any thickness.
        tint_depth: Option<f32> = None, 1e-6..=1e6, "m";
        /// Makes the glass a wall with no inside, which bends no light. Without this only a plane's is, or as a file says.
        thin: Option<bool> = None;
        /// Light that it gives off, as a multiple of its colour.
        glow: f32 = 0.0, 0.0..=100.0;
        /// An image that multiplies its colour.
        texture: Option<String> = None;
        /// A procedural pattern.
        finish: FinishName = FinishName::Plain;
        /// The pattern's second colour. Without this it is a darker `color`.
        accent: Option<Color> = None;
        /// Magnifies the pattern.
        finish_scale: f32 = 1.0, 0.0001..=10_000.0;
        /// Up to about this height it is dark and glossy.
        wet_below: Option<f64> = None, ANYWHERE, "m";
        /// Whether it casts a shadow.
        shadow: bool = true;
        /// Chooses among rocks, boulders, bushes, trees, ice, dew, terrains, islands, beaches and scatterings.
        seed: u32 = 1;
        /// Makes many copies.
        scatter: Scatter = Scatter::default();
        /// Repeats it in a row or an arc.
        array: Array = Array::default();
        /// A material of your own, on `frame/material.glsl`.
        material: Option<CustomShader> = None;
        /// When a material of your own is drawn. The last two can read the captures.
        phase: PhaseName = PhaseName::Opaque;
    }

    pub struct Key {
        /// When it has this pose.
        time: f64 = 0.0, 0.0..=3600.0, "s";
        /// Where it is. This and the next stay as they were if they are left out.
        position: Option<[f64; 3]> = None, ANYWHERE, "m";
        /// Turns about x, then y, then z.
        rotation: Option<[f64; 3]> = None, -3600.0..=3600.0, "°";
    }

    pub struct Scatter {
        /// How many copies there are. With more than one, each is moved, turned and shrunk at random.
        count: u32 = 1, 1.0..=50_000.0;
        /// The size of the upright, elliptical cylinder that their centres lie in.
        extent: [f64; 3] = [10.0, 0.0, 10.0], 0.0..=1e6, "m";
        /// The least scale of a copy.
        smallest: f64 = 0.3, 0.001..=1.0;
        /// With `on_ground`, the lowest and the highest ground that copies stand on.
        heights: Option<[f64; 2]> = None, ANYWHERE, "m";
        /// The gentlest and the steepest.
        slopes: Option<[f64; 2]> = None, 0.0..=90.0, "°";
        /// The nearest and the farthest that they stand from a river in a land; negative in it. Without this they keep out.
        from_rivers: Option<[f64; 2]> = None, ANYWHERE, "m";
        /// Gathers them into clumps about this wide.
        clumps: Option<f64> = None, 0.001..=1e6, "m";
    }
}
