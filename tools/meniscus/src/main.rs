//! The `meniscus` command as a program.

fn main() -> std::process::ExitCode {
    meniscus::run(std::env::args_os())
}
