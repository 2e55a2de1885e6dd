//! `meniscus devices`: the list, and the check that a driver takes every pipeline.

use clap::Args;
use meniscus_gpu::{Adapter, Device, Pipeline};
use meniscus_player::arguments::DeviceArguments;
use meniscus_player::{Error, Library, Result, catalogue};

use crate::print;

/// Drivers name their statistics as they like. Those with one of these words are about registers and spills.
const SHOWN: [&str; 4] = ["gpr", "register", "spill", "scratch"];

#[derive(Args)]
pub struct Devices {
    /// Build every built-in pipeline on the chosen device, run none, and exit with 1 if one fails
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    device: DeviceArguments,
}

impl Devices {
    pub fn run(self) -> Result<()> {
        if !self.check {
            return print(&list()?);
        }
        let mut options = self.device.options();
        options.statistics = true;
        let device = Device::open(&options)?;
        let recipes = catalogue::pipelines(&mut Library::default(), device.adapter().capabilities())?;
        let mut failures = 0;
        for (program, state) in &recipes {
            let built = match *state {
                Some((raster, targets)) => Pipeline::graphics(&device, program, raster, targets),
                None => Pipeline::compute(&device, program),
            };
            let report = built.and_then(|pipeline| device.validation().check().and_then(|()| registers(&pipeline)));
            failures += usize::from(report.is_err());
            print(&match report {
                Ok(registers) => format!("ok      {}{registers}", program.name()),
                Err(error) => format!("FAILED  {}: {error}", program.name()),
            })?;
        }
        let (count, name) = (recipes.len(), &device.adapter().name);
        match failures {
            0 => print(&format!("{name} built all {count} pipelines")),
            _ => Err(Error::System(format!("{name} failed {failures} of {count} pipelines. Try a newer driver"))),
        }
    }
}

/// A line for each stage that the driver has such statistics of.
fn registers(pipeline: &Pipeline) -> meniscus_gpu::Result<String> {
    let is_shown = |name: &str| SHOWN.iter().any(|word| name.to_lowercase().contains(word)) && !name.contains("Pre-");
    let line = |(stage, statistics): (String, Vec<(String, f64)>)| {
        let shown = statistics.iter().filter(|(name, _)| is_shown(name));
        let shown: Vec<_> = shown.map(|(name, value)| format!("{name} {value}")).collect();
        (!shown.is_empty()).then(|| format!("\n          {stage}: {}", shown.join(", ")))
    };
    Ok(pipeline.statistics()?.into_iter().filter_map(line).collect())
}

fn list() -> Result<String> {
    let adapters = Adapter::list()?;
    let chosen = Adapter::choose(&adapters, None).ok().map(|adapter| adapter.index);
    let line = |adapter: &Adapter| {
        let Adapter { index, name, kind, driver, vulkan, unusable, .. } = adapter;
        let verdict = match unusable {
            Some(reason) => format!("unusable: {reason}"),
            None => (if chosen == Some(*index) { "the default" } else { "usable" }).into(),
        };
        format!("{index}  {name}: {}, Vulkan {vulkan}, {driver}; {verdict}\n", format!("{kind:?}").to_lowercase())
    };
    Ok(adapters.iter().map(line).collect())
}
