//! Runs a scene in a window, with an editor, a profiler and hot reload.

mod app;
mod backlog;
mod binary;
mod clock;
mod document;
mod editor;
mod gizmos;
mod inspector;
mod navigation;
mod pacing;
mod profiler;
mod rendering;
mod screen;
mod session;
mod watch;

use std::path::Path;

use glam::UVec2;
use meniscus_player::arguments::{DeviceArguments, SetArguments, parse_size};
use meniscus_player::{Library, Result};

pub use crate::binary::scene_binary;

/// The viewer's command-line arguments.
#[derive(clap::Args, Clone, Debug)]
pub struct Options {
    /// The window's size in pixels [default: 1280x720, scaled for the screen]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<UVec2>,
    /// Show this many frames, at exactly 60 to the scene's second, and exit
    #[arg(long, value_name = "N")]
    frames: Option<u32>,
    /// Start paused at this moment
    #[arg(long, value_name = "SECONDS")]
    time: Option<f64>,
    /// Start with only the picture showing
    #[arg(long)]
    hide_inspector: bool,
    /// Draw as fast as the GPU can
    #[arg(long)]
    no_vsync: bool,
    /// Draw the scene smaller when that holds this frame rate; 0 for never [default: 60, or 0 with --frames or without a GPU]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=1000))]
    fps: Option<u32>,
    #[command(flatten)]
    set: SetArguments,
    #[command(flatten)]
    device: DeviceArguments,
}

/// Shows a scene until the user closes the window. It must be called on the main thread.
pub fn view(library: Library, scene: &Path, options: &Options) -> Result<()> {
    let source = options.set.source(scene, &library)?;
    app::run(session::Session::new(document::Document::open(library, source)?, options), options)
}
