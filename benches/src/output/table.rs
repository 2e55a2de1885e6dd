//! Results as text in columns.

use super::mebibytes;
use crate::results::{CaseResult, Cost, Results};
use crate::statistics::Statistics;

/// A lone case pass by pass, or else a row for each case.
pub fn table(results: &Results) -> String {
    let device = format!("{}, {}", results.device_label(), results.driver);
    let body = match &results.cases[..] {
        [case @ CaseResult { cost: Some(cost), .. }] => passes(case, cost),
        _ => results.sweeps().map(sweep).collect::<Vec<_>>().join("\n"),
    };
    format!("{device}\n\n{body}")
}

fn times(time: Statistics) -> [String; 3] {
    let [low, high] = time.interval_ms;
    [format!("{:.3}", time.median_ms), format!("{low:.3} to {high:.3}"), format!("{:.3}", time.p95_ms)]
}

const TIME_HEADINGS: [&str; 2] = ["95% interval", "p95"];

/// The headings of a case's [`cells`].
pub(super) fn headings(case: &CaseResult) -> impl Iterator<Item = &str> {
    let frame = Some("frame").filter(|frame| case.headline != *frame);
    [&*case.headline].into_iter().chain(TIME_HEADINGS).chain(frame).chain(["record", "MiB", "FLIP", "out of steps"])
}

/// A case's headline time, then its other figures.
pub(super) fn cells(case: &CaseResult) -> Option<Vec<String>> {
    let cost = case.cost.as_ref()?;
    let (flip, spent) = case.quality.as_ref().map(|quality| (quality.flip, quality.out_of_steps)).unwrap_or_default();
    let frame = (case.headline != "frame").then(|| format!("{:.3}", cost.frame.time.median_ms));
    let rest = [
        format!("{:.3}", cost.record_ms),
        mebibytes(cost.memory.total),
        flip.map_or("-".into(), |flip| format!("{flip:.3}")),
        spent.map_or("-".into(), |share| format!("{:.2}%", 100.0 * share)),
    ];
    Some(times(case.headline_time()?).into_iter().chain(frame).chain(rest).collect())
}

fn passes(case: &CaseResult, cost: &Cost) -> String {
    let [width, height] = case.size;
    let heading = [&format!("{} at {width}x{height}, ms", case.sweep), "median", TIME_HEADINGS[0], TIME_HEADINGS[1]];
    let rows = cost.all().map(|timed| [timed.name.clone()].into_iter().chain(times(timed.time)).collect());
    let mut text = columns([heading.map(String::from).into()].into_iter().chain(rows).collect());
    let Cost { frames, rejected_samples, declare_ms, record_ms, wall_ms, memory, .. } = cost;
    let [total, saved] = [memory.total, memory.saved_by_aliasing].map(mebibytes);
    text += &format!("\n{frames} frames, {rejected_samples} samples rejected. Wall clock {wall_ms:.3} ms.\n");
    text += &format!("CPU: {declare_ms:.3} ms to declare, {record_ms:.3} ms to record.\n");
    text += &format!("GPU memory: {total} MiB, after aliasing saved {saved} MiB.\n");
    if let Some([.., flip, spent]) = cells(case).as_deref().filter(|_| case.quality.is_some()) {
        text += &format!("FLIP: {flip}. Rays out of steps: {spent}.\n");
    }
    text
}

fn sweep(cases: &[CaseResult]) -> String {
    let row = |case: &CaseResult| {
        let skipped = || vec![format!("skipped: {}", case.skipped.as_deref().unwrap_or_default())];
        [vec![case.label()], cells(case).unwrap_or_else(skipped)].concat()
    };
    let heading =
        [format!("{}, ms", cases[0].sweep)].into_iter().chain(headings(&cases[0]).map(String::from)).collect();
    let rejected: u32 = cases.iter().filter_map(|case| Some(case.cost.as_ref()?.rejected_samples)).sum();
    let note = if rejected > 0 { format!("{rejected} samples rejected\n") } else { String::new() };
    columns([heading].into_iter().chain(cases.iter().map(row)).collect()) + &note
}

/// Aligns the first column left and the others right. A row shorter than the first runs on.
fn columns(rows: Vec<Vec<String>>) -> String {
    let width = |column: usize| {
        let cells = rows.iter().filter(|row| column == 0 || row.len() == rows[0].len());
        cells.map(|row| row[column].chars().count()).max().unwrap_or(0)
    };
    let cell = |(column, text): (usize, &String)| match width(column) {
        width if column == 0 => format!("{text:<width$}"),
        width => format!("  {text:>width$}"),
    };
    rows.iter().map(|row| row.iter().enumerate().map(cell).collect::<String>() + "\n").collect()
}
