//! The `meniscus` command, which the Python package has too.

mod arguments;
mod bench;
mod compare;
mod cup;
mod devices;
mod export;
mod mesh;
mod new;
mod probe;
mod render;
mod report;
mod simulate;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use meniscus_player::{Error, Result, console};

/// A liquid renderer on explicit Vulkan.
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Render a scene to an image, a numbered sequence or an animation
    Render(render::Render),
    /// Save the surface of a scene's particles, orbs or simulated liquid as a mesh, or as a numbered sequence of meshes
    Mesh(mesh::Mesh),
    /// Simulate a scene's liquids, and save their particles as a numbered sequence
    Simulate(simulate::Simulate),
    /// Time each pass of a scene on the GPU
    Bench(bench::Bench),
    /// Run a scene in a window
    #[cfg(feature = "window")]
    View {
        /// A built-in scene, a .toml file, or a particle or model file
        #[arg(default_value = "lagoon")]
        scene: std::path::PathBuf,
        #[command(flatten)]
        options: meniscus_viewer::Options,
    },
    /// Print a frame's passes, barriers and memory
    Graph(report::GraphReport),
    /// Print the height, normal and flow of a scene's liquids at given points
    Probe(probe::Probe),
    /// Write a port kit: one frame's plan, shaders, data, reference images and test vectors
    Export(export::Export),
    /// Compare two images, or a kit and a folder of a port's images
    Compare(compare::Compare),
    /// Turn a drawing of a cup into a sprite, a mask and a profile for the bar
    Cup(cup::Cup),
    /// Check a scene, its files and its shaders, without a GPU
    Check(arguments::SceneArguments),
    /// Write a commented scene to start from
    New(new::New),
    /// List the built-in scenes
    List,
    /// List the Vulkan devices, and say why any cannot be used
    Devices(devices::Devices),
    /// Print the scene format, as JSON Schema for editors or as a reference to read
    Schema(report::SchemaReport),
    /// Print the completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// Runs a command line, whose first word is the program's name. It takes over the process's signals, and so runs once.
#[doc(hidden)]
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    console::run(|| match Command::parse_from(arguments) {
        Command::Render(render) => render.run(),
        Command::Mesh(mesh) => mesh.run(),
        Command::Simulate(simulate) => simulate.run(),
        Command::Bench(bench) => bench.run(),
        Command::Graph(graph) => print(&graph.run()?),
        Command::Probe(probe) => print(&probe.run()?),
        Command::Export(export) => print(&export.run()?),
        Command::Compare(compare) => compare.run(),
        Command::Cup(cup) => print(&cup.run()?),
        Command::Check(scene) => print(&report::check(&scene)?),
        #[cfg(feature = "window")]
        Command::View { scene, options } => meniscus_viewer::view(Default::default(), &scene, &options),
        Command::Schema(schema) => print(&schema.run()),
        Command::New(new) => print(&new.run()?),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "meniscus", &mut script);
            print(&String::from_utf8_lossy(&script))
        }
        Command::List => print(&report::scenes()),
        Command::Devices(devices) => devices.run(),
    })
}

fn print(result: &str) -> Result<()> {
    match writeln!(std::io::stdout(), "{}", result.trim_end()) {
        // A reader such as `head` may stop early.
        Err(cause) if cause.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(Error::Write { path: "stdout".into(), cause })
        }
        _ => Ok(()),
    }
}
