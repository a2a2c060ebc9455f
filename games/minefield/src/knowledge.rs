//! A match as one viewer knows it. The screen and the bot both build this from their messages.

use parlor_sdk::{MatchTime, Seat};

use crate::protocol::{Action, ForfeitReason, Hands, Message, Opening, Ron};
use crate::rules::{Conditions, Discards, Kinds, Threats, Tile, Tiles, waiting_on};

#[derive(Clone, Debug)]
pub(crate) enum Phase {
    Building,
    Discarding,
    Over(Ending),
}

#[derive(Clone, Debug)]
pub(crate) enum Ending {
    Ron(Ron),
    Draw,
    Forfeit(Seat, ForfeitReason),
}

#[derive(Clone, Debug)]
pub(crate) struct Knowledge {
    /// None for a spectator.
    pub(crate) me: Option<Seat>,
    /// The viewer's own 34.
    pub(crate) dealt: Tiles,
    pub(crate) opening: Opening,
    pub(crate) phase: Phase,
    pub(crate) ready: [bool; 2],
    /// The viewer's own, and at the end both.
    pub(crate) hands: Hands,
    pub(crate) discards: Discards,
    pub(crate) deadline: MatchTime,
}

impl Knowledge {
    /// Takes the next message. There is nothing to know before the first.
    pub(crate) fn apply(known: &mut Option<Self>, message: Message) {
        match (message, known) {
            (Message::PhaseOne { tiles, you, opening }, known) => {
                *known = Some(Self { me: Some(you), dealt: tiles.into_iter().collect(), ..Self::new(opening) });
            }
            (Message::Dealt(opening), known) => *known = Some(Self::new(opening)),
            (message, Some(known)) => known.update(message),
            (_, None) => {}
        }
    }

    fn new(opening: Opening) -> Self {
        Self {
            me: None,
            dealt: Tiles::default(),
            opening,
            phase: Phase::Building,
            ready: [false; 2],
            hands: [None; 2],
            discards: Discards::new(opening.east),
            deadline: opening.deadline,
        }
    }

    fn update(&mut self, message: Message) {
        match message {
            Message::YourHand { hand } => self.set_hand(hand),
            Message::Ready { player } => self.ready[player.index()] = true,
            Message::PhaseTwo => self.phase = Phase::Discarding,
            Message::YourMove { deadline } | Message::Turn { deadline, .. } => self.deadline = deadline,
            Message::Discarded { tile, .. } => self.discards.push(tile),
            Message::Ron(ron) => self.end(ron.hands, Ending::Ron(ron)),
            Message::Draw { hands } => self.end(hands, Ending::Draw),
            Message::Forfeit { player, reason, hands } => self.end(hands, Ending::Forfeit(player, reason)),
            Message::PhaseOne { .. } | Message::Dealt(_) | Message::YourDraft { .. } | Message::TimedOut { .. } => {}
        }
    }

    /// Assumes that the referee will accept an action of the viewer's, unless it has already moved for them.
    pub(crate) fn predict(&mut self, action: &Action) {
        match action {
            Action::Hand { hand } if self.must_build() => self.set_hand(hand.iter().copied().collect()),
            Action::Discard { tile } if self.must_discard() => self.discards.push(*tile),
            _ => {}
        }
    }

    fn set_hand(&mut self, hand: Tiles) {
        if let Some(me) = self.me {
            (self.hands[me.index()], self.ready[me.index()]) = (Some(hand), true);
        }
    }

    fn end(&mut self, hands: Hands, ending: Ending) {
        (self.hands, self.phase) = (hands, Phase::Over(ending));
    }

    /// Who discards next.
    pub(crate) fn turn(&self) -> Option<Seat> {
        self.discards.turn().filter(|_| matches!(self.phase, Phase::Discarding))
    }

    pub(crate) fn must_build(&self) -> bool {
        matches!(self.phase, Phase::Building) && self.me.is_some() && self.hand().is_none()
    }

    pub(crate) fn must_discard(&self) -> bool {
        self.me.is_some() && self.turn() == self.me
    }

    pub(crate) fn hand(&self) -> Option<Tiles> {
        self.hands[self.me?.index()]
    }

    /// What the viewer can still discard.
    pub(crate) fn spare(&self) -> Tiles {
        let discarded = self.me.map(|me| self.discards.by(me).collect()).unwrap_or_default();
        self.dealt.minus(self.hand().unwrap_or_default()).minus(discarded)
    }

    /// The tiles that the other player might hold.
    pub(crate) fn unseen(&self) -> Tiles {
        let theirs = self.discards.iter().filter(|&(player, _)| Some(player) != self.me).map(|(_, tile)| tile);
        Tiles::full_set().minus(self.dealt).minus(theirs.chain([self.opening.dora_ind]).collect())
    }

    pub(crate) fn threats(&self) -> Threats {
        Threats { unseen: self.unseen(), discarded: self.discards.kinds() }
    }

    /// The waits that the viewer can still win on or spoil: none once they are in furiten.
    pub(crate) fn live_waits(&self) -> Kinds {
        self.hand().map(waiting_on).filter(|waits| !waits.meets(self.discards.kinds())).unwrap_or_default()
    }

    pub(crate) fn dora(&self) -> Tile {
        self.opening.dora_ind.indicated()
    }

    pub(crate) fn conditions(&self, seat: Seat) -> Conditions {
        Conditions::new(self.discards.wind(seat), self.opening.dora_ind)
    }
}
