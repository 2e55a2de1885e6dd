//! What every Meniscus program does at the terminal.

use std::process::ExitCode;

use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::error::Result;

/// Runs a program's body with notices going to stderr, and turns its error into a message and an exit code.
pub fn run(body: impl FnOnce() -> Result<()>) -> ExitCode {
    let notices = tracing_subscriber::fmt::layer()
        .with_writer(std::io::stderr)
        .without_time()
        .with_target(false)
        .with_level(false);
    tracing_subscriber::registry()
        .with(notices)
        .with(Targets::new().with_target("meniscus", tracing::Level::WARN))
        .init();
    if let Err(cause) = crate::interrupt::listen() {
        tracing::warn!("Ctrl-C may leave a draft of a file behind: {cause}");
    }
    match body() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            error.exit_code().into()
        }
    }
}
