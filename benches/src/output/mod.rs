//! Results as a terminal table, and as a folder of JSON, CSV, a trace, plots and a page.

mod page;
mod plot;
mod table;

use std::io::{self, Write};
use std::path::Path;

use meniscus_player::{Error, Result, output};
use serde_json::{Value, json};

pub use self::table::table;
use crate::results::Results;

/// Writes `results.json`, `results.csv`, `trace.json`, and the files of [`save_report`].
pub fn save(folder: &Path, results: &Results) -> Result<()> {
    save_report(folder, std::slice::from_ref(results))?;
    output::write(&folder.join("results.json"), |file| writeln!(file, "{:#}", results.to_json()))?;
    output::write(&folder.join("results.csv"), |file| csv(file, results))?;
    output::write(&folder.join("trace.json"), |file| writeln!(file, "{}", trace(results)))
}

/// Writes `report.html`, with the runs side by side, and each of its scaling plots as SVG.
pub fn save_report(folder: &Path, runs: &[Results]) -> Result<()> {
    std::fs::create_dir_all(folder).map_err(|cause| Error::Write { path: folder.into(), cause })?;
    for sweep in page::sweeps(runs) {
        let Some(svg) = plot::scaling(runs, sweep) else { continue };
        let name = sweep.replace(|character: char| !character.is_alphanumeric(), "_");
        output::write(&folder.join(format!("{name}.svg")), |file| file.write_all(svg.as_bytes()))?;
    }
    output::write(&folder.join("report.html"), |file| write!(file, "{}", page::Page(runs)))
}

fn csv(file: impl Write, results: &Results) -> io::Result<()> {
    // A spreadsheet would run a cell that starts like a formula.
    let text =
        |text: &str| format!("{}{text}", if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" });
    let mut table = csv::Writer::from_writer(file);
    let header =
        "device sweep case width height name median_ms p95_ms low_ms high_ms memory_bytes flip out_of_steps skipped";
    table.write_record(header.split(' '))?;
    for case in &results.cases {
        let which = (text(&results.device_label()), text(&case.sweep), text(&case.label()), case.size);
        let quality = case.quality.as_ref().map(|quality| (quality.flip, quality.out_of_steps)).unwrap_or_default();
        let Some(cost) = &case.cost else {
            table.serialize((&which, [""; 8], case.skipped.as_deref().map(text)))?;
            continue;
        };
        for timed in cost.all() {
            let [low, high] = timed.time.interval_ms;
            let times = [timed.time.median_ms, timed.time.p95_ms, low, high].map(|time| format!("{time:.6}"));
            table.serialize((&which, text(&timed.name), times, cost.memory.total, quality, ""))?;
        }
    }
    table.flush()
}

/// The Trace Event format, which Perfetto opens: a track for each case, with its median passes end to end.
fn trace(results: &Results) -> Value {
    let mut events =
        vec![json!({"ph": "M", "pid": 1, "name": "process_name", "args": {"name": results.device_label()}})];
    for (track, case) in (1..).zip(&results.cases) {
        events.push(json!({"ph": "M", "pid": 1, "tid": track, "name": "thread_name", "args": {"name": case.title()}}));
        let mut start_ns = 0.0;
        for pass in case.cost.iter().flat_map(|cost| &cost.passes) {
            // Whole nanoseconds and a gap of one, since slices that overlap by rounding would be nested.
            let duration_ns = (1e6 * pass.time.median_ms).round();
            let (ts, dur) = (start_ns / 1e3, duration_ns / 1e3);
            events.push(
                json!({"ph": "X", "pid": 1, "tid": track, "name": pass.name, "ts": ts, "dur": dur, "args": pass.time}),
            );
            start_ns += duration_ns + 1.0;
        }
    }
    json!({"traceEvents": events, "displayTimeUnit": "ms"})
}

fn mebibytes(bytes: u64) -> String {
    format!("{:.0}", bytes as f64 / f64::from(1 << 20))
}
