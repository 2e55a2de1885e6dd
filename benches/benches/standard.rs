//! `cargo bench`: the CPU's share of water, then the standard suite. `cargo bench -- cpu` stops after the first.

use std::hint::black_box;
use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use glam::{DVec2, UVec2};
use meniscus_bench::{Harness, output, suites};
use meniscus_gpu::{Capabilities, Device, DeviceOptions};
use meniscus_player::{Library, Result, Shot, Source, console};

const QUERIES: u32 = 1_000_000;
/// The clock moves on, as a spectrum keeps work from one query to the next.
const QUERIES_A_STEP: u32 = 5000;
const SIMULATED_SECONDS: f64 = 5.0;
const STEPS_PER_SECOND: f64 = 60.0;

const SEA: &str = "[[water]]\nendless = true\nwaves = { amplitude = 0.4, wavelength = 9.0 }\n";
const SPECTRUM: &str = "[[water]]\nendless = true\nwaves = { kind = 'spectrum', height = 2, period = 8 }\n";
const BEACH: &str = "[[mesh]]\nshape = 'plane'\nposition = [0, -3, 0]\nsize = [300, 1, 150]\nrotation = [-3, 0, 0]\n";
const RIVER: &str = "[[river]]\npoints = [[-30, 2, 0], [-10, 1, 8], [10, 0.5, -8], [30, 0, 0]]\nwidth = 6\n";
const CRATES: &str = "[[mesh]]\nname = 'crate'\nshape = 'box'\nsize = [1, 1, 1]\n\
    scatter = { count = 500, extent = [60, 0.5, 60] }\n[[body]]\nmesh = 'crate'\ndensity = 500\n";

fn main() -> ExitCode {
    console::run(|| {
        queries("sea", SEA)?;
        queries("spectrum", SPECTRUM)?;
        queries("surf", &format!("{SPECTRUM}{BEACH}"))?;
        queries("river", RIVER)?;
        bodies()?;
        if std::env::args().any(|argument| argument == "cpu") { Ok(()) } else { standard_suite() }
    })
}

/// Height, normal and flow together, at points that all lie on the water.
fn queries(name: &str, text: &str) -> Result<()> {
    let scene = Library::default().load(Source::from_text(text))?;
    let lattice =
        (0..300 * 100).map(|index| 0.2 * DVec2::new(f64::from(index % 300 - 150), f64::from(index / 300 - 50)));
    let wet: Vec<_> = lattice.filter(|point| scene.surface(*point, 0.0).is_some()).collect();
    let started = Instant::now();
    for (query, point) in std::iter::zip(0..QUERIES, wet.iter().cycle()) {
        black_box(scene.surface(black_box(*point), f64::from(query / QUERIES_A_STEP) / STEPS_PER_SECOND));
    }
    println!("{name}: {:.2} million queries a second", f64::from(QUERIES) / started.elapsed().as_secs_f64() / 1e6);
    Ok(())
}

/// Planning a late frame steps the bodies up to it, and needs no device.
fn bodies() -> Result<()> {
    let mut library = Library::default();
    let mut seconds_to_plan = |time| {
        let scene = library.load(Source::from_text(format!("{SEA}{CRATES}")))?;
        let started = Instant::now();
        scene.plan(Capabilities::DESKTOP, &Shot::new(UVec2::splat(64), time)).map(|_| started.elapsed().as_secs_f64())
    };
    let (_compiling, start, end) =
        (seconds_to_plan(0.1)?, seconds_to_plan(0.1)?, seconds_to_plan(0.1 + SIMULATED_SECONDS)?);
    println!("500 floating bodies: {:.2} ms a step", 1e3 * (end - start) / (SIMULATED_SECONDS * STEPS_PER_SECOND));
    Ok(())
}

fn standard_suite() -> Result<()> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("standard");
    let mut harness = Harness::new(Device::open(&DeviceOptions::default())?);
    harness.quality = true;
    let results =
        harness.run(&suites::find("standard", UVec2::new(1920, 1080))?, |so_far| output::save(&folder, so_far))?;
    println!("\n{}\nThe report is {}", output::table(&results), folder.join("report.html").display());
    Ok(())
}
