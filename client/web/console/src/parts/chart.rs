//! The last minutes' figures, as pictures. Each is a hundred units wide and high, and is stretched to fit.

use std::fmt::Write;

use parlor_admin::{SAMPLE_SECONDS, Sample};

use crate::widgets::*;

pub(crate) type Series = fn(&Sample) -> f64;

pub(crate) struct Chart {
    pub(crate) title: &'static str,
    pub(crate) unit: &'static str,
    pub(crate) first: Series,
    /// With the words after its figure.
    pub(crate) second: Option<(Series, &'static str)>,
}

impl Chart {
    pub(crate) fn show(&self, history: &[Sample]) -> View {
        let Self { title, unit, first, second } = *self;
        let now = |series: Series| format!("{}{unit}", figure(history.last().map_or(0.0, series)));
        let peak = |series: Series| history.iter().map(series).fold(0.0, f64::max);
        let top = round_up(peak(first).max(second.map_or(0.0, |(series, _)| peak(series))));
        let points = |series: Series| {
            history.iter().fold(String::new(), |mut points, sample| {
                _ = write!(points, "{:.2} {:.1} ", place(sample, history), 100.0 - 100.0 * series(sample) / top);
                points
            })
        };
        let start = history.first().map_or(100.0, |sample| place(sample, history));
        // The last step makes a dot of a single point.
        let line = |class, series| path(class, format!("M{}h0", points(series)));
        let paths = (
            path("rules", "M0 0H100M0 50H100M0 100H100".into()),
            path("area", format!("M{start:.2} 100 {}V100z", points(first))),
            second.map(|(series, _)| line("second", series)),
            line("first", first),
        );
        let name = format!("{title}: {} now, and at most {}{unit} of late", now(first), figure(peak(first)));
        let scale = (tags::span().children(figure(top)), picture(name, paths), tags::span().children("0"));
        let legend = second.map(|(series, words)| block("hint legend", format!("{} {words}", now(series))));
        let figures = (tags::strong().class("figure").children(now(first)), block("end", legend));
        block("card chart", (heading(title), block("row", figures), block("plot", (scale, times(history)))))
    }
}

/// A band that is green where the store worked, and red where it did not.
pub(crate) fn health(history: &[Sample]) -> View {
    let band = |class, is_healthy| {
        let width = 100.0 * (SAMPLE_SECONDS + 1) as f64 / span(history) as f64;
        let samples = history.iter().filter(|sample| sample.store_healthy == is_healthy);
        let outline = samples.fold(String::new(), |mut outline, sample| {
            _ = write!(outline, "M{:.2} 0h-{width:.2}V100h{width:.2}z", place(sample, history));
            outline
        });
        path(class, outline)
    };
    let failed = history.iter().filter(|sample| !sample.store_healthy).count() as u64 * SAMPLE_SECONDS;
    let words = match history.last() {
        Some(now) if !now.store_healthy => {
            "It fails or stalls, and matches are paused. The host's log says why.".into()
        }
        _ if failed > 0 => format!("It works again. Matches were paused for about {failed} s."),
        _ => "It saves everything in time.".to_owned(),
    };
    let picture = picture("The store's health".into(), (band("good", true), band("bad", false)));
    block("card chart strip", (heading("Store"), tags::p().children(words), picture, times(history)))
}

fn picture(name: String, paths: impl Into<View>) -> View {
    let picture = tags::svg().attr("viewBox", "0 0 100 100").attr("preserveAspectRatio", "none");
    picture.attr("role", "img").attr("aria-label", name).children(paths).into()
}

fn path(class: &'static str, outline: String) -> View {
    tags::path().attr("class", class).attr("d", outline).into()
}

fn times(history: &[Sample]) -> View {
    let start = format!("{} min ago", span(history) / 60);
    block("times", (tags::span().children(start), tags::span().children("now")))
}

/// The seconds that a picture covers. They are whole minutes, and fewer while the host is young.
fn span(history: &[Sample]) -> u64 {
    let ends = history.first().zip(history.last());
    ends.map_or(0, |(first, last)| last.at.saturating_sub(first.at)).max(1).next_multiple_of(60)
}

fn place(sample: &Sample, history: &[Sample]) -> f64 {
    let age = history.last().map_or(0, |last| last.at.saturating_sub(sample.at));
    (100.0 - 100.0 * age as f64 / span(history) as f64).max(0.0)
}

/// To 1, 2 or 5 with zeros after it.
fn round_up(peak: f64) -> f64 {
    let power = 10_f64.powf(peak.max(1.0).log10().floor());
    [1.0, 2.0, 5.0].map(|step| step * power).into_iter().find(|&top| top >= peak).unwrap_or(10.0 * power)
}

/// With about three digits.
pub(crate) fn figure(value: f64) -> String {
    match value {
        ..10.0 => ((value * 100.0).round() / 100.0).to_string(),
        ..100.0 => ((value * 10.0).round() / 10.0).to_string(),
        ..10_000.0 => value.round().to_string(),
        _ => format!("{}k", figure(value / 1000.0)),
    }
}
