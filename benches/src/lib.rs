//! The timestamp harness: what a technique costs on this GPU, and whether a difference is real.
//!
//! A [`Sweep`] lists cases, a [`Harness`] times them into [`Results`], and [`output`] writes those for people and
//! programs. `docs/performance.md` gives the method.
//!
//! ```
//! use meniscus_bench::{Harness, Sweep};
//! use meniscus_gpu::{Device, DeviceOptions};
//!
//! let mut sweep = Sweep::new("cloud", [32, 18].into());
//! sweep.axes.push("orbs.0.workload.count=10,100".parse()?);
//! let mut harness = Harness::new(Device::open(&DeviceOptions::validated())?);
//! harness.frames = Some(3);
//! let results = harness.run(&[sweep], |_so_far| Ok(()))?;
//! assert!(results.cases.iter().all(|case| case.cost.is_some()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod compare;
pub mod flip;
mod forecast;
mod harness;
pub mod output;
mod quality;
mod results;
mod statistics;
pub mod suites;
mod sweep;
mod timing;

pub use compare::{Change, Comparison, Verdict};
pub use harness::Harness;
pub use results::{CaseResult, Cost, Memory, Quality, Results, Timed};
pub use statistics::Statistics;
pub use sweep::{Axis, Sweep};
