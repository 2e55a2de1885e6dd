//! The arguments that several commands share.

use std::path::PathBuf;

use clap::Args;
use glam::UVec2;
use meniscus_gpu::{Device, DeviceOptions};
use meniscus_graph::Executor;
use meniscus_player::{Library, Override, Result, Scene, Shot, Source};

#[derive(Args)]
pub struct SceneArguments {
    /// A built-in scene, a .toml file, or a particle or model file
    scene: PathBuf,
    /// Set a scene key by its dotted path, such as orbs.0.kernel=march
    #[arg(long = "set", value_name = "KEY=VALUE")]
    overrides: Vec<Override>,
}

#[derive(Args)]
pub struct ShotArguments {
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = parse_size)]
    size: UVec2,
    /// The moment to show [default: the scene's `still`]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    time: Option<f64>,
}

#[derive(Args)]
pub struct DeviceArguments {
    /// A device's number, or part of its name, from `meniscus devices`
    #[arg(long)]
    device: Option<String>,
    /// Turn on the validation layer, and fail on any message
    #[arg(long)]
    validate: bool,
}

impl SceneArguments {
    pub fn load(&self) -> Result<Scene> {
        let mut library = Library::default();
        let mut source = Source::find(&self.scene, &library)?;
        source.overrides.clone_from(&self.overrides);
        library.load(source)
    }
}

impl ShotArguments {
    pub fn shot(&self, scene: &Scene) -> Shot {
        Shot::new(self.size, self.time.unwrap_or(scene.still()))
    }
}

impl DeviceArguments {
    /// Runs `work` on the device. Validation also covers the release of all that it used.
    pub fn with_executor<T>(&self, work: impl FnOnce(&mut Executor) -> Result<T>) -> Result<T> {
        let mut options = DeviceOptions::default();
        options.device.clone_from(&self.device);
        options.validate = self.validate;
        let mut executor = Executor::new(Device::open(&options)?)?;
        let log = executor.device().validation().clone();
        let result = work(&mut executor)?;
        drop(executor);
        log.check()?;
        Ok(result)
    }
}

fn parse_size(text: &str) -> std::result::Result<UVec2, &'static str> {
    let side = |text: &str| text.trim().parse().ok();
    let size =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    size.ok_or("write WIDTHxHEIGHT, such as 1920x1080")
}
