//! From a scene file to pictures: the one path that the window, `render`, `bench` and the tests all drive.
//!
//! # A scene as pixels
//! ```
//! use glam::UVec2;
//! use meniscus_gpu::{Device, DeviceOptions};
//! use meniscus_graph::Executor;
//! use meniscus_player::{Library, Shot, Source};
//!
//! let source = Source::from_text("[sky]\ncolor = '#336699'");
//! let mut scene = Library::default().load(source)?;
//! let mut executor = Executor::new(Device::open(&DeviceOptions::validated())?)?;
//! let frame = scene.render(&mut executor, &Shot::new(UVec2::new(4, 4), 0.0))?;
//! assert_eq!(frame.display.bytes[..3], [0x33, 0x66, 0x99]);
//! # Ok::<(), meniscus_player::Error>(())
//! ```

pub mod arguments;
mod bookmark;
pub mod builtin;
mod camera;
#[doc(hidden)]
pub mod catalogue;
mod clock;
pub mod console;
mod error;
mod find;
mod finished;
mod floor;
mod furnishing;
mod hidden;
mod inputs;
pub mod interrupt;
mod library;
mod lights;
mod meshing;
pub mod output;
mod overlay;
mod progress;
mod reach;
pub mod reference;
mod references;
mod run;
mod scene;
mod scenery;
mod sequence;
mod settings;
mod shot;
mod simulating;
mod source;
mod video;

pub use error::{Error, Result};
pub use library::Library;
pub use meshing::Meshing;
#[doc(hidden)]
pub use progress::Progress;
pub use scene::Scene;
pub use sequence::Sequence;
pub use shot::{FRAME_RATE, Frame, Shot};
pub use simulating::Simulating;
pub use source::{Override, Source};
