//! One match of one game: two people, bots of the host's in a third seat and in any that must be filled, and a spectator.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use parlor_model::{MatchId, Outcome};
use parlor_protocol::ClientMessage;
use parlor_room::replay::Replay;
use parlor_sandbox::Module;
use parlor_test_support::proxy::Proxy;
use rand::{RngExt, SeedableRng};
use tokio::task::{block_in_place, spawn_blocking};
use tokio::time::sleep;

use super::client::Client;
use super::{Venue, WAIT_TIMEOUT};
use crate::Random;
use crate::games::random_options;

const TICK: Duration = Duration::from_millis(10);
/// Requests can be lost with their connection, so people repeat them until they see the effect.
const REPEAT_AFTER: Duration = Duration::from_millis(400);
/// A client is closed and opened again about once in this many ticks.
const AFRESH_ODDS: u32 = 2000;
const OWNER: usize = 0;
const SPECTATOR: usize = 2;

pub(super) struct Table {
    venue: Arc<Venue>,
    module: Arc<Module>,
    clients: Vec<Client>,
    random: Random,
    acknowledged: u64,
}

impl Table {
    pub(super) fn new(venue: Arc<Venue>, module: Arc<Module>, mut random: Random) -> Result<Self> {
        let first = random.random_range(0..venue.proxies.len());
        let home = |index: usize| venue.proxies[(first + index) % venue.proxies.len()].address;
        let client = |index| Client::new(module.clone(), home(index), Random::from_rng(&mut random));
        let clients = (0..=SPECTATOR).map(client).collect::<Result<_>>()?;
        Ok(Self { venue, module, clients, random, acknowledged: 0 })
    }

    /// Plays the match, and checks what each viewer saw against its replay.
    pub(super) async fn run(mut self) -> Result<()> {
        self.until("the match to start", Self::gather, |table| table.match_id().is_some() || table.venue.is_closing())
            .await?;
        let give_up_at = Instant::now() + Duration::from_secs(self.random.random_range(20..120));
        let is_over =
            |table: &Self| table.outcome().is_some() || table.venue.is_closing() || Instant::now() > give_up_at;
        self.until("the match to end", Self::gather, is_over).await?;
        let played_out = self.outcome().is_some();
        ensure!(!matches!(self.outcome(), Some(Outcome::Void(_))), "the match ended as {:?}", self.outcome());

        self.clients.iter_mut().for_each(|client| client.witness.may_leave = true);
        let all_gone = |table: &Self| table.clients.iter().all(|client| client.is_online() && client.has_no_room());
        self.until("everyone to leave", |table, index| table.clients[index].send(ClientMessage::LeaveRoom), all_gone)
            .await?;

        let Some(id) = self.match_id() else { return Ok(()) };
        let replay = Self::fetch_replay(&self.venue, id).await?;
        for (index, client) in self.clients.iter().enumerate() {
            block_in_place(|| client.witness.check_against(&replay, &|_| Ok(self.module.clone())))
                .with_context(|| format!("viewer {index} of match {id}"))?;
        }
        self.venue.count(&self.module, |tally| {
            tally.matches += 1;
            tally.played_out += u64::from(played_out);
            tally.messages += self.clients.iter().map(|client| client.witness.messages.len() as u64).sum::<u64>();
        });
        Ok(())
    }

    fn match_id(&self) -> Option<MatchId> {
        self.clients.iter().find_map(|client| client.witness.match_id)
    }

    fn outcome(&self) -> Option<&Outcome> {
        self.clients.iter().find_map(|client| client.witness.outcome.as_ref())
    }

    /// Runs the clients. `nudge` makes the request that one of them should make next.
    async fn until(&mut self, what: &str, nudge: fn(&mut Self, usize), is_done: impl Fn(&Self) -> bool) -> Result<()> {
        let started = Instant::now();
        let mut nudged = vec![started; self.clients.len()];
        while !is_done(self) {
            ensure!(started.elapsed() < WAIT_TIMEOUT, "gave up waiting for {what}");
            for (index, nudged) in nudged.iter_mut().enumerate() {
                if self.random.random_ratio(1, AFRESH_ODDS) {
                    self.clients[index].start_afresh()?;
                }
                if self.clients[index].is_online() && nudged.elapsed() > REPEAT_AFTER {
                    *nudged = Instant::now();
                    nudge(self, index);
                }
                self.clients[index].tick().with_context(|| format!("viewer {index}, waiting for {what}"))?;
            }
            let acknowledged = self.clients.iter().map(|client| client.witness.acknowledged).sum();
            let new = acknowledged - std::mem::replace(&mut self.acknowledged, acknowledged);
            self.venue.count(&self.module, |tally| tally.actions += new);
            sleep(TICK).await;
        }
        Ok(())
    }

    fn gather(&mut self, index: usize) {
        let manifest = self.module.manifest();
        let code = self.clients[OWNER].witness.room;
        let client = &mut self.clients[index];
        let request = match (client.room(), code) {
            (None, _) if !client.has_no_room() => return,
            (None, None) if index == OWNER => {
                let options = Some(random_options(manifest, &mut self.random));
                ClientMessage::CreateRoom {
                    game: manifest.id.clone(),
                    options,
                    private: false,
                    casual: false,
                    days_per_move: None,
                }
            }
            (None, Some(code)) if index == SPECTATOR => ClientMessage::WatchRoom { code },
            (None, Some(code)) => ClientMessage::JoinRoom { code },
            (Some(room), _) if index == OWNER && room.current.is_none() && room.seats.len() >= 2 => {
                let has_seat_for_bot = room.seats.len() < 3.clamp(manifest.min_seats, manifest.max_seats).into();
                if has_seat_for_bot { ClientMessage::AddBot { level: None } } else { ClientMessage::Start }
            }
            (Some(_), _) if client.witness.chat.len() < 10 && self.random.random_ratio(1, 10) => {
                ClientMessage::Chat { text: self.random.random::<u64>().to_string() }
            }
            _ => return,
        };
        client.send(request);
    }

    async fn fetch_replay(venue: &Venue, id: MatchId) -> Result<Replay> {
        let started = Instant::now();
        let mut tries = 0;
        loop {
            tries += 1;
            let host = venue.proxies.iter().cycle().nth(tries).and_then(Proxy::host).context("there is no host");
            let fetch = move || anyhow::Ok(parlor_connection::fetch_replay(&host?.to_string().parse()?, id, None)?);
            match spawn_blocking(fetch).await? {
                Ok(file) => return Ok(Replay::parse(&file)?),
                Err(error) if started.elapsed() > WAIT_TIMEOUT => return Err(error.context("lost: a match's replay")),
                Err(_) => sleep(REPEAT_AFTER).await,
            }
        }
    }
}
