//! The compute kernels of Meniscus. Each is a function that adds passes to a graph.
//!
//! # Orbs from your own buffer
//! Any buffer with a centre and a radius for each orb will do. Here a compute pass fills it, as a simulation would.
//!
//! ```
//! use std::sync::Arc;
//!
//! use glam::{DVec3, UVec2};
//! use meniscus_compute::orbs::{Group, Survey};
//! use meniscus_frame::{Bounds, Camera, Lens, Stage};
//! use meniscus_gpu::{Device, DeviceOptions, Shader, Shaders};
//! use meniscus_graph::{Bindings, Executor, Graph, Threads};
//!
//! let row = "layout(local_size_x = 5) in;
//!     layout(binding = 0) writeonly buffer Spheres { vec4 spheres[]; };
//!     void main() { uint i = gl_GlobalInvocationID.x; spheres[i] = vec4(float(i) - 2.0, 0.0, 0.0, 0.45); }";
//! let shaders = Arc::new(Shaders::default().with_source("row.comp", row));
//! let mut executor = Executor::new(Device::open(&DeviceOptions::validated())?)?;
//! let mut graph = Graph::new(&shaders, executor.capabilities());
//! let mut spheres = graph.buffer("spheres", 5 * 16);
//! let bindings = Bindings::new().write("spheres", &mut spheres);
//! graph.compute("row", &Shader::new("row.comp"), &[&bindings], Threads::Items(5));
//!
//! // The CPU never sees the orbs, so it says roughly what to expect.
//! let (blend, radius, bounds) = (0.3, 0.45, Bounds { min: DVec3::splat(-3.0), max: DVec3::splat(3.0) });
//! let group = Group::new(spheres, Survey::expecting(5, blend, radius, bounds, 1));
//!
//! let camera = Camera::looking_at(DVec3::Z * 4.0, DVec3::ZERO, Lens::Perspective(0.7));
//! let mut stage = Stage::new(camera, UVec2::new(33, 9), 0.0);
//! stage.traced.push(Box::new(group.build(&mut graph, stage.time)));
//! stage.wants_depth = true;
//! let picture = stage.render(&mut graph);
//!
//! // Download `picture.display` for the finished picture. The depth shows where the middle orb begins.
//! let ticket = graph.download(picture.depth.expect("the stage asked for it"));
//! let depths = executor.run(graph)?.take(ticket).to_vec::<f32>();
//! assert!((depths[4 * 33 + 16] - (4.0 - radius)).abs() < 1e-3);
//! # Ok::<(), meniscus_graph::Error>(())
//! ```

pub mod orbs;
pub mod ripples;
