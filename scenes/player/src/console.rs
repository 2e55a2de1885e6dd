//! What every Meniscus program does at the terminal.

use std::process::ExitCode;

use crate::error::Result;

/// Runs a program's body with notices going to stderr, and turns its error into a message and an exit code.
pub fn run(body: impl FnOnce() -> Result<()>) -> ExitCode {
    let notices = tracing_subscriber::fmt().with_writer(std::io::stderr).with_max_level(tracing::Level::WARN);
    notices.without_time().with_target(false).with_level(false).init();
    match body() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            error.exit_code().into()
        }
    }
}
