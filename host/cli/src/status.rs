//! `parlor-host status`: the figures that the console shows as charts.

use std::io::Write;

use parlor_model::printable;
use parlor_server::admin::{HISTORY_SECONDS, HostStatus, Sample, Status};

use crate::api::Api;
use crate::arguments::Connection;
use crate::table::write_table;

type Figure = fn(&Sample) -> f64;

const FIGURES: [(&str, Figure); 6] = [
    ("Connections", |it| it.connections as f64),
    ("Rooms", |it| it.rooms as f64),
    ("Awake rooms", |it| it.awake_rooms as f64),
    ("Actions a second", |it| it.actions_per_second),
    ("Mean commit, ms", |it| it.commit_millis),
    ("Slowest commit, ms", |it| it.slowest_commit_millis),
];

pub(crate) fn run(connection: &Connection, json: bool, out: &mut impl Write) -> anyhow::Result<()> {
    let status: Status = Api::new(connection)?.get("/status")?;
    if json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&status)?)?);
    }
    let Status { name, version, closed, encrypted, history, hosts, .. } = status;
    let marks =
        format!("{}{}", if closed { "closed" } else { "open to all" }, if encrypted { ", encrypted" } else { "" });
    writeln!(out, "{}", printable(&format!("{name}: Parlor {version}, {marks}.")))?;
    let Some(now) = history.last() else { return Ok(()) };
    let store = match now.store_healthy {
        false => "fails or stalls, and matches are paused",
        true if history.iter().any(|sample| !sample.store_healthy) => "works again",
        true => "works",
    };
    writeln!(out, "The store {store}.\n")?;
    let rows = FIGURES.into_iter().map(|(name, figure)| {
        [name.into(), number(figure(now)), number(history.iter().map(figure).fold(0.0, f64::max))]
    });
    write_table(out, ["FIGURE", "NOW", &format!("MOST IN {} MIN", HISTORY_SECONDS / 60)], rows)?;
    if !hosts.is_empty() {
        writeln!(out)?;
        write_table(out, ["HOST", "STATE", "CONNECTIONS", "ROOMS", "ACTIONS A SECOND"], hosts.into_iter().map(host))?;
    }
    Ok(())
}

fn host(HostStatus { url, answers, now, .. }: HostStatus) -> [String; 5] {
    let state = match now {
        _ if !answers => "silent",
        Some(now) if !now.store_healthy => "paused",
        _ => "working",
    };
    let figures = now.map(|it| [it.connections as f64, it.rooms as f64, it.actions_per_second].map(number));
    let [connections, rooms, actions] = figures.unwrap_or_default();
    [url, state.into(), connections, rooms, actions]
}

fn number(value: f64) -> String {
    ((value * 100.0).round() / 100.0).to_string()
}
