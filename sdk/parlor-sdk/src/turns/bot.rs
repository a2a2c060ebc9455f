//! The bot of a turn-based game.

use super::requests::{Answer, Aside};
use super::{Search, TurnBased, Update};
use crate::contract::to_json;
use crate::{Bot, BotSetup, MatchTime, Table};

/// How many milliseconds a bot seems to think, so that people can follow the play.
const PAUSE: std::ops::Range<u64> = 500..1_100;
/// How long a search may take.
const THINKING_MILLIS: u64 = 5_000;
/// A move takes no more than this part of the time on the bot's clock.
const CLOCK_SHARE: u64 = 30;
/// A slice aims at this part of a call's fuel, which leaves room for steps that cost more than the last.
const FUEL_SHARE: u64 = 10;
/// The work of a slice where no fuel is counted, as in a test.
const UNMETERED_WORK: u64 = 2_000;

/// The bot of a [`TurnBased`] game.
pub struct TurnBot<T: TurnBased> {
    setup: BotSetup,
    /// The last update, while the match runs.
    update: Option<Update<T>>,
    /// Whether the update has an offer that the bot has not looked at.
    is_new: bool,
    thinking: Option<Thinking<T::Move>>,
}

struct Thinking<M> {
    /// The state that it is about, as JSON.
    about: String,
    search: Option<Box<dyn Search<M>>>,
    moves_at: MatchTime,
    /// There is none once the search is over.
    searches_until: Option<MatchTime>,
    /// The work of the last call.
    work: u64,
}

impl<M> Thinking<M> {
    /// Searches for as long as a call should.
    fn slice(&mut self, setup: &mut BotSetup, now: MatchTime, last_cost: Option<(u64, u64)>) {
        let Some(search) = self.search.as_mut().filter(|_| self.searches_until.is_some()) else { return };
        let most = match (std::mem::take(&mut self.work), last_cost) {
            (0, _) => 1,
            (work, Some((used, limit))) => (work * (limit / FUEL_SHARE) / used.max(1)).max(1),
            (_, None) => UNMETERED_WORK,
        };
        while self.work < most {
            let Some(work) = search.step(&mut setup.random) else { return self.searches_until = None };
            self.work += u64::from(work.max(1));
        }
        self.searches_until.take_if(|until| *until <= now);
    }
}

impl<T: TurnBased> Bot<T> for TurnBot<T> {
    fn open(setup: BotSetup, _table: &Table<T>) -> Self {
        Self { setup, update: None, is_new: false, thinking: None }
    }

    fn message(&mut self, update: Update<T>, _table: &mut Table<T>) {
        self.update = Some(update).filter(|update| update.outcome.is_none());
        self.is_new = true;
    }

    fn advance(&mut self, table: &mut Table<T>) {
        let BotSetup { seat, level, .. } = self.setup;
        let now = table.now();
        let is_new = std::mem::take(&mut self.is_new);
        let Some(Update { state, clocks, requests, .. }) = &self.update else { return self.thinking = None };
        if let Some(offer) = requests.offer_to(seat).filter(|_| is_new) {
            let answer = if state.bot_accepts(seat, offer.request) { Answer::Accept } else { Answer::Decline };
            table.act_aside(Aside::Answer { kind: answer, offer: offer.request }.to_json());
        }
        if !state.awaits(seat) || table.pending().len() > 0 {
            return self.thinking = None;
        }
        let clock = clocks.as_ref().and_then(|clocks| clocks.left(seat, now));
        let most = clock.map_or(THINKING_MILLIS, |left| (left / CLOCK_SHARE).min(THINKING_MILLIS));
        let thinking = self.thinking.get_or_insert_with(|| {
            let moves_at = now + (self.setup.random.range(PAUSE) + state.bot_pause()).min(most);
            Thinking { about: String::new(), search: None, moves_at, searches_until: Some(now + most), work: 0 }
        });
        // Another's move outdates the search. The pause goes on, so that such moves cannot hold the bot up.
        if let Some(json) =
            (is_new || thinking.about.is_empty()).then(|| to_json(state)).filter(|it| *it != thinking.about)
        {
            thinking.about = json;
            thinking.search = state.search(seat, level);
            thinking.searches_until =
                thinking.search.as_ref().map(|_| thinking.searches_until.unwrap_or(now).max(now + most / 10));
            thinking.work = 0;
        }
        thinking.slice(&mut self.setup, now, table.last_cost());
        if let Some(done) =
            self.thinking.take_if(|thinking| thinking.searches_until.is_none() && thinking.moves_at <= now)
        {
            let found = done.search.and_then(|search| search.best());
            found.or_else(|| state.bot(seat, level, &mut self.setup.random)).into_iter().for_each(|it| table.act(it));
        }
    }

    fn wake_at(&self, table: &Table<T>) -> Option<MatchTime> {
        self.thinking.as_ref().map(|thinking| thinking.searches_until.map_or(thinking.moves_at, |_| table.now()))
    }
}
