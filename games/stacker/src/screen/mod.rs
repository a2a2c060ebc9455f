//! What a player sees and does. This file predicts and takes input; the others turn the result into light and sound.

mod board;
mod cabinet;
mod cover;
mod effects;
mod layout;
mod palette;
mod panel;
mod sounds;

use parlor_sdk::view::{Input, PointerButton, PointerChange};
use parlor_sdk::{Frame, MatchTime, Refusal, Screen, ScreenContext, Timeline};

pub(crate) use self::cover::cover;
use self::sounds::Progress;
pub(crate) use self::sounds::sounds;
use crate::protocol::Standings;
use crate::rules::{Bar, Tower};
use crate::{Action, Message, Stacker};

/// The ids of the two controls, and of their buttons.
pub(crate) const STACK: &str = "stack";
pub(crate) const OVERLAP: &str = "overlap";
/// The id of the whole picture, on which a press stacks too.
const PICTURE: &str = "picture";

type Context = ScreenContext<Stacker>;

#[derive(Default)]
pub struct StackerScreen {
    confirmed: Standings,
    /// The rival's bars, by when they came on display.
    rival_bars: Timeline<Option<Bar>>,
    /// How far the sounds have got. After a catch-up they start from wherever the match is.
    sounded: Option<Progress>,
}

impl Screen<Stacker> for StackerScreen {
    fn open(_context: &Context) -> Self {
        Self::default()
    }

    fn message(&mut self, message: Message, context: &mut Context) {
        self.confirmed.apply(message);
        if context.catching_up() {
            self.sounded = None;
        }
    }

    fn input(&mut self, input: Input<'_>, context: &mut Context) {
        let (Input::Pressed(control) | Input::Pointer(control, _, _, PointerChange::Press(PointerButton::Primary))) =
            input
        else {
            return;
        };
        let Some(seat) = context.viewer() else { return };
        // The player pressed because of the picture in front of them, so everything here is as of that picture.
        let at = context.shown_at();
        let mut standings = self.predicted(at, context);
        let Some(bar) = standings.bar(seat) else { return };
        let action = match control {
            STACK | PICTURE => Action::Stack { row: Some(bar.row) },
            OVERLAP => Action::Overlap { rival_row: self.rival_bars.at(at).map(|bar| bar.row) },
            _ => return,
        };
        // After a stack in this very frame, the next bar has not been seen yet.
        let unseen = context.pending().any(|sent| sent.at == at && matches!(sent.action, Action::Stack { .. }));
        if !unseen && self.apply(&mut standings.towers[seat.index()], action, at).is_ok() {
            context.act_at(at, action);
        }
    }

    fn advance(&mut self, context: &mut Context) {
        if let Some(seat) = context.viewer() {
            self.rival_bars.record(context.now(), self.confirmed.bar(seat.other()));
        }
        let standings = self.predicted(context.now(), context);
        let progress = Progress::of(&standings, context.now());
        if let Some(before) = self.sounded.replace(progress) {
            progress.play_since(before, &standings, context);
        }
    }

    fn view(&self, context: &Context) -> Frame {
        let standings = self.predicted(context.now(), context);
        let view = layout::view(&standings, context);
        let at_rest = standings.ending.is_some_and(|ending| context.now() >= ending.at + effects::LONGEST);
        if at_rest { view.into() } else { Frame::animated(view) }
    }
}

impl StackerScreen {
    /// What the referee has said, with the viewer's own tower as it will be once the referee has reached `time`. The
    /// rival's is never guessed at: an overlap is judged against their bar as told.
    fn predicted(&self, time: MatchTime, context: &Context) -> Standings {
        let mut standings = self.confirmed.clone();
        if let Some(seat) = context.viewer().filter(|_| standings.ending.is_none()) {
            let tower = &mut standings.towers[seat.index()];
            *tower = context.predict(tower, |tower, &action, at| self.apply(tower, action, at));
            tower.run_until(time);
        }
        standings
    }

    fn apply(&self, tower: &mut Tower, action: Action, at: MatchTime) -> Result<(), Refusal> {
        match action {
            Action::Stack { row } => tower.stack(at, row),
            Action::Overlap { rival_row } => {
                let mut shown = self.rival_bars.since(MatchTime::ZERO).flatten();
                tower.overlap(at, shown.find(|bar| Some(bar.row) == rival_row).copied())
            }
        }
    }
}
