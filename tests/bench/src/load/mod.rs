//! The load generator: rooms of two players over real sockets, all on this thread.

mod client;
mod entry;
mod samples;
mod tally;
mod wire;

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use anyhow::Context;
use futures_util::{StreamExt, TryStreamExt, stream};
use parlor_model::{RoomCode, Seat};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, sleep_until, timeout};

use self::client::Client;
pub(crate) use self::entry::{Target, greet, greet_with, watch};
pub(crate) use self::samples::Samples;
use self::tally::Tally;
pub(crate) use self::tally::Window;
use crate::play::Workload;

const ROOM_GAP: Duration = Duration::from_millis(3);
const ROOMS_AT_ONCE: usize = 32;
const WARM_UP: Duration = Duration::from_secs(1);
const ANSWER_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Phase {
    Playing,
    /// Playing, and a lost connection is expected.
    Outage,
    /// Connected, and silent.
    Resting,
    Leaving,
}

/// What all clients of one load share.
struct Crowd {
    target: Target,
    workload: Workload,
    phase: Cell<Phase>,
    tally: RefCell<Tally>,
}

/// Dropping it drops every connection.
pub(crate) struct Load {
    crowd: Rc<Crowd>,
    clients: JoinSet<anyhow::Result<()>>,
    rooms: u32,
    pub(crate) codes: Vec<RoomCode>,
}

impl Load {
    /// Returns once every room is in play, and warm.
    pub(crate) async fn start(target: Target, workload: Workload, rooms: u32) -> anyhow::Result<Self> {
        let lead_in = Duration::from_millis(workload.lead_in);
        let crowd = Rc::new(Crowd { target, workload, phase: Cell::new(Phase::Playing), tally: RefCell::default() });
        let mut load = Self { crowd, clients: JoinSet::new(), rooms: 0, codes: Vec::new() };
        load.add_rooms(rooms).await?;
        sleep(lead_in + WARM_UP).await;
        Ok(load)
    }

    pub(crate) async fn add_rooms(&mut self, rooms: u32) -> anyhow::Result<()> {
        let crowd = self.crowd.clone();
        let first = self.rooms;
        let start = Instant::now();
        let open = async |room| {
            sleep_until(start + ROOM_GAP * (room - first)).await;
            let opening = crowd.target.open_room(room, &crowd.workload);
            let opened = timeout(ANSWER_TIMEOUT, opening).await.context("the server does not answer")?;
            anyhow::Ok((room, opened.with_context(|| format!("cannot open room {} of {}", room + 1, first + rooms))?))
        };
        let mut opened = stream::iter(first..first + rooms).map(open).buffered(ROOMS_AT_ONCE).boxed_local();
        while let Some((room, (players, code))) = opened.try_next().await? {
            for (seat, seated) in Seat::all(2).zip(players) {
                self.clients.spawn_local(Client::new(self.crowd.clone(), room, seat, seated).run());
            }
            self.codes.extend(code);
            self.rooms += 1;
        }
        let players = 2 * self.rooms;
        self.wait_for("every match has started", |tally| tally.playing == players).await
    }

    pub(crate) fn set_phase(&self, phase: Phase) {
        self.crowd.phase.set(phase);
    }

    /// Times the actions that are sent while `work` runs.
    pub(crate) async fn measure<T>(
        &mut self,
        work: impl Future<Output = anyhow::Result<T>>,
    ) -> anyhow::Result<(Window, T)> {
        let start = Instant::now();
        self.crowd.tally.borrow_mut().open_window();
        let result = work.await?;
        let length = start.elapsed();
        self.crowd.tally.borrow_mut().close_window();
        self.wait_for("every action is answered", |tally| tally.unanswered() == 0).await?;
        // Sorting must not make the generator lag in the next window.
        let window = self.crowd.tally.borrow_mut().take_window(length);
        sleep(WARM_UP / 4).await;
        Ok((window, result))
    }

    pub(crate) async fn measure_for(&mut self, length: Duration) -> anyhow::Result<Window> {
        let waiting = async {
            sleep(length).await;
            Ok(())
        };
        Ok(self.measure(waiting).await?.0)
    }

    pub(crate) async fn resumed(&mut self, rooms: u32) -> anyhow::Result<()> {
        let players = 2 * rooms;
        self.wait_for("every player has resumed", |tally| tally.resumed >= players).await
    }

    /// Gives the seats up, so that the host is left with no room of ours.
    pub(crate) async fn leave(mut self) {
        self.set_phase(Phase::Leaving);
        _ = timeout(ANSWER_TIMEOUT, async { while self.clients.join_next().await.is_some() {} }).await;
    }

    async fn wait_for(&mut self, what: &str, holds: impl Fn(&Tally) -> bool) -> anyhow::Result<()> {
        let deadline = Instant::now() + ANSWER_TIMEOUT;
        loop {
            if let Some(ended) = self.clients.try_join_next() {
                ended?.context("a player failed")?;
            }
            if holds(&self.crowd.tally.borrow()) {
                return Ok(());
            }
            anyhow::ensure!(Instant::now() < deadline, "{ANSWER_TIMEOUT:?} passed, and still not {what}");
            sleep(Duration::from_millis(5)).await;
        }
    }
}
