//! The keys of a `[[land]]` table.

use crate::{ANYWHERE, Color};

crate::choices! {
    pub enum LandShape { Island, Coast, Hills }
}

crate::settings! {
    /// Ground, as heights over a rectangle.
    pub struct LandSettings {
        /// A name for other tables to refer to.
        name: Option<String> = None;
        /// Generated country. Without this or a file, it is an island. A coast has its sea towards +z.
        shape: Option<LandShape> = None;
        /// Chooses among those.
        seed: u32 = 1;
        /// A height map, as a 16-bit PNG or an EXR with its top towards -z; or a glTF, GLB or OBJ model, seen from above.
        file: Option<String> = None;
        /// Its middle, at the height of a map's black, a model's zero or generated country's shore.
        position: [f64; 3] = [0.0; 3], ANYWHERE, "m";
        /// Its extents along x and z. Without this a map has a metre for each pixel, a model its own, and a shape 400 m.
        size: Option<[f64; 2]> = None, 0.01..=1e6, "m";
        /// How high a PNG's white or a shape's peak stands; without this, a tenth of the size. It multiplies an EXR's or a model's own metres.
        height: Option<f64> = None, 1e-6..=1e5, "m";
        /// Turns it about y.
        rotation: f64 = 0.0, -3600.0..=3600.0, "°";
        /// About how many triangles it has, before rivers add theirs. Its shading has all of the map's detail.
        triangles: u32 = 400_000, 1000.0..=4e6;
        /// The height of the water that wets it. Without this it is that of the widest `water`.
        shore: Option<f64> = None, ANYWHERE, "m";
        /// How far over that the sand reaches.
        beach: f32 = 1.2, 0.0..=1e4, "m";
        /// Ground that is steeper is rock.
        steep: f32 = 46.0, 0.0..=90.0, "°";
        /// The height from which snow lies.
        snow_line: Option<f64> = None, ANYWHERE, "m";
        /// The beach and the bed. The accent is darker drifts.
        sand: LayerSettings = LayerSettings::default();
        /// Gentle ground. The accent is dry grass, away from rivers and hollows.
        grass: LayerSettings = LayerSettings::default();
        /// Steep ground. The accent is lichen.
        rock: LayerSettings = LayerSettings::default();
        /// High ground. The accent is old snow.
        snow: LayerSettings = LayerSettings::default();
    }

    pub struct LayerSettings {
        /// Without this it is a natural one, or white under a texture.
        color: Option<Color> = None;
        /// Its second colour. Without this it goes with `color`.
        accent: Option<Color> = None;
        /// A tiling image that multiplies both.
        texture: Option<String> = None;
        /// The width of one tile of that.
        tile: f32 = 4.0, 0.001..=1e5, "m";
    }
}
