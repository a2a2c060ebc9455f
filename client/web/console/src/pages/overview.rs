//! The live figures, and the hosts that they come from.

use parlor_admin::{HostStatus, Sample, Status};
use parlor_client_core::badges::{Badge, Tone};
use parlor_client_core::words::{Message, ago, joined};

use crate::client::Client;
use crate::parts::chart::{self, Chart, figure};
use crate::parts::count;
use crate::parts::lists::{section, title};
use crate::parts::time;
use crate::widgets::*;

const CHARTS: [Chart; 4] = [
    Chart { title: "Connections", unit: "", first: |it| it.connections as f64, second: None },
    Chart {
        title: "Rooms",
        unit: "",
        first: |it| it.rooms as f64,
        second: Some((|it| it.awake_rooms as f64, "awake")),
    },
    Chart { title: "Actions a second", unit: "", first: |it| it.actions_per_second, second: None },
    Chart {
        title: "Commit time",
        unit: " ms",
        first: |it| it.commit_millis,
        second: Some((|it| it.slowest_commit_millis, "at worst")),
    },
];

pub(super) fn show() -> View {
    let marks = block("badges", each(|client| Some(marks(client.status.as_ref()?)), badge));
    let about = hint(text(|client| {
        let Status { version, started_at, hosts, .. } = client.status.as_ref()?;
        let sum =
            if hosts.len() > 1 { format!("the figures of {} hosts together", hosts.len()) } else { String::new() };
        Some(joined(&[&format!("Parlor {version}"), &format!("started {}", ago(*started_at, time::now())), &sum]))
    }));
    let charts = live(
        |client| Some(client.status.as_ref()?.history.clone()).filter(|history| !history.is_empty()),
        |history| block("charts", (Vec::from_iter(CHARTS.iter().map(|it| it.show(&history))), chart::health(&history))),
    );
    let hosts = |client: &Client| client.status.as_ref().map(|it| it.hosts.clone()).filter(|hosts| !hosts.is_empty());
    let hosts =
        shown_if(move |client| hosts(client).is_some(), move || (section("Hosts", ()), list(each(hosts, host), ())));
    (title("Overview", marks), about, charts, hosts).into()
}

fn marks(status: &Status) -> Vec<Badge> {
    let door = if status.closed { Tone::Good.badge("Closed") } else { Tone::Muted.badge("Open to all") };
    [door].into_iter().chain(status.encrypted.then(|| Tone::Good.badge("Encrypted"))).collect()
}

fn host(HostStatus { url, own, answers, now }: HostStatus) -> View {
    let figures =
        now.map_or_else(String::new, |Sample { connections, rooms, actions_per_second, commit_millis, .. }| {
            joined(&[
                &count(connections as usize, "connection", "connections"),
                &count(rooms as usize, "room", "rooms"),
                &format!("{} actions a second", figure(actions_per_second)),
                &format!("commits in {} ms", figure(commit_millis)),
            ])
        });
    let state = match now {
        _ if !answers => Tone::Warning.badge("Silent"),
        Some(now) if !now.store_healthy => Tone::Warning.badge("Paused"),
        _ => Tone::Good.badge("Working"),
    };
    row(two_lines(Message::new(url, figures)), (own.then(|| badge(Tone::Accent.badge("This host"))), badge(state)))
}
