//! The `meniscus-replay` command.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use meniscus_replay::{Error, replay};

/// Replays a kit from `meniscus export` on wgpu, and saves the images of each pass.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// The kit's folder
    kit: PathBuf,
    /// Where the images go
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

fn main() -> ExitCode {
    let Arguments { kit, output } = Arguments::parse();
    match replay(&kit, &output) {
        Ok(summary) => {
            println!("{summary}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(if matches!(error, Error::Kit(_)) { 2 } else { 1 })
        }
    }
}
