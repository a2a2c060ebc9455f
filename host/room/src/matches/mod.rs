//! One match in a room: an engine, with who sits in its seats, its clock and its part of the log.
//!
//! It reaches the world through the [`Context`] that each call lends it, and leaves there what the room must act on.

mod attendance;
mod days;
mod events;
mod pause;
mod result;
mod seats;
mod stand_ins;
mod storage;
mod streams;
mod swap;

use std::collections::BTreeSet;
use std::net::IpAddr;
use std::sync::Arc;

use parlor_engine::{Driver, Engine, Usage};
use parlor_model::{HostTime, MatchId, MatchTime, Options, Outcome, Rules, RunMode, Seat, Seed, Setup, limits};
use parlor_protocol::{Error, HostMessage};

pub use self::storage::RestoreError;
pub(crate) use self::storage::load_module;
pub use self::swap::{SwapMode, SwapResult};
use crate::context::{Context, Effect};
use crate::log::{Days, Entry, MatchClock, MatchMetadata, Start};
use crate::roster::{Member, Roster};
use crate::settings::{Settings, unfit};
use crate::viewers::{StreamState, Viewer};

pub(crate) struct Match {
    metadata: MatchMetadata,
    engine: Engine<Driver>,
    /// Whether its first messages have been sent. Until then it awaits nobody, or a program would move too early.
    is_open: bool,
    log_bytes: u64,
    /// The part of those that is chat, comings and goings.
    chat_bytes: u64,
    /// Addresses are never stored, so this begins anew when the room wakes.
    late_joiners: Vec<(Seat, IpAddr)>,
    pause: pause::Pause,
    catch_ups: streams::CatchUpQueue,
    swaps: swap::Swaps,
}

impl Match {
    fn new(metadata: MatchMetadata, engine: Engine<Driver>, log_bytes: u64) -> Self {
        Self {
            metadata,
            engine,
            is_open: true,
            log_bytes,
            chat_bytes: 0,
            late_joiners: Vec::new(),
            pause: pause::Pause::default(),
            catch_ups: streams::CatchUpQueue::default(),
            swaps: swap::Swaps::default(),
        }
    }

    /// Seats the whole roster. Once the room has described the match, [`Self::open`] must follow.
    pub(crate) fn start(
        context: &mut Context,
        rules: &Arc<dyn Rules>,
        settings: &Settings,
        roster: &Roster,
        is_agreed: bool,
    ) -> Result<Self, Error> {
        let manifest = rules.manifest();
        let days = settings.days_option(&**rules)?;
        let with_days = |mut options: Options| {
            options.extend(days.clone().map(|(key, days)| (key, days.into())));
            options
        };
        let members = &roster.members;
        let setup = Setup {
            seats: members.len() as u8,
            options: with_days(settings.options.clone()),
            seed: Seed(context.environment.random()),
            rewind: manifest.rewind,
        };
        let (engine, _) = Engine::start(rules.clone(), &setup, RunMode::Live)
            .inspect_err(|fault| context.environment.report_fault(&**rules, fault, None))
            .map_err(|fault| unfit(&fault))?;
        let random = context.environment.random();
        // The replay of a public match is everyone's, so nobody need be remembered for it.
        let watches_in_private = |viewer: &&Viewer| settings.private && roster.member(viewer.who).is_none();
        let is_unrated = !is_agreed || settings.casual || !manifest.rates(&setup.options);
        let is_ratable = !is_unrated && roster.people().count() == members.len();
        let must_play = |seat: &Seat| {
            let player = members[seat.index()].occupant.who.player();
            is_ratable && player.is_some_and(|player| !context.environment.may_abort(player))
        };
        let committed: BTreeSet<_> = Seat::all(members.len()).filter(must_play).collect();
        // In a live match, the referee is about to hear of those who are away, which has the same effect.
        let may_miss =
            |member: &Member| member.may_have_gone(context.now) || (days.is_some() && member.missed.is_some());
        let metadata = MatchMetadata {
            id: MatchId(std::array::from_fn(|index| random[index])),
            first_index: context.log.end(),
            public_options: with_days(settings.public_options()),
            rewind: manifest.rewind,
            is_unrated,
            counts_scores: !manifest.is_practice(&setup.options),
            was_paused: false,
            reveals: manifest.reveals,
            occupants: members.iter().map(|member| member.occupant.clone()).collect(),
            clock: MatchClock::running_from(context.now),
            unaware: Seat::all(members.len()).filter(|seat| members[seat.index()].away_since.is_some()).collect(),
            stays_rated: false,
            first_seats: members.len(),
            absent: BTreeSet::new(),
            no_shows: Seat::all(members.len())
                .filter(|seat| may_miss(&members[seat.index()]) && !committed.contains(seat))
                .collect(),
            excused: BTreeSet::new(),
            committed,
            spectators: context.viewers.iter().filter(watches_in_private).filter_map(|it| it.who.player()).collect(),
            days: days.clone().map(|days| Days::begin(days, &engine.progress, context.log.end())),
        };
        let start = Start { metadata: metadata.clone(), hash: rules.hash(), setup };
        let log_bytes = context.log.push(&Entry::Started(Box::new(start)));
        let started = Self { is_open: false, ..Self::new(metadata, engine, log_bytes) };
        context.viewers.clear_seats();
        for who in context.viewers.matching(|_| true) {
            let is_resuming = context.viewers.get(who).is_some_and(|it| it.stream == StreamState::AwaitingResume);
            context
                .viewers
                .set_stream(who, if is_resuming { StreamState::LiveBeforeResume } else { StreamState::Live });
            context.viewers.set_seat(who, started.seat_of(who));
        }
        started.start_bots(context, StreamState::Live);
        Ok(started)
    }

    /// Sends the match's first messages.
    pub(crate) fn open(&mut self, context: &mut Context) {
        context.viewers.send_where(|_| true, || HostMessage::MatchStarted { match_id: self.metadata.id });
        self.is_open = true;
        if self.awaiting().is_some_and(|seats| !seats.is_empty()) {
            context.effects.push(Effect::TurnPassed);
        }
        self.publish(context);
    }

    pub(crate) fn metadata(&self) -> &MatchMetadata {
        &self.metadata
    }

    /// The version that it is on now.
    pub(crate) fn rules(&self) -> &dyn Rules {
        &*self.engine.referee.rules
    }

    pub(crate) fn is_running(&self) -> bool {
        self.engine.is_running()
    }

    pub(crate) fn outcome(&self) -> Option<&Outcome> {
        self.engine.progress.outcome.as_ref()
    }

    pub(crate) fn awaiting(&self) -> Option<Vec<Seat>> {
        self.engine.progress.awaiting().map(|seats| if self.is_open { seats } else { Vec::new() })
    }

    /// Counts against the room's budget what the referee has caused to be sent beside its messages.
    pub(crate) fn count_output(&mut self, bytes: usize) {
        self.engine.referee.usage.bytes += bytes as u64;
    }

    fn time(&self, now: HostTime) -> MatchTime {
        self.metadata.clock.read(now).max(self.engine.progress.now)
    }

    /// When it next has something to do.
    pub(crate) fn next_due(&self) -> Option<HostTime> {
        let event = self.engine.next_due().and_then(|time| self.metadata.clock.reaches(time));
        [event, self.resumes_at(), self.swaps.deadline(), self.catch_ups.due(), self.stalls_at()]
            .into_iter()
            .flatten()
            .min()
    }

    pub(crate) fn take_usage(&mut self) -> (&dyn Rules, Usage) {
        let usage = std::mem::take(&mut self.engine.referee.usage);
        (self.rules(), usage)
    }

    /// A running match keeps all that its room logs, so what is no part of the play has a share of its own.
    pub(crate) fn has_space_for_chat(&self) -> bool {
        self.chat_bytes < limits::MATCH_CHAT_BYTES
    }

    pub(crate) fn count_chat(&mut self, size: u64) {
        self.chat_bytes += size;
        self.log_bytes += size;
    }
}
