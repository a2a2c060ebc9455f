//! The table, with the viewer at the bottom. Every card has a key, so the client moves it from place to place.

use parlor_sdk::Seat;
use parlor_sdk::cards::{self, Card};
use parlor_sdk::turns::Scene;
use parlor_sdk::view::{Align, Color, Justify, Node, View, column, overlay, row, space, two_sided, wrap};

use crate::pictures::{FELT, GOLD, plate, words};
use crate::rules::TRUMP;
use crate::{Move, Spades, Stage};

/// How long a full trick lies on the table.
pub(crate) const TRICK_MILLIS: u64 = 900;
/// The widths of a card in the viewer's hand, in a trick, and in another's hand.
const NEAR: f32 = 76.0;
const PLAYED: f32 = 66.0;
const FAR: f32 = 36.0;
/// The middle of the play lies above that of the table, to leave room for the viewer's hand.
const MIDDLE: f32 = -46.0;

/// Everything on it is placed from its middle.
struct Table<'a> {
    game: &'a Spades,
    scene: &'a Scene<'a, Spades>,
    near: Seat,
    legal: Vec<Move>,
    width: f32,
    height: f32,
}

pub(crate) fn view<'a>(game: &'a Spades, scene: &'a Scene<'a, Spades>) -> View {
    let is_upright = scene.aspect() < 1.0;
    let (width, height) = if is_upright { (400.0, 560.0) } else { (600.0, 470.0) };
    let table = Table { game, scene, near: scene.viewer().unwrap_or_default(), legal: scene.moves(), width, height };
    let scores = table.sides().map(|side| table.score(side));
    let status = words(scene.status(), 15.0).bold().center().node();
    if is_upright {
        let page = column([row(scores.map(|it| it.width(0.0).grow(1.0))).gap(6.0).padding(6.0), status, table.node()]);
        return View::new(width, height + 92.0, page.justify(Justify::SpaceBetween)).background(FELT);
    }
    let log = plate([scene.log(words("", 12.0)).height(0.0).grow(1.0)]).grow(1.0);
    let side = column(scores).children([status, log]).gap(6.0).padding(6.0).width(190.0);
    View::new(width + 190.0, height, row([table.node(), side])).background(FELT)
}

impl Table<'_> {
    fn node(&self) -> Node {
        let felt = column([]).size(self.width - 40.0, self.height - 260.0).radius(99.0).offset(0.0, MIDDLE);
        let hands = Seat::all(4).flat_map(|seat| (0..self.game.hands[seat.index()].len()).map(move |it| (seat, it)));
        let layers = overlay([felt.drop_target("table", "Table")])
            .children(hands.map(|(seat, place)| self.held_card(seat, place)));
        let layers = layers.children(Seat::all(4).map(|seat| self.player(seat))).children(self.tricks());
        let caption = words("Last trick", 11.0).node().offset(58.0 - self.width / 2.0, 122.0 - self.height / 2.0);
        let caption = self.scene.days_per_move().filter(|_| self.game.plays.len() >= 4).map(|_| caption);
        let layers = layers.children(caption);
        layers.children(self.bidding()).children(self.reckoning()).centered().size(self.width, self.height)
    }

    fn place_of(&self, seat: Seat) -> (f32, f32) {
        let (x, y) = seat.direction(self.near, 4);
        (x * (self.width / 2.0 - 55.0), y * (self.height / 2.0 - 106.0) + MIDDLE)
    }

    /// The same card in a later hand is another node.
    fn key(&self, name: String) -> String {
        format!("{} {name}", self.game.hand_number)
    }

    /// A new hand first lies in the middle, and then goes out card by card.
    fn held_card(&self, seat: Seat, place: usize) -> Node {
        let hand = &self.game.hands[seat.index()];
        let card = hand.cards().ok().map(|cards| cards[place]);
        let is_fresh = self.game.bids == [None; 4];
        let (millis, delay) = if is_fresh { (350, place as u32 * 50 + u32::from(seat.0) * 12) } else { (200, 0) };
        let key = self.key(card.map_or(format!("back {} {place}", seat.0), Card::code));
        let back = |width| two_sided(space(), cards::back(width), false).key(&key).timing(millis, delay);
        let ((x, y), bottom) = (self.place_of(seat), self.height / 2.0 - 58.0);
        match card {
            _ if is_fresh && !self.scene.after(150) => back(FAR).offset(0.0, MIDDLE),
            None if seat == self.near => back(NEAR).offset(self.along(place), bottom),
            None => back(FAR).offset(x + (place as f32 - (hand.len() - 1) as f32 / 2.0) * 5.0, y - 28.0),
            Some(card) => {
                let is_legal = self.legal.contains(&Move::Play { card });
                let is_barred = !is_legal && self.scene.my_turn() && self.game.phase.name == Stage::Playing;
                let face = card.face(NEAR).tint(if is_barred { Color::WHITE.mix(FELT, 0.45) } else { Color::WHITE });
                let node = two_sided(face, cards::back(NEAR), true).key(&key).timing(millis, delay).radius(7.0);
                let node = node.offset(self.along(place), if is_legal { bottom - 10.0 } else { bottom });
                self.scene.choice(node, card.name(), &Move::Play { card }).with_drag()
            }
        }
    }

    /// Where a card of the near hand lies. One that may be played shows more of itself, for a finger to hit.
    fn along(&self, place: usize) -> f32 {
        let hand = &self.game.hands[self.near.index()];
        let is_legal = |it: usize| hand.cards().is_ok_and(|cards| self.legal.contains(&Move::Play { card: cards[it] }));
        let room = |cards: usize| (0..cards).map(|it| if is_legal(it) { 1.8 } else { 1.0 }).sum::<f32>();
        let whole = room(hand.len() - 1);
        (room(place) - whole / 2.0) * ((self.width - NEAR - 8.0) / whole.max(1.0)).min(36.0)
    }

    fn player(&self, seat: Seat) -> Node {
        let progress = match (self.game.bids[seat.index()], self.game.tricks[seat.index()]) {
            (None, _) => "No bid".into(),
            (Some(0), taken) => format!("Nil, took {taken}"),
            (Some(bid), taken) => format!("{taken} of {bid}"),
        };
        let is_awaited = self.scene.outcome().is_none() && self.game.phase.awaits(seat);
        let clock = self.scene.clock(seat, words("", 12.0).color(GOLD)).filter(|_| is_awaited);
        let nick = words(self.scene.short_nick(seat, 10), 13.0).bold().node();
        let node = plate([nick, row([words(progress, 12.0).node()]).children(clock).gap(6.0)]).centered();
        let (x, y) = self.place_of(seat);
        node.width(104.0).offset(x, y).border(2.0, GOLD.alpha(is_awaited.into()))
    }

    /// The trick being played, and the one before it on its way to its taker, or over days to a corner.
    fn tricks(&self) -> impl Iterator<Item = Node> {
        let shown = self.game.plays.rchunks(self.game.trick().len() + 4).next().unwrap_or_default();
        shown.chunks(4).flat_map(move |trick| {
            let is_gone = trick.len() == 4 && (shown.len() > 4 || self.scene.after(TRICK_MILLIS));
            let taker = cards::leader(trick, TRUMP).filter(|_| is_gone).map(|(taker, _)| self.place_of(taker));
            trick.iter().map(move |&(seat, card)| {
                let (x, y) = seat.direction(self.near, 4);
                let aside = (x * 32.0 + 58.0 - self.width / 2.0, y * 27.0 + 60.0 - self.height / 2.0);
                let stays = is_gone && self.scene.days_per_move().is_some();
                let (x, y) = if stays { aside } else { taker.unwrap_or((x * 52.0, y * 44.0 + MIDDLE)) };
                let width = if is_gone { FAR } else { PLAYED };
                let node = two_sided(card.face(width), cards::back(width), true).opacity((!is_gone || stays).into());
                let node = node.key(self.key(card.code())).enter_from(self.key(format!("back {} 0", seat.0)));
                node.timing(300, 0).offset(x, y).rotate(f32::from(card.rank.value() % 5) * 0.03 - 0.06)
            })
        })
    }

    fn bidding(&self) -> Option<Node> {
        let choice = |tricks: u8| {
            let label = if tricks == 0 { "Nil".into() } else { tricks.to_string() };
            let face = column([words(&label, 16.0).bold().node()]).centered().size(39.0, 44.0).fill(FELT).radius(6.0);
            self.scene.choice(face, format!("Bid {label}"), &Move::Bid { tricks })
        };
        let choices = wrap((0..=13).map(choice)).gap(4.0).width(if self.width < 500.0 { 168.0 } else { 304.0 });
        let panel = plate([words("Your bid", 14.0).bold().center().node(), choices.justify(Justify::Center)]);
        let is_open = self.scene.my_turn() && self.game.phase.name == Stage::Bidding;
        is_open.then(|| panel.gap(4.0).offset(0.0, MIDDLE).key("bids"))
    }

    fn reckoning(&self) -> Option<Node> {
        let Stage::Scored { points, .. } = self.game.phase.name else { return None };
        let line = |side| words(format!("{}  {:+}", self.side_name(side), points[side]), 18.0).bold().center().node();
        let panel = plate(self.sides().map(line)).width(170.0).gap(6.0).padding(12.0);
        self.scene.after(TRICK_MILLIS).then(|| panel.offset(0.0, MIDDLE).key("reckoning"))
    }

    fn score(&self, side: usize) -> Node {
        let (contract, taken) = self.game.contract(side);
        let total = words(self.game.scores[side].to_string(), 20.0).bold().color(GOLD).node();
        let title = row([words(self.side_name(side), 13.0).bold().node(), space(), total]).align(Align::Center);
        plate([title, words(format!("Tricks {taken} of {contract} · Bags {}", self.game.bags[side]), 12.0).node()])
    }

    /// The viewer's comes first.
    fn sides(&self) -> [usize; 2] {
        [self.near.team(2), 1 - self.near.team(2)]
    }

    fn side_name(&self, side: usize) -> String {
        let nicks = || [side, side + 2].map(|seat| self.scene.short_nick(Seat(seat as u8), 8)).join(" & ");
        self.scene.viewer().map_or_else(nicks, |viewer| if viewer.team(2) == side { "We" } else { "They" }.into())
    }
}
