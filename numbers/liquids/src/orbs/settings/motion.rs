//! The keys of an `[orbs.motion]` table.

use meniscus_keys::{ANYWHERE, settings};

settings! {
    pub struct MotionSettings {
        /// The greatest acceleration of two orbs towards each other. Without this it is 6 times `reach` a second squared.
        cohesion: Option<f32> = None, 0.0..=1000.0, "m/s²";
        /// The widest gap that cohesion acts across. Without this it is twice the typical radius.
        reach: Option<f32> = None, 1e-6..=1000.0, "m";
        /// How fast near orbs match their velocities.
        viscosity: f32 = 6.0, 0.0..=24.0, "1/s";
        /// How fast the larger of two overlapping orbs takes the other's volume; 0 for never.
        merging: f32 = 1.5, 0.0..=24.0, "1/s";
        /// When merging begins.
        merging_from: f64 = 0.0, 0.0..=3600.0, "s";
        /// The acceleration of every orb. On Earth it is `[0, -9.81, 0]`.
        gravity: [f32; 3] = [0.0; 3], -1000.0..=1000.0, "m/s²";
        /// How fast orbs lose speed to the air.
        drag: f32 = 0.0, 0.0..=100.0, "1/s";
        /// The height of a floor.
        ground: Option<f64> = None, ANYWHERE, "m";
        /// The share of its speed that an orb keeps when it hits the floor.
        bounce: f32 = 0.15, 0.0..=1.0;
        /// Whether orbs leave rings on water that they cross.
        ripples: bool = true;
        /// The starting velocities of the orbs in turn.
        velocities: Vec<[f32; 3]> = Vec::new(), -500.0..=500.0, "m/s";
        /// Chooses the emitters' scatter and the orbs' places in ropes.
        seed: u32 = 1;
        /// Up to four sources of new orbs.
        emitter: Vec<EmitterSettings> = Vec::new();
        /// Up to four points that each pull a rope of orbs behind them.
        attractor: Vec<AttractorSettings> = Vec::new();
    }

    pub struct EmitterSettings {
        /// Where orbs are born.
        position: [f64; 3] = [0.0; 3], ANYWHERE, "m";
        /// Their mean velocity.
        velocity: [f32; 3] = [0.0, 3.0, 0.0], -500.0..=500.0, "m/s";
        /// The most that their velocities differ from it.
        scatter: f32 = 0.3, 0.0..=100.0, "m/s";
        /// Their mean radius.
        radius: f32 = 0.05, 1e-6..=1000.0, "m";
        /// How many are born in a second.
        rate: f64 = 60.0, 0.01..=100_000.0, "Hz";
        /// The age at which an orb dries up and goes back to the pool.
        lifetime: f64 = 3.0, 0.05..=3600.0, "s";
        /// When it starts.
        start: f64 = 0.0, 0.0..=3600.0, "s";
        /// When it stops.
        stop: f64 = 3600.0, 0.0..=3600.0, "s";
    }

    pub struct AttractorSettings {
        /// The keys that it moves smoothly through.
        path: Vec<Waypoint> = Vec::new();
        /// Starts the path again after its last key.
        repeat: bool = false;
        /// How long ago the head was where the rope's tail now is.
        length: f64 = 1.0, 0.0..=30.0, "s";
        /// Follows the pointer in the viewer while B is held.
        mouse: bool = true;
    }

    pub struct Waypoint {
        /// When it is there.
        time: f64 = 0.0, 0.0..=3600.0, "s";
        /// Where it is.
        position: [f64; 3] = [0.0; 3], ANYWHERE, "m";
        /// How tightly orbs follow; 0 lets go. Without this it stays as it was, at first 12.
        strength: Option<f64> = None, 0.0..=60.0, "1/s";
        /// The radius of the rope's head. Without this it stays as it was, at first two orbs' radii.
        thickness: Option<f64> = None, 0.0..=1000.0, "m";
    }
}
