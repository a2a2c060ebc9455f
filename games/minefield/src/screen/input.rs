//! What the player's presses do: building a hand, and discarding.

use super::command::{Command, Target};
use super::draft::Draft;
use super::{Context, NOT_YOUR_TURN, Screen};
use crate::assets;
use crate::bot::Search;
use crate::knowledge::Knowledge;
use crate::protocol::Action;
use crate::rules::{HAND, Tiles};

const NO_SUGGESTIONS: &str = "Suggestions are for matches that are not rated.";

impl Screen {
    /// Takes the tiles that the referee has kept, or newer ones that are on their way to it.
    pub(super) fn restore_draft(&mut self, kept: Tiles, context: &Context) {
        let newest = context.pending().rev().find_map(|pending| match &pending.action {
            Action::Draft { tiles } => Some(tiles.iter().copied().collect()),
            _ => None,
        });
        let tiles = newest.unwrap_or(kept);
        if tiles != self.draft.tiles() {
            self.draft.replace(tiles);
        }
    }

    /// Changes the draft, and has the referee keep the result.
    pub(super) fn edit_draft(&mut self, context: &mut Context, edit: impl FnOnce(&mut Draft)) {
        let before = self.draft.tiles();
        edit(&mut self.draft);
        if self.draft.tiles() != before {
            // A full hand's waits take the place of the list.
            self.shows_yaku &= self.draft.hand().is_none();
            context.act(Action::Draft { tiles: self.draft.tiles().into() });
            context.play(assets::PICK);
        }
    }

    /// Whether the sidebar takes the place of a compact table.
    pub(super) fn is_sidebar_open(&self, known: &Knowledge) -> bool {
        self.shows_sidebar || self.shows_yaku && known.must_build()
    }

    /// Each press acts on the result of those before it, even if no view has shown that yet.
    pub(super) fn act_on_presses(&mut self, context: &mut Context) {
        while self.suggestion.is_none()
            && let Some(target) = self.presses.pop_front()
            && let Some(known) = self.predicted(context)
        {
            match target {
                Target::Command(command) if known.must_build() || command == Command::Sidebar => {
                    self.command(command, &known, context)
                }
                Target::Rack(place) if known.must_build() => self.toggle(place, context),
                Target::Hand(place) if known.must_build() && self.draft.is_chosen(place) => self.toggle(place, context),
                Target::Spare(place) => self.discard(&known, place, context),
                Target::Review => self.shows_table = !self.shows_table,
                _ => {}
            }
        }
    }

    fn command(&mut self, command: Command, known: &Knowledge, context: &mut Context) {
        self.notice = None;
        match command {
            Command::Suggest if context.is_rated() => self.notice = Some(NO_SUGGESTIONS.into()),
            Command::Suggest => self.suggestion = Some(Search::new(known)),
            Command::Undo => self.edit_draft(context, Draft::undo),
            Command::Clear => self.edit_draft(context, Draft::clear),
            Command::Yaku => self.shows_yaku = !self.shows_yaku,
            Command::Sidebar => (self.shows_sidebar, self.shows_yaku) = (!self.is_sidebar_open(known), false),
            Command::Confirm => match self.draft.hand() {
                Some(hand) => {
                    context.act(Action::Hand { hand: hand.into() });
                    context.play(assets::CLACK);
                }
                None => self.notice = Some(format!("Choose {HAND} tiles first.")),
            },
        }
    }

    fn toggle(&mut self, place: usize, context: &mut Context) {
        let is_too_many = self.draft.hand().is_some() && !self.draft.is_chosen(place);
        self.notice = is_too_many.then(|| format!("Your hand has {HAND} tiles. Put one back to make room."));
        self.edit_draft(context, |draft| draft.toggle(place));
    }

    fn discard(&mut self, known: &Knowledge, place: usize, context: &mut Context) {
        if !known.must_discard() {
            self.notice = Some(NOT_YOUR_TURN.into());
        } else if let Some(tile) = known.spare().iter().nth(place) {
            self.notice = None;
            self.cue = None;
            context.act(Action::Discard { tile });
            context.play(assets::CLACK);
        }
    }
}
