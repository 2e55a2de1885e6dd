//! The `meniscus` command as a program.

/// Loading a scene makes many small things on many threads, which the system's allocator is slow at.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    meniscus::run(std::env::args_os())
}
