//! Sends what is due, in rounds. All that must outlast the host is in the store.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use parlor_model::{PlayerId, RoomCode};
use parlor_store::{DuePushes, Push, Result, Store};
use tokio::sync::oneshot;
use tokio::time::{Instant, sleep};
use url::Url;

use super::WebPush;
use super::attention::{Attention, Gaze, Verdict};
use super::delivery::{Outcome, TIMEOUT};
use super::in_flight::{Flight, InFlight, Permit};
use crate::health::Health;
use crate::metrics::Metrics;
use crate::modules::Modules;
use crate::notices::{Notices, Question};
use crate::sessions::Sessions;
use crate::storage::Storage;
use crate::tasks::Tasks;

const PAUSE: Duration = Duration::from_secs(1);
/// An attempt that has had no outcome by then was cut off with its host, and is made again.
const ATTEMPT_SECONDS: u64 = 3 * TIMEOUT.as_secs();
/// So long a host that stops waits for outcomes, so that the next one need not repeat those pushes.
const STOP_TIMEOUT: Duration = Duration::from_secs(1);

pub(crate) struct Sender {
    pub(crate) push: Arc<WebPush>,
    pub(crate) storage: Storage,
    pub(crate) sessions: Arc<Sessions>,
    pub(crate) notices: Notices,
    pub(crate) modules: Arc<Modules>,
    pub(crate) health: Health,
    pub(crate) metrics: Arc<Metrics>,
    pub(crate) tasks: Tasks,
}

impl Sender {
    pub(crate) async fn run(self: Arc<Self>) {
        let (mut attention, in_flight) = (Attention::default(), InFlight::default());
        loop {
            let start = Instant::now();
            attention.begin_round();
            if self.health.is_good()
                && let Err(error) = self.round(&mut attention, &in_flight).await
            {
                tracing::debug!(%error, "cannot look for pushes that are due");
            }
            // However many pushes wait, the store is left to the matches for half of the time.
            sleep(self.pause().max(start.elapsed())).await;
        }
    }

    fn pause(&self) -> Duration {
        self.push.stand_in.as_ref().map_or(PAUSE, |stand_in| stand_in.pause)
    }

    /// Seconds since 1970.
    fn date(&self) -> u64 {
        let ahead = self.push.stand_in.as_ref().map_or(0, |stand_in| stand_in.seconds_ahead.load(Ordering::Relaxed));
        self.health.clock.wall_seconds() + ahead
    }

    async fn round(self: &Arc<Self>, attention: &mut Attention, in_flight: &InFlight) -> Result<()> {
        let (storage, now, date) = (&self.storage, self.health.clock.now(), self.date());
        while storage.run(move |store| store.pushes().queue(now)).await? {}
        let (mut after, mut held) = (None, 0);
        loop {
            let DuePushes { pushes, last } = storage.run(move |store| store.pushes().due(date, after)).await?;
            let looking = self.looking(pushes.iter().map(|push| push.player).collect()).await;
            for push in pushes {
                let gaze = match looking.get(&push.player) {
                    Some(rooms) if rooms.contains(&push.room.code) => Gaze::OnTheMatch,
                    Some(_) => Gaze::Elsewhere,
                    None => Gaze::Away,
                };
                held += i64::from(gaze == Gaze::Elsewhere);
                match attention.judge(push.player, push.room.code, gaze) {
                    Verdict::Seen => {
                        storage.run(move |store| store.pushes().finish(&push)).await?;
                        self.metrics.count_push("seen");
                    }
                    Verdict::Wait => {}
                    Verdict::Send => self.begin(push, in_flight).await?,
                }
            }
            after = last;
            if after.is_none() {
                self.metrics.held_pushes.set(held);
                return Ok(());
            }
        }
    }

    /// Those of these players who look at any device, each with the rooms of this host that they see.
    async fn looking(&self, players: BTreeSet<PlayerId>) -> BTreeMap<PlayerId, Vec<RoomCode>> {
        let here = BTreeMap::from_iter(players.iter().filter_map(|&it| Some((it, self.sessions.rooms_in_sight(it)?))));
        let unknown = Vec::from_iter(players.into_iter().filter(|player| !here.contains_key(player)));
        let Some(peers) = self.health.peers.as_ref().filter(|_| !unknown.is_empty()) else { return here };
        let hosts = peers.view().others().count();
        let elsewhere = self.notices.ask_for_players(Question::Looking(unknown), hosts).await;
        elsewhere.into_iter().map(|player| (player, Vec::new())).chain(here).collect()
    }

    /// If too many are on their way, the push stays due.
    async fn begin(self: &Arc<Self>, push: Push, in_flight: &InFlight) -> Result<()> {
        let endpoint = self.push.guard.check(&push.subscription.endpoint).ok();
        let service = endpoint.as_ref().and_then(Url::host_str).unwrap_or_default().to_owned();
        let (player, room) = (push.player, push.room.code);
        let flight = Flight { service: service.clone(), endpoint: push.subscription.endpoint.clone(), player, room };
        let Some(permit) = in_flight.admit(flight) else { return Ok(()) };
        let (push, until) = (Arc::new(push), self.date() + ATTEMPT_SECONDS);
        let attempted = push.clone();
        if self.storage.run(move |store| store.pushes().begin_attempt(&attempted, until)).await? {
            let (sender, stopped) = (self.clone(), self.tasks.stopped());
            tokio::spawn(async move {
                tokio::select! {
                    () = sender.attempt(push, endpoint, &service, permit) => {}
                    () = async { stopped.await; sleep(STOP_TIMEOUT).await } => {}
                }
            });
        }
        Ok(())
    }

    async fn attempt(&self, push: Arc<Push>, endpoint: Option<Url>, service: &str, _permit: Permit) {
        let outcome = match endpoint {
            Some(endpoint) => self.send(push.clone(), endpoint).await,
            None => Outcome::Blocked,
        };
        // An outcome that is not recorded would send the push a second time.
        while self.record(push.clone(), outcome.clone()).await.is_err() {
            sleep(self.pause()).await;
        }
        self.metrics.count_push(match outcome {
            Outcome::Sent => "sent",
            Outcome::Expired => "expired",
            Outcome::Retry(_) => "retried",
            Outcome::Blocked => "blocked",
            Outcome::Failed(cause) => {
                tracing::info!(service, cause, "a push has failed for good");
                "failed"
            }
        });
    }

    /// The request has a thread of its own, since tokio's are the store's too, and a stop would wait for them.
    async fn send(&self, push: Arc<Push>, endpoint: Url) -> Outcome {
        let module = self.modules.active(&push.room.game);
        let game = module.map_or(push.room.game.clone(), |module| module.manifest().title.clone());
        let (web_push, now, date) = (self.push.clone(), self.health.clock.now(), self.date());
        let (report, outcome) = oneshot::channel();
        // Without a thread there is no report.
        _ = std::thread::Builder::new().name("push".into()).spawn(move || {
            let WebPush { vapid, delivery, .. } = &*web_push;
            let request = vapid.request(&push, &endpoint, &game, (now, date));
            _ = report.send(request.map_or_else(Outcome::Failed, |it| delivery.send(it, push.attempts, date)));
        });
        outcome.await.unwrap_or(Outcome::Retry(ATTEMPT_SECONDS))
    }

    async fn record(&self, push: Arc<Push>, outcome: Outcome) -> Result<()> {
        let date = self.date();
        let record = move |store: &dyn Store| match outcome {
            Outcome::Retry(seconds) => store.pushes().retry(&push, date + seconds),
            Outcome::Expired => store.pushes().expire(&push),
            Outcome::Sent | Outcome::Failed(_) | Outcome::Blocked => store.pushes().finish(&push),
        };
        self.storage.run(record).await
    }
}
