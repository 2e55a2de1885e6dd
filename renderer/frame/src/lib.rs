//! One frame: a [`Stage`] lists what there is to see, and [`Stage::render`] turns it into the passes of a graph.
//!
//! The phases are opaque, copy, transparent and post, after the sun's view and any mirrors. This crate knows nothing
//! of what is drawn. Content arrives as [`Draw`]s, [`Traced`] objects and [`Effect`]s, and meets the frame through
//! the shader interface in `frame/view.glsl`. With another [`Transport`], rays make the picture instead, and liquids
//! arrive as [`Refractor`]s.
//!
//! # A material that reads the captures
//! A pane absorbs light over the distance to whatever lies behind it.
//!
//! ```
//! use std::sync::Arc;
//!
//! use glam::{DAffine3, DVec3, UVec2, Vec3};
//! use meniscus_frame::{Camera, Draw, Lens, Lit, Material, Mesh, Phase, Stage, shapes};
//! use meniscus_gpu::{Device, DeviceOptions, Shader, Shaders};
//! use meniscus_graph::{Bindings, Executor, Graph};
//!
//! let pane = r#"#include "frame/material.glsl"
//!     layout(set = 1, binding = 0) uniform Pane { vec3 absorption; };
//!     vec4 shade(Surface surface) {
//!         float thickness = captured_depth(surface.screen_uv) - depth_of(surface.position);
//!         return vec4(captured_color(surface.screen_uv).rgb * exp(-absorption * thickness), 1.0);
//!     }"#;
//! let shaders = Arc::new(Shaders::default().with_source("pane.frag", pane));
//! let absorption = Vec3::new(1.0, 0.3, 0.1);
//! let shader = Shader::new("frame/mesh.vert").then("pane.frag");
//! let mut tinted = Material::new(shader, Bindings::new().value("absorption", absorption));
//! tinted.phase = Phase::Refractive;
//! let mut white = Lit::default();
//! white.unlit = true;
//!
//! let camera = Camera::looking_at(DVec3::Y, DVec3::ZERO, Lens::Orthographic(0.5));
//! let mut stage = Stage::new(camera, UVec2::new(8, 8), 0.0);
//! let square = Mesh::new("square", &shapes::plane());
//! for (material, height) in [(white.material(), -2.0), (tinted, 0.0)] {
//!     let place = DAffine3::from_translation(DVec3::Y * height);
//!     stage.draws.push(Draw::new(square.clone(), Arc::new(material), place));
//! }
//!
//! let mut executor = Executor::new(Device::open(&DeviceOptions::validated())?)?;
//! let mut graph = Graph::new(&shaders, executor.capabilities());
//! let picture = stage.render(&mut graph);
//! let ticket = graph.download(picture.radiance);
//! let light = executor.run(graph)?.take(ticket).texels()[0].truncate();
//! assert!(light.abs_diff_eq((-2.0 * absorption).exp(), 0.002));
//! # Ok::<(), meniscus_graph::Error>(())
//! ```

// Each module imports only from those before it: textures, view, stage, rays, passes.
mod passes;
mod rays;
mod released;
mod stage;
mod textures;
mod view;

pub use meniscus_geometry::{Bounds, MeshData, noise, subdivide};
#[doc(hidden)]
pub use passes::present_within;
pub use passes::{inspect, present};
pub use rays::{Exposure, Tracer};
pub use released::{boats, shapes};
pub use stage::{
    Alpha, Batch, Draw, Effect, Finish, Form, Hits, Lit, Material, Medium, Mesh, Phase, Picture, Plane, Quality,
    Refractor, Sampling, Shaded, Spray, Stage, Traced, Transport, Wrap,
};
#[doc(hidden)]
pub use stage::{HostTarget, Layer, Strata};
pub use textures::{color, texture};
pub use view::{Camera, Lamp, Lens, Lighting, Panorama, View};
