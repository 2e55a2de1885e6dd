//! The port kit: [`export`] writes all that it takes to draw one frame elsewhere, and [`Comparer`] checks a port
//! against it. `docs/porting.md` describes the format.
//!
//! ```
//! use meniscus_gpu::{Device, DeviceOptions};
//! use meniscus_graph::Executor;
//! use meniscus_kit::{Comparer, export};
//! use meniscus_player::{Library, Shot, Source};
//!
//! let mut scene = Library::default().load(Source::from_text("sky.color = '#336699'"))?;
//! let mut executor = Executor::new(Device::open(&DeviceOptions::validated())?)?;
//! let kit = tempfile::tempdir()?;
//! export(&mut scene, &mut executor, &Shot::new([16, 9].into(), 0.0), kit.path())?;
//!
//! // A port saves its images under the names of these.
//! let report = Comparer::default().compare(kit.path(), &kit.path().join("reference"))?;
//! assert!(report.matches && report.missing.is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod compare;
mod export;
mod look;
mod manifest;
mod pixels;
#[doc(hidden)]
pub mod ports;
mod translate;

pub use compare::{Comparer, Difference, Report, Slip};
pub use export::{Exported, export};
pub use translate::{Translation, translate};
