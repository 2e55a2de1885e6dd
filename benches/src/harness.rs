//! Runs sweeps: forecast, warm up, interleave, judge.

use std::sync::Arc;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use meniscus_gpu::Device;
use meniscus_player::{Error, Library, Result};

use crate::forecast::{self, Demand};
use crate::quality::Judge;
use crate::results::{CaseResult, Results};
use crate::sweep::{Case, Sweep};
use crate::timing::Runner;

/// At most this many cases take turns.
const HEAT_SIZE: usize = 6;
/// The share of the device's memory that one case may need, and that the cases of a heat may hold before it closes.
const CASE_MEMORY_SHARE: f64 = 0.6;
const HEAT_MEMORY_SHARE: f64 = 0.2;
/// Unless a count is given, a case takes as many turns as fit in this GPU time, within these limits.
const CASE_BUDGET_MS: f64 = 800.0;
const TURNS: [f64; 2] = [3.0, 60.0];
/// A GPU that has idled while scenes loaded runs at a fifth of its speed, and takes about this long to wake.
const WAKING: Duration = Duration::from_millis(600);

/// Times sweeps on one device.
#[non_exhaustive]
pub struct Harness {
    /// The packs that scenes are loaded with.
    pub library: Library,
    /// How many frames to time. Without this it is 3 to 60, by what a frame costs.
    pub frames: Option<u32>,
    /// Whether to judge each case's picture too.
    pub quality: bool,
    /// A case whose frame is predicted to take longer is skipped.
    pub watchdog: Duration,
    device: Arc<Device>,
    /// What each case so far was found or predicted to need.
    demands: Vec<(CaseResult, Demand)>,
}

/// A case that is ready to be timed.
struct Entrant {
    index: usize,
    runner: Runner,
    predicted_ms: Option<f64>,
    turns: u32,
}

/// An entrant, or why its case is skipped.
type Entry = std::result::Result<Entrant, String>;

/// A scene that loads and then refuses a frame has met a limit of the device. Other cases may be within it.
fn skip_or_fail(case: &Case, error: Error) -> Result<Entry> {
    if error.exit_code() == 2 && !case.settings.is_empty() { Ok(Err(error.to_string())) } else { Err(error) }
}

impl Harness {
    /// A harness with the built-in packs and a desktop driver's two-second watchdog.
    pub fn new(device: Arc<Device>) -> Self {
        Self {
            library: Library::default(),
            frames: None,
            quality: false,
            watchdog: Duration::from_secs(2),
            device,
            demands: Vec::new(),
        }
    }

    /// Measures every case, and calls `save` each time that more results have arrived.
    pub fn run(&mut self, sweeps: &[Sweep], mut save: impl FnMut(&Results) -> Result<()>) -> Result<Results> {
        sweeps.iter().try_for_each(|sweep| sweep.check(&self.library))?;
        let sweeps = sweeps.iter().map(Sweep::cases).collect::<Result<Vec<_>>>()?;
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {elapsed} {wide_msg}");
        let progress = ProgressBar::new(sweeps.iter().flatten().count() as u64)
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
            .with_finish(ProgressFinish::AndClear);

        let (mut results, mut judge) = (Results::new(self.device.adapter()), Judge::default());
        for cases in &sweeps {
            let mut waiting = &cases[..];
            while !waiting.is_empty() {
                let heat = self.enter(&mut waiting, &mut results.cases, &progress)?;
                self.race(heat, &mut results.cases, &mut judge)?;
                progress.set_position(results.cases.len() as u64);
                save(&results)?;
            }
        }
        Ok(results)
    }

    fn limit(&self) -> Demand {
        let bytes = CASE_MEMORY_SHARE * self.device.memory_use().capacity as f64;
        Demand { milliseconds: 1e3 * self.watchdog.as_secs_f64(), bytes }
    }

    /// Takes cases from the front of `waiting` until a heat is full. Each gets a result, still without a cost.
    fn enter<'a>(
        &mut self,
        waiting: &mut &'a [Case<'a>],
        results: &mut Vec<CaseResult>,
        progress: &ProgressBar,
    ) -> Result<Vec<(&'a Case<'a>, Entrant)>> {
        let mut heat = Vec::new();
        while let Some(case) = waiting.split_off_first() {
            let mut result = case.empty_result();
            progress.set_message(result.title());
            let entry =
                match forecast::from_smaller_cases(&result, &self.demands).and_then(|it| it.refusal(self.limit())) {
                    Some(refusal) => Err(refusal),
                    None => self.prepare(case, results.len())?,
                };
            match entry {
                Ok(entrant) => heat.push((case, entrant)),
                Err(refusal) => result.skipped = Some(refusal),
            }
            results.push(result);
            let memory = self.device.memory_use();
            if heat.len() == HEAT_SIZE || memory.bytes as f64 > HEAT_MEMORY_SHARE * memory.capacity as f64 {
                break;
            }
        }
        Ok(heat)
    }

    /// Loads a case and runs its first frame, or says why it must be skipped.
    fn prepare(&mut self, case: &Case, index: usize) -> Result<Entry> {
        let scene = self.library.load(case.source(&self.library, case.variant)?)?;
        let shot = case.shot(&scene);
        let mut runner = Runner::new(scene, shot, &self.device)?;
        let predicted = match forecast::from_smaller_pictures(&mut runner, self.limit()) {
            Ok(predicted) => predicted,
            Err(error) => return skip_or_fail(case, error),
        };
        if let Some((demand, refusal)) = predicted.and_then(|demand| Some((demand, demand.refusal(self.limit())?))) {
            self.demands.push((case.empty_result(), demand));
            return Ok(Err(refusal));
        }
        let first = match runner.frame() {
            Ok(first) => first.demand(),
            Err(error) => return skip_or_fail(case, error),
        };
        self.demands.push((case.empty_result(), first));
        let turns =
            self.frames.unwrap_or((CASE_BUDGET_MS / (2.0 * first.milliseconds)).clamp(TURNS[0], TURNS[1]) as u32);
        Ok(Ok(Entrant { index, runner, predicted_ms: predicted.map(|demand| demand.milliseconds), turns }))
    }

    /// Cases take turns, so that a drift of clocks or heat falls on all alike.
    fn race(&mut self, mut heat: Vec<(&Case, Entrant)>, results: &mut [CaseResult], judge: &mut Judge) -> Result<()> {
        let (started, sleeps) = (Instant::now(), !self.device.adapter().capabilities().software);
        while let Some((_, entrant)) = heat.first_mut().filter(|_| sleeps && started.elapsed() < WAKING) {
            entrant.runner.frame()?;
        }
        for (_, entrant) in &mut heat {
            (0..(entrant.turns + 4) / 8).try_for_each(|_| entrant.runner.take_turn())?;
            entrant.runner.forget_samples();
        }
        for turn in 0..heat.iter().map(|(_, entrant)| entrant.turns).max().unwrap_or(0) {
            let mut due = heat.iter_mut().filter(|(_, entrant)| turn < entrant.turns);
            due.try_for_each(|(_, entrant)| entrant.runner.take_turn())?;
        }
        let limit = self.limit();
        for (case, Entrant { index, runner, predicted_ms, .. }) in heat {
            let name = &self.device.adapter().name;
            let no_timestamps = || Error::System(format!("{name} gave no timestamps. Choose another with --device"));
            results[index].cost = Some(runner.cost(predicted_ms).ok_or_else(no_timestamps)?);
            if self.quality {
                results[index].quality = Some(judge.judge(case, runner, &mut self.library, limit)?);
            }
        }
        Ok(())
    }
}
