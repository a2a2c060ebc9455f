//! What a player or a spectator sees and does. This file handles messages, [`input`] presses, and [`scene`] draws.

mod building;
mod command;
mod cover;
mod discarding;
mod draft;
mod guide;
mod input;
mod layout;
mod result;
mod ron;
mod scene;
mod sidebar;
mod status;
mod style;
mod tile;
mod waits;

use std::collections::VecDeque;

use parlor_sdk::view::Input;
use parlor_sdk::{Frame, MatchTime, Pending, ScreenContext};

pub(crate) use self::command::Command;
use self::command::Target;
pub(crate) use self::cover::cover;
use self::draft::Draft;
use self::layout::Layout;
use self::scene::Scene;
use crate::bot::Search;
use crate::knowledge::{Knowledge, Phase};
use crate::protocol::{Action, Message, TIMEOUTS_TO_FORFEIT};
use crate::rules::Tiles;
use crate::{Minefield, assets};

type Context = ScreenContext<Minefield>;

const NOT_YOUR_TURN: &str = "Wait for your turn.";
/// A player whose move it is hears a warning this many milliseconds before their time runs out.
const WARNING: u64 = 3_000;

#[derive(Default)]
pub struct Screen {
    /// What the referee has said.
    known: Option<Knowledge>,
    draft: Draft,
    /// The search behind "Suggest a hand", while it runs.
    suggestion: Option<Search>,
    /// What the player has pressed and the screen has not acted on. It waits while the search runs.
    presses: VecDeque<Target>,
    /// Something to tell the player until they next act.
    notice: Option<String>,
    /// When the winning discard appeared, unless it came in the catch-up.
    ron_at: Option<MatchTime>,
    /// A sound that is to be played later.
    cue: Option<(MatchTime, &'static str)>,
    shows_yaku: bool,
    /// The player has opened the sidebar in place of a compact table.
    shows_sidebar: bool,
    /// After a win, the player has turned from the score to the table.
    shows_table: bool,
}

impl parlor_sdk::Screen<Minefield> for Screen {
    fn open(_: &Context) -> Self {
        Self::default()
    }

    fn message(&mut self, message: Message, context: &mut Context) {
        self.announce(&message, context);
        self.shows_sidebar &= !matches!(message, Message::Ron(_));
        Knowledge::apply(&mut self.known, message);
    }

    fn input(&mut self, input: Input<'_>, context: &mut Context) {
        let (Input::Clicked(id) | Input::Pressed(id)) = input else { return };
        self.presses.extend(Target::parse(id));
        self.act_on_presses(context);
    }

    fn refused(&mut self, refused: Pending<Action>, reason: &str, _: &mut Context) {
        // A draft is refused only when time has run out, which the player has been told.
        if !matches!(refused.action, Action::Draft { .. }) {
            self.notice = Some(reason.into());
        }
    }

    fn advance(&mut self, context: &mut Context) {
        if let Some((_, sound)) = self.cue.take_if(|(at, _)| *at <= context.now()) {
            context.play(sound);
        }
        if !self.predicted(context).is_some_and(|known| known.must_build()) {
            self.suggestion = None;
        }
        if let Some(hand) = self.suggestion.as_mut().and_then(Search::advance) {
            self.suggestion = None;
            self.edit_draft(context, |draft| draft.replace(hand));
        }
        self.act_on_presses(context);
    }

    fn wake_at(&self, context: &Context) -> Option<MatchTime> {
        if self.suggestion.is_some() { Some(context.now()) } else { self.cue.map(|(at, _)| at) }
    }

    fn view(&self, context: &Context) -> Frame {
        let is_over = self.known.as_ref().is_some_and(|known| matches!(known.phase, Phase::Over(_)));
        let layout = Layout::new(context, is_over);
        match self.predicted(context) {
            Some(known) => Scene { screen: self, known: &known, context, layout }.frame(),
            None => scene::empty_table(layout).into(),
        }
    }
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
            Message::PhaseOne { ref tiles, opening, .. } => {
                self.draft = Draft::new(tiles);
                self.restore_draft(Tiles::default(), context);
                self.warn_before(opening.deadline, context);
                if !context.catching_up() {
                    context.request_attention();
                }
            }
            Message::YourDraft { tiles } => self.restore_draft(tiles, context),
            Message::YourHand { .. } | Message::Turn { .. } => self.cue = None,
            Message::PhaseTwo => context.play(assets::RIICHI),
            Message::YourMove { deadline } => {
                self.warn_before(deadline, context);
                self.notice.take_if(|notice| notice == NOT_YOUR_TURN);
                context.request_attention();
            }
            Message::TimedOut { player, strikes } if Some(player) == me => {
                let warning = "Time ran out, so a move was made for you";
                self.notice =
                    Some(format!("{warning} ({strikes} of the {TIMEOUTS_TO_FORFEIT} in a row that forfeit)."));
            }
            // The player's own discard was heard when they made it.
            Message::Discarded { player, .. } if Some(player) != me => context.play(assets::CLACK),
            Message::Ron(ref ron) => {
                let sound = if Some(ron.player.other()) == me { assets::LOSS } else { assets::WIN };
                self.ron_at = (!context.catching_up()).then(|| context.now());
                self.cue = self.ron_at.map(|at| (at + ron::TOTAL_AT, sound));
                context.play(assets::RON);
            }
            Message::Forfeit { player, .. } => {
                self.cue = None;
                context.play(if Some(player) == me { assets::LOSS } else { assets::WIN });
            }
            Message::Draw { .. } => {
                self.cue = None;
                context.play(assets::RIICHI);
            }
            _ => {}
        }
    }

    fn warn_before(&mut self, deadline: MatchTime, context: &Context) {
        let is_timed = context.days_per_move().is_none();
        self.cue = Some((deadline - WARNING, assets::HURRY)).filter(|&(at, _)| is_timed && at > context.now());
    }
}
