//! The command-line arguments that Meniscus programs share.

use std::path::Path;

use clap::Args;
use glam::UVec2;
use meniscus_gpu::{Device, DeviceOptions};
use meniscus_graph::Executor;

use crate::error::Result;
use crate::library::Library;
use crate::source::{Override, Source};

/// `--set`.
#[derive(Args, Clone, Debug)]
pub struct SetArguments {
    /// Set a scene key by its dotted path, such as orbs.0.kernel=march
    #[arg(long = "set", value_name = "KEY=VALUE")]
    overrides: Vec<Override>,
}

/// `--device` and `--validate`.
#[derive(Args, Clone, Debug)]
pub struct DeviceArguments {
    /// A device's number, or part of its name, from `meniscus devices`
    #[arg(long)]
    device: Option<String>,
    /// Turn on the validation layer, and fail on any message
    #[arg(long)]
    validate: bool,
}

impl SetArguments {
    /// Finds a scene, and sets the keys on it.
    pub fn source(&self, scene: &Path, library: &Library) -> Result<Source> {
        Ok(Source { overrides: self.overrides.clone(), ..Source::find(scene, library)? })
    }
}

impl DeviceArguments {
    /// How to open the device.
    pub fn options(&self) -> DeviceOptions {
        let mut options = DeviceOptions::default();
        options.device.clone_from(&self.device);
        options.validate = self.validate;
        options
    }

    /// Runs `work` offscreen. Validation also covers the release of all that it used.
    pub fn with_executor<T>(&self, work: impl FnOnce(&mut Executor) -> Result<T>) -> Result<T> {
        let mut executor = Executor::new(Device::open(&self.options())?)?;
        let log = executor.device().validation().clone();
        let result = work(&mut executor)?;
        drop(executor);
        log.check()?;
        Ok(result)
    }
}

/// Parses the `WxH` of `--size`.
pub fn parse_size(text: &str) -> std::result::Result<UVec2, &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=crate::shot::MAX_SIDE).contains(side));
    let size =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    size.ok_or("write WIDTHxHEIGHT, such as 1920x1080, with each from 1 to 16384")
}
