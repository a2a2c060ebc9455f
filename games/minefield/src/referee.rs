//! The only part that knows both players' tiles. Until the end, no refusal, deadline or message depends on tiles
//! that its receiver cannot see.

use std::ops::RangeInclusive;

use parlor_sdk::{Audience, MatchTime, Outcome, Refusal, Seat, Setup, Step};
use serde::{Deserialize, Serialize};

use crate::Minefield;
use crate::protocol::{Action, ForfeitReason, GRACE, Hands, Message, Opening, Options, Ron, TIMEOUTS_TO_FORFEIT};
use crate::rules::{Conditions, Deal, Discards, HAND, Tile, Tiles, Value, waiting_on};

const SEATS: [Seat; 2] = [Seat(0), Seat(1)];
const SECONDS_PER_DAY: u64 = 86_400;

#[derive(Serialize, Deserialize)]
pub struct Referee {
    deal: Deal,
    opening: Opening,
    hands: Hands,
    /// The tiles that each player has chosen so far. A screen keeps nothing over a restart, so they are kept here.
    #[serde(default)]
    drafts: [Tiles; 2],
    discards: Discards,
    /// When the present phase or turn is due. The grace comes on top.
    deadline: MatchTime,
    /// How many moves in a row the referee has made for each player.
    strikes: [u8; 2],
    /// The last message, once there is one.
    ending: Option<Message>,
    turn_millis: u64,
    rewind: u64,
    /// In a correspondence room the platform keeps the time, so the referee never moves for a player.
    #[serde(default)]
    is_correspondence: bool,
}

impl parlor_sdk::Referee<Minefield> for Referee {
    fn check_options(options: &Options) -> Result<(), Refusal> {
        practice_deal(options).map(drop)
    }

    fn start(setup: Setup<Minefield>, step: &mut Step<Minefield>) -> Self {
        let Setup { options, mut random, rewind, days_per_move, .. } = setup;
        let deal = practice_deal(&options).expect("the options have been checked");
        let practice = deal.is_some() || options.east.is_some();
        let deal = deal.unwrap_or_else(|| Deal::shuffled(&mut random));
        let east = options.east.unwrap_or_else(|| SEATS[random.index(2)]);
        let millis = |seconds| days_per_move.map_or(seconds, |days| u64::from(days) * SECONDS_PER_DAY) * 1_000;
        let deadline = step.now() + millis(options.hand_seconds);
        let referee = Self {
            opening: Opening { dora_ind: deal.dora_indicator(), east, practice, deadline },
            deal,
            hands: [None; 2],
            drafts: Default::default(),
            discards: Discards::new(east),
            deadline,
            strikes: [0; 2],
            ending: None,
            turn_millis: millis(options.turn_seconds),
            rewind,
            is_correspondence: days_per_move.is_some(),
        };
        tell_each(step, |viewer| referee.opening_for(viewer));
        referee
    }

    fn act(&mut self, seat: Seat, action: Action, _: MatchTime, step: &mut Step<Minefield>) -> Result<(), Refusal> {
        match action {
            Action::Draft { tiles } => {
                let tiles = self.check_tiles(seat, &tiles, 0..=HAND)?;
                self.drafts[seat.index()] = tiles;
                step.send(seat, &Message::YourDraft { tiles });
            }
            Action::Hand { hand } => {
                let hand = self.check_tiles(seat, &hand, HAND..=HAND)?;
                self.set_hand(seat, hand, step);
            }
            Action::Discard { tile } => {
                self.check_discard(seat, tile)?;
                self.strikes[seat.index()] = 0;
                self.discard(seat, tile, step);
            }
        }
        Ok(())
    }

    fn wake_at(&self) -> Option<MatchTime> {
        (self.ending.is_none() && !self.is_correspondence).then(|| self.deadline + GRACE + self.rewind)
    }

    fn wake(&mut self, step: &mut Step<Minefield>) {
        if let Some(seat) = self.turn() {
            self.strike(seat, step);
            return self.discard(seat, self.default_discard(seat), step);
        }
        for seat in SEATS {
            if self.hands[seat.index()].is_none() {
                self.strike(seat, step);
                self.set_hand(seat, self.default_hand(seat), step);
            }
        }
    }

    fn left(&mut self, seat: Seat, step: &mut Step<Minefield>) {
        self.forfeit(seat, ForfeitReason::Left, step);
    }

    fn awaiting(&self) -> Option<Vec<Seat>> {
        let must_move = |seat: &Seat| self.hands[seat.index()].is_none() || self.turn() == Some(*seat);
        Some(SEATS.into_iter().filter(|seat| self.ending.is_none() && must_move(seat)).collect())
    }

    fn catch_up(&self, viewer: Option<Seat>, _: MatchTime) -> Vec<Message> {
        let mut messages = vec![self.opening_for(viewer)];
        messages.extend(viewer.and_then(|seat| self.own_tiles(seat)));
        let ready = SEATS.into_iter().filter(|seat| self.hands[seat.index()].is_some());
        messages.extend(ready.map(|player| Message::Ready { player }));
        messages.extend(self.both_ready().then_some(Message::PhaseTwo));
        messages.extend(self.discards.iter().map(|(player, tile)| Message::Discarded { player, tile }));
        let late = SEATS.into_iter().zip(self.strikes).filter(|&(_, strikes)| strikes > 0);
        messages.extend(late.map(|(player, strikes)| Message::TimedOut { player, strikes }));
        messages.extend(self.ending.clone().or_else(|| Some(self.turn_for(viewer, self.turn()?))));
        messages
    }
}

// Checks, which change nothing.
impl Referee {
    fn check_tiles(&self, seat: Seat, hand: &[Tile], sizes: RangeInclusive<usize>) -> Result<Tiles, Refusal> {
        if self.hands[seat.index()].is_some() {
            return Err("You already have a hand, and it cannot be changed.".into());
        }
        if !sizes.contains(&hand.len()) {
            return Err(format!("A hand has {HAND} tiles, not {}.", hand.len()).into());
        }
        let dealt = self.dealt(seat);
        let rest = hand.iter().try_fold(dealt, |rest, &tile| {
            rest.without(tile).ok_or_else(|| match dealt.count(tile) {
                0 => format!("You were not dealt {tile}."),
                copies => format!("You were dealt only {copies} of {tile}."),
            })
        })?;
        Ok(dealt.minus(rest))
    }

    fn check_discard(&self, seat: Seat, tile: Tile) -> Result<(), Refusal> {
        match self.turn() {
            None => Err("Discards begin when both players have chosen a hand.".into()),
            Some(turn) if turn != seat => Err("It is not your turn.".into()),
            _ if self.spare(seat).kinds().has(tile) => Ok(()),
            _ if self.dealt(seat).kinds().has(tile) => {
                Err(format!("You have no {tile} left outside your hand.").into())
            }
            _ => Err(format!("You were not dealt {tile}.").into()),
        }
    }

    fn both_ready(&self) -> bool {
        self.hands.iter().all(Option::is_some)
    }

    fn turn(&self) -> Option<Seat> {
        self.discards.turn().filter(|_| self.both_ready())
    }

    fn dealt(&self, seat: Seat) -> Tiles {
        self.deal.tiles(seat).iter().copied().collect()
    }

    fn hand(&self, seat: Seat) -> Tiles {
        self.hands[seat.index()].unwrap_or_default()
    }

    fn spare(&self, seat: Seat) -> Tiles {
        self.dealt(seat).minus(self.hand(seat)).minus(self.discards.by(seat).collect())
    }

    /// For a player out of time: the tiles that they had chosen, and the first of the others.
    fn default_hand(&self, seat: Seat) -> Tiles {
        let draft = self.drafts[seat.index()];
        draft.iter().chain(self.dealt(seat).minus(draft).iter()).take(HAND).collect()
    }

    /// For a player out of time: a tile that cannot lose if there is one, and not one of their own waits.
    fn default_discard(&self, seat: Seat) -> Tile {
        let discarded = self.discards.kinds();
        let waits = waiting_on(self.hand(seat));
        let tile = self.spare(seat).iter().min_by_key(|&tile| (!discarded.has(tile), waits.has(tile)));
        tile.expect("a player has more spare tiles than turns")
    }

    /// The win that `player` would have if `tile` were the next discard.
    fn ron(&self, player: Seat, tile: Tile) -> Option<Ron> {
        let hand = self.hand(player);
        let open = Conditions::new(self.discards.wind(player), self.deal.dora_indicator()).at(self.discards.moment());
        if !Value::of(hand, tile, open)?.can_win() || waiting_on(hand).meets(self.discards.kinds()) {
            return None;
        }
        let uradora_ind = self.deal.uradora_indicator();
        let value = Value::of(hand, tile, Conditions { uradora_indicator: Some(uradora_ind), ..open })?;
        Some(Ron { player, tile, value, uradora_ind, hands: self.hands })
    }

    fn opening_for(&self, viewer: Option<Seat>) -> Message {
        match viewer {
            Some(you) => Message::PhaseOne { tiles: self.deal.tiles(you).to_vec(), you, opening: self.opening },
            None => Message::Dealt(self.opening),
        }
    }

    /// The seat's hand, or else whatever it has chosen so far.
    fn own_tiles(&self, seat: Seat) -> Option<Message> {
        let tiles = self.drafts[seat.index()];
        let draft = (tiles != Tiles::default()).then_some(Message::YourDraft { tiles });
        self.hands[seat.index()].map(|hand| Message::YourHand { hand }).or(draft)
    }

    fn turn_for(&self, viewer: Option<Seat>, player: Seat) -> Message {
        let deadline = self.deadline;
        if viewer == Some(player) { Message::YourMove { deadline } } else { Message::Turn { player, deadline } }
    }
}

// Moves, which have been checked.
impl Referee {
    fn set_hand(&mut self, seat: Seat, hand: Tiles, step: &mut Step<Minefield>) {
        self.hands[seat.index()] = Some(hand);
        step.send(seat, &Message::YourHand { hand });
        step.broadcast(&Message::Ready { player: seat });
        if self.both_ready() {
            step.broadcast(&Message::PhaseTwo);
            self.begin_turn(self.discards.east(), step);
        }
    }

    fn discard(&mut self, seat: Seat, tile: Tile, step: &mut Step<Minefield>) {
        let ron = self.ron(seat.other(), tile);
        self.discards.push(tile);
        step.broadcast(&Message::Discarded { player: seat, tile });
        if let Some(ron) = ron {
            let points = SEATS.map(|it| if it == ron.player { ron.value.points.into() } else { 0_i64 });
            let outcome = Outcome::winner(ron.player, 2).with_scores(points).because("Ron");
            self.end(Message::Ron(ron), outcome, step);
        } else if self.strikes[seat.index()] >= TIMEOUTS_TO_FORFEIT {
            self.forfeit(seat, ForfeitReason::Timeouts, step);
        } else if let Some(next) = self.turn() {
            self.begin_turn(next, step);
        } else {
            let outcome = Outcome::tie(2).with_scores([0, 0]).because("Nobody dealt in");
            self.end(Message::Draw { hands: self.hands }, outcome, step);
        }
    }

    fn begin_turn(&mut self, player: Seat, step: &mut Step<Minefield>) {
        self.deadline = step.now() + self.turn_millis;
        tell_each(step, |viewer| self.turn_for(viewer, player));
    }

    fn strike(&mut self, player: Seat, step: &mut Step<Minefield>) {
        self.strikes[player.index()] += 1;
        step.broadcast(&Message::TimedOut { player, strikes: self.strikes[player.index()] });
    }

    fn forfeit(&mut self, player: Seat, reason: ForfeitReason, step: &mut Step<Minefield>) {
        let outcome = Outcome::winner(player.other(), 2).because(match reason {
            ForfeitReason::Timeouts => "Out of time",
            ForfeitReason::Left => "Forfeit",
        });
        self.end(Message::Forfeit { player, reason, hands: self.hands }, outcome, step);
    }

    fn end(&mut self, ending: Message, outcome: Outcome, step: &mut Step<Minefield>) {
        step.broadcast(&ending);
        step.finish(outcome);
        self.ending = Some(ending);
    }
}

/// A form that was left blank gives no deal.
fn practice_deal(options: &Options) -> Result<Option<Deal>, Refusal> {
    Ok(options.deal.as_deref().filter(|words| !words.is_empty()).map(Deal::parse).transpose()?)
}

/// Sends each seat, and the spectators, a message of their own.
fn tell_each(step: &mut Step<Minefield>, message: impl Fn(Option<Seat>) -> Message) {
    for seat in SEATS {
        step.send(seat, &message(Some(seat)));
    }
    step.send(Audience::SPECTATORS, &message(None));
}
