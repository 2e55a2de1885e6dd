//! `meniscus bench`.

use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgGroup, Args};
use glam::UVec2;
use meniscus_bench::{Axis, Comparison, Harness, Results, Sweep, output, suites};
use meniscus_player::arguments::parse_size;
use meniscus_player::{Error, Override, Result};

use crate::arguments::DeviceArguments;
use crate::print;

const SCENE_SIZE: UVec2 = UVec2::new(1280, 720);
const SUITE_SIZE: UVec2 = UVec2::new(1920, 1080);

#[derive(Args)]
#[command(group = ArgGroup::new("job").required(true).args(["scene", "suite", "compare", "report"]))]
pub struct Bench {
    /// A built-in scene, a .toml file, or a particle or model file
    scene: Option<PathBuf>,
    /// Run a named set of sweeps
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = Vec::from_iter(suites::names()))]
    suite: Option<String>,
    /// Set a scene key by its dotted path, such as orbs.0.kernel=march
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<Override>,
    /// Measure each of a key's values. Several sweeps give every combination
    #[arg(long, value_name = "KEY=A,B,C", conflicts_with = "suite")]
    sweep: Vec<Axis>,
    /// The picture's size, or several with commas between [default: 1280x720, and 1920x1080 for a suite]
    #[arg(long, value_name = "WxH", value_delimiter = ',', value_parser = parse_size)]
    size: Vec<UVec2>,
    /// The moment of the first frame [default: the scene's `still`]
    #[arg(long, value_name = "SECONDS")]
    time: Option<f64>,
    /// How many frames to time [default: 3 to 60, by what a frame costs]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    frames: Option<u32>,
    /// Judge each picture against a converged one [default: true, but for a lone scene without -o]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    quality: Option<bool>,
    /// Skip a case whose frame is predicted to take longer [default: 2, and none for a lone scene on a software device]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    watchdog: Option<Duration>,
    /// A folder for results.json, results.csv, trace.json and report.html, written as results arrive
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Compare two saved results, and exit with 1 if anything got slower
    #[arg(long, num_args = 2, value_names = ["OLD", "NEW"])]
    compare: Vec<PathBuf>,
    /// The change, beyond noise, that --compare lets pass
    #[arg(long, value_name = "PERCENT", default_value_t = 3, requires = "compare")]
    tolerance: u16,
    /// Write one report with saved results side by side
    #[arg(long, num_args = 1.., value_name = "RESULTS", requires = "output")]
    report: Vec<PathBuf>,
    #[command(flatten)]
    device: DeviceArguments,
}

impl Bench {
    pub fn run(self) -> Result<()> {
        match (&self.compare[..], &self.output) {
            ([old, new], _) => {
                let tolerance = f64::from(self.tolerance) / 100.0;
                let comparison = Comparison::new(&Results::read(old)?, &Results::read(new)?, tolerance)?;
                print(&comparison.to_string())?;
                if comparison.has_regressed() {
                    Err(Error::System(format!("{} is slower", new.display())))
                } else {
                    Ok(())
                }
            }
            (_, Some(folder)) if !self.report.is_empty() => {
                output::save_report(
                    folder,
                    &self.report.iter().map(|it| Results::read(it)).collect::<Result<Vec<_>>>()?,
                )?;
                print(&folder.join("report.html").display().to_string())
            }
            _ => self.measure(),
        }
    }

    fn measure(&self) -> Result<()> {
        let sweeps = self.sweeps()?;
        let is_lone = self.suite.is_none() && self.sweep.is_empty() && self.size.len() < 2;
        let results = self.device.with_executor(|executor| {
            let mut harness = Harness::new(executor.device().clone());
            harness.frames = self.frames;
            harness.quality = self.quality.unwrap_or(!is_lone || self.output.is_some());
            let has_none = is_lone && executor.capabilities().software;
            harness.watchdog = self.watchdog.unwrap_or(if has_none { Duration::MAX } else { harness.watchdog });
            harness.run(&sweeps, |so_far| self.output.iter().try_for_each(|folder| output::save(folder, so_far)))
        })?;
        if let Some(refusal) = results.cases[0].skipped.as_ref().filter(|_| is_lone) {
            return Err(Error::Input(format!("{refusal}. Use a smaller --size, or raise --watchdog")));
        }
        print(&if self.json { format!("{:#}", results.to_json()) } else { output::table(&results) })
    }

    fn sweeps(&self) -> Result<Vec<Sweep>> {
        let mut sweeps = match (&self.suite, &self.scene, &self.size[..]) {
            (Some(_), _, [_, _, ..]) => return Err(Error::Input("a suite takes one --size".into())),
            (Some(suite), _, size) => suites::find(suite, *size.first().unwrap_or(&SUITE_SIZE))?,
            (None, scene, sizes) => {
                let mut sweep = Sweep::new(scene.clone().unwrap_or_default(), SCENE_SIZE);
                sweep.axes.clone_from(&self.sweep);
                if !sizes.is_empty() {
                    sweep.sizes = sizes.into();
                }
                vec![sweep]
            }
        };
        for sweep in &mut sweeps {
            sweep.fixed.extend_from_slice(&self.set);
            sweep.time = self.time;
        }
        Ok(sweeps)
    }
}

fn parse_seconds(text: &str) -> std::result::Result<Duration, &'static str> {
    text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()).ok_or("write seconds, such as 2.5")
}
