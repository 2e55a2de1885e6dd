//! The keys of a `[[liquid]]` table.

use meniscus_compute::orbs::Skin;
use meniscus_pack::{ANYWHERE, Color, ShapeName, choices, settings};

/// The most in one liquid.
pub const MAX_PARTICLES: f64 = 60e6;
pub const MAX_SUBSTEPS: f64 = 64.0;

choices! {
    pub enum Form { Orb, Ring, Whip, Model }
}

settings! {
    pub struct Settings {
        /// Simulated liquids. Those of different tables pass through each other.
        liquid: Vec<LiquidSettings> = Vec::new();
    }

    pub struct LiquidSettings {
        /// Between particles, at rest. Without this it comes from `particles`.
        spacing: Option<f64> = None, 1e-5..=1e3, "m";
        /// How many particles its `capacity` is divided into, if there is no `spacing`.
        particles: Budget = Budget::default();
        /// Six slippery walls that are not drawn.
        tank: Option<Region> = None;
        /// The liquid at the start. Where fills overlap, the first counts.
        fill: Vec<Fill> = Vec::new();
        /// Pipes that add liquid.
        emitter: Vec<EmitterSettings> = Vec::new();
        /// Boxes that remove the liquid that touches them. Each is at least four spacings thick.
        drain: Vec<Region> = Vec::new();
        /// Unseen hands that lift liquid and shape it.
        attractor: Vec<AttractorSettings> = Vec::new();
        /// The names of meshes that it passes through. All others hold and deflect it.
        ignore: Vec<String> = Vec::new();
        /// Whether it joins the seas, lakes and rivers that it falls into, with rings and foam.
        joins_water: bool = true;
        /// The most liquid at once: emitters wait while there is this much. Fills are never cut. Without this it is the fills, and what each
        /// emitter gives until its `stop` or in 10 s, up to the tank's volume.
        capacity: Option<f64> = None, 1e-9..=1e15, "L";
        /// The acceleration of a free fall.
        gravity: [f64; 3] = [0.0, -9.81, 0.0], -1000.0..=1000.0, "m/s²";
        /// Its mass in a volume.
        density: f64 = 1000.0, 1.0..=30_000.0, "kg/m³";
        /// 0.001 for water, 0.08 for olive oil and 10 for honey.
        viscosity: f64 = 0.001, 0.0..=10_000.0, "Pa s";
        /// 0.072 for water, 0.03 for oil and 0.48 for mercury.
        surface_tension: f64 = 0.072, 0.0..=1000.0, "N/m";
        /// How fast meshes slow the particles that touch them. It stands for a film too thin for the grid.
        friction: f32 = 2.0, 0.0..=1000.0, "1/s";
        /// Damps its slowest wave by this share of critical damping, as thin layers at real walls do. Falls are not slowed.
        calming: f64 = 0.02, 0.0..=1.0;
        /// The most parts that a step of 1/60 s is split into when the liquid is fast. Fewer are quicker and less exact.
        substeps: u32 = 8, 1.0..=MAX_SUBSTEPS;
        /// Spray, foam and bubbles, born where air is trapped and crests break.
        whitewater: WhitewaterSettings = WhitewaterSettings::default();
        /// What white light becomes after `tint_depth`.
        color: Color = Color([0.66, 0.87, 0.93]);
        /// The thickness that gives `color`. Without this it grows with the liquid's volume.
        tint_depth: Option<f32> = None, 1e-6..=1e6, "m";
        /// The index of refraction.
        ior: f32 = 1.333, 1.0..=3.0;
        /// How widely its skin is smoothed.
        smoothness: f32 = 1.0, 0.0..=Skin::MAX_SMOOTHNESS as f64;
        /// Whether it casts a shadow.
        shadow: bool = true;
    }

    pub struct Budget {
        /// On a GPU.
        gpu: u32 = 1_000_000, 1.0..=MAX_PARTICLES;
        /// On a software device.
        cpu: u32 = 30_000, 1.0..=MAX_PARTICLES;
    }

    pub struct WhitewaterSettings {
        /// Multiplies how much is born. With 0 it costs nothing.
        amount: f32 = 1.0, 0.0..=100.0;
        /// About how long foam lasts.
        lifetime: f32 = 2.0, 0.001..=3600.0, "s";
    }

    pub struct Region {
        /// Its centre.
        position: [f64; 3] = [0.0; 3], ANYWHERE, "m";
        /// Its full extents.
        size: [f64; 3] = [1.0; 3], 0.0..=1e6, "m";
    }

    pub struct Figure {
        /// A closed procedural shape, as for a mesh. Without this or a file, it is a box.
        shape: Option<ShapeName> = None;
        /// The points of a `lathe`, as for a mesh.
        profile: Vec<[f64; 2]> = Vec::new(), -1e6..=1e6, "m";
        /// A closed glTF, GLB or OBJ model.
        file: Option<String> = None;
        /// Its centre; or a file's origin, unless `size` is given.
        position: [f64; 3] = [0.0; 3], ANYWHERE, "m";
        /// Its full extents. Without this a shape is 1 m across, and a profile or a file keeps its own scale.
        size: Option<[f64; 3]> = None, 0.0..=1e6, "m";
        /// Turns about x, then y, then z.
        rotation: [f64; 3] = [0.0; 3], -3600.0..=3600.0, "°";
        /// Chooses among rocks, boulders and ice.
        seed: u32 = 1;
    }

    pub struct Fill {
        /// Its velocity at the start.
        velocity: [f32; 3] = [0.0; 3], -200.0..=200.0, "m/s";
        /// Its own colour, in place of the liquid's.
        color: Option<Color> = None;
        ..figure: Figure;
    }

    pub struct EmitterSettings {
        /// The middle of its mouth.
        position: [f64; 3] = [0.0, 1.0, 0.0], ANYWHERE, "m";
        /// The way that it points.
        direction: [f64; 3] = [0.0, -1.0, 0.0], -1e6..=1e6;
        /// Of its mouth.
        radius: f64 = 0.05, 1e-5..=1e3, "m";
        /// How much it gives. Over the mouth's area, that is the liquid's speed.
        flow: f64 = 10.0, 0.0..=1e9, "L/s";
        /// When it opens.
        start: f64 = 0.0, 0.0..=3600.0, "s";
        /// When it closes.
        stop: Option<f64> = None, 0.0..=3600.0, "s";
        /// Its liquid's own colour.
        color: Option<Color> = None;
    }

    pub struct AttractorSettings {
        /// What it is at each time. It moves and morphs smoothly from key to key.
        path: Vec<Pose> = Vec::new();
        /// Starts again after the last key.
        repeat: bool = false;
        /// Lets the viewer's user lead it with the pointer, by holding B.
        mouse: bool = true;
    }

    pub struct Pose {
        /// When it is so.
        time: f64 = 0.0, 0.0..=3600.0, "s";
        /// Where it is. This and the keys below stay as they were if they are left out.
        position: Option<[f64; 3]> = None, ANYWHERE, "m";
        /// What it draws liquid to: a point, a level circle, the path just behind it, or `model`. At first it is `orb`.
        form: Option<Form> = None;
        /// The radius of a ring. At first it is twice the reach.
        radius: Option<f64> = None, 0.0..=1e6, "m";
        /// How much of the path a whip covers. At first it is 1.
        length: Option<f64> = None, 0.0..=60.0, "s";
        /// A shape or a model about `position`. Giving one sets `form`.
        model: Option<Figure> = None;
        /// Turns a ring or a model about x, then y, then z.
        rotation: Option<[f64; 3]> = None, -3600.0..=3600.0, "°";
        /// How far from its form it holds liquid. At first it is the radius of a ball of all the liquid.
        reach: Option<f64> = None, 0.0..=1e6, "m";
        /// Its pull. It also bears the liquid's weight, and lets go at 0. A pull below 0 bursts. At first it is 15.
        strength: Option<f64> = None, -1000.0..=1000.0, "m/s²";
        /// How fast held liquid takes its velocity. Less sloshes more. At first it is 4.
        grip: Option<f64> = None, 0.0..=1000.0, "1/s";
        /// Gusts that keep the liquid restless, over the pull. Near 1 they tear drops off. At first it is 0.3.
        churn: Option<f64> = None, 0.0..=10.0;
        /// How fast liquid runs round a ring, or along a whip to its head. At first it is 0.
        swirl: Option<f64> = None, -200.0..=200.0, "m/s";
    }
}
