//! The table, with the viewer at the bottom. Every card has a key, so the client moves it from place to place.

use parlor_sdk::Seat;
use parlor_sdk::cards::{self, Card};
use parlor_sdk::turns::Scene;
use parlor_sdk::view::*;

use crate::pictures::FELT;
use crate::rules::TRUMP;
use crate::{Move, Spades, Stage};

/// How long a full trick lies on the table.
pub(crate) const TRICK_MILLIS: u64 = 900;
const CARD: f32 = 76.0;
const PLATE: Color = Color::rgba(0x00000059);
const GOLD: Color = Color::rgb(0xFFD66B);
/// Where each seat lies from the middle, clockwise from the viewer's.
const DIRECTIONS: [(f32, f32); 4] = [(0.0, 1.0), (-1.0, 0.0), (0.0, -1.0), (1.0, 0.0)];

/// Everything on it is placed from its middle.
struct Table<'a> {
    game: &'a Spades,
    scene: &'a Scene<'a, Spades>,
    near: Seat,
    width: f32,
    height: f32,
}

pub(crate) fn view<'a>(game: &'a Spades, scene: &'a Scene<'a, Spades>) -> View {
    let near = scene.viewer().unwrap_or_default();
    let is_upright = scene.aspect() < 1.0;
    let (width, height) = if is_upright { (400.0, 560.0) } else { (600.0, 470.0) };
    let table = Table { game, scene, near, width, height };
    let scores = [near.team(2), 1 - near.team(2)].map(|side| table.score(side).grow(1.0));
    let status = words(scene.status(), 15.0).bold().center().node();
    if is_upright {
        let page = column([row(scores).gap(6.0).padding_xy(6.0, 0.0), status, table.node()]).gap(6.0);
        return View::new(width, height + 92.0, page.justify(Justify::End)).background(FELT);
    }
    let log = scene.log(words("", 12.0)).height(0.0).grow(1.0).padding(6.0).fill(PLATE).radius(8.0);
    let side = column(scores.map(|score| score.grow(0.0))).children([status, log]).gap(6.0).padding(6.0).width(190.0);
    View::new(width + 190.0, height, row([table.node(), side])).background(FELT)
}

fn words(content: impl Into<String>, size: f32) -> Text {
    text(content).size(size).color(Color::WHITE)
}

impl Table<'_> {
    fn node(&self) -> Node {
        let felt =
            column([]).size(self.width, self.height - 260.0).offset(0.0, -40.0).drop_target("table", "The table");
        let seats = || self.near.around(4).rev();
        let layers = seats().flat_map(|seat| self.hand(seat)).chain(seats().map(|seat| self.plate(seat)));
        let layers = layers.chain(self.tricks()).chain(self.bidding()).chain(self.reckoning());
        overlay([felt]).children(layers).centered().size(self.width, self.height)
    }

    /// The place that lies toward a seat, at this part of the way to its plate.
    fn toward(&self, seat: Seat, part: f32) -> (f32, f32) {
        let (x, y) = DIRECTIONS[(seat.index() + 4 - self.near.index()) % 4];
        (x * part * (self.width / 2.0 - 54.0), y * part * (self.height / 2.0 - 92.0) - 52.0)
    }

    fn key(&self, name: impl std::fmt::Display) -> String {
        format!("{} {name}", self.game.hand_number)
    }

    /// A new hand first lies in the middle, and then goes out card by card.
    fn hand(&self, seat: Seat) -> Vec<Node> {
        let Self { game, scene, .. } = self;
        let is_fresh = game.bids == [None; 4];
        let hand = &game.hands[seat.index()];
        let is_near = seat == self.near;
        let (x, y) = if is_near { (0.0, self.height / 2.0 - 60.0) } else { self.toward(seat, 1.0) };
        let step = if is_near { ((self.width - CARD - 8.0) / (hand.len() as f32 - 1.0)).min(44.0) } else { 5.0 };
        let card = |place: usize| {
            let known = hand.cards().ok().map(|cards| cards[place]);
            let is_dealt = !is_fresh || scene.after(150);
            let width = if is_near && is_dealt { CARD } else { 36.0 };
            let is_barred =
                known.is_some_and(|card| scene.my_turn() && !self.may_play(card) && game.phase.name == Stage::Playing);
            let face = known.map_or(column([]), |card| {
                card.face(width).tint(Color::WHITE.mix(FELT, if is_barred { 0.45 } else { 0.0 }))
            });
            let node = two_sided(face, cards::back(width), known.is_some() && is_dealt);
            let node = node.key(self.key(known.map_or(format!("back {} {place}", seat.0), Card::code)));
            let node = if is_fresh { node.timing(350, place as u32 * 50 + u32::from(seat.0) * 12) } else { node };
            let along = (place as f32 - (hand.len() as f32 - 1.0) / 2.0) * step;
            match known {
                _ if !is_dealt => node.offset(0.0, self.toward(seat, 0.0).1),
                Some(card) => {
                    let node = node.offset(along, y - if self.may_play(card) { 10.0 } else { 0.0 }).radius(7.0);
                    scene.choice(node, card.name(), &Move::Play { card }).with_drag()
                }
                None => node.offset(x + along, y - if is_near { 0.0 } else { 20.0 }),
            }
        };
        (0..hand.len()).map(card).collect()
    }

    fn may_play(&self, card: Card) -> bool {
        self.scene.moves().contains(&Move::Play { card })
    }

    fn plate(&self, seat: Seat) -> Node {
        let taken = self.game.tricks[seat.index()];
        let progress = match self.game.bids[seat.index()] {
            None => if seat == self.game.dealer { "Dealer" } else { "No bid yet" }.into(),
            Some(0) => format!("{taken} of nil"),
            Some(bid) => format!("{taken} of {bid}"),
        };
        let is_awaited = self.scene.outcome().is_none() && self.game.phase.awaits(seat);
        let clock = self.scene.clock(seat, words("", 12.0).color(GOLD)).filter(|_| is_awaited);
        let nick = words(short(self.scene.nick(seat)), 13.0).bold().node();
        let plate = column([nick, row([words(progress, 12.0).node()]).children(clock).gap(6.0)]).centered();
        let (x, y) = self.toward(seat, 1.0);
        let plate = plate.size(102.0, 40.0).fill(Color::rgb(0x0C3020)).radius(8.0).offset(x, y + 14.0);
        if is_awaited { plate.border(2.0, GOLD) } else { plate }
    }

    /// The trick being played, and the one before it on its way to whoever took it.
    fn tricks(&self) -> impl Iterator<Item = Node> {
        let shown = self.game.plays.rchunks(self.game.trick().len() + 4).next().unwrap_or_default();
        shown.chunks(4).flat_map(move |trick| {
            let is_gone = trick.len() == 4 && (shown.len() > 4 || self.scene.after(TRICK_MILLIS));
            let taker = cards::leader(trick, TRUMP).map(|(taker, _)| taker).filter(|_| is_gone);
            trick.iter().map(move |&(seat, card)| {
                let (x, y) = DIRECTIONS[(seat.index() + 4 - self.near.index()) % 4];
                let (x, y) = taker.map_or((x * 50.0, y * 42.0 - 44.0), |taker| self.toward(taker, 1.0));
                let width = if is_gone { 36.0 } else { 66.0 };
                let node =
                    two_sided(card.face(width), cards::back(width), true).offset(x, y).opacity((!is_gone).into());
                let node = node.key(self.key(card.code())).enter_from(self.key(format_args!("back {} 0", seat.0)));
                node.timing(300, 0).rotate(f32::from(card.rank.value() % 5) * 0.03 - 0.06)
            })
        })
    }

    fn bidding(&self) -> Option<Node> {
        let is_open = self.scene.my_turn() && self.game.phase.name == Stage::Bidding;
        let choice = |tricks: u8| {
            let label = if tricks == 0 { "Nil".into() } else { tricks.to_string() };
            let face = column([words(&label, 16.0).bold().node()]).centered().size(42.0, 40.0).fill(FELT).radius(6.0);
            self.scene.choice(face, format!("Bid {label}"), &Move::Bid { tricks })
        };
        let choices = wrap((0..=13).map(choice)).gap(4.0).width(if self.width < 500.0 { 180.0 } else { 318.0 });
        is_open.then(|| self.panel("bids", [words("Your bid", 14.0).bold().node(), choices.justify(Justify::Center)]))
    }

    fn reckoning(&self) -> Option<Node> {
        let Stage::Scored { points, .. } = self.game.phase.name else { return None };
        let line = |side: usize| {
            let (contract, taken) = self.game.contract(side);
            let sum = words(format!("{}  {:+}", self.side_name(side), points[side]), 15.0).bold().center().node();
            column([sum, words(format!("Took {taken} on a bid of {contract}"), 12.0).center().node()]).width(166.0)
        };
        let lines = [self.near.team(2), 1 - self.near.team(2)].map(line);
        self.scene.after(TRICK_MILLIS).then(|| self.panel("reckoning", lines))
    }

    fn panel(&self, key: &str, parts: [Node; 2]) -> Node {
        let panel = column(parts).gap(6.0).padding(6.0).align(Align::Center).fill(Color::rgb(0x0C3020)).radius(10.0);
        panel.offset(0.0, -44.0).key(self.key(key))
    }

    fn side_name(&self, side: usize) -> String {
        match self.scene.viewer() {
            Some(viewer) => if viewer.team(2) == side { "We" } else { "They" }.into(),
            None => [side, side + 2].map(|seat| short(self.scene.nick(Seat(seat as u8)))).join(" & "),
        }
    }

    fn score(&self, side: usize) -> Node {
        let (contract, taken) = self.game.contract(side);
        let total = words(self.game.scores[side].to_string(), 20.0).bold().color(GOLD).node();
        let title =
            row([words(self.side_name(side), 12.0).bold().node().width(0.0).grow(1.0), total]).align(Align::Center);
        let detail = words(format!("Tricks {taken} of {contract} · Bags {}", self.game.bags[side]), 12.0).node();
        column([title, detail]).padding_xy(8.0, 4.0).fill(PLATE).radius(8.0)
    }
}

/// As much of a nick as fits on a plate.
fn short(nick: &str) -> String {
    nick.char_indices().nth(11).map_or(nick.into(), |(end, _)| format!("{}…", &nick[..end]))
}
