//! Bars for CPU and for latency, with a whisker from the least run to the most.

use crate::report::{CPU, Report, Runs, Spread, TAIL, rounded};
use crate::scenario::Scenario;

const LABELS: f64 = 150.0;
const PANEL: f64 = 290.0;
const LONGEST_BAR: f64 = 220.0;
const ROW: f64 = 26.0;
const TOP: f64 = 36.0;

pub(crate) fn draw(report: &Report) -> String {
    let rows: Vec<&Runs> = report.0.iter().filter(|runs| runs.spread(CPU).is_some()).collect();
    let width = LABELS + 2.0 * PANEL;
    let height = TOP + ROW * rows.len() as f64 + 8.0;
    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="sans-serif" font-size="13">"#
        ),
        r#"<rect width="100%" height="100%" rx="6" fill="white"/>"#.into(),
    ];
    let middle = |row: usize| TOP + ROW * (row as f64 + 0.5);
    for (row, runs) in rows.iter().enumerate() {
        let y = middle(row) + 4.0;
        lines.push(format!(r#"<text x="{}" y="{y}" text-anchor="end">{}</text>"#, LABELS - 10.0, title(runs.scenario)));
    }
    for (left, label) in [(LABELS, CPU), (LABELS + PANEL, TAIL)] {
        lines.push(format!(r#"<text x="{left}" y="24" font-weight="bold">{label}</text>"#));
        let spreads = || rows.iter().enumerate().filter_map(|(row, runs)| Some((row, runs.spread(label)?)));
        let scale = LONGEST_BAR / spreads().map(|(_, spread)| spread.most).fold(f64::MIN_POSITIVE, f64::max);
        for (row, Spread { least, median, most }) in spreads() {
            let is_parlor = rows[row].scenario.peer().is_none();
            let y = middle(row);
            let color = if is_parlor { "#3a9d76" } else { "#a6adb5" };
            let length = median * scale;
            let from = left + least * scale;
            let to = left + most * scale;
            lines.push(format!(r#"<rect x="{left}" y="{}" width="{length:.1}" height="16" fill="{color}"/>"#, y - 8.0));
            lines.push(format!(r#"<path d="M{from:.1} {y}H{to:.1}" stroke="black"/>"#));
            lines.push(format!(r#"<text x="{:.1}" y="{}">{}</text>"#, to + 6.0, y + 4.0, rounded(median)));
        }
    }
    lines.join("\n") + "\n</svg>\n"
}

fn title(scenario: Scenario) -> String {
    scenario.peer().map_or_else(|| format!("Parlor, {scenario}"), String::from)
}
