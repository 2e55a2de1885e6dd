//! Properties of whole pictures, each against geometry, physics or a CPU twin.

#![allow(clippy::unwrap_used, reason = "helpers of tests fail as tests do")]

mod bar;
mod batches;
mod bench;
mod builtin;
mod clock;
mod extremes;
mod floating;
mod frame;
mod input;
mod kit_compare;
mod kit_export;
mod kit_replay;
mod kit_resources;
mod land;
mod land_drags;
mod land_rivers;
mod light_bounce;
mod light_film;
mod light_optics;
mod light_scene;
mod light_sources;
mod liquid_physics;
mod liquid_scene;
mod liquid_solids;
mod meetings;
mod meshes;
mod models;
mod orb_optics;
mod orb_surface;
mod rivers;
mod sea;
mod sea_input;
mod sea_wakes;
mod skin_optics;
mod skin_shape;
mod water;
mod water_deferred;
mod water_faults;
mod water_in_compute;
mod water_volume;
mod whitewater;
