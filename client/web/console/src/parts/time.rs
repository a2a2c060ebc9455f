//! Times, in seconds since 1970, as the admin's own clock shows them.

use js_sys::Date;

pub(crate) fn now() -> u64 {
    (Date::now() / 1000.0) as u64
}

pub(crate) fn date(seconds: u64) -> String {
    let date = Date::new(&(seconds as f64 * 1000.0).into());
    let (year, month, day) = (date.get_full_year(), date.get_month() + 1, date.get_date());
    format!("{year}-{month:02}-{day:02} {:02}:{:02}", date.get_hours(), date.get_minutes())
}

pub(crate) fn term(until: Option<u64>) -> String {
    until.map_or_else(|| "For good".into(), |until| format!("Until {}", date(until)))
}
