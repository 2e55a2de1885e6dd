//! How a sweep's time grows with its amount, on logarithmic axes.

use plotters::prelude::*;

use crate::results::{CaseResult, Results, amount};

/// Hues that stay apart for colour-blind readers, after Okabe and Ito.
pub(super) const PALETTE: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(120, 120, 120),
];
const FONT: (&str, i32) = ("sans-serif", 16);

type Series = (String, Vec<(f64, f64)>);

/// An SVG with a line for each run and each choice of the other settings. `None` if no amount varies in the sweep.
pub(super) fn scaling(runs: &[Results], sweep: &str) -> Option<String> {
    let cases =
        || runs.iter().flat_map(|run| run.cases.iter().map(move |case| (run, case))).filter(|it| it.1.sweep == sweep);
    let (_, first) = cases().next()?;
    let amount_of = |case: &CaseResult, key: &str| amount(&case.settings.iter().find(|(it, _)| it == key)?.1);
    let (key, _) = first.settings.iter().find(|(key, _)| cases().all(|(_, case)| amount_of(case, key).is_some()))?;

    let mut all: Vec<Series> = Vec::new();
    for (run, case) in cases() {
        let Some(time) = case.headline_time().filter(|time| time.median_ms > 0.0) else { continue };
        let device = if runs.len() > 1 { run.device_label() } else { String::new() };
        let name = format!("{} {device}", case.label_without(Some(key))).trim().to_owned();
        let point = (amount_of(case, key)?, time.median_ms);
        match all.iter_mut().find(|(known, _)| *known == name) {
            Some((_, points)) => points.push(point),
            None => all.push((name, vec![point])),
        }
    }
    let amount_name = if key == "size" { "pixels" } else { key.rsplit('.').next()? };
    let mut svg = String::new();
    all.iter().any(|(_, points)| points.len() > 1).then_some(())?;
    draw(&mut svg, &all, amount_name, &format!("{}, ms", first.headline)).ok()?;
    Some(svg)
}

fn draw(svg: &mut String, all: &[Series], across: &str, up: &str) -> Result<(), Box<dyn std::error::Error>> {
    let range = |of: fn(&(f64, f64)) -> f64| {
        let values = || all.iter().flat_map(|(_, points)| points).map(of);
        let [least, most] = [values().fold(f64::MAX, f64::min) / 1.4, values().fold(0.0, f64::max) * 1.4];
        (least..most).log_scale().with_key_points(ticks(least, most))
    };
    let page = SVGBackend::with_string(svg, (720, 380)).into_drawing_area();
    page.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&page)
        .margin(14)
        .x_label_area_size(46)
        .y_label_area_size(66)
        .build_cartesian_2d(range(|point| point.0), range(|point| point.1))?;
    chart
        .configure_mesh()
        .x_desc(across)
        .y_desc(up)
        .label_style(FONT)
        .x_label_formatter(&short)
        .y_label_formatter(&short)
        .bold_line_style(BLACK.mix(0.12))
        .light_line_style(TRANSPARENT)
        .draw()?;
    for ((name, points), &color) in all.iter().zip(PALETTE.iter().cycle()) {
        let line = chart.draw_series(LineSeries::new(points.iter().copied(), color.stroke_width(2)))?;
        if !name.is_empty() {
            line.label(name).legend(move |(x, y)| PathElement::new([(x, y), (x + 18, y)], color.stroke_width(2)));
        }
        chart.draw_series(points.iter().map(|&point| Circle::new(point, 4, color.filled())))?;
    }
    if all.iter().any(|(name, _)| !name.is_empty()) {
        let mut legend = chart.configure_series_labels();
        legend.position(SeriesLabelPosition::UpperLeft).background_style(WHITE.mix(0.8)).label_font(FONT).draw()?;
    }
    Ok(page.present()?)
}

/// The roundest numbers of which three lie in a range. A narrow one holds no power of ten.
fn ticks(least: f64, most: f64) -> Vec<f64> {
    let among = |leading: &[f64]| {
        let powers =
            (least.log10().floor().max(-12.0) as i32..=most.log10().min(18.0) as i32).map(|it| 10_f64.powi(it));
        let numbers = powers.flat_map(|power| leading.iter().map(move |it| it * power));
        Vec::from_iter(numbers.filter(|number| (least..=most).contains(number)))
    };
    let choices = [among(&[1.0]), among(&[1.0, 2.0, 5.0]), among(&[1.0, 1.2, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0])];
    choices.iter().find(|ticks| ticks.len() >= 3).unwrap_or(&choices[2]).clone()
}

fn short(value: &f64) -> String {
    let (unit, suffix) = [(1e6, "M"), (1e3, "k")].into_iter().find(|(unit, _)| value >= unit).unwrap_or((1.0, ""));
    format!("{}{suffix}", (value / unit) as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_axis_has_numbers_however_narrow_its_range_is() {
        let mut svg = String::new();
        draw(&mut svg, &[(String::new(), vec![(2000.0, 0.31), (4000.0, 0.33)])], "count", "ms").unwrap();
        let texts = Vec::from_iter(svg.lines().filter(|line| !line.starts_with('<')));
        assert_eq!(texts, ["ms", "count", "0.25", "0.3", "0.4", "1.5k", "2k", "2.5k", "3k", "4k", "5k"]);
        assert_eq!(ticks(700.0, 1.4e6), [1e3, 1e4, 1e5, 1e6]);
    }
}
