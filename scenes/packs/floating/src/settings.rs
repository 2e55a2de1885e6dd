//! The keys of the floating pack.

use meniscus_pack::settings;

settings! {
    pub struct Settings {
        /// Meshes that fall, collide and float.
        body: Vec<BodySettings> = Vec::new();
        /// What all bodies share.
        floating: FloatingSettings = FloatingSettings::default();
    }

    pub struct FloatingSettings {
        /// The density of the water.
        water_density: f32 = 1000.0, 1.0..=30_000.0, "kg/m³";
        /// Shows each queried point of the surface in red, and its normal in blue.
        overlay: bool = false;
        /// Whether bodies leave wakes and rings.
        wakes: bool = true;
        /// Whether those are true waves, which disperse, raise the surface and rock other bodies. Without this they are on a
        /// `spectrum`, and elsewhere they are ripples in the normal.
        dispersive: Option<bool> = None;
        /// The side of the square that holds the wakes. It follows a steered or cruising body, or else the middle of them all.
        wake_width: f64 = 24.0, 0.1..=2000.0, "m";
        /// The cells along that side.
        wake_cells: u32 = 320, 64.0..=2048.0;
    }

    pub struct BodySettings {
        /// The name of a mesh or a model's node. Each of its copies becomes a body.
        mesh: String = String::new();
        /// The names of meshes that ride on the first copy, with no weight or bulk of their own.
        carries: Vec<String> = Vec::new();
        /// The density of what it is made of.
        density: f32 = 500.0, 1.0..=30_000.0, "kg/m³";
        /// Its whole mass, in place of `density`.
        mass: Option<f32> = None, 1e-6..=1e12, "kg";
        /// Makes it an open vessel, which floats by all that its hull encloses and stays dry inside.
        open: bool = false;
        /// Moves its centre of mass down; at 1 that is at its bottom.
        ballast: f32 = 0.0, 0.0..=1.0;
        /// Multiplies the water's resistance.
        drag: f32 = 1.0, 0.0..=20.0;
        /// Its velocity at the start.
        velocity: [f32; 3] = [0.0; 3], -200.0..=200.0, "m/s";
        /// Gives it an engine and a rudder, which keep it to that velocity and heading, until a key takes its `helm`.
        cruises: bool = false;
        /// Ties it by a springy line to where it starts.
        moored: bool = false;
        /// Makes it a board with a fin, which the arrow keys steer. Its nose is its own +x.
        helm: Option<HelmSettings> = None;
    }

    pub struct HelmSettings {
        /// The acceleration of paddling.
        thrust: f32 = 2.5, 0.0..=100.0, "m/s²";
        /// How fast it turns.
        turn: f32 = 70.0, 0.0..=720.0, "°/s";
        /// What the rider does until a key is pressed, as `[from this time, turn to the left, paddle]`, each up to 1.
        script: Vec<[f64; 3]> = Vec::new(), -1.0..=3600.0;
    }
}
