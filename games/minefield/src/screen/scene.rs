//! The table as a whole, and the parts that every phase has.

use parlor_sdk::view::{Align, Color, Node, View, button, column, overlay, row, text};
use parlor_sdk::{Frame, MatchTime, Presence, Seat};

use super::command::Target;
use super::layout::{Layout, SIDEBAR};
use super::style::{self, FAINT, GOLD, IVORY, caption, heading, small};
use super::tile::Face;
use super::{Context, Screen, building, discarding, ron, sidebar};
use crate::knowledge::{Ending, Knowledge, Phase};
use crate::names;
use crate::rules::Tile;

/// The most characters of a nick that a compact table shows.
const COMPACT_NICK: usize = 10;

/// Everything that one picture is drawn from.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub(super) screen: &'a Screen,
    /// With the player's own moves already made.
    pub(super) known: &'a Knowledge,
    pub(super) context: &'a Context,
    pub(super) layout: Layout,
}

pub(super) fn empty_table(layout: Layout) -> View {
    on_felt(layout, [column([heading("Shuffling the tiles", IVORY)]).centered()])
}

/// A compact table has no room for a frame.
fn on_felt(layout: Layout, layers: impl IntoIterator<Item = Node>) -> View {
    let Layout { width, height, .. } = layout;
    let felt = style::felt(width, height, layout.pick(14.0, 0.0)).node();
    let layers = layers.into_iter().map(|layer| layer.size(width, height));
    View::new(width, height, overlay([felt]).children(layers)).background(layout.pick(style::ROOM, style::FELT))
}

impl Scene<'_> {
    pub(super) fn frame(self) -> Frame {
        let Self { known, screen, context, layout } = self;
        let ron = if let Phase::Over(Ending::Ron(ron)) = &known.phase { Some(ron) } else { None };
        let call = ron.filter(|_| self.ron_age() < ron::SHEET_AT).map(|ron| ron::call(self, ron));
        let table = match ron {
            _ if layout.is_compact() && screen.is_sidebar_open(known) => sidebar::page(self),
            Some(ron) if call.is_none() && !screen.shows_table => ron::score_sheet(self, ron),
            _ if known.must_build() => building::table(self),
            _ => discarding::table(self),
        };
        let sidebar = (!layout.is_compact()).then(|| sidebar::panel(self).width(SIDEBAR));
        let content = row([table]).children(sidebar).gap(layout.gap()).padding(layout.margin());
        let view = on_felt(layout, [content].into_iter().chain(call));
        if self.ron_age() < ron::TOTAL_AT + ron::ENTRANCE {
            Frame::animated(view)
        } else {
            Frame::until(view, self.deadline().filter(|&deadline| deadline > context.now()))
        }
    }

    /// The milliseconds since the winning discard. For a viewer who came later, it is long ago.
    pub(super) fn ron_age(self) -> u64 {
        self.screen.ron_at.map_or(u64::MAX, |at| self.context.now().since(at))
    }

    pub(super) fn shows_yaku(self) -> bool {
        self.screen.shows_yaku && self.known.must_build()
    }

    pub(super) fn face(self, tile: Tile, width: f32) -> Face {
        let corner_label = self.context.settings().tile_labels;
        Face { dora: tile == self.known.dora(), corner_label, ..Face::plain(tile, width) }
    }

    pub(super) fn nick(self, seat: Seat) -> String {
        let nick = self.context.nick(seat);
        match nick.char_indices().nth(COMPACT_NICK) {
            Some((end, _)) if self.layout.is_compact() => format!("{}…", &nick[..end]),
            _ => nick.into(),
        }
    }

    pub(super) fn victory(self, winner: Seat) -> String {
        if self.known.me == Some(winner) { "You win".into() } else { format!("{} wins", self.nick(winner)) }
    }

    pub(super) fn caption(self, words: impl Into<String>) -> Node {
        if self.layout.is_compact() { small(words, FAINT) } else { caption(words) }
    }

    /// On a full table a button names its key, if it has one. On a compact one, buttons share their line's width.
    pub(super) fn button(self, target: Target, label: &str, fill: Color, ink: Color) -> Node {
        let id = target.id();
        let key = self.context.keys(&id).first().filter(|_| !self.layout.is_compact());
        let key = key.map(|key| text(key).size(14.0).color(ink.mix(fill, 0.35)).node());
        let (size, padding, share) = self.layout.pick((17.0, 16.0, 0.0), (15.0, 9.0, 1.0));
        let button = button(id, label).child(text(label).size(size).bold().color(ink)).children(key).gap(10.0);
        let button = button.centered().padding_xy(padding, 0.0).height(46.0).grow(share);
        button.fill(fill).border(1.0, FAINT.alpha(0.4)).radius(8.0)
    }

    pub(super) fn titled_tile(self, title: &str, face: Face) -> Node {
        column([self.caption(title), face.node()]).align(Align::Center).gap(self.layout.pick(3.0, 1.0))
    }

    /// An indicator beside the tile that it stands for.
    pub(super) fn indicator(self, name: &str, indicator: Tile) -> Node {
        let shown = self.face(indicator, self.layout.pick(38.0, 30.0));
        row([self.titled_tile("Indicator", shown), self.bonus_tile(name, indicator)]).gap(10.0)
    }

    /// The tile that an indicator stands for.
    pub(super) fn bonus_tile(self, name: &str, indicator: Tile) -> Node {
        self.titled_tile(name, Face { dora: true, ..self.face(indicator.indicated(), self.layout.pick(38.0, 30.0)) })
    }

    /// A player's name, and their wind.
    pub(super) fn name_plate(self, seat: Seat) -> [Node; 2] {
        let wind = self.known.discards.wind(seat);
        let remark = match self.context.players().get(seat.index()).map(|player| player.presence) {
            Some(Presence::Away) => ", away",
            // `Left` is also someone who has resigned and is still in the room. The headline says who gave up.
            _ if self.known.me == Some(seat) => ", you",
            _ => "",
        };
        let color = if self.known.turn() == Some(seat) { GOLD } else { IVORY };
        let nick = text(self.nick(seat)).size(self.layout.pick(17.0, 13.0)).bold().color(color).node();
        [nick, self.caption(format!("{}{remark}", names::tile(wind)))]
    }

    /// None while a move is on its way, as the next deadline is not seen yet, and in a match that is played over days.
    pub(super) fn deadline(self) -> Option<MatchTime> {
        match self.known.phase {
            _ if self.context.days_per_move().is_some() => None,
            Phase::Building => Some(self.known.deadline),
            Phase::Discarding if self.context.pending().len() == 0 => Some(self.known.deadline),
            _ => None,
        }
    }
}
