//! The report: one HTML file that needs no other.

use std::collections::BTreeSet;
use std::fmt::{self, Formatter};

use meniscus_player::output::escape_html as escape;

use super::plot::{self, PALETTE};
use super::table::{cells, headings};
use crate::results::{CaseResult, Cost, Results};

/// The families that colour a frame's bar, and the beginnings of their passes' names. The last takes the rest.
const FAMILIES: [(&str, &[&str]); 7] = [
    ("orb build", &["orbs.build", "orbs.upload", "orbs.motion"]),
    ("orb surface", &["orbs.surface"]),
    ("orb shading", &["orbs.shade"]),
    ("orb composite", &["orbs."]),
    ("shadow and mirror", &["shadow", "sun", "mirror"]),
    ("water", &["water", "river", "ripples", "underwater"]),
    ("the rest", &[""]),
];

/// A bar this many times shorter than the longest is too small to read.
const MAX_BAR_RATIO: f64 = 12.0;

pub(super) struct Page<'a>(pub &'a [Results]);

/// The names of the sweeps of all runs, each once.
pub(super) fn sweeps(runs: &[Results]) -> Vec<&str> {
    let mut seen = std::collections::HashSet::new();
    runs.iter().flat_map(|run| &run.cases).map(|case| case.sweep.as_str()).filter(|name| seen.insert(*name)).collect()
}

impl fmt::Display for Page<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "<!doctype html><html lang=en><meta charset=utf-8><meta name=viewport content='width=device-width'>"
        )?;
        writeln!(out, "<title>Meniscus benchmark</title><style>{}</style>", include_str!("page.css"))?;
        writeln!(out, "<h1>Meniscus benchmark</h1>")?;
        for run in self.0 {
            let [device, driver, vulkan, version] =
                [&run.device_label(), &run.driver, &run.vulkan, &run.meniscus].map(|it| escape(it));
            writeln!(out, "<p><b>{device}</b>: {driver}, Vulkan {vulkan}, Meniscus {version}</p>")?;
        }
        writeln!(
            out,
            "<p class=note>Times are medians in milliseconds. FLIP is the error against a converged picture, from 0 to 1."
        )?;
        write!(out, "A bar is one frame; point at a part for its pass.</p><nav>")?;
        let sweeps = sweeps(self.0);
        (0..).zip(&sweeps).try_for_each(|(number, name)| write!(out, "<a href='#s{number}'>{}</a>", escape(name)))?;
        write!(out, "</nav><p class=key>")?;
        let costs = self.0.iter().flat_map(|run| &run.cases).filter_map(|case| case.cost.as_ref());
        for index in BTreeSet::from_iter(costs.flat_map(|cost| &cost.passes).map(|pass| family(&pass.name))) {
            write!(out, "<span><i style='background:{}'></i>{}</span>", color(index), FAMILIES[index].0)?;
        }
        writeln!(out, "</p>")?;
        (0..).zip(sweeps).try_for_each(|(number, sweep)| self.sweep(out, number, sweep))
    }
}

impl Page<'_> {
    fn sweep(&self, out: &mut Formatter<'_>, number: usize, sweep: &str) -> fmt::Result {
        let all = self.0.iter().flat_map(|run| run.cases.iter().map(move |case| (run, case)));
        let mut rows: Vec<_> = all.filter(|(_, case)| case.sweep == sweep).collect();
        // Each case stands beside the same case of the other runs.
        let order = rows.clone();
        rows.sort_by_cached_key(|(_, case)| order.iter().position(|(_, first)| first.is_same_case(case)));
        let frames = rows.iter().filter_map(|(_, case)| case.cost.as_ref()).map(sum_of_passes);
        let (shortest, longest) = (frames.clone().fold(f64::MAX, f64::min), frames.fold(1e-9, f64::max));

        writeln!(out, "<h2 id=s{number}>{}</h2>{}", escape(sweep), plot::scaling(self.0, sweep).unwrap_or_default())?;
        let is_to_scale = longest <= MAX_BAR_RATIO * shortest;
        if !is_to_scale {
            write!(out, "<p class=note>These frames differ too much to share a scale, so each bar is full width.</p>")?;
        }
        let full_bar = if is_to_scale { longest } else { shortest };
        write!(out, "<table><tr><th><th>case")?;
        headings(rows[0].1).try_for_each(|heading| write!(out, "<th>{}", escape(heading)))?;
        rows.into_iter().try_for_each(|(run, case)| self.row(out, run, case, full_bar))?;
        writeln!(out, "</table>")
    }

    fn row(&self, out: &mut Formatter<'_>, run: &Results, case: &CaseResult, full_bar: f64) -> fmt::Result {
        write!(out, "\n<tr><td>")?;
        if let Some(quality) = &case.quality {
            write!(out, "<img alt='' src='data:image/jpeg;base64,{}'>", escape(&quality.thumbnail))?;
        }
        let ([width, height], device) = (case.size, if self.0.len() > 1 { run.device_label() } else { String::new() });
        write!(out, "<td>{} <small>{width}x{height} {}</small>", escape(&case.label()), escape(&device))?;
        let (Some(cost), Some(cells)) = (&case.cost, cells(case)) else {
            return write!(
                out,
                "<td class=skipped colspan=8>Skipped: {}",
                escape(case.skipped.as_deref().unwrap_or_default())
            );
        };
        let width = (100.0 * sum_of_passes(cost) / full_bar).min(100.0);
        write!(out, "<details><summary class=bar style='width:{width:.1}%'>")?;
        for pass in &cost.passes {
            let (name, time, color) = (escape(&pass.name), pass.time.median_ms, color(family(&pass.name)));
            write!(out, "<i title='{name}: {time:.3} ms' style='flex:{:.0};background:{color}'></i>", 1e4 * time)?;
        }
        write!(out, "</summary>")?;
        cost.all()
            .try_for_each(|it| write!(out, "<div>{}<span>{:.3}</span></div>", escape(&it.name), it.time.median_ms))?;
        write!(out, "</details>")?;
        cells.iter().try_for_each(|cell| write!(out, "<td>{cell}"))
    }
}

fn sum_of_passes(cost: &Cost) -> f64 {
    cost.passes.iter().map(|pass| pass.time.median_ms).sum()
}

fn family(pass: &str) -> usize {
    FAMILIES.iter().position(|(_, starts)| starts.iter().any(|start| pass.starts_with(start))).unwrap_or_default()
}

fn color(index: usize) -> String {
    let plotters::style::RGBColor(red, green, blue) = PALETTE[index];
    format!("#{red:02x}{green:02x}{blue:02x}")
}
