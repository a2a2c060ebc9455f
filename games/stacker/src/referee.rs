//! The authority: it judges each action at its stamp, and tells everyone the result.

use std::cmp::Ordering;

use parlor_sdk::{BestScore, MatchTime, Outcome, Referee, Refusal, Seat, Setup, Step, Timeline};
use serde::{Deserialize, Serialize};

use crate::rules::{Bar, Tower};
use crate::{Action, Ending, Message, Stacker};

/// Milliseconds from one reminder of the bars to the next.
const REMINDER_INTERVAL: u64 = 1_000;

#[derive(Serialize, Deserialize)]
pub struct StackerReferee {
    towers: [Tower; 2],
    /// Each seat's bars, by when the news of them went out.
    announced: [Timeline<Option<Bar>>; 2],
    rewind: u64,
    next_reminder: MatchTime,
    ending: Option<Ending>,
}

impl Referee<Stacker> for StackerReferee {
    fn start(mut setup: Setup<Stacker>, step: &mut Step<Stacker>) -> Self {
        let towers = [(); 2].map(|()| Tower::new(setup.random.range(0..1 << 32) as u32));
        let referee = Self {
            announced: towers.each_ref().map(|tower| Timeline::new(tower.bar)),
            towers,
            rewind: setup.rewind,
            next_reminder: step.now() + REMINDER_INTERVAL,
            ending: None,
        };
        for seat in Seat::all(2) {
            step.broadcast(&referee.news_of(seat));
        }
        referee
    }

    fn act(&mut self, seat: Seat, action: Action, at: MatchTime, step: &mut Step<Stacker>) -> Result<(), Refusal> {
        let mut tower = self.towers[seat.index()].clone();
        match action {
            Action::Stack { row } => tower.stack(at, row)?,
            Action::Overlap { rival_row } => tower.overlap(at, self.bar_as_seen(seat.other(), rival_row, at))?,
        }
        self.update(seat, tower, step);
        Ok(())
    }

    fn wake_at(&self) -> Option<MatchTime> {
        // A press made just before a deadline may still be on its way for as long as the rewind window.
        let deadlines = self.towers.iter().filter_map(|tower| Some(tower.bar?.deadline() + self.rewind));
        deadlines.chain([self.next_reminder]).min().filter(|_| self.ending.is_none())
    }

    fn wake(&mut self, step: &mut Step<Stacker>) {
        let now = step.now();
        for seat in Seat::all(2) {
            let mut tower = self.towers[seat.index()].clone();
            tower.run_until(now - self.rewind);
            self.update(seat, tower, step);
        }
        if self.next_reminder <= now {
            self.next_reminder = now + REMINDER_INTERVAL;
            for (seat, tower) in Seat::all(2).zip(&self.towers) {
                if let Some(bar) = tower.bar {
                    step.broadcast(&Message::Bar { seat, bar, now });
                }
            }
        }
    }

    fn left(&mut self, seat: Seat, step: &mut Step<Stacker>) {
        // Whoever has finished need not stay to watch: their score stands.
        if !self.towers[seat.index()].is_finished() {
            self.end(Ending { winner: Some(seat.other()), scores: self.scores(), forfeit: true, at: step.now() }, step);
        }
    }

    fn catch_up(&self, _viewer: Option<Seat>, _now: MatchTime) -> Vec<Message> {
        Seat::all(2).map(|seat| self.news_of(seat)).chain(self.ending.map(Message::Over)).collect()
    }
}

impl StackerReferee {
    /// The bar of `seat` that its rival was looking at. Their word for its `row` is taken, unless newer news had been
    /// out for longer than the rewind window.
    fn bar_as_seen(&self, seat: Seat, row: Option<u8>, at: MatchTime) -> Option<Bar> {
        let announced = &self.announced[seat.index()];
        let claimed = announced.since(at - self.rewind).flatten().find(|bar| Some(bar.row) == row);
        claimed.copied().or(*announced.at(at))
    }

    /// Takes a seat's tower as it now is, and announces any change.
    fn update(&mut self, seat: Seat, tower: Tower, step: &mut Step<Stacker>) {
        if tower == self.towers[seat.index()] {
            return;
        }
        self.announced[seat.index()].record(step.now(), tower.bar);
        self.towers[seat.index()] = tower;
        step.broadcast(&self.news_of(seat));
        if self.towers.iter().all(Tower::is_finished) {
            let scores = self.scores();
            let winner = match scores[0].cmp(&scores[1]) {
                Ordering::Greater => Some(Seat(0)),
                Ordering::Less => Some(Seat(1)),
                Ordering::Equal => None,
            };
            self.end(Ending { winner, scores, forfeit: false, at: step.now() }, step);
        }
    }

    fn end(&mut self, ending: Ending, step: &mut Step<Stacker>) {
        self.ending = Some(ending);
        step.broadcast(&Message::Over(ending));
        let places = ending.winner.map_or(Outcome::tie(2), |winner| Outcome::winner(winner, 2));
        let outcome =
            places.with_scores(ending.scores.map(i64::from)).high_scores("Best towers", BestScore::MostPoints);
        step.finish(if ending.forfeit { outcome.because("Forfeit") } else { outcome });
    }

    fn scores(&self) -> [u32; 2] {
        self.towers.each_ref().map(|tower| tower.score)
    }

    fn news_of(&self, seat: Seat) -> Message {
        Message::Tower { seat, tower: self.towers[seat.index()].clone() }
    }
}
