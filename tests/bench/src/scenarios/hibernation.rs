//! A host with very many unfinished matches that nobody is connected to.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use anyhow::Context;
use parlor_model::{RoomCode, RoomListing};
use parlor_protocol::{ClientMessage, HostMessage, Token};
use parlor_store::{Append, Changes, HeldSeat, Lease, RoomSummary, SqliteStore, Store};
use rand::{Rng, SeedableRng};
use serde_json::json;
use tokio::time::{Instant, sleep};

use super::Bench;
use crate::load::{Samples, greet, watch};
use crate::report::Figures;
use crate::servers::Parlor;

pub(super) const CONFIG: &str = "hibernate_after_seconds = 1\nseat_hold_seconds = 86400\nmax_rooms = 100000000";
const WAKES: usize = 300;

impl Bench<'_> {
    pub(super) async fn hibernation(&self) -> anyhow::Result<Figures> {
        let mut host = Parlor::start(&self.arguments.data, CONFIG).await?;
        abandon_a_match(&host, None).await?;
        host.process.child.kill();
        let codes = multiply_the_room(&host.data(), 100 * self.arguments.rooms as usize, |_| None)?;

        let mut figures = Figures::default();
        let start = Instant::now();
        host.start_again().await?;
        greet(&host.url()).await?;
        figures.add("from the start to the first welcome, s", start.elapsed().as_secs_f64());
        figures.add("rooms", host.metric("parlor_rooms").await?);
        let mut wakes = Vec::new();
        for &code in codes.iter().step_by(codes.len().div_ceil(WAKES)) {
            let (mut socket, _) = greet(&host.url()).await?;
            let asked = Instant::now();
            watch(&mut socket, code).await?;
            wakes.push(asked.elapsed());
        }
        let wakes: Samples = wakes.into_iter().collect();
        figures.add("waking a room, median, ms", wakes.percentile(50));
        figures.add("waking a room, 99th percentile, ms", wakes.percentile(99));
        figures.add("memory of the whole host, MiB", host.process.memory()? / 1024.0);
        Ok(figures)
    }
}

/// Leaves one Minefield match hibernating, with an hour or these days to go until its wake-up. Returns its owner's token.
pub(super) async fn abandon_a_match(host: &Parlor, days_per_move: Option<u32>) -> anyhow::Result<Token> {
    let ((mut owner, welcome), (mut guest, _)) = (greet(&host.url()).await?, greet(&host.url()).await?);
    let options = serde_json::from_value(json!({ "hand_seconds": 3600 }))?;
    owner
        .send(ClientMessage::CreateRoom {
            game: "minefield".into(),
            options,
            private: false,
            casual: false,
            days_per_move,
        })
        .await?;
    let code =
        owner.expect(|message| if let HostMessage::Room(room) = message { Some(room.code) } else { None }).await?;
    guest.send(ClientMessage::JoinRoom { code }).await?;
    guest.expect(|message| matches!(message, HostMessage::MatchStarted { .. }).then_some(())).await?;
    drop((owner, guest));
    while host.metric("parlor_awake_rooms").await? > 0.0 {
        sleep(Duration::from_millis(100)).await;
    }
    Ok(welcome.token)
}

/// Copies the store's one room under new codes, which is far quicker than playing each. `seats` gives each copy's.
pub(super) fn multiply_the_room(
    data: &Path,
    count: usize,
    seats: impl Fn(usize) -> Option<Vec<HeldSeat>>,
) -> anyhow::Result<Vec<RoomCode>> {
    let store = SqliteStore::open(data)?;
    let RoomSummary { listing, wake_at } = store.rooms()?.pop().context("the room was not stored")?;
    anyhow::ensure!(wake_at.is_some(), "the match has no pending wake-up");
    let snapshot = store.claim(listing.code)?.context("the room was not stored")?.snapshot;
    // What came before the match is forgotten, and only holds its place.
    let entries =
        [vec![Vec::new(); snapshot.keep_from as usize], store.log(listing.code, snapshot.keep_from)?].concat();
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(0);
    let mut codes = BTreeSet::from([listing.code]);
    while codes.len() < count {
        let mut bytes = [0; 6];
        random.fill_bytes(&mut bytes);
        codes.insert(RoomCode::from_random(bytes));
    }
    let copy = |&(number, &code): &(usize, &RoomCode)| {
        let summary = Some(RoomSummary { listing: RoomListing { code, ..listing.clone() }, wake_at });
        let changes = Changes { snapshot: Some(snapshot.clone()), summary, seats: seats(number), ..Changes::default() };
        Append { room: code, lease: Lease::FOUNDER, index: 0, entries: entries.clone(), changes }
    };
    let codes: Vec<_> = codes.into_iter().filter(|&code| code != listing.code).collect();
    for codes in Vec::from_iter(codes.iter().enumerate()).chunks(1000) {
        let results = store.commit(store.clock()?, &codes.iter().map(copy).collect::<Vec<_>>())?;
        anyhow::ensure!(results.iter().all(Result::is_ok), "the store refused a copy of the room");
    }
    Ok(codes)
}
