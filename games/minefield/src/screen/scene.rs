//! The table as a whole, and the parts that every phase has.

use parlor_sdk::view::{Align, Color, Node, View, button, column, countdown, overlay, row, scroll, text};
use parlor_sdk::{Frame, MatchTime, Presence, Seat};

use super::command::Target;
use super::style::{self, BAD, FAINT, GOLD, IVORY, body, caption, heading, strong};
use super::tile::Face;
use super::{Context, Screen, building, discarding, guide, result, ron, waits};
use crate::knowledge::{Ending, Knowledge, Phase};
use crate::names;
use crate::protocol::GRACE;
use crate::rules::Tile;

pub(super) const WIDTH: f32 = 1_200.0;
pub(super) const HEIGHT: f32 = 760.0;
const MARGIN: f32 = 28.0;
const SIDEBAR: f32 = 310.0;
const GAP: f32 = 16.0;
pub(super) const TABLE_WIDTH: f32 = WIDTH - 2.0 * MARGIN - SIDEBAR - GAP;
/// How long a discard takes to land, in milliseconds.
const SLIDE: u64 = 160;

/// Everything that one picture is drawn from.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub(super) screen: &'a Screen,
    /// With the player's own moves already made.
    pub(super) known: &'a Knowledge,
    pub(super) context: &'a Context,
}

pub(super) fn empty_table() -> View {
    on_felt([column([heading("Shuffling the tiles", IVORY)]).centered()])
}

fn on_felt(layers: impl IntoIterator<Item = Node>) -> View {
    let layers = layers.into_iter().map(|layer| layer.size(WIDTH, HEIGHT));
    View::new(WIDTH, HEIGHT, overlay([style::felt(WIDTH, HEIGHT, 14.0).node()]).children(layers))
        .background(style::ROOM)
}

impl Scene<'_> {
    pub(super) fn frame(self) -> Frame {
        let Self { known, screen, context } = self;
        let ron = if let Phase::Over(Ending::Ron(ron)) = &known.phase { Some(ron) } else { None };
        let call = ron.filter(|_| self.ron_age() < ron::SHEET_AT).map(|ron| ron::call(self, ron));
        let table = match ron {
            Some(ron) if call.is_none() && !screen.shows_table => ron::score_sheet(self, ron),
            _ if known.must_build() => building::table(self),
            _ => discarding::table(self),
        };
        let sidebar = match (&known.phase, known.hand().or(screen.draft.hand()), known.me) {
            (Phase::Over(ending), ..) => result::sidebar(self, ending),
            _ if screen.shows_yaku && known.must_build() => guide::yaku_list(),
            (_, Some(hand), Some(me)) => waits::sidebar(self, me, hand),
            _ => guide::sidebar(self),
        };
        let practice = known.opening.practice.then(|| strong("Practice position, unrated", GOLD));
        // The scroll bar needs some of the padding, or it would cover the text.
        let sidebar = scroll(practice.into_iter().chain(sidebar)).gap(14.0).padding_xy(12.0, 0.0);
        let sidebar = column([sidebar.size(SIDEBAR - 8.0, HEIGHT - 88.0)]).padding_xy(4.0, 16.0);
        let content = row([table.width(TABLE_WIDTH), sidebar.fill(style::PANEL).radius(10.0)]).gap(GAP).padding(MARGIN);
        let view = on_felt([content].into_iter().chain(call));
        if self.landing() < 1.0 || self.ron_age() < ron::TOTAL_AT + ron::ENTRANCE {
            Frame::animated(view)
        } else {
            Frame::until(view, self.deadline().filter(|&deadline| deadline > context.now()))
        }
    }

    /// How far the latest discard has come, from 0 to 1.
    pub(super) fn landing(self) -> f32 {
        self.screen.discarded_at.map_or(1.0, |at| (self.context.now().since(at) as f32 / SLIDE as f32).min(1.0))
    }

    /// The milliseconds since the winning discard. For a viewer who came later, it is long ago.
    pub(super) fn ron_age(self) -> u64 {
        self.screen.ron_at.map_or(u64::MAX, |at| self.context.now().since(at))
    }

    pub(super) fn face(self, tile: Tile, width: f32) -> Face {
        let corner_label = self.context.settings().tile_labels;
        Face { dora: tile == self.known.dora(), corner_label, ..Face::plain(tile, width) }
    }

    pub(super) fn nick(self, seat: Seat) -> String {
        self.context.nick(seat).into()
    }

    pub(super) fn victory(self, winner: Seat) -> String {
        if self.known.me == Some(winner) { "You win".into() } else { format!("{} wins", self.nick(winner)) }
    }

    /// A button, which names its key if it has one.
    pub(super) fn button(self, target: Target, label: &str, fill: Color, ink: Color) -> Node {
        let id = target.id();
        let key = self.context.keys(&id).first().map(|key| text(key).size(14.0).color(ink.mix(fill, 0.35)).node());
        let button = button(id, label).child(strong(label, ink)).children(key).gap(10.0).centered();
        button.padding_xy(16.0, 0.0).height(46.0).fill(fill).border(1.0, FAINT.alpha(0.4)).radius(8.0)
    }

    /// The middle of the table: the dora, what is going on, and the clock.
    pub(super) fn status_bar(self, headline: String, color: Color, detail: &str) -> Node {
        let notice = self.screen.notice.as_deref().filter(|_| !matches!(self.known.phase, Phase::Over(_)));
        let detail = notice.map_or_else(|| body(detail, FAINT), |notice| body(notice, BAD));
        let words = column([heading(headline, color), detail]).gap(2.0).width(450.0).grow(1.0);
        let parts = [self.indicator("Dora", self.known.opening.dora_ind), words].into_iter().chain(self.clock());
        row(parts).align(Align::Center).gap(22.0).padding_xy(16.0, 0.0).height(96.0).fill(style::PANEL).radius(10.0)
    }

    /// An indicator beside the tile that it stands for.
    pub(super) fn indicator(self, name: &str, indicator: Tile) -> Node {
        let titled = |title: &str, face: Face| column([caption(title), face.node()]).align(Align::Center).gap(3.0);
        let (shown, meant) = (self.face(indicator, 38.0), self.face(indicator.indicated(), 38.0));
        row([titled("Indicator", shown), titled(name, Face { dora: true, ..meant })]).gap(10.0)
    }

    /// A player's wind and name.
    pub(super) fn name_plate(self, seat: Seat) -> Node {
        let wind = self.known.discards.wind(seat);
        let remark = match self.context.players().get(seat.index()).map(|player| player.presence) {
            Some(Presence::Away) => ", away",
            Some(Presence::Left) => ", left",
            _ if self.known.me == Some(seat) => ", you",
            _ => "",
        };
        let color = if self.known.turn() == Some(seat) { GOLD } else { IVORY };
        column([strong(self.nick(seat), color), caption(format!("{}{remark}", names::tile(wind)))]).width(170.0)
    }

    /// None while a move is on its way, as the next deadline is not seen yet.
    fn deadline(self) -> Option<MatchTime> {
        match self.known.phase {
            Phase::Building => Some(self.known.deadline),
            Phase::Discarding if self.context.pending().len() == 0 => Some(self.known.deadline),
            _ => None,
        }
    }

    fn clock(self) -> Option<Node> {
        let deadline = self.deadline()?;
        let options = self.context.options();
        let seconds =
            if matches!(self.known.phase, Phase::Building) { options.hand_seconds } else { options.turn_seconds };
        let (title, clock) = if self.context.now() < deadline {
            let mine = self.known.must_build() || self.known.must_discard();
            ("Time", countdown(deadline - seconds * 1_000, deadline, if mine { GOLD } else { FAINT }))
        } else {
            ("Extra time", countdown(deadline, deadline + GRACE, BAD))
        };
        Some(column([caption(title), clock.size(150.0, 36.0).label(title)]))
    }
}
