//! The body of a program that shows one built-in scene.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};
use glam::UVec2;
use meniscus_player::{FRAME_RATE, Library, Result, Sequence, Shot, builtin, console};

use crate::Options;

#[derive(Parser)]
struct Arguments {
    /// Write the scene's pictures and exit, with no window
    #[arg(long)]
    headless: bool,
    /// The folder for those pictures
    #[arg(short, long, value_name = "DIR", default_value = ".")]
    output: PathBuf,
    #[command(flatten)]
    options: Options,
}

/// Shows the built-in scene `name`. With `--headless` it saves the frames in `pictures`, and stops at `last_frame`.
pub fn scene_binary(name: &'static str, pictures: &[u32], last_frame: u32) -> ExitCode {
    let summary = builtin::all().find(|scene| scene.name == name).map_or("", |scene| scene.summary);
    let arguments = Arguments::from_arg_matches(&Arguments::command().name(name).about(summary).get_matches());
    let arguments = arguments.unwrap_or_else(|error| error.exit());
    console::run(|| match arguments.headless {
        true => write_pictures(name, pictures, last_frame, &arguments),
        false => crate::view(Library::default(), Path::new(name), &arguments.options),
    })
}

fn write_pictures(
    name: &str,
    pictures: &[u32],
    last_frame: u32,
    Arguments { output, options, .. }: &Arguments,
) -> Result<()> {
    let mut library = Library::default();
    let mut scene = library.load(options.set.source(Path::new(name), &library)?)?;
    let last = Shot::new(options.size.unwrap_or(UVec2::new(1280, 720)), f64::from(last_frame) / FRAME_RATE);
    let mut sequence = Sequence::new(last.clone(), output.join(format!("{name}_####.png")));
    sequence.frames = pictures.to_vec();
    options.device.with_executor(|executor| {
        sequence.render(&mut scene, executor)?;
        scene.render(executor, &last)
    })?;
    println!("saved frames {pictures:?} as {}, and stopped at {last_frame}", sequence.picture.display());
    Ok(())
}
