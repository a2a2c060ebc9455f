//! What one player's list costs on a host with few correspondence matches, and on one with very many.

use anyhow::Context;
use parlor_model::PlayerId;
use parlor_protocol::{ClientMessage, HostMessage, Token};
use parlor_store::HeldSeat;
use tokio::time::Instant;

use super::Bench;
use super::hibernation::{CONFIG, abandon_a_match, multiply_the_room};
use crate::load::{Samples, greet_with};
use crate::report::Figures;
use crate::servers::Parlor;

const OWN_MATCHES: usize = 30;
/// They fit into one player's burst of requests.
const ASKS: usize = 90;

impl Bench<'_> {
    pub(super) async fn correspondence(&self) -> anyhow::Result<Figures> {
        let mut figures = Figures::default();
        let rooms = (self.arguments.rooms as usize).max(OWN_MATCHES);
        let (few, _) = self.time_lists(rooms).await?;
        let (many, host) = self.time_lists(100 * rooms).await?;
        figures.add("rooms", host.metric("parlor_rooms").await?);
        figures.add("rooms that the lists woke", host.metric("parlor_awake_rooms").await?);
        figures.add("a list of 30 among a hundredth of the rooms, median, ms", few.percentile(50));
        figures.add("a list of 30 among all, median, ms", many.percentile(50));
        figures.add("a list of 30 among all, 99th percentile, ms", many.percentile(99));
        figures.add("memory of the whole host, MiB", host.process.memory()? / 1024.0);
        Ok(figures)
    }

    async fn time_lists(&self, rooms: usize) -> anyhow::Result<(Samples, Parlor)> {
        let mut host = Parlor::start(&self.arguments.data, CONFIG).await?;
        let token = abandon_a_match(&host, Some(14)).await?;
        host.process.child.kill();
        // The match's owner is the host's first player. Their copies are spread among those of players who never come.
        let seats = |copy: usize| {
            let stranger = |seat| PlayerId(1000 + (2 * copy + seat) as u64 / OWN_MATCHES as u64 * 2 + seat as u64);
            let is_own = copy.is_multiple_of(rooms / OWN_MATCHES) && copy / (rooms / OWN_MATCHES) < OWN_MATCHES - 1;
            let players = [if is_own { PlayerId(1) } else { stranger(0) }, stranger(1)];
            Some(players.map(|player| HeldSeat { player, started: Some(0), turn: None, deadline: None }).into())
        };
        multiply_the_room(&host.data(), rooms, seats)?;
        host.start_again().await?;
        let times = ask_for_lists(&host, token).await.context("cannot list the matches")?;
        Ok((times, host))
    }
}

async fn ask_for_lists(host: &Parlor, token: Token) -> anyhow::Result<Samples> {
    let (mut socket, _) = greet_with(&host.url(), Some(token), 0).await?;
    let mut times = Vec::new();
    for _ in 0..ASKS {
        let asked = Instant::now();
        socket.send(ClientMessage::MyMatches).await?;
        let count =
            |message| if let HostMessage::MyMatches { matches, .. } = message { Some(matches.len()) } else { None };
        let count = socket.expect(count).await?;
        times.push(asked.elapsed());
        anyhow::ensure!(count == OWN_MATCHES, "the list has {count} matches");
    }
    Ok(times.into_iter().collect())
}
