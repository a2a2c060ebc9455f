//! How long a mute or a ban lasts, as people type it and as it is told.

use chrono::DateTime;

const DAY: u64 = 86_400;
const LONGEST: u64 = 100 * 365 * DAY;
const UNITS: &[(&[&str], u64)] = &[
    (&["s", "sec", "secs", "second", "seconds"], 1),
    (&["m", "min", "mins", "minute", "minutes"], 60),
    (&["h", "hr", "hrs", "hour", "hours"], 3600),
    (&["d", "day", "days"], DAY),
    (&["w", "wk", "wks", "week", "weeks"], 7 * DAY),
    (&["mo", "month", "months"], 30 * DAY),
    (&["y", "yr", "yrs", "year", "years"], 365 * DAY),
];

/// Gives seconds, or none if it is for good. It takes `10m`, `1h30m`, `1.5 hours`, `a week` and `forever`.
pub(crate) fn read_duration(typed: &str) -> Result<Option<u64>, String> {
    let lower = typed.trim().to_lowercase();
    let text = lower.strip_prefix("for ").unwrap_or(&lower).trim();
    if ["", "good", "ever", "forever", "permanent", "permanently"].contains(&text) {
        return Ok(None);
    }
    let seconds = add_up(text).filter(|seconds| (1.0..=LONGEST as f64).contains(seconds));
    let refusal = || format!("\"{typed:.40}\" is no duration from a second to 100 years; try 10m, 2 hours or 1 week");
    seconds.map(|seconds| Some(seconds as u64)).ok_or_else(refusal)
}

fn add_up(text: &str) -> Option<f64> {
    let mut spaced = String::new();
    for c in text.replace(", ", " ").chars() {
        if spaced.ends_with(char::is_alphabetic) != c.is_alphabetic() {
            spaced.push(' ');
        }
        spaced.push(if c == ',' { '.' } else { c });
    }
    let words = Vec::from_iter(spaced.split_whitespace().filter(|word| *word != "and"));
    let part = |pair: &[&str]| {
        let count = if ["a", "an"].contains(&pair[0]) { 1.0 } else { pair[0].parse::<f64>().ok()? };
        let unit = pair.get(1)?;
        let (_, seconds) = UNITS.iter().find(|(names, _)| names.contains(unit))?;
        (count >= 0.0).then_some(count * *seconds as f64)
    };
    words.chunks(2).map(part).sum()
}

/// Gives "2027-01-02 15:04 UTC".
pub(super) fn describe_time(seconds: u64) -> String {
    DateTime::from_timestamp(seconds.cast_signed(), 0).unwrap_or_default().format("%Y-%m-%d %H:%M UTC").to_string()
}

/// Gives "until 2027-01-02 15:04 UTC" or "for good". It rounds up, so that the term is over at the time that it names.
pub fn describe_term(until: Option<u64>) -> String {
    let time = until.and_then(|until| DateTime::from_timestamp(i64::try_from(until.next_multiple_of(60)).ok()?, 0));
    time.map_or_else(|| "for good".into(), |time| time.format("until %Y-%m-%d %H:%M UTC").to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_duration_is_read_as_people_type_it() {
        for typed in ["90m", " 90 Minutes ", "1h30m", "1.5h", "1,5 hours", "for an hour and 30 min", "1 hr, 30 mins"] {
            assert_eq!(read_duration(typed), Ok(Some(5400)), "{typed}");
        }
        assert_eq!(["", "For good", "forever"].map(read_duration), [Ok(None), Ok(None), Ok(None)]);
        for typed in ["10", "0m", "-5m", "2h -5m", "soon", "m", "nan days", "inf days", "101y", "and", "5 moons"] {
            assert!(read_duration(typed).unwrap_err().contains("2 hours"), "{typed}");
        }
        assert_eq!(describe_term(Some(DAY + 1)), "until 1970-01-02 00:01 UTC");
    }
}
