//! Draws a scene's liquids inside the frame of a host that has its own Vulkan device.
//!
//! A [`Guest`] adopts the device. Each frame it reads the host's colour, depth and particles, and records the liquids
//! into the host's command buffer. `docs/embedding.md` gives the contract, and `examples/host` is a host in plain ash.

#![allow(unsafe_code)]

mod frame;
mod guest;

pub use meniscus_compute::orbs::{Kernel, Look, Style};
pub use meniscus_frame::{Bounds, Camera, Lens};
pub use meniscus_gpu::{Format, Host};
pub use meniscus_graph::PassTime;
pub use meniscus_player::{Error, Library, Result, Scene, Source};
pub use {ash, glam};

pub use self::frame::{Depth, Frame, Particles};
pub use self::guest::Guest;
