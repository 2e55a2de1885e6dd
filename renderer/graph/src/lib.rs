//! The render graph: passes are declared as data, compiled to a [`Plan`] with no GPU, and run by an [`Executor`].
//!
//! A pass says only what it binds. Reflection tells how its shaders use each binding, and the plan derives the rest:
//! which passes matter, every barrier, and which transient resources can share memory.
//!
//! # A compute pass
//! ```
//! use std::sync::Arc;
//!
//! use glam::UVec3;
//! use meniscus_gpu::{Device, DeviceOptions, Shader, Shaders};
//! use meniscus_graph::{Bindings, Executor, Graph};
//!
//! let squares = "layout(local_size_x = 4) in;
//!     layout(binding = 0) uniform Params { uint first; };
//!     layout(binding = 1) writeonly buffer Squares { uint squares[]; };
//!     void main() { uint i = gl_GlobalInvocationID.x; squares[i] = (first + i) * (first + i); }";
//! let shaders = Arc::new(Shaders::default().with_source("squares.comp", squares));
//! let mut executor = Executor::new(Device::open(&DeviceOptions::validated())?)?;
//!
//! let mut graph = Graph::new(&shaders, executor.capabilities());
//! let mut result = graph.buffer("result", 16);
//! let bindings = Bindings::new().value("first", 3).write("squares", &mut result);
//! graph.compute("squares", &Shader::new("squares.comp"), &[&bindings], UVec3::new(4, 1, 1));
//! let ticket = graph.download(result);
//!
//! assert_eq!(executor.run(graph)?.take(ticket).to_vec::<u32>(), [9, 16, 25, 36]);
//! # Ok::<(), meniscus_graph::Error>(())
//! ```

mod bindings;
mod declare;
mod error;
mod executor;
mod graph;
mod handle;
mod ledger;
mod outcome;
mod pass;
pub mod plan;
pub mod recording;
mod resource;
mod stored;

pub use bindings::{Bindings, Input};
pub use declare::{Geometry, RenderPass, Targets, Threads, Workload};
pub use error::{Error, Misuse, Result};
pub use executor::Executor;
pub use graph::Graph;
pub use handle::{Buffer, Handle, Image};
pub use ledger::Ledger;
pub use outcome::{Download, Outcome, PassTime, Ticket};
pub use plan::{Plan, PlanOptions};
pub use stored::{Asset, History, Persistent};

/// The released name of [`Input`].
#[deprecated = "use `Input`"]
pub type Source = Input;
