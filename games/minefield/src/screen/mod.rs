//! What a player or a spectator sees and does. This file handles messages and input, and [`scene`] draws.

mod building;
mod command;
mod cover;
mod discarding;
mod draft;
mod guide;
mod names;
mod result;
mod scene;
mod style;
mod tile;
mod waits;

use parlor_sdk::view::Input;
use parlor_sdk::{Frame, MatchTime, Pending, ScreenContext};

pub(crate) use self::command::Command;
use self::command::Target;
pub(crate) use self::cover::cover;
use self::draft::Draft;
use self::scene::Scene;
use crate::bot::Search;
use crate::knowledge::Knowledge;
use crate::protocol::{Action, GRACE, Message, TIMEOUTS_TO_FORFEIT};
use crate::rules::HAND;
use crate::{Minefield, assets};

type Context = ScreenContext<Minefield>;

const NOT_YOUR_TURN: &str = "Wait for your turn.";

#[derive(Default)]
pub struct Screen {
    /// What the referee has said.
    known: Option<Knowledge>,
    draft: Draft,
    /// The search behind "Suggest a hand", while it runs.
    suggestion: Option<Search>,
    /// Something to tell the player until they next act.
    notice: Option<String>,
    /// When the latest discard appeared, to slide it in.
    discarded_at: Option<MatchTime>,
}

impl parlor_sdk::Screen<Minefield> for Screen {
    fn open(_: &Context) -> Self {
        Self::default()
    }

    fn message(&mut self, message: Message, context: &mut Context) {
        self.announce(&message, context);
        Knowledge::apply(&mut self.known, message);
    }

    fn input(&mut self, input: Input<'_>, context: &mut Context) {
        let (Input::Clicked(id) | Input::Pressed(id)) = input else { return };
        let (Some(target), Some(known)) = (Target::parse(id), self.predicted(context)) else { return };
        match target {
            Target::Command(command) if known.must_build() => self.command(command, context),
            Target::Rack(place) | Target::Hand(place) if known.must_build() => self.toggle(place, context),
            Target::Spare(place) => self.discard(&known, place, context),
            _ => {}
        }
    }

    fn refused(&mut self, _: Pending<Action>, reason: &str, _: &mut Context) {
        self.notice = Some(reason.into());
    }

    fn advance(&mut self, context: &mut Context) {
        let Some(known) = self.predicted(context).filter(Knowledge::must_build) else {
            self.suggestion = None;
            return;
        };
        if let Some(hand) = self.suggestion.as_mut().and_then(Search::advance) {
            self.suggestion = None;
            self.draft.replace(hand);
            context.play(assets::CLACK);
        }
        // The referee would choose 13 tiles blindly, and the player's work would be lost.
        if context.now() >= last_call(&known) && !self.draft.is_empty() {
            context.act(Action::Hand { hand: self.draft.filled_up() });
        }
    }

    fn wake_at(&self, context: &Context) -> Option<MatchTime> {
        let known = self.predicted(context).filter(Knowledge::must_build)?;
        if self.suggestion.is_some() {
            Some(context.now())
        } else {
            (!self.draft.is_empty()).then(|| last_call(&known))
        }
    }

    fn view(&self, context: &Context) -> Frame {
        match self.predicted(context) {
            Some(known) => Scene { screen: self, known: &known, context }.frame(),
            None => scene::empty_table().into(),
        }
    }
}

/// When a hand that is still being built is sent as it is: late in the grace, with time to reach the host.
fn last_call(known: &Knowledge) -> MatchTime {
    known.deadline + GRACE - 1_000
}

impl Screen {
    /// What the referee has said, with the player's own moves on top.
    fn predicted(&self, context: &Context) -> Option<Knowledge> {
        let mut known = self.known.clone()?;
        context.pending().for_each(|pending| known.predict(&pending.action));
        Some(known)
    }

    fn announce(&mut self, message: &Message, context: &mut Context) {
        let me = context.viewer();
        match *message {
            Message::PhaseOne { ref tiles, .. } => {
                self.draft = Draft::new(tiles);
                if !context.catching_up() {
                    context.request_attention();
                }
            }
            Message::PhaseTwo => context.play(assets::RIICHI),
            Message::YourMove { .. } => {
                self.notice.take_if(|notice| notice == NOT_YOUR_TURN);
                context.request_attention();
            }
            Message::TimedOut { player, strikes } if Some(player) == me => {
                let warning =
                    format!("Time ran out, so a move was made for you. {TIMEOUTS_TO_FORFEIT} in a row forfeit");
                self.notice = Some(format!("{warning}, and that was number {strikes}."));
            }
            // The player's own discard was shown when they made it.
            Message::Discarded { player, .. } if Some(player) != me => self.show_discard(context),
            Message::Ron(ref ron) if Some(ron.player.other()) == me => context.play(assets::LOSS),
            Message::Forfeit { player, .. } if Some(player) == me => context.play(assets::LOSS),
            Message::Ron(_) | Message::Forfeit { .. } => context.play(assets::WIN),
            Message::Draw { .. } => context.play(assets::RIICHI),
            _ => {}
        }
    }

    fn command(&mut self, command: Command, context: &mut Context) {
        (self.notice, self.suggestion) = (None, None);
        match command {
            Command::Suggest => self.suggestion = self.known.as_ref().map(Search::new),
            Command::Undo => self.draft.undo(),
            Command::Clear => self.draft.clear(),
            Command::Confirm => match self.draft.hand() {
                Some(hand) => context.act(Action::Hand { hand: hand.into() }),
                None => self.notice = Some(format!("Choose {HAND} tiles first.")),
            },
        }
        context.play(assets::PICK);
    }

    fn toggle(&mut self, place: usize, context: &mut Context) {
        (self.notice, self.suggestion) = (None, None);
        if self.draft.toggle(place) {
            context.play(assets::PICK);
        } else {
            self.notice = Some(format!("Your hand has {HAND} tiles. Put one back to make room."));
        }
    }

    fn discard(&mut self, known: &Knowledge, place: usize, context: &mut Context) {
        if !known.must_discard() {
            self.notice = Some(NOT_YOUR_TURN.into());
        } else if let Some(tile) = known.spare().iter().nth(place) {
            self.notice = None;
            context.act(Action::Discard { tile });
            self.show_discard(context);
        }
    }

    fn show_discard(&mut self, context: &mut Context) {
        self.discarded_at = (!context.catching_up()).then(|| context.now());
        context.play(assets::CLACK);
    }
}
